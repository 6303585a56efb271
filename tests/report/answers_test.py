"""Checks every winner, lead and crossover that a page or the text map states, against real results.
This script works out independently, from the raw rounds, which strategies are behind.
usage: answers_test.py STRLAB RESULTS_FOLDER..."""
import collections
import html
import json
import math
import pathlib
import re
import statistics
import subprocess
import sys
import tempfile
import unittest

MARGIN = 1.02
BANDS = {'to 15 B': range(16), '16 to 127 B': range(16, 128), 'from 128 B': range(128, 1 << 40)}
USUAL = {'dispatch': 'inline', 'allocator': 'system', 'process': 'threaded', 'read': 'ends', 'prefix-length': '3',
         'working-set': '0'}
THREADED = ('handoff', 'unshare-race')
NANOSECONDS = {'ns': 1, 'µs': 1e3, 'ms': 1e6, 's': 1e9}


def texts(markup, tag):
    return [html.unescape(re.sub('<[^>]*>', '', part.split('>', 1)[1])).strip()
            for part in re.split(f'<{tag}(?=[ >])', markup)[1:]]


def numbers(text):
    return [float(number.replace(',', '')) for number in re.findall(r'\d[\d,.]*', text)]


def sign_interval(values, comparisons):
    count = len(values)
    beyond = sum(sum(math.comb(count, i) for i in range(k + 1)) / 2 ** count <= 0.025 / comparisons
                 for k in range(count // 2)) - 1
    return (sorted(values)[beyond], sorted(values)[-1 - beyond]) if beyond >= 0 else (0, math.inf)


class Contest:
    """One group, by time or by heap. `ratio[a, b]` is a's figure over b's, and `bounds[a, b]` its interval."""
    def __init__(self, group, samples, interval):
        self.names, self.length = list(samples), group.length
        ratios = {(a, b): [1 if x == y else x / y if y else math.inf for x, y in zip(samples[a], samples[b])]
                  for a in samples for b in samples if a != b}
        self.ratio = {pair: statistics.median(values) for pair, values in ratios.items()}
        self.bounds = {pair: interval(values, len(ratios) // 2) for pair, values in ratios.items()}
        self.leaders = set(samples) - {a for (a, _), (low, _) in self.bounds.items() if low > MARGIN}

    def lead(self, winner):
        return min(ratio for (_, other), ratio in self.ratio.items() if other == winner)

    def is_tied(self, names):
        return any(all(a == b or self.bounds[a, b][1] <= MARGIN for a in names) for b in self.leaders)


class Group:
    def __init__(self, cells, rounds):
        """Removes this group's rounds from the front of `rounds`, and uses them."""
        self.workload, self.params = cells[0]['workload'], cells[0]['params']
        self.cells = {cell['strategy']: cell for cell in cells}
        self.is_threaded = self.workload in THREADED or self.params.get('threads', '1') != '1'
        shape = self.params.get('text', 'words')
        self.input = '' if self.workload == 'program' else self.params.get('input', '')
        self.input += '' if shape == 'words' else '/' + shape
        self.place = self.params.get('length', self.input or '-')
        self.length = int(self.place) if 'length' in self.params and self.place.isdigit() else None
        timed = [cell for cell in cells if cell['status'] == 'ok']
        self.time = Contest(self, {cell['strategy']: [next(rounds)['real_time'] for _ in range(cell['rounds'])]
                                   for cell in timed}, sign_interval)
        self.heap = Contest(self, {cell['strategy']: [cell['peak_heap_bytes']] for cell in timed
                                   if cell['peak_heap_bytes'] is not None}, lambda values, _: values * 2)


def always_leading(contests):
    return set.intersection(*[contest.leaders for contest in contests if contest.names] or [set()])


class Answers(unittest.TestCase):
    def load(self, folder):
        def report(*options):
            return subprocess.run([STRLAB, 'report', folder, *options], capture_output=True, check=True,
                                  encoding='utf-8').stdout
        cells = collections.defaultdict(list)
        for cell in json.loads(report('--format', 'json'))['cells']:
            cells[json.dumps([cell['workload'], cell['params']])].append(cell)
        rounds = iter(json.loads(report('--format', 'gbench'))['benchmarks'])
        self.in_order = [Group(its_cells, rounds) for its_cells in cells.values()]
        self.groups = sorted(self.in_order, key=lambda group: (group.length is None, group.length or 0))
        self.text_map = report('--map', '--format', 'markdown')
        with tempfile.TemporaryDirectory() as output:
            subprocess.run([STRLAB, 'plot', folder, '-o', output], capture_output=True, env={'PATH': output})
            self.page = pathlib.Path(output, 'index.html').read_text(encoding='utf-8')

    def row(self, workload, settings):
        """A row's label leaves out default settings, and settings that all of the workload's groups share."""
        groups = [group for group in self.groups if group.workload == workload]
        wanted = {key: value for key, value in USUAL.items()
                  if any(group.params.get(key, value) == value for group in groups)}
        wanted.update(word.split('=', 1) for word in settings if '=' in word)
        return [group for group in groups if wanted.items() <= {**USUAL, **group.params}.items()]

    def assert_rounds_to(self, stated, value):
        self.assertAlmostEqual(stated / value, 1, delta=0.0051)

    def check_names(self, who, contests):
        leaders, who = always_leading(contests), who.replace('*', '')
        if who.startswith('all but '):
            self.assertNotIn(who.removeprefix('all but '), leaders)
            self.assertGreaterEqual(len(leaders), len(contests[0].names) - 1)
        elif re.fullmatch(r'all \d+|\d+ of \d+', who):
            self.assertEqual(numbers(who)[0], len(leaders))
        else:
            self.assertEqual(set(who.split(', ')) - {'none'}, leaders)
        return leaders

    def check_claim(self, who, detail, contests):
        leaders = self.check_names(who, contests)
        stated = numbers(detail)
        if detail.startswith('within'):
            self.assertGreater(len(leaders), 1)
            self.assertLessEqual(max(contest.bounds[a, b][1] for contest in contests for a in leaders
                                     for b in leaders - {a}), 1 + stated[0] / 100)
        elif stated:
            [winner] = leaders
            leads = [contest.lead(winner) for contest in contests if contest.leaders == leaders]
            self.assertEqual(len(leads) < len(contests), detail.startswith('up to'))
            self.assert_rounds_to(stated[-1], max(leads))
            self.assert_rounds_to(stated[0], max(leads) if detail.startswith('up to') else min(leads))
            self.seen['wins'] += 1
        elif detail.startswith('tie'):
            self.assertTrue(all(contest.is_tied(leaders) for contest in contests))
            self.seen['ties'] += 1

    def check_tile(self, who, detail, contests):
        self.assertEqual('→' in who or who == 'depends', not always_leading(contests) and who != 'none')
        if '→' in who:
            edges = [0, *numbers(detail.replace(',', '')), math.inf]
            for name, start, end in zip(who.split(' → '), edges, edges[1:]):
                stretch = [contest for contest in contests if start <= contest.length < end]
                if name in ('several', 'others'):
                    self.assertGreater(len(always_leading(stretch)), 1)
                else:
                    self.check_names(name, stretch)
                for contest in contests:
                    self.assertFalse(contest.length == end and always_leading([*stretch, contest]))
            self.seen['crossovers'] += 1
        elif who != 'depends':
            self.check_claim(who, detail, contests)

    def check_map(self):
        """Returns the words of each row's tiles."""
        rows_words, covered = collections.defaultdict(list), 0
        for table in re.findall('(?s)<table class="map.*?</table>', self.page):
            headings, *rows = table.split('<tr')[2:]
            title, _, *columns = texts(headings, 'th')
            columns = columns[:len(columns) // 2]
            for row in rows:
                workload, *settings = texts(row, 'th')[0].split()
                if 'href="#program-' in row:
                    workload, settings = 'program', ['input=' + workload, *settings]
                for i, tile in enumerate(row.split('<td>')[1:]):
                    column = columns[i % len(columns)]
                    groups = [group for group in self.row(workload, settings) if (
                        group.input == column if 'length' not in title else
                        group.length is None if column == 'mixed' else
                        group.length is not None and group.length in BANDS[column])]
                    covered += len(groups)
                    for words in re.findall('<b>(.*?)</b> <span>(.*?)</span>(?:<em>(.*?)</em>)?', tile):
                        who, detail, marks = map(html.unescape, words)
                        rows_words[' '.join([workload, *settings])].append(f'{who} {detail}{marks}')
                        with self.subTest(row=[workload, *settings], tile=i):
                            if i >= len(columns) and any(group.is_threaded for group in groups):
                                self.assertEqual(who, 'varies')
                            else:
                                self.check_tile(who, detail,
                                                [group.time if i < len(columns) else group.heap for group in groups])
        self.assertEqual(covered, 2 * len(self.groups))
        return rows_words

    def check_text_map(self, rows_words):
        typeset = collections.defaultdict(list)
        for line in re.findall(r'(?m)^\| (?!workload \|)(.*) \|$', self.text_map.replace('\\', '')):
            label, *tiles = line.split(' | ')
            typeset[label] += [re.sub(r'(?<=\d)-(?=\d)', '–', re.sub(r'(?<=\d)x\b', '×', tile)).replace('->', ' → ')
                               for tile in tiles if tile]
        self.assertEqual(typeset, rows_words)

    def sections(self, table):
        return re.findall(f'(?s)<header><h3>(.*?)</h3>.*?<table class="{table}.*?<tbody>(.*?)</table>', self.page)

    def check_tables_of_leaders(self):
        covered = 0
        for workload, table in self.sections('leaders'):
            settings = []
            for row in table.split('<tr')[1:]:
                where, *rest = texts(row, 't[hd]')
                if not rest:
                    settings = where.split()
                    continue
                groups, ends = self.row(workload, settings), where.split(' to ')
                places = [group.place for group in groups]
                contests = [group.time for group in groups[places.index(ends[0]):places.index(ends[-1]) + 1]]
                covered += len(contests)
                with self.subTest(row=[workload, *settings], where=where):
                    self.check_claim(rest[0], rest[1], contests)
                    self.assertEqual({frozenset(contest.leaders) for contest in contests},
                                     {frozenset(contests[0].leaders)})
        self.assertEqual(covered, len(self.groups))

    def check_times_against_ratios(self):
        for workload, table in self.sections('cells'):
            groups = [group for group in self.in_order if group.workload == workload]
            for group, block in zip(groups, table.split('<tr class="block">')[1:], strict=True):
                rows = [texts(row, 't[hd]') for row in block.split('<tr>')[1:]]
                shown = {row[0]: numbers(row[1])[0] * NANOSECONDS[row[1].split()[1].rstrip('*')]
                         for row in rows if len(row) > 2}
                for name, time in shown.items():
                    cell = group.cells[name]
                    if cell['ratio']:
                        self.assert_rounds_to(time, cell['ratio'] * group.cells[cell['baseline']]['ns_per_op'])
                        self.seen['times'] += 1

    def test_every_winner_and_crossover_agrees_with_the_cells(self):
        self.seen = collections.Counter()
        for folder in FOLDERS:
            self.load(folder)
            self.check_text_map(self.check_map())
            self.check_tables_of_leaders()
            self.check_times_against_ratios()
        print(dict(self.seen))
        self.assertTrue(all(self.seen[kind] > 5 for kind in ('wins', 'ties', 'crossovers', 'times')))


if __name__ == '__main__':
    STRLAB, *FOLDERS = sys.argv[1:]
    unittest.main(argv=sys.argv[:1])

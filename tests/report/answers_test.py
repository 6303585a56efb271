"""Checks every winner and lead that a page states, against real results.
This script works out independently, from the raw rounds, which strategies are behind.
usage: answers_test.py STRLAB DEFAULT_RUN_FOLDER RESULTS_FOLDER..."""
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
LINES_ON_WHERE_THE_RESULTS_ARE = 3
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
        self.bounds = {pair: interval(values, len(samples) - 1) for pair, values in ratios.items()}
        self.leaders = set(samples) - {a for (a, _), (low, _) in self.bounds.items() if low > MARGIN}

    def lead(self, winner):
        return min(ratio for (_, other), ratio in self.ratio.items() if other == winner)

    def is_within(self, names, factor):
        return any(all(a == b or self.bounds[a, b][1] <= factor for a in names) for b in self.leaders)


class Group:
    def __init__(self, cells, rounds):
        """Removes this group's rounds from the front of `rounds`, and uses them."""
        self.workload, self.params = cells[0]['workload'], cells[0]['params']
        self.cells = {cell['strategy']: cell for cell in cells}
        self.is_threaded = self.workload in THREADED or self.params.get('threads', '1') != '1'
        shape = self.params.get('text', 'words')
        self.input, length = self.params.get('input', ''), self.params.get('length', '')
        if self.input == 'generated':
            self.input += ' data' if shape == 'words' else ' ' + shape
        self.length = int(length) if length.isdigit() else None
        self.place = f"a mix of {length.replace('..', ' to ')} bytes" if length else self.input
        timed = [cell for cell in cells if cell['status'] == 'ok']
        self.time = Contest(self, {cell['strategy']: [next(rounds)['real_time'] for _ in range(cell['rounds'])]
                                   for cell in timed}, sign_interval)
        self.heap = Contest(self, {cell['strategy']: [cell['compared_peak_bytes']] for cell in timed
                                   if cell['compared_peak_bytes'] is not None}, lambda values, _: values * 2)


class Answers(unittest.TestCase):
    def load(self, folder):
        def report(*options):
            return subprocess.run([STRLAB, 'report', folder, *options], capture_output=True, check=True,
                                  encoding='utf-8').stdout
        cells = collections.defaultdict(list)
        for cell in json.loads(report('--format', 'json'))['cells']:
            cells[json.dumps([cell['workload'], cell['params']])].append(cell)
        rounds = iter(json.loads(report('--format', 'gbench'))['benchmarks'])
        self.groups = [Group(its_cells, rounds) for its_cells in cells.values()]
        self.answer = report('--answer')
        with tempfile.TemporaryDirectory() as output:
            subprocess.run([STRLAB, 'plot', folder, '-o', output], capture_output=True, env={'PATH': output})
            self.page = pathlib.Path(output, 'index.html').read_text(encoding='utf-8')

    def rows(self):
        """A row holds the groups that differ only in length or, without a length, in input."""
        by_workload = collections.defaultdict(lambda: collections.defaultdict(list))
        for group in self.groups:
            along = {'length'} if 'length' in group.params else {'input', 'text'}
            settings = {key: value for key, value in {**USUAL, **group.params}.items() if key not in along}
            by_workload[group.workload][frozenset(settings.items())].append(group)
        return [row for rows in by_workload.values() for row in rows.values()]

    def assert_rounds_to(self, stated, value):
        self.assertAlmostEqual(stated / value, 1, delta=0.0051)

    def check_names(self, who, contests):
        leaders = set.intersection(*[contest.leaders for contest in contests])
        named = set(re.split(', | or | and ', re.sub(r'^all but | or \d+ more$', '', who)))
        if who.startswith('all but '):
            self.assertEqual(named, set(contests[0].names) - leaders)
        elif who.endswith(' more'):
            self.assertTrue(named < leaders and len(named) + numbers(who)[-1] == len(leaders))
        else:
            self.assertEqual(named - {''}, leaders)
        return leaders

    def check_claim(self, who, detail, contests):
        leaders, stated = self.check_names(who, contests), numbers(detail)
        if detail.endswith(('as fast', 'less')):
            [winner] = leaders
            self.assertTrue(all(contest.leaders == leaders for contest in contests))
            leads = [contest.lead(winner) for contest in contests]
            for figure, lead in (stated[0], min(leads)), (stated[-1], max(leads)):
                if detail.endswith('less'):
                    self.assertAlmostEqual(figure, 100 - 100 / lead, delta=0.51 if lead < 100 else 1)
                else:
                    self.assert_rounds_to(figure, lead)
            self.seen['wins'] += 1
        elif detail in ('no result', 'nothing to compare'):
            self.assertTrue(all(len(contest.names) < 2 for contest in contests))
        else:
            self.assertRegex(detail, r'^(a tie|no clear winner, within \d+%)$')
            self.assertGreater(len(leaders), 1)
            factor = 1 + stated[0] / 100 if stated else MARGIN
            self.assertTrue(all(contest.is_within(leaders, factor) for contest in contests))
            self.seen['undecided' if stated else 'ties'] += 1

    def check_map(self, name):
        drawn = re.search(f'(?s)<section class="map" id="{name}">.*?</section>', self.page)[0]
        for groups, row in zip(self.rows(), drawn.split('<div class="row">')[1:], strict=True):
            covered = []
            for place, who, detail in re.findall('<small>([^<]*)</small>(?:<b>(.*?)</b>)?<span>(.*?)</span>', row):
                ends = numbers(place) if re.fullmatch(r'[\d,]+( to [\d,]+)? bytes?', place) else None
                in_tile = ([group for group in groups if group.length and ends[0] <= group.length <= ends[-1]] if ends
                           else [group for group in groups if group.place == place])
                covered += in_tile
                with self.subTest(map=name, workload=groups[0].workload, place=place):
                    if ends:
                        self.assertLessEqual({ends[0], ends[-1]}, {group.length for group in in_tile})
                    if name == 'smallest' and in_tile[0].is_threaded:
                        self.assertEqual(detail, 'varies between runs')
                    else:
                        self.check_claim(html.unescape(who), detail,
                                         [group.time if name == 'fastest' else group.heap for group in in_tile])
            self.assertCountEqual(covered, groups)

    def check_times_against_ratios(self):
        sections = r'(?s)<header><h3>(.*?)</h3>.*?<table class="cells.*?<tbody>(.*?)</table>'
        for workload, table in re.findall(sections, self.page):
            groups = [group for group in self.groups if group.workload == workload]
            for group, block in zip(groups, table.split('<tr class="block">')[1:], strict=True):
                rows = [texts(row, 't[hd]') for row in block.split('<tr>')[1:]]
                shown = {row[0]: numbers(row[1])[0] * NANOSECONDS[row[1].split()[1]] for row in rows if len(row) > 2}
                for name, time in shown.items():
                    cell = group.cells[name]
                    if cell['ratio']:
                        self.assert_rounds_to(time, cell['ratio'] * group.cells[cell['baseline']]['ns_per_op'])
                        self.seen['times'] += 1

    def test_every_winner_and_lead_agrees_with_the_rounds(self):
        self.seen = collections.Counter()
        for folder in FOLDERS:
            self.load(folder)
            self.check_map('fastest')
            self.check_map('smallest')
            self.check_times_against_ratios()
            on_page = html.unescape(re.sub('<[^>]*>', '', re.search('(?s)<div id="answer">(.*?)</div>', self.page)[1]))
            self.assertEqual(on_page.split(), re.sub('(?m)^- ', '', self.answer.split('\n\n')[0]).split())
        print(dict(self.seen))
        self.assertTrue(all(self.seen[kind] > 5 for kind in ('wins', 'ties', 'undecided', 'times')))

    def test_a_default_run_fits_one_screen_without_a_warning_or_a_private_word(self):
        self.load(FOLDERS[0])
        lines = self.answer.splitlines()
        self.assertLessEqual(len(lines) + LINES_ON_WHERE_THE_RESULTS_ARE, 45)
        self.assertLessEqual(max(map(len, lines)), 100)
        self.assertNotRegex(self.answer, 'Warning|Key')
        words = re.sub(r'(?s)<style>.*?</style>|<[^>]*>|(op=|prefix, )group', ' ', self.page) + self.answer
        self.assertEqual(re.findall(r'(?<!=)\b(?:cell|group|control|visit|tile)s?\b', words), [])


if __name__ == '__main__':
    STRLAB, *FOLDERS = sys.argv[1:]
    unittest.main(argv=sys.argv[:1])

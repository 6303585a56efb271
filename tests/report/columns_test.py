"""Checks that every column shows the field that it is named for. It uses real results, in which noise makes
similar fields differ.
usage: columns_test.py STRLAB RESULTS_FOLDER"""
import csv
import io
import json
import pathlib
import re
import subprocess
import sys
import tempfile
import unittest

SELECTION = ['-w', 'copy', '-s', 'eager,cow,sso,go']
HEADINGS = {'ns/op': 'ns_per_op', 'paired ns/op': 'paired_ns_per_op', 'low': 'ratio_low', 'high': 'ratio_high',
            'allocs/op': 'allocs_per_op', 'B/op': 'bytes_per_op', 'copied/op': 'copied_bytes_per_op',
            'atomics/op': 'atomics_per_op', 'peak B': 'peak_heap_bytes', 'retained B': 'retained_bytes',
            'live B': 'peak_live_bytes', 'p50 ns': 'call_p50_ns', 'p99 ns': 'call_p99_ns', 'p99.9 ns': 'call_p999_ns',
            'max ns': 'call_max_ns'}
PAGE_HEADINGS = {'time': ['paired_ns_per_op'], '95% interval': ['paired_ns_per_op_low', 'paired_ns_per_op_high'],
                 'allocations': ['allocs_per_op'], 'bytes allocated': ['bytes_per_op'],
                 'atomic instructions': ['atomics_per_op'], 'bytes copied': ['copied_bytes_per_op'],
                 'peak bytes': ['peak_heap_bytes'], 'peak without garbage': ['peak_live_bytes'],
                 'bytes at the end': ['retained_bytes']}


def report(*options):
    return subprocess.run([STRLAB, 'report', FOLDER, *SELECTION, *options], capture_output=True, check=True,
                          text=True).stdout


def terminal_table(text):
    lines = [line for line in text.split('\n\n')[0].splitlines() if line.startswith('  ')]
    upper = lines.pop(0) if lines[0].startswith('   ') else ''
    above = {word.end(): word[0] + ' ' for word in re.finditer(r'\S+', upper)}
    headings = [above.get(heading.end(), '') + heading[0] for heading in re.finditer(r'\S+( \S+)*', lines[0])]
    return [headings, *(line.split() for line in lines[1:] if not line.startswith('   '))]


def markdown_table(text):
    return [line.replace('\\', '').strip('| ').split(' | ')[1:] for line in text.splitlines() if line.startswith('| ')]


def latex_table(text):
    body = text[text.index('\\strlabSetTables{'):]
    headings = [heading.replace('\\', '') for heading in re.findall(r'@\{\}\}(.*?)\\end', body)]
    return [headings, *(re.sub(r'[{}\\%]', '', line).split(' & ') for line in re.findall(r'(?m)^[a-z].* & .*', body))]


TABLES = {'table': terminal_table, 'markdown': markdown_table, 'latex': latex_table}


class Columns(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.cells = json.loads(report('--format=json'))['cells']
        cls.fields = [name for name, value in cls.cells[0].items() if type(value) in (int, float) or
                      value is None and name not in ('message', 'default_slots', 'warnings')]
        temporary = tempfile.TemporaryDirectory()
        cls.addClassCleanup(temporary.cleanup)
        cls.plotted = pathlib.Path(temporary.name)
        # Without gnuplot, `strlab plot` writes the data and the page and draws nothing.
        subprocess.run([STRLAB, 'plot', FOLDER, *SELECTION, '-o', cls.plotted], env={'PATH': ''}, capture_output=True)

    def assert_shows(self, text, value, where):
        """The value may be shown as a whole number or to three significant digits."""
        digits = re.sub('[,*!~]| ns', '', text).strip()
        if value is None:
            self.assertIn(digits, ('-', ''), where)
        else:
            self.assertIn(float(digits), (round(value), float(f'{value:.3g}')) if abs(value) >= 100 else
                          (float(f'{value:.3g}'),), where)

    def check_tables(self, records, *options):
        """Returns the fields that were shown."""
        for form, parse in TABLES.items():
            headings, *rows = parse(report('--format', form, *options))
            fields = [HEADINGS.get(heading, heading) for heading in headings if heading != 'note']
            for row, record in zip(rows, records, strict=True):
                self.assertEqual(row[0], record['strategy'])
                self.assertGreaterEqual(len(row), len(fields))
                for field, text in zip(fields[1:], row[1:]):
                    if field == 'verdict':
                        self.assertEqual(text, 'baseline' if row[0] == record['baseline'] else record[field])
                    else:
                        self.assert_shows(text, record[field], (form, field, row[0]))
        return fields[1:]

    def test_the_results_tell_the_two_times_apart(self):
        self.assertTrue(any(f"{cell['ns_per_op']:.3g}" != f"{cell['paired_ns_per_op']:.3g}" for cell in self.cells))

    def test_the_usual_columns(self):
        self.assertEqual(self.check_tables(self.cells)[:2], ['paired_ns_per_op', 'ratio'])

    def test_every_field_as_a_chosen_column(self):
        self.assertEqual(self.check_tables(self.cells, '--columns', ','.join(self.fields)), self.fields)

    def test_every_column_of_the_summary(self):
        scores = json.loads(report('--summary', '--format=json'))['summary']
        fields = [name for name, value in scores[0].items() if isinstance(value, float)]
        self.assertEqual(self.check_tables(scores, '--summary', '--columns', ','.join(fields)), fields)

    def test_csv_and_the_single_figures_of_latex(self):
        rows = csv.DictReader(io.StringIO(report('--format=csv')))
        blocks = re.findall(r'(?s)\\strlabSetFigures\{copy .*?\n(.*?)\n\}%', report('--format=latex'))
        for cell, row, block in zip(self.cells, rows, blocks, strict=True):
            figures = dict(re.findall(r'(?m)^\{(\w+)\}\{(.*)\}%', block.replace('{,}', '')))
            for field in self.fields:
                self.assertEqual(float(row[field]) if row[field] else None, cell[field], field)
                self.assert_shows(figures.get(field, '-'), cell[field], field)

    def test_the_page(self):
        table = re.search(r'(?s)<table class="cells.*?</table>', (self.plotted / 'index.html').read_text())[0]
        headings, *rows = [[re.sub('<[^>]*>', '', part) for part in re.split(r'<t[hd]\b[^>]*>', row)[1:]]
                           for row in re.findall('<tr>(<th.*?)(?:<tr>|\n)', table)]
        for row, cell in zip(rows, self.cells, strict=True):
            for heading, text in zip(headings[1:], row[1:], strict=True):
                for field, part in zip(PAGE_HEADINGS[heading], text.split(' to '), strict=True):
                    in_ns = str(round(float(part.split()[0]) * 1000, 6)) if 'µs' in part else part
                    self.assert_shows(in_ns, cell[field], (heading, row[0]))

    def test_the_data_of_the_figures(self):
        cells = {(cell['strategy'], cell['params']['length']): cell for cell in self.cells}
        checked = set()
        for path in (self.plotted / 'plots').glob('*.dat'):
            heading, *blocks = re.split(r"# strategy\[\d+\] = '", path.read_text())
            names = heading.splitlines()[0].split()[1:]
            fields = set(names) & set(self.fields)
            self.assertTrue(blocks or not fields, f"{path.name} has no cells, but uses the names of fields")
            for strategy, *lines in (block.strip().splitlines() for block in blocks):
                for row in (dict(zip(names, line.split(), strict=True)) for line in lines):
                    for field in fields:
                        value = cells[strategy.rstrip("'"), row['x']][field]
                        if value is None:
                            self.assertEqual(row[field], 'NaN', (path.name, field))
                        else:
                            self.assertAlmostEqual(float(row[field]), value, delta=value * 1e-9, msg=(path.name, field))
            checked |= fields
        self.assertLessEqual({'paired_ns_per_op', 'paired_ns_per_op_low', 'ratio_high', 'peak_heap_bytes'}, checked)


if __name__ == '__main__':
    STRLAB, FOLDER = sys.argv[1:]
    unittest.main(argv=sys.argv[:1])

"""Checks `strlab report --pivot`, whose tables have a column for each strategy (string implementation).
usage: pivot_test.py STRLAB PAPER_RESULTS PRINT_SAMPLE TEST_CLASS"""
import json
import os
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile
import unittest


def run(*command, **options):
    return subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, encoding='utf-8', errors='replace',
                          **options)


def report(folder, options):
    return run(STRLAB, 'report', f'{RESULTS}/{folder}', *options.split(), check=True).stdout


def sample(*arguments):
    return run(PRINT_SAMPLE, *arguments, check=True).stdout


def markdown_tables(text):
    """Maps each table's title to its rows, of which the first is the headings, and the text that follows them."""
    tables = {}
    for title, rows, notes in re.findall(r'## (.*)\n\n((?:\|.*\n)+)((?:(?!## ).*\n)*)', text.replace('\\', '')):
        tables[title] = [[item.strip() for item in row.split('|')[1:-1]] for row in rows.splitlines()
                         if not row.startswith('|-')], notes
    return tables


def pivot(folder, options):
    """Returns the title, the rows and the notes of the only table."""
    (title, (rows, notes)), = markdown_tables(report(folder, f'--pivot --format markdown {options}')).items()
    return title, rows, notes


class Values(unittest.TestCase):
    def assert_shows(self, text, value):
        self.assertIn(float(re.sub('[,*!]', '', text)), (float(f'{value:.3g}'), round(value) if value > 99 else None))

    def test_each_value_is_that_of_its_row_column_and_field(self):
        selection = '-w copy-modify -s sso,eager,cow --baseline cow'
        cells = {(cell['params']['length'], cell['params']['modified'], cell['strategy']): cell
                 for cell in json.loads(report('claims', f'{selection} --format json'))['cells']}
        _, (headings, *rows), _ = pivot('claims', f'{selection} --columns ratio_high,peak_heap_bytes,ratio,ratio_low')
        self.assertEqual(headings, ['quantity', 'length (bytes)', 'modified (percent)', '', 'sso', 'eager', 'cow'])
        self.assertEqual(3 * len(rows), 4 * len(cells))
        fields = {'time relative to cow': 'ratio', 'peak heap in bytes': 'peak_heap_bytes'}
        field = None
        for quantity, length, modified, bound, *values in rows:
            field = fields[quantity] if quantity else field
            for strategy, text in zip(headings[4:], values, strict=True):
                self.assert_shows(text, cells[length, modified, strategy][f'{field}_{bound}' if bound else field])

    def test_each_mean_is_that_of_its_row_and_column(self):
        selection = '--summary -w sort,json -p input=prose,paths -s hybrid,go,sso'
        scores = {(score['row'].replace(' read=all', ''), score['strategy']): score
                  for score in json.loads(report('text', f'{selection} --format json'))['summary']}
        title, (headings, *rows), _ = pivot('text', selection)
        self.assertEqual(title, 'summary read=all: mean time relative to libstdcxx')
        self.assertEqual(headings, ['workload', 'input', 'hybrid', 'go*', 'sso'])
        self.assertEqual(3 * len(rows), len(scores))
        for workload, data, *values in rows:
            for strategy, text in zip(('hybrid', 'go', 'sso'), values, strict=True):
                self.assert_shows(text, scores[f'{workload} input={data}' if data else workload, strategy]['time'])

    def test_a_summary_has_no_column_for_a_parameter_that_it_averages(self):
        _, (headings, *rows), _ = pivot('claims', '--summary -s eager')
        labels = [tuple(row[:-1]) for row in rows]
        self.assertEqual(len(set(labels)), len(labels))
        self.assertFalse({'length', 'modified', 'threads'} & set(headings))

    def test_whole_programs_are_in_milliseconds(self):
        cell = json.loads(report('programs', '--format json'))['cells'][0]
        title, (_, first, *_), _ = pivot('programs', '')
        self.assertEqual(title, 'program: time per op in ms, paired with libstdcxx')
        self.assert_shows(first[1], cell['paired_ns_per_op'] / 1e6)

    def test_the_three_formats_show_the_same_values(self):
        options = '-w copy -s eager,cow,sso,go'
        expected = [row[1:] for row in pivot('claims', options)[1][1:]]
        lines = report('claims', f'--pivot {options}').splitlines()[2:2 + len(expected)]
        self.assertEqual([line.split()[1:] for line in lines], expected)
        latex = report('claims', f'--pivot --format latex {options}').replace('{,}', ',')
        self.assertEqual(re.findall(r'(?m)^  \\strlabValue\{\d\}\{([\d.,]+)', latex), sum(expected, []))


class Labels(unittest.TestCase):
    def test_a_parameter_with_one_value_is_said_once(self):
        title, rows, _ = pivot('claims', '-w copy-modify -p length=1000 -s Cow,eager')
        self.assertEqual(title, 'copy-modify length=1000: time per op in ns, paired with eager')
        self.assertEqual(rows[0], ['modified (percent)', 'cow', 'eager'])

    def test_failed_skipped_and_modelled_cells_are_marked_and_explained(self):
        tables = markdown_tables(sample('sample', 'markdown', 'pivot', 'peak_heap_bytes'))
        rows, notes = tables['append length=64: peak heap in bytes']
        self.assertEqual(rows, [['workload', 'go*', 'eager', 'cow', 'sso'],
                                ['append', '4,096*', '104', 'failed (1)', 'skipped (2)']])
        self.assertRegex(notes, r'(?s)\* means that go is a model.*\(1\) crashed: killed by signal 11\n\n'
                                r'\(2\) skipped: needs more CPUs\n')

    def test_a_mean_that_lacks_a_cell_is_not_shown(self):
        (rows, notes), = markdown_tables(sample('sample', 'markdown', 'pivot-summary')).values()
        self.assertEqual(rows[-1][-2:], ['none (1)', 'none (1)'])
        self.assertRegex(notes, r'\(1\) .* failed, was skipped or was not run')

    def test_a_baseline_without_a_time_is_explained(self):
        (rows, notes), = markdown_tables(sample('namesakes', 'markdown', 'pivot', 'paired_ns_per_op,ratio')).values()
        self.assertEqual([row[-2:] for row in rows[1:]], [['failed (1)', '7.00'], ['failed (1)', '-']])
        self.assertRegex(notes, 'shows its own median. A dash is')

    def test_variants_have_short_headings(self):
        (rows, notes), = markdown_tables(sample('wide', 'markdown', 'pivot')).values()
        self.assertEqual(rows[0][-2:], ['hybrid:64', 'hybrid:256'])
        self.assertIn('hybrid:64 stands for hybrid:SL_HYBRID_EAGER_BELOW=64', notes)

    def test_the_terminal_aligns_decimal_points_and_divides_a_wide_table(self):
        text = sample('wide', 'table', 'pivot')
        self.assertLessEqual(max(map(len, text.splitlines())), 120)
        rows = [line for line in text.splitlines() if re.match(r'  \S+ +(load|equal) ', line)]
        points = [[number.end(1) for number in re.finditer(r'(?<= )([\d,]+)(\.\d+)?(?= |$)', row)] for row in rows]
        self.assertEqual(sum(map(len, points)), 30)
        self.assertEqual(points[0::3], points[1::3])
        self.assertEqual(points[0::3], points[2::3])

    def test_no_cells_are_still_a_report(self):
        for layout in ('pivot', 'pivot-summary'):
            self.assertIn('no results', sample('empty', 'table', layout))

    def test_other_formats_and_the_map_are_refused(self):
        for option in ('--format=csv', '--format=json', '--format=gbench', '--format=gobench', '--map'):
            done = run(STRLAB, 'report', f'{RESULTS}/programs', '--pivot', option)
            self.assertEqual((done.returncode, done.stdout), (2, ''))
            self.assertRegex(done.stderr, 'cannot be combined' if option == '--map' else 'other programs')


class Typeset(unittest.TestCase):
    def typeset(self, preamble, body):
        """Returns TeX's log, after checking that nothing overflowed."""
        reports = {'': sample('sample', 'latex', 'pivot') + sample('sample', 'latex', 'pivot-summary', 'time,peak'),
                   'wide:': sample('wide', 'latex', 'pivot', 'paired_ns_per_op,ratio,ratio_low,peak_heap_bytes'),
                   'awkward:': sample('awkward', 'latex', 'pivot'), 'long:': sample('900', 'latex', 'pivot'),
                   'usual:': sample('sample', 'latex', 'cells', 'ratio')}
        definitions = ''.join(r'\def\strlabprefix{%s}' % prefix + text for prefix, text in reports.items())
        with tempfile.TemporaryDirectory() as folder:
            pathlib.Path(folder, 'report.tex').write_text(definitions, encoding='utf-8')
            pathlib.Path(folder, 'main.tex').write_text(r'%s\input{report}\begin{document}%s\end{document}' %
                                                        (preamble, body))
            done = run('pdflatex', '-draftmode', '-interaction=nonstopmode', '-no-shell-escape', 'main.tex', cwd=folder,
                       env={**os.environ, 'max_print_line': '1000'})
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertNotIn('Overfull', done.stdout)
        return done.stdout

    HARD_TABLES = (r'\strlabtable{wide:column}\strlabtable{awkward:sort}\strlabtable{long:workload-0}'
                   r'\strlabsummary{eager}\begin{table}\centering\strlabtable{append}\end{table}')
    # This prints the columns that each tabular shows, as it is typeset.
    TRACE = r'\let\drawn\strlabTabular\def\strlabTabular{\typeout{SHOWS \strlabFirst-\strlabLast}\drawn}'

    def test_four_strategies_fit_one_of_two_columns_and_ten_are_divided(self):
        log = self.typeset(r'\documentclass[twocolumn]{article}',
                           self.TRACE + r'\strlabtable{create}' + self.HARD_TABLES)
        shown = re.findall(r'SHOWS (\d+)-(\d+)', log)
        self.assertEqual(shown[0], ('1', '4'))
        parts = list(dict.fromkeys(shown[1:[last for _, last in shown].index('10') + 1]))
        self.assertGreater(len(parts), 1)
        self.assertEqual([n for first, last in parts for n in range(int(first), int(last) + 1)], list(range(1, 11)))

    def test_every_table_uses_booktabs_if_it_is_loaded(self):
        if not run('kpsewhich', 'booktabs.sty').stdout:
            self.skipTest('booktabs is not installed')
        trace = r'\let\drawn\bottomrule\def\bottomrule{\noalign{\typeout{RULE}}\drawn}'
        log = self.typeset(r'\documentclass[12pt]{article}\usepackage{booktabs,array}',
                           trace + r'\strlabtable{usual:append}\typeout{NEXT}' + self.HARD_TABLES)
        self.assertRegex(log, r'(?s)RULE.*NEXT.*RULE')


if __name__ == '__main__':
    STRLAB, RESULTS, PRINT_SAMPLE = sys.argv[1:4]
    if sys.argv[4] == 'Typeset' and not shutil.which('pdflatex'):
        sys.exit(77)
    unittest.main(argv=[sys.argv[0], sys.argv[4]])

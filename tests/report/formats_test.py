"""Reads each export format with the tools that its users would use.
usage: formats_test.py PRINT_SAMPLE [TEST_CLASS]"""
import csv
import io
import json
import os
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile
import unittest

COMPARE = '/usr/share/benchmark/compare.py'
FORMATS = ['table', 'markdown', 'csv', 'json', 'latex', 'gbench', 'gobench']
AWKWARD_INPUT = '=a_b%c#d{e\\f^^g~h$i&j<k>|"l`m`,/é中.txt'


def run(*command, **options):
    return subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, timeout=60, **options)


def export(*arguments, **options):
    return run(PRINT_SAMPLE, *arguments, check=True, **options).stdout.decode()


def strict_json(text):
    def refuse(constant):
        raise ValueError(constant)
    return json.loads(text, parse_constant=refuse)


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def save(self, name, text):
        (self.folder / name).write_text(text, encoding='utf-8')
        return str(self.folder / name)


class Text(InFolder):
    def test_json_has_whole_numbers_and_nulls(self):
        report = strict_json(export('awkward', 'json'))
        _, plugin, wrong, one_round, _ = report['cells']
        self.assertEqual(report['format_version'], 1)
        self.assertEqual(plugin['params']['input'], AWKWARD_INPUT)
        self.assertEqual(repr(plugin['peak_heap_bytes']), '1234567')
        self.assertEqual((plugin['verdict'], plugin['metrics']), ('slower', {'both_copied %': 12.5}))
        self.assertEqual((wrong['status'], wrong['ns_per_op'], wrong['verdict']), ('wrong', None, None))
        self.assertEqual((one_round['ns_per_op'], one_round['ratio_low']), (7, None))
        self.assertEqual(plugin.keys(), wrong.keys())
        self.assertEqual((len(report['controls']), report['noise']['controls']), (2, 2))
        self.assertEqual(report['missing'], [{'workload': 'slice', 'params': {}}])
        self.assertEqual(len(report['warnings']), 2)

    def test_csv_agrees_with_json(self):
        for summary, key in (((), 'cells'), (('summary',), 'summary')):
            rows = list(csv.DictReader(io.StringIO(export('sample', 'csv', *summary)), strict=True))
            records = strict_json(export('sample', 'json', *summary))[key]
            self.assertEqual(len(rows), len(records))
            for row, record in zip(rows, records):
                record.update(record.get('params', {}))
                record.update({'metrics.' + name: value for name, value in record.get('metrics', {}).items()})
                for name, text in row.items():
                    value = record.get(name)
                    read = json.loads if isinstance(value, bool) else type(value)
                    self.assertEqual(read(text) if text else None, value, name)

    def test_csv_defuses_formulas(self):
        text = export('awkward', 'csv')
        rows = list(csv.DictReader(io.StringIO(text, newline=''), strict=True))
        self.assertEqual(text.count('\r\n'), 6)
        self.assertEqual((rows[2]['strategy'], rows[2]['input']), ("'@wrong", "'" + AWKWARD_INPUT))
        self.assertTrue(rows[2]['message'].startswith('\'-1 "x",\n'))
        self.assertEqual((rows[1]['metrics.both_copied %'], rows[1]['length']), ('12.5', ''))

    def test_failures_show_in_every_format(self):
        for name in FORMATS + ['brief']:
            text = export('sample', name)
            self.assertIn('killed by signal 11', text, name)
            self.assertIn('needs more CPUs', text, name)
            self.assertNotIn('\033', export('awkward', name) if name != 'csv' else '', name)

    def test_table_fits_and_ends_with_caveats(self):
        text = export('sample', 'table')
        self.assertLessEqual(max(map(len, text.splitlines())), 120)
        self.assertRegex(text, r'(?s)4,096\*.*growth_factor=1\.50.*\nNoise: ')
        self.assertRegex(export('awkward', 'table'), r'\nWarning: .*(\n +.*)*\n\Z')

    def test_markdown_rows_keep_their_columns(self):
        text = export('awkward', 'markdown')
        self.assertIn(r'\<k\>\|"l\`m\`', text)
        tables = re.findall(r'(?m)(?:^\|.*\n)+', text)
        self.assertEqual(len(tables), 2)
        for table in tables:
            self.assertEqual(len({re.sub(r'\\.', '', line).count('|') for line in table.splitlines()}), 1)

    def test_gobench_has_a_line_for_each_round(self):
        text = export('awkward', 'gobench')
        lines = [line.split() for line in text.splitlines() if line.startswith('Bench')]
        self.assertEqual(len(lines), 33)
        self.assertEqual(lines[-1][:4], ['BenchmarkCopy/length=8/strategy=eager', '100000', '7', 'ns/op'])
        for name, iterations, *figures in lines:
            self.assertNotRegex(name, r'-\d+$')
            self.assertTrue(iterations.isdigit() and all(float(value) >= 0 for value in figures[::2]))

    def test_the_summary_of_a_large_run_stays_short(self):
        lines = export('210', 'brief').splitlines()
        self.assertLess(len(lines), 40)
        self.assertLessEqual(max(map(len, lines)), 100)
        self.assertRegex(export('1', 'brief'),
                         r'(?s)\AFor speed:\n- Use go .* go +1\.[12]\d times as fast +go +7% less\n.*is a model')

    def test_no_cells_are_still_a_report(self):
        self.assertEqual(strict_json(export('empty', 'json'))['cells'], [])
        self.assertEqual(strict_json(export('empty', 'gbench'))['benchmarks'], [])
        self.assertTrue(export('empty', 'csv').startswith('strategy,workload,status,'))
        self.assertIn('no results', export('empty', 'table', 'summary'))

    def test_bad_formats_are_refused_with_the_choices(self):
        for arguments, choices in ((['xml'], b'gbench, gobench\n'), (['gbench', 'summary'], b'latex\n')):
            done = run(PRINT_SAMPLE, 'sample', *arguments)
            self.assertEqual((done.returncode, done.stdout), (1, b''))
            self.assertTrue(done.stderr.endswith(choices))

    def test_columns_are_those_chosen_in_their_order(self):
        text = export('sample', 'markdown', 'cells', 'verdict,handle_bytes,growth_factor')
        self.assertIn('| length=64 | eager | baseline | 24 | 1.50 |  |', text)
        self.assertIn('killed by signal 11', text)
        self.assertNotIn('Key:', text)
        text = export('sample', 'markdown', 'summary', 'worst_peak,time')
        self.assertRegex(text, r'\| word-count input=generated \| sso \| 0\.600 \| 0\.07\d+ \|')

    def test_parameters_and_metrics_do_not_pass_for_fields(self):
        row = list(csv.DictReader(io.StringIO(export('namesakes', 'csv'))))[1]
        self.assertEqual([row[name] for name in ('ratio', 'params.ratio', 'metrics.ratio')], ['', '4', '5'])
        self.assertIn('| sso | - | 5 | 1 | 6 |',
                      export('namesakes', 'markdown', 'cells', 'ratio,metrics.ratio,rounds,metrics.rounds'))
        self.assertEqual(re.findall(r'(?m)^\{(.*(?:ratio|rounds))\}\{(.*)\}', export('namesakes', 'latex')),
                         [('rounds', '1'), ('metrics.ratio', '5'), ('metrics.rounds', '6')])

    def test_without_a_ratio_the_paired_time_is_the_cells_own(self):
        self.assertEqual(strict_json(export('namesakes', 'json'))['cells'][1]['paired_ns_per_op'], 7)
        self.assertIn('| sso | 7.00 | - |', export('namesakes', 'markdown'))

    def test_bad_columns_are_refused_with_the_choices(self):
        for arguments, cause in ((['latex', 'cells', 'speed'], b'ratio_high, verdict'),
                                 (['table', 'summary', 'ratio'], b'time, peak'),
                                 (['table', 'cells', ','], b'growth_factor'),
                                 (['csv', 'cells', 'ratio'], b'every field')):
            done = run(PRINT_SAMPLE, 'sample', *arguments)
            self.assertEqual((done.returncode, done.stdout), (1, b''))
            self.assertIn(cause, done.stderr)

    def test_a_failed_write_is_an_error(self):
        with open('/dev/full', 'wb') as full:
            done = subprocess.run([PRINT_SAMPLE, 'sample', 'csv'], stdout=full, stderr=subprocess.PIPE)
        self.assertEqual(done.returncode, 1)
        self.assertIn(b'cannot write', done.stderr)


class Locale(InFolder):
    @staticmethod
    def available():
        return shutil.which('localedef')

    def test_a_decimal_comma_changes_nothing(self):
        source = self.save('source', 'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\n'
                                     'END LC_NUMERIC\n')
        characters = ''.join(f'<U{code:04X}> \\x{code:02x}\n' for code in range(128))
        charmap = self.save('charmap', f'<code_set_name> ASCII\nCHARMAP\n{characters}END CHARMAP\n')
        run('localedef', '-c', '-f', charmap, '-i', source, str(self.folder / 'comma'))
        comma = {**os.environ, 'LOCPATH': str(self.folder), 'LC_ALL': '', 'LANG': 'C', 'LC_NUMERIC': 'comma'}
        self.assertEqual(run('locale', 'decimal_point', env=comma).stdout, b',\n')
        for name in FORMATS + ['brief']:
            self.assertEqual(export('sample', name, env=comma), export('sample', name), name)


class Gbench(InFolder):
    @staticmethod
    def available():
        return os.path.exists(COMPARE)

    def compare(self, *arguments):
        # Debian's own Python is the one that has the package's dependencies.
        done = run('/usr/bin/python3', COMPARE, '--no-color', *arguments, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def test_compare_finds_the_ratio_of_two_strategies(self):
        report = self.save('report.json', export('sample', 'gbench'))
        text = self.compare('filters', report, 'strategy=eager$', 'strategy=go$')
        changes = [float(change) for change in re.findall(r'(?m)^word-count.*\] +([-+]\d\.\d+)', text)]
        self.assertEqual(len(changes), 16)
        self.assertTrue(all(abs(change - 0.6) < 0.02 for change in changes))
        self.assertIn('U Test, Repetitions: 16 vs 16', text)

    def test_compare_reads_failed_cells_and_awkward_names(self):
        report = self.save('report.json', export('awkward', 'gbench'))
        self.assertIn('OVERALL_GEOMEAN', self.compare('benchmarks', report, report))


class Latex(InFolder):
    @staticmethod
    def available():
        return shutil.which('pdflatex')

    def typeset(self, body, *columns, layout='onecolumn'):
        self.save('sample.tex', export('sample', 'latex', 'cells', *columns))
        self.save('awkward.tex', export('awkward', 'latex'))
        self.save('summary.tex', export('sample', 'latex', 'summary'))
        self.save('main.tex',
                  r'\documentclass[%s]{article}\input{sample}\begin{document}%s\end{document}' % (layout, body))
        done = run('pdflatex', '-interaction=nonstopmode', '-no-shell-escape', 'main.tex', cwd=self.folder,
                   env={**os.environ, 'max_print_line': '1000'})
        return done.returncode, done.stdout.decode(errors='replace')

    def expand(self, keys):
        status, log = self.typeset(r'\input{summary}\def\strlabprefix{x:}\input{awkward}' + ''.join(
            r'\edef\found{\strlabfigure%s}\typeout{FOUND \meaning\found}' % key + '\n' for key in keys))
        self.assertEqual(status, 0, log)
        return re.findall('FOUND macro:->(.*)', log)

    def test_figures_expand_to_their_values(self):
        expected = {
            '{create length=8 escapes=false}{go}{ratio}': '1.60',
            '{create length=8 escapes=false}{go}{verdict}': 'slower',
            '{copy length=50000}{eager}{peak_heap_bytes}': '50{,}040',
            '{create length=24 escapes=true}{sso}{over_previous_length}': '15.1',
            '{append length=64}{eager}{growth_factor}': '1.50',
            '{run}{}{cells}': '72',
            '{run}{}{cpu}': 'Sample CPU @ 3GHz',
            '{input generated}{words}{percent_within_15}': '60.0',
            '{input generated}{words}{percent_within_32}': '95.0',
            '{summary word-count input=generated against eager}{sso}{peak}': '0.600',
            '{summary overall against eager}{go}{worst}': '4.45',
            '{summary overall against eager}{go}{groups_without_time}': '0',
            r'{x:sort input==a_b\%c\#d\{e\\f\^\^g~h$i&j<k>|"l`m`,/é中.txt dispatch=vtable}'
            r'{[my_str]-2}{both_copied \%}': '12.5',
        }
        self.assertEqual(self.expand(expected), list(expected.values()))

    def test_unrounded_figures_are_those_of_the_csv(self):
        cell = next(row for row in csv.DictReader(io.StringIO(export('sample', 'csv')))
                    if (row['workload'], row['length'], row['strategy']) == ('copy', '8', 'go'))
        score = next(row for row in csv.DictReader(io.StringIO(export('sample', 'csv', 'summary')))
                     if (row['row'], row['strategy']) == ('overall', 'go'))
        expected = {'{copy length=8}{go}{%s_unrounded}' % field: cell[field]
                    for field in ('ratio', 'ratio_low', 'ratio_high')}
        expected |= {'{summary overall against eager}{go}{%s_unrounded}' % field: score[field]
                     for field in ('time', 'time_low', 'time_high', 'peak', 'worst')}
        self.assertEqual(self.expand(expected), list(expected.values()))

    def test_reading_a_report_typesets_nothing(self):
        status, log = self.typeset(r'\setbox0\hbox{\csname @@input\endcsname awkward.tex '
                                   r'\csname @@input\endcsname summary.tex }\typeout{WIDTH \the\wd0}')
        self.assertEqual(status, 0, log)
        self.assertIn('WIDTH 0.0pt', log)

    def test_tables_typeset_within_the_page(self):
        status, log = self.typeset(r'\strlabtable{copy}\input{awkward}\input{summary}\strlabsummary{eager}'
                                   r'\strlabtables')
        self.assertEqual(status, 0, log)
        self.assertNotIn('Overfull', log)
        self.assertRegex(log, r'main\.pdf \([2-9] pages')

    def test_chosen_columns_fit_a_two_column_page(self):
        body = r'\renewcommand\strlabtablestyle{\footnotesize}\strlabtable{append}\strlabtable{word-count}'
        self.assertIn('Overfull \\hbox', self.typeset(body, layout='twocolumn')[1])
        status, log = self.typeset(body, 'paired_ns_per_op,ratio,peak_heap_bytes', layout='twocolumn')
        self.assertEqual(status, 0, log)
        self.assertNotIn('Overfull', log)

    def test_unknown_null_and_replaced_figures_are_errors(self):
        uses = [r'\strlabfigure{copy length=9}{go}{ratio}', r'\strlabfigure{copy length=23}{go}{speed}',
                r'\strlabfigure{append length=64}{cow}{ns_per_op}', r'\strlabtable{nothing}',
                r'\strlabfigure{copy length=8}{sso}{over_previous_length}', r'\strlabsummary{go}',
                r'\input{awkward}\strlabfigure{copy length=8}{go}{ns_per_op}']
        status, log = self.typeset('\n'.join(uses))
        self.assertNotEqual(status, 0)
        self.assertEqual(re.findall('(?m)^! (.{24})', log), ['Package strlab Error: No'] * len(uses))


if __name__ == '__main__':
    PRINT_SAMPLE = os.path.abspath(sys.argv.pop(1))
    chosen = globals().get(sys.argv[-1])
    if hasattr(chosen, 'available') and not chosen.available():
        sys.exit(77)
    unittest.main()

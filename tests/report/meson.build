sample_results = static_library('sample_results', 'sample_results.c', kwargs: unit_test)

foreach name : ['advice', 'answer', 'caveats', 'default_slots', 'drawing', 'leaders', 'replays', 'summary', 'wording']
  test('report-' + name,
    executable(name + '_test', name + '_test.c', link_with: sample_results, kwargs: unit_test), suite: 'unit')
endforeach

print_sample = executable('print_sample', 'print_sample.c', link_with: sample_results, kwargs: unit_test)
foreach name : ['Text', 'Locale', 'Gbench', 'Latex']
  test('report-' + name.to_lower(), python, args: [files('formats_test.py'), print_sample, name],
    suite: 'unit')
endforeach

real_results = meson.project_source_root() / 'paper' / 'results'
foreach name : ['Values', 'Labels', 'Typeset']
  test('report-pivot-' + name.to_lower(), python, suite: 'unit',
    args: [files('pivot_test.py'), strlab, real_results, print_sample, name])
endforeach
test('report-columns', python, suite: 'unit', args: [files('columns_test.py'), strlab, real_results / 'claims'])
test('report-answers', python, suite: 'unit',
  args: [files('answers_test.py'), strlab, real_results / 'accuracy/first', real_results / 'claims',
         real_results / 'go', real_results / 'again'])

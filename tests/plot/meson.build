plot_scripts = meson.project_source_root() / 'plots'
showcase = static_library('showcase', 'showcase.c', '../report/sample_results.c', kwargs: unit_test)

test_plot = executable('test-plot', 'test_plot.c', link_with: showcase, kwargs: unit_test)
test('plot', test_plot, env: interning_environment + {'STRLAB_TEST_PLOTS': plot_scripts}, suite: 'unit')

test_figure_options = executable('test-figure-options', 'test_figure_options.c', link_with: showcase, kwargs: unit_test)
test('figure-options', test_figure_options, suite: 'unit')

draw_showcase = executable('draw-showcase', 'draw_showcase.c', link_with: showcase, kwargs: unit_test)
stored_run = meson.project_source_root() / 'tests' / 'fixtures' / 'format-2' / 'results'
test('page', python, args: [files('test_page.py'), draw_showcase, plot_scripts, strlab, stored_run],
  suite: ['slow', 'unsanitized'])

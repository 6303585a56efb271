test('steps', executable('test-steps', 'test_steps.c', kwargs: unit_test), suite: 'unit')
test('experiment-file', executable('test-experiment-file', 'test_experiment_file.c', kwargs: unit_test),
  workdir: meson.current_source_dir(), suite: 'unit',
  env: {'LSAN_OPTIONS': 'suppressions=glib.suppressions:fast_unwind_on_malloc=0'})

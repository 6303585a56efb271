foreach name : ['steps', 'experiment-file']
  test(name, executable('test-' + name, 'test_@0@.c'.format(name.underscorify()), kwargs: unit_test),
    workdir: meson.current_source_dir(), suite: 'unit',
    env: {'LSAN_OPTIONS': 'suppressions=glib.suppressions:fast_unwind_on_malloc=0'})
endforeach

foreach name : ['steps', 'experiment-file']
  test(name, executable('test-' + name, 'test_@0@.c'.format(name.underscorify()), kwargs: unit_test),
    workdir: meson.current_source_dir(), suite: 'unit', env: interning_environment)
endforeach

foreach name : ['group', 'schedule', 'machine', 'counters', 'preemption', 'timer_interrupt']
  test(name, executable('test-' + name, 'test_@0@.c'.format(name), kwargs: unit_test), suite: 'unit',
    workdir: meson.current_source_dir())
endforeach

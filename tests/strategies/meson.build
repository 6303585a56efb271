# `strlab check` tests every strategy through its interface. These tests look at internals, which it cannot see.
foreach name : ['kernels', 'hybrid', 'rope']
  test(name, executable('test-' + name, 'test_@0@.c'.format(name), c_args: '-DSL_COUNTING',
    include_directories: [test_include, include_directories('../../strategies')], dependencies: cunit),
    suite: 'unit')
endforeach

test('pool', executable('test-pool', 'test_pool.c', include_directories: test_include, c_args: '-fno-builtin',
  link_args: '-Wl,--wrap=malloc,--wrap=memalign,--wrap=free', dependencies: [cunit, threads]),
  suite: ['unit', 'threads'])

test('reservation', executable('test-reservation', 'test_reservation.c', '../../harness/worker/module.c',
  include_directories: test_include, dependencies: [cunit, dl, harness_dep]), env: {'XDG_CACHE_HOME': cache_dir}, depends: worker,
  suite: 'unit')

test('variants', python, depends: runtime, suite: ['slow', 'unsanitized'],
  args: [files('test_variants.py'), strlab, files('../../harness/experiments/hybrid-sweep.ini'), cc.cmd_array()])

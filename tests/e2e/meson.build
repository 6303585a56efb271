gated_plugin = shared_module('gated', '../check/plain.c', 'gate.c', name_prefix: '',
  c_args: '-Dmalloc=sl_gated_malloc', include_directories: public_include, build_by_default: false)

pausing_plugin = shared_module('pausing', '../check/plain.c', 'pausing.c', name_prefix: '',
  c_args: '-Dmalloc=sl_pausing_malloc', include_directories: public_include, build_by_default: false)

arena_plugins = []
foreach source : ['ONE_MAPPING', 'MAPPING_EACH', 'BREAK', 'STATIC_ARRAY']
  arena_plugins += shared_module(source.to_lower(), '../check/plain.c', 'arenas.c', name_prefix: '',
    c_args: ['-Dmalloc=sl_arena_malloc', '-Dfree=sl_arena_free', '-DSOURCE=' + source],
    include_directories: public_include, build_by_default: false)
endforeach

e2e_environment = {
  'STRLAB': strlab.full_path(),
  'STRLAB_TESTS_BUILT': meson.current_build_dir() / '..',
  'STRLAB_SANITIZED': sanitized ? '1' : '0',
  'XDG_CACHE_HOME': cache_dir,
  'CC': '', # meant for Meson, and strlab would warn that it does not use them
  'CFLAGS': '',
  'PYTHONPATH': meson.current_source_dir(),
  'PYTHONDONTWRITEBYTECODE': '1',
}

# Each name stands for the file test_NAME.py.
e2e_names = [
  'compare',
  'compatibility',
  'conformance',
  'counts',
  'every_strategy',
  'failures',
  'fairness',
  'fields',
  'go_oracle',
  'inlined',
  'latency',
  'memory',
  'output',
  'placement',
  'plugins',
  'provenance',
  'races',
  'recipes_build',
  'recipes_compare',
  'recipes_data',
  'recipes_knobs',
  'recipes_literals',
  'recipes_workload',
  'record',
  'replot',
  'resume',
  'texts',
  'threads',
  'toolchain',
  'traces',
  'usage',
  'workloads',
]
e2e_suites = {
  'every_strategy': 'slow',
  'inlined': ['slow', 'unsanitized'],
  'races': 'slow',
  'recipes_build': 'slow',
  'recipes_knobs': 'slow',
  'threads': ['e2e', 'threads'],
}
# In these files one class runs beside other tests, and the class Threaded runs alone.
parallel_classes = {'workloads': 'Workloads', 'inlined': 'Inlined'}
e2e_depends = [runtime, checked_plugins, gated_plugin, pausing_plugin, arena_plugins, frozen_plugin, pool_plugin]
foreach name : e2e_names
  file = files('test_' + name + '.py')
  options = {'env': e2e_environment, 'depends': e2e_depends, 'suite': e2e_suites.get(name, 'e2e')}
  if name == 'threads'
    schedule = runs_alone
  elif name in ['workloads', 'inlined', 'every_strategy', 'compatibility', 'plugins']
    schedule = starts_first
  else
    schedule = {'priority': 1} # before the unit tests, which are short enough to fill the gaps at the end
  endif
  test('e2e-' + name, python, args: [file, parallel_classes.get(name, [])], kwargs: options + schedule)
  if name in parallel_classes
    test('e2e-' + name + '-threaded', python, args: [file, 'Threaded'], kwargs: options + runs_alone)
  endif
endforeach

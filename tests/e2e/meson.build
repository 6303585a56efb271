gated_plugin = shared_module('gated', '../check/plain.c', 'gate.c', name_prefix: '',
  c_args: '-Dmalloc=sl_gated_malloc', include_directories: public_include, build_by_default: false)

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
  'output',
  'placement',
  'plugins',
  'provenance',
  'races',
  'recipes_build',
  'recipes_compare',
  'recipes_data',
  'recipes_knobs',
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
foreach e2e_name : e2e_names
  test('e2e-' + e2e_name, python, env: e2e_environment, args: files('test_' + e2e_name + '.py'),
    depends: [runtime, checked_plugins, gated_plugin, arena_plugins, frozen_plugin],
    # Pinned threads that spin would wait for each other's time slices.
    is_parallel: e2e_name not in ['workloads', 'inlined', 'threads'],
    # The first fills the cache for the rest, and the longest should not start last.
    priority: {'workloads': 3, 'inlined': 3, 'threads': 2, 'every_strategy': 1, 'compatibility': 1}.get(e2e_name, 0),
    suite: e2e_suites.get(e2e_name, 'e2e'))
endforeach

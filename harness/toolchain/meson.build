harness_sources += files('allocators.c', 'cache.c', 'catalogue.c', 'compiler.c', 'dependencies.c', 'headers.c',
  'modules.c', 'strategies.c', 'variants.c', 'workload_table.c')

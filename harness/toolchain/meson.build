harness_sources += files('allocators.c', 'cache.c', 'catalogue.c', 'compiler.c', 'loading.c',
  'modules.c', 'plugins.c', 'strategies.c', 'variants.c', 'workload_headers.c', 'workload_table.c')

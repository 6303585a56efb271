harness_sources += files('attribution.c', 'call_graph.c', 'callgrind.c', 'excerpts.c', 'profiler.c', 'signature.c',
  'stacks.c', 'symbols.c', 'usage.c', 'valgrind.c')

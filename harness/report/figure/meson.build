harness_sources += files('builder.c', 'changes.c', 'choose.c', 'curves.c', 'histogram.c', 'knobs.c', 'latency.c', 'palette.c',
  'operations.c', 'pareto.c', 'plan.c', 'quoting.c', 'render.c', 'resident.c', 'series.c', 'settings.c',
  'sweep.c', 'winners.c')

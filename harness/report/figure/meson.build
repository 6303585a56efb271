harness_sources += files('curves.c', 'builder.c', 'histogram.c', 'knobs.c', 'palette.c', 'pareto.c', 'plan.c',
  'render.c', 'series.c', 'sweep.c', 'winners.c')

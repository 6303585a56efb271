harness_sources += files('builder.c', 'choose.c', 'curves.c', 'histogram.c', 'knobs.c', 'palette.c', 'pareto.c',
  'plan.c', 'render.c', 'series.c', 'settings.c', 'sweep.c', 'winners.c')

harness_sources += files('curves.c', 'figure.c', 'knobs.c', 'overview.c', 'palette.c', 'render.c', 'series.c',
  'svg.c', 'sweep.c', 'winners.c')

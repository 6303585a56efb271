harness_sources += files('comparison.c', 'draft.c', 'figures.c', 'html.c', 'inputs.c', 'knobs.c', 'overview.c',
  'page.c', 'plot.c', 'programs.c', 'run.c', 'workloads.c')

harness_sources += files('bench.c', 'comparison.c', 'csv.c', 'export.c', 'json.c', 'latex.c', 'latex_figures.c',
  'records.c')

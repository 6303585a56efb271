harness_sources += files('bench.c', 'comparison.c', 'csv.c', 'json.c', 'latex.c', 'latex_definitions.c',
  'latex_pivot.c', 'profile.c', 'records.c')

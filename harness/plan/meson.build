harness_sources += files('experiment.c', 'experiment_file.c', 'matrices.c', 'needs.c', 'plan.c', 'programs.c',
  'workloads.c')

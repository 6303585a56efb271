harness_sources += files('experiment.c', 'experiment_file.c', 'inputs.c', 'matrices.c', 'modules.c', 'packages.c',
  'plan.c', 'programs.c', 'workloads.c')

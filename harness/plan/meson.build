harness_sources += files('experiment.c', 'experiment_file.c', 'inputs.c', 'matrices.c', 'modules.c', 'packages.c',
  'planner.c', 'programs.c', 'workloads.c')

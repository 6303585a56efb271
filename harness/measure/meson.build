harness_sources += files('group.c', 'program_builds.c', 'program_checks.c', 'program_counts.c', 'program_executor.c',
  'program_timing.c', 'run.c', 'run_manifest.c', 'schedule.c', 'worker_cell.c', 'worker_executor.c')

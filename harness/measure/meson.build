harness_sources += files('control.c', 'describe.c', 'group.c', 'program_builds.c', 'program_checks.c',
  'program_run.c', 'run.c', 'runner.c', 'schedule.c', 'task.c')

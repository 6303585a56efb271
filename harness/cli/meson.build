cli_sources = files('check.c', 'compare.c', 'gate.c', 'list.c', 'main.c', 'new.c',
  'one_program.c', 'options.c', 'plot.c', 'profile.c', 'progress.c', 'record.c', 'report.c', 'run.c', 'run_options.c')

cli_sources = files('check.c', 'compare.c', 'gate.c', 'list.c', 'main.c', 'new.c',
  'options.c', 'plot.c', 'progress.c', 'record.c', 'report.c', 'run.c', 'run_options.c')

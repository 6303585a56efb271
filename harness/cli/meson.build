cli_sources = files('check.c', 'compare.c', 'gate.c', 'import.c', 'list.c', 'main.c', 'memory.c', 'new.c',
  'options.c', 'progress.c', 'recheck.c', 'record.c', 'report.c', 'run.c', 'run_options.c')

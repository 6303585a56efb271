harness_sources += files('checker_client.c', 'layout.c', 'machine.c', 'orphans.c', 'parallel.c', 'process.c',
  'processes.c', 'shell.c', 'tool.c', 'worker_client.c')

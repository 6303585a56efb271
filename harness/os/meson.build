harness_sources += files('checker_client.c', 'layout.c', 'machine.c', 'orphans.c', 'process.c', 'shell.c',
  'subprocess.c', 'worker_client.c')

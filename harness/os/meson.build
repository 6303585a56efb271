harness_sources += files('layout.c', 'machine.c', 'orphans.c', 'process.c', 'shell.c',
  'subprocess.c', 'worker_client.c')

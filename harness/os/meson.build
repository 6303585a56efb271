harness_sources += files('layout.c', 'machine.c', 'orphans.c', 'process.c', 'shell.c',
  'subprocess.c', 'timer_interrupt.c', 'worker_client.c')

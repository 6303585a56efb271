harness_sources += files('binary.c', 'build.c', 'bypass.c', 'call.c', 'launch.c', 'heap.c', 'mirror.c',
  'output.c', 'program.c', 'recording.c', 'revision.c', 'snapshot.c', 'switching.c', 'workspace.c', 'wrapper.c')

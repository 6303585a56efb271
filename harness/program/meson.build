harness_sources += files('binary.c', 'build_step.c', 'bypass.c', 'call.c', 'heap.c', 'launch.c', 'library_settings.c',
  'mirror.c', 'output.c', 'outside_paths.c', 'program.c', 'rebuild.c', 'recording.c', 'snapshot.c', 'switching.c',
  'text_difference.c', 'tree.c', 'verdict.c', 'workspace.c', 'wrapper.c')

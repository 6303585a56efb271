harness_sources += files('advice.c', 'caveats.c', 'changes.c', 'columns.c', 'failures.c', 'findings.c', 'inputs.c',
  'knobs.c', 'leaders.c', 'map.c', 'node.c', 'obstacles.c', 'outline.c', 'overview.c', 'programs.c', 'provenance.c',
  'replays.c', 'result_tables.c', 'table.c', 'tile.c', 'wording.c', 'workloads.c')

harness_sources += files('pivot.c', 'pivot_labels.c', 'table_layout.c')

harness_sources += files('advice.c', 'caveats.c', 'changes.c', 'columns.c', 'default_slots.c', 'failures.c',
  'findings.c', 'inputs.c', 'knobs.c', 'latency.c', 'leaders.c', 'map.c', 'node.c', 'obstacles.c', 'outline.c',
  'overview.c', 'pivot.c', 'pivot_labels.c', 'profile.c', 'profile_lines.c', 'profile_wording.c',
  'programs.c', 'provenance.c', 'replays.c', 'resident.c',
  'result_tables.c', 'table.c', 'table_layout.c', 'tile.c', 'wording.c', 'workloads.c')

harness_sources += files('advice.c', 'answer.c', 'causes.c', 'caveats.c', 'changes.c', 'columns.c', 'default_slots.c', 'differences.c', 'failures.c',
  'findings.c', 'input_answers.c', 'inputs.c', 'knobs.c', 'latency.c', 'leaders.c', 'map.c', 'node.c', 'obstacles.c', 'outline.c',
  'overview.c', 'pivot.c', 'pivot_labels.c', 'profile.c', 'profile_lines.c', 'profile_wording.c',
  'programs.c', 'provenance.c', 'recommendations.c', 'replays.c', 'resident.c',
  'result_tables.c', 'table.c', 'table_csv.c', 'table_layout.c', 'wording.c', 'work.c', 'workloads.c')

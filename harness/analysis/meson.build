harness_sources += files('advice.c', 'by_input.c', 'caveats.c', 'comparison.c', 'differences.c', 'estimates.c',
  'knobs.c', 'leaders.c', 'lengths.c', 'map.c', 'obstacles.c', 'partition.c', 'ranking.c', 'replay_gain.c',
  'select.c', 'shift.c', 'statistics.c', 'summary.c')

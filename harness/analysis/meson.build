harness_sources += files('advice.c', 'averages.c', 'causes.c', 'caveats.c', 'comparison.c', 'differences.c', 'estimates.c', 'knobs.c',
  'leaders.c', 'map.c', 'obstacles.c', 'partition.c', 'ranking.c', 'recommendations.c', 'remedies.c', 'select.c',
  'series.c', 'statistics.c', 'summary.c')

harness_sources += files('advice.c', 'answer.c', 'brief.c', 'command.c', 'comparison.c', 'comparison_sentences.c',
  'details.c', 'document.c', 'knobs.c', 'lengths.c', 'map.c', 'programs.c', 'replays.c', 'table.c', 'tabulate.c',
  'warnings.c', 'wording.c')

harness_sources += files('file.c', 'json.c', 'knob_values.c', 'latency.c', 'manifest.c', 'matrix.c', 'model.c',
  'names.c', 'params.c', 'profile.c', 'sample.c', 'section.c', 'steps.c', 'text.c', 'values.c')

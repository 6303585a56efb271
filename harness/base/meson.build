harness_sources += files('fields.c', 'file.c', 'json.c', 'knob_values.c', 'manifest.c', 'matrix.c', 'model.c', 'names.c',
  'params.c', 'quantile.c', 'section.c', 'text.c', 'values.c')

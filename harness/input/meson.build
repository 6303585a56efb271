# The fuzzer builds these again, with its own flags.
trace_reader_sources = files('../base/text.c', 'trace.c', 'trace_builder.c', 'trace_line.c', 'trace_steps.c')

harness_sources += files('corpus.c', 'csv_headings.c', 'csv_reader.c', 'field.c', 'field_csv.c', 'field_json.c',
  'import.c', 'inputs.c', 'lengths.c', 'text.c', 'text_generate.c', 'trace.c', 'trace_builder.c',
  'trace_file.c', 'trace_generate.c', 'trace_line.c', 'trace_steps.c', 'unpack.c')

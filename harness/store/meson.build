harness_sources += files('log.c', 'manifest.c', 'merge.c', 'reader.c', 'record.c', 'upgrade.c')

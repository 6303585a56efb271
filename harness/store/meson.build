harness_sources += files('log.c', 'manifest.c', 'manifest_change.c', 'profile.c', 'reader.c', 'record.c', 'tokens.c')

harness_sources += files('markdown.c', 'terminal.c', 'text.c')

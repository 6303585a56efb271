harness_sources += files('draft.c', 'html.c', 'map.c', 'page.c', 'plot.c', 'swatch.c', 'table.c')

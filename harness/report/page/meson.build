harness_sources += files('html.c', 'map.c', 'page.c', 'plot.c', 'swatch.c', 'table.c')

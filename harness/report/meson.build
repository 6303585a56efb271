subdir('text')
subdir('export')
subdir('figure')
subdir('page')

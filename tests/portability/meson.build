# These tests take the strategies that need no library and no definitions.
portable_sources = []
foreach name, strategy : strategies
  if strategy.keys() == ['source']
    portable_sources += strategy['source']
  endif
endforeach

foreach name : ['AArch64', 'Clang']
  test(name.to_lower(), python, args: [files('test_portability.py'), name], suite: ['slow', 'unsanitized'],
    env: {'CHECKER': checker.full_path(), 'CHECKER_SOURCES': ' '.join(checker_sources),
          'STRATEGY_SOURCES': ' '.join(portable_sources)}, depends: checker)
endforeach

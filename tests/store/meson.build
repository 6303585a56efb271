test('tokens', executable('test-tokens', 'test_tokens.c', kwargs: unit_test), suite: 'unit',
  env: interning_environment)

test('install', python, args: files('test_install.py'), env: e2e_environment, suite: ['slow', 'unsanitized'],
  kwargs: starts_first)

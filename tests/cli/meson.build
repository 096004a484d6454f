test('commands', executable('test-commands', 'test-commands.c', dependencies: core_dep),
  kwargs: test_options, suite: 'cli')

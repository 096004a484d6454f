test('commands',
  executable('test-commands', 'test-commands.c',
    dependencies: core_dep, include_directories: test_include),
  kwargs: test_options, suite: 'cli')

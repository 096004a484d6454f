test('released',
  executable('test-released', 'test-released.c',
    dependencies: core_dep, include_directories: test_include),
  kwargs: test_options, suite: 'released')

test('faults',
  executable('test-fault-list', 'test-faults.c',
    dependencies: core_dep, include_directories: test_include),
  kwargs: test_options, suite: 'faults')

test_cases = executable('test-cases', 'test-cases.c',
  dependencies: core_dep, include_directories: test_include)
foreach engine : ['simulator', 'device']
  test(engine, test_cases,
    kwargs: test_options + {'args': ['--tap', '--run-prefix', '/cases/' + engine]},
    suite: 'cases')
endforeach

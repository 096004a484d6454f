test_cases = executable('test-cases', 'test-cases.c',
  dependencies: core_dep, include_directories: test_include)
foreach engine : ['simulator', 'device']
  test(engine, test_cases,
    kwargs: test_options + {'args': ['--tap', '--run-prefix', '/cases/' + engine]},
    suite: 'cases')
endforeach

foreach name : ['verdicts', 'mutants']
  test(name,
    executable('test-' + name, 'test-' + name + '.c',
      dependencies: core_dep, include_directories: test_include),
    kwargs: test_options, suite: 'cases')
endforeach

foreach name : ['numbers', 'source', 'sim-file', 'plan', 'plan-file', 'export']
  test(name,
    executable('test-' + name, 'test-' + name + '.c',
      dependencies: core_dep, include_directories: test_include),
    kwargs: test_options, suite: 'formats')
endforeach

if with_simulator
  test('statement',
    executable('test-statement', 'test-statement.c',
      dependencies: core_dep, include_directories: test_include),
    kwargs: test_options, suite: 'formats')
endif

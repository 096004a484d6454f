foreach name : ['numbers', 'source', 'oclgrind', 'draft', 'draft-file', 'export']
  test(name,
    executable('test-' + name, 'test-' + name + '.c',
      dependencies: core_dep, include_directories: test_include),
    kwargs: test_options, suite: 'formats')
endforeach

if with_simulator
  test('defaults',
    executable('test-defaults', 'test-defaults.c',
      dependencies: core_dep, include_directories: test_include),
    kwargs: test_options, suite: 'formats')
endif

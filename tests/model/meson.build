foreach name : ['values', 'experiment', 'trace-builder', 'engine']
  test(name,
    executable('test-' + name, 'test-' + name + '.c',
      dependencies: core_dep, include_directories: test_include),
    kwargs: test_options, suite: 'model')
endforeach

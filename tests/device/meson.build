foreach name : ['run', 'delays', 'faults']
  test(name,
    executable('test-' + name, 'test-' + name + '.c',
      dependencies: core_dep, include_directories: test_include),
    kwargs: test_options, suite: 'device')
endforeach

foreach name : ['bundled', 'class', 'files', 'maximum', 'sweep']
  test(name,
    executable('test-marking-' + name, 'test-' + name + '.c',
      dependencies: core_dep, include_directories: test_include),
    kwargs: test_options, suite: 'marking')
endforeach

foreach name : ['bundled', 'class', 'files', 'maximum']
  test(name,
    executable('test-marking-' + name, 'test-' + name + '.c',
      dependencies: marking_dep, include_directories: test_include),
    kwargs: test_options, suite: 'marking')
endforeach

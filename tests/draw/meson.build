foreach name : ['pictures', 'export']
  test(name,
    executable('test-' + name, 'test-' + name + '.c',
      dependencies: draw_dep, include_directories: test_include),
    kwargs: test_options, suite: 'draw')
endforeach

foreach name : ['wide', 'launches', 'outcomes', 'resume']
  test(name,
    executable('test-' + name, 'test-' + name + '.c', link_with: sim_fixture,
      include_directories: '../sim', dependencies: sim_dep),
    kwargs: test_options, suite: 'vm')
endforeach

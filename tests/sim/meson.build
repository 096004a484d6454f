sim_fixture = static_library('sim-fixture', 'fixture.c', 'peer.c', dependencies: sim_dep)

foreach name : ['language', 'findings', 'stepping', 'limits', 'builtins', 'generated']
  test(name,
    executable('test-' + name, 'test-' + name + '.c', link_with: sim_fixture,
      dependencies: sim_dep),
    kwargs: test_options, suite: 'sim')
endforeach

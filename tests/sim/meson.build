sim_fixture = static_library('sim-fixture', 'fixture.c', dependencies: sim_dep)

foreach name : ['stepping']
  test(name,
    executable('test-' + name, 'test-' + name + '.c', link_with: sim_fixture,
      dependencies: sim_dep),
    kwargs: test_options, suite: 'sim')
endforeach

sim_fixture = static_library('sim-fixture', 'fixture.c', 'peer.c', 'verdicts.c',
  dependencies: sim_dep)

foreach name : ['language', 'findings', 'ordering', 'stepping', 'limits', 'builtins', 'collectives', 'generated']
  test(name,
    executable('test-' + name, 'test-' + name + '.c', link_with: sim_fixture,
      dependencies: sim_dep),
    kwargs: test_options, suite: 'sim')
endforeach

test('cost',
  executable('test-cost', 'test-cost.c', link_with: sim_fixture, dependencies: [sim_dep, draw_dep],
    include_directories: test_include),
  kwargs: test_options, suite: 'sim')

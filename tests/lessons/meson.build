lesson_tests = ['references', 'refusals', 'folders', 'on-device', 'lab']
if with_simulator
  lesson_tests += ['in-simulator', 'steps']
endif
lesson_fixture = static_library('lesson-fixture', 'fixture.c',
  dependencies: core_dep, include_directories: test_include)

foreach name : lesson_tests
  test(name,
    executable('test-' + name, 'test-' + name + '.c', link_with: lesson_fixture,
      dependencies: core_dep, include_directories: test_include),
    kwargs: test_options, suite: 'lessons')
endforeach

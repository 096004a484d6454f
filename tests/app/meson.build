app_tests = {}
foreach name : ['window', 'pane', 'presenting', 'random']
  app_tests += {name: files('test-' + name + '.c')}
endforeach
foreach page : ['code', 'exercises', 'guide', 'speed', 'step', 'watch']
  subdir(page)
endforeach

harness_dep = declare_dependency(
  link_with: static_library('harness', 'harness.c', dependencies: app_deps),
  include_directories: [test_include, '.'],
  dependencies: app_dep,
)
foreach name, sources : app_tests
  link_args = name == 'presenting' ? ['-Wl,--wrap=pango_cairo_show_layout'] : []
  test(name, executable('test-' + name, sources, dependencies: harness_dep, link_args: link_args),
    kwargs: test_options + {'depends': workers + watched + [schemas]},
    suite: 'app',
  )
endforeach

benchmark('start', find_program('bench-start.sh'),
  args: [
    executable('start-empty', 'bench-start.c',
      c_args: '-DEMPTY', dependencies: dependency('libadwaita-1', include_type: 'system')),
    executable('start-groupscope', 'bench-start.c', dependencies: app_dep),
  ],
  env: test_env,
  depends: workers + [schemas],
  timeout: 300,
)

foreach name : ['diagrams', 'why', 'truth', 'painting']
  test(name,
    executable('test-' + name, 'test-' + name + '.c',
      dependencies: draw_dep, include_directories: test_include),
    kwargs: test_options, suite: 'flow')
endforeach

benchmark('frames',
  executable('bench-frames', 'bench-frames.c',
    dependencies: draw_dep, include_directories: test_include),
  env: test_env, depends: workers, timeout: 600)

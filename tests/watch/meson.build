# The watched programs are other people's as far as the layer goes, so no sanitizer is in them.
opencl = dependency('OpenCL', include_type: 'system')
plain = {'override_options': ['b_sanitize=none', 'debug=true']}
scenes = executable('scenes', 'scenes.c',
  dependencies: [opencl, dependency('threads')], kwargs: plain)
watched += scenes
foreach side : ['bad', 'good']
  watched += executable('groups-add-to-one-total-' + side,
    'hosts/groups-add-to-one-total' / side + '.c', dependencies: opencl, kwargs: plain)
endforeach
clblast_c = dependency('clblast', required: false, include_type: 'system')
if clblast_c.found()
  watched += executable('with-clblast', 'with-clblast.c',
    dependencies: [opencl, clblast_c], kwargs: plain)
endif
if add_languages('cpp', native: false, required: false)
  if meson.get_compiler('cpp').has_header('boost/compute/core.hpp')
    watched += executable('with-boost', 'with-boost.cpp', dependencies: opencl,
      override_options: ['b_sanitize=none', 'debug=false', 'optimization=0'])
  endif
endif

foreach name : ['watch', 'libraries', 'capture', 'host']
  test(name,
    executable('test-' + name, 'test-' + name + '.c',
      dependencies: core_dep, include_directories: test_include),
    kwargs: test_options + {'depends': workers + watched + [cli]},
    suite: 'watch')
endforeach

benchmark('watch', find_program('bench-watch.py'), args: [cli, scenes],
  env: test_env, depends: workers, timeout: 600)

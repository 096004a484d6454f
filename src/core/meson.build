core_deps = [
  dependency('gio-unix-2.0', version: '>= 2.74', include_type: 'system'),
  dependency('json-glib-1.0', include_type: 'system'),
  cc.find_library('m'),
]
core_include = include_directories('..', '../..')

core_lib = static_library('core',
  'gsc-arguments.c',
  'gsc-array.c',
  'gsc-description.c',
  'gsc-engine.c',
  'gsc-error.c',
  'gsc-experiment.c',
  'gsc-fill.c',
  'gsc-finding.c',
  'gsc-install.c',
  'gsc-options.c',
  'gsc-recorder.c',
  'gsc-request.c',
  'gsc-serve.c',
  'gsc-stepping.c',
  'gsc-trace.c',
  'gsc-verdict.c',
  'gsc-wire-request.c',
  'gsc-wire-trace.c',
  'gsc-wire.c',
  'gsc-worker.c',
  include_directories: core_include,
  dependencies: core_deps,
)
core_dep = declare_dependency(
  link_with: core_lib,
  include_directories: core_include,
  dependencies: core_deps,
)

device_main = files('main.c')
device_dep = declare_dependency(
  sources: files(
    'gsc-cl.c',
    'gsc-job.c',
    'gsc-memory.c',
    'gsc-plan.c',
    'gsc-platform.c',
    'gsc-prelude.c',
    'gsc-printed.c',
    'gsc-program.c',
    'gsc-reflect.c',
    'gsc-survey.c',
  ),
  dependencies: [core_dep, dependency('OpenCL', include_type: 'system')],
)

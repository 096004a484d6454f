lab_lib = static_library('lab',
  'gsc-choose.c',
  'gsc-json.c',
  'gsc-report-json.c',
  'gsc-report-text.c',
  'gsc-series.c',
  'gsc-subject.c',
  dependencies: lessons_dep,
)
lab_dep = declare_dependency(link_with: lab_lib, dependencies: lessons_dep)

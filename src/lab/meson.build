lab_lib = static_library('lab',
  'gsc-bench-report.c',
  'gsc-bench.c',
  'gsc-choose.c',
  'gsc-ladder.c',
  'gsc-report-json.c',
  'gsc-report-text.c',
  'gsc-search.c',
  'gsc-series.c',
  'gsc-subject.c',
  dependencies: lessons_dep,
)
lab_dep = declare_dependency(link_with: lab_lib, dependencies: lessons_dep)

lessons_lib = static_library('lessons',
  'gsc-lesson-accumulate.c',
  'gsc-lesson-lu.c',
  'gsc-lesson-neighbour.c',
  'gsc-lesson-rows.c',
  'gsc-lesson-shared-cell.c',
  'gsc-lesson-sum.c',
  'gsc-lesson.c',
  'gsc-reduction.c',
  'gsc-settings.c',
  kernel_resources,
  dependencies: core_dep,
)
lessons_dep = declare_dependency(link_with: lessons_lib, dependencies: core_dep)

sources += {'lessons': files(
  'gsc-lesson-build.c',
  'gsc-lesson-read.c',
  'gsc-lesson-store.c',
  'gsc-lesson-write.c',
  'gsc-lesson.c',
  'gsc-recipe.c',
  'gsc-settings.c',
  'gsc-walkthrough.c',
  'helpers/gsc-lu-helper.c',
  'helpers/gsc-neighbour-helper.c',
  'helpers/gsc-reduction-helper.c',
  'helpers/gsc-rows-helper.c',
)}

sources += {'marking': files(
  'gsc-criterion.c',
  'gsc-exercise-write.c',
  'gsc-exercise.c',
  'gsc-grade-sheet.c',
  'gsc-grade.c',
  'gsc-marker.c',
  'gsc-progress-store.c',
  'gsc-results-file.c',
)}

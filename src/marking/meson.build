exercise_resources = gnome.compile_resources('gsc-exercises',
  '../../data/exercises/exercises.gresource.xml',
  source_dir: '../../data/exercises',
  c_name: 'gsc_exercises',
)

marking_lib = static_library('marking',
  'gsc-case.c',
  'gsc-exercise-read.c',
  'gsc-exercise.c',
  'gsc-formula.c',
  'gsc-logbook.c',
  'gsc-mark-sheet.c',
  'gsc-mark.c',
  'gsc-marker-judge.c',
  'gsc-marker.c',
  'gsc-moves.c',
  exercise_resources,
  dependencies: lab_dep,
)
marking_dep = declare_dependency(link_with: marking_lib, dependencies: lab_dep)

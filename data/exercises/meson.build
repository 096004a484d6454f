exercise_resources = gnome.compile_resources('gsc-exercises', 'exercises.gresource.xml',
  c_name: 'gsc_exercises',
)

ui_resources += gnome.compile_resources('exercises-resources', 'exercises.gresource.xml',
  c_name: 'gsc_exercises_ui',
)

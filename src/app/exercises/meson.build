app_sources += files('gsc-desk-marking.c', 'gsc-desk.c', 'gsc-exercise-page.c')
app_deps += marking_dep

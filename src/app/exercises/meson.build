app_sources += files('gsc-exercise-page.c')

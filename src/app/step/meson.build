app_sources += files('gsc-step-page.c')

app_sources += files('gsc-basics-page.c')

app_sources += files('gsc-speed-page.c')

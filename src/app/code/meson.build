app_sources += files('gsc-code-page.c', 'gsc-workspace.c')

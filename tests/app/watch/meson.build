if with_simulator
  app_tests += {'watch-page': files('test-watch-page.c')}
endif

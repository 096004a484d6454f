app_tests += {'speed': files('test-speed.c')}

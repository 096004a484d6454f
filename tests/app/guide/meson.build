app_tests += {'basics': files('test-basics.c'), 'guide': files('test-guide.c')}

app_tests += {'exercises': files('test-exercises.c')}

app_tests += {
  'code-editing': files('driver.c', 'test-editing.c'),
  'code-files': files('driver.c', 'test-files.c'),
}

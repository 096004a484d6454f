app_tests += {
  'stepper': files('test-stepper.c'),
  'step-page': files('test-step-page.c'),
}

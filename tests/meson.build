test_env = environment({
  # LeakSanitizer misjudges the thread-local storage of a loaded driver, and crashes on it.
  'ASAN_OPTIONS': 'intercept_tls_get_addr=0',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
  'G_DEBUG': 'fatal-warnings',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.project_build_root(),
  'GROUPSCOPE_WORKERS': meson.project_build_root(),
  'GSETTINGS_BACKEND': 'memory',
  'LC_ALL': 'C.UTF-8',
  'POCL_CACHE_DIR': meson.project_build_root() / 'pocl-cache',
})
test_options = {
  'env': test_env,
  'protocol': 'tap',
  'args': ['--tap'],
  'depends': workers + [cli],
  'timeout': 900,
}
test_include = include_directories('.')

subdir('model')
subdir('device')
subdir('formats')
subdir('lessons')
subdir('draw')
subdir('analysis')
subdir('cli')
subdir('bench')
subdir('data')
subdir('layout')
watched = []
if with_simulator
  subdir('sim')
  subdir('vm')
  subdir('recording')
  subdir('guessing')
  subdir('flow')
  subdir('cases')
  subdir('faults')
  subdir('released')
  subdir('marking')
  subdir('watch')
endif
if with_gui
  subdir('app')
endif

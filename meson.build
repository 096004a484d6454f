project('groupscope', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'io.github.groupscope.Groupscope'
cc = meson.get_compiler('c')
fs = import('fs')
gnome = import('gnome')
i18n = import('i18n')

worker_dir = get_option('libexecdir') / 'groupscope'
with_gui = get_option('gui').allowed()
with_simulator = get_option('simulator').allowed()

# Installed folders are named relative to the prefix, so that an installation can be moved.
config = configuration_data()
config.set_quoted('GSC_VERSION', meson.project_version())
config.set_quoted('GSC_APP_ID', app_id)
config.set_quoted('GSC_PREFIX', get_option('prefix'))
config.set_quoted('GSC_BIN_DIR', get_option('bindir'))
config.set_quoted('GSC_WORKER_DIR', worker_dir)
config.set_quoted('GSC_LOCALE_DIR', get_option('localedir'))
config.set_quoted('GSC_DATA_DIR', get_option('datadir'))
config.set_quoted('GSC_OPENCL_LOADER',
  dependency('OpenCL').get_variable('libdir', default_value: '/usr/lib') / 'libOpenCL.so.1')
config.set10('GSC_WITH_SIMULATOR', with_simulator)
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="groupscope"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  cc.get_supported_arguments(
    '-Wno-unused-parameter', '-Wno-missing-field-initializers', '-Wshadow', '-Wvla', '-Wundef',
    '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wold-style-definition', '-Wformat-security',
    '-Wwrite-strings', '-Wpointer-arith', '-ffp-contract=off',
  ),
  language: 'c',
)

subdir('kernels')
if with_gui
  subdir('ui')
  subdir('data/icons')
endif
subdir('data/exercises')
subdir('src')

# The programs are linked here, side by side, which is how they find each other uninstalled.
workers = [
  executable('groupscope-device', device_main, dependencies: device_dep,
    install: true, install_dir: worker_dir),
]
if with_simulator
  workers += executable('groupscope-sim', sim_main, dependencies: sim_dep,
    install: true, install_dir: worker_dir)
endif
# It runs inside other people's programs, which a sanitizer's runtime cannot join.
workers += shared_module('groupscope-layer', sources['layer'],
  name_prefix: '',
  include_directories: core_include,
  dependencies: dependency('OpenCL', include_type: 'system').partial_dependency(compile_args: true),
  gnu_symbol_visibility: 'hidden',
  override_options: ['b_sanitize=none'],
  install: true,
  install_dir: worker_dir,
)
cli = executable('groupscope-cli', cli_main, dependencies: cli_dep, install: true)
if with_gui
  app = executable('groupscope', app_main, dependencies: app_dep, install: true)
  # The window loads its settings schema from beside the workers, whatever the prefix.
  schemas = custom_target('schemas',
    input: 'data' / app_id + '.gschema.xml',
    output: 'gschemas.compiled',
    command: [
      find_program('glib-compile-schemas'), '--strict', '--targetdir=@OUTDIR@',
      meson.current_source_dir() / 'data',
    ],
    install: true,
    install_dir: worker_dir,
  )
endif

install_subdir('docs', install_dir: get_option('datadir') / 'doc' / 'groupscope')
subdir('data')
subdir('po')
if with_gui
  alias_target('programs', app, schemas, cli, workers, catalogues)
endif
if get_option('tests')
  subdir('tests')
endif

sources = {}
foreach folder : [
  'base', 'model', 'engine', 'formats', 'lessons', 'analysis', 'marking', 'draw', 'cli', 'app',
  'layer',
]
  subdir(folder)
endforeach

core_deps = [
  dependency('gio-unix-2.0', version: '>= 2.74', include_type: 'system'),
  dependency('json-glib-1.0', include_type: 'system'),
  cc.find_library('m'),
]
core_include = include_directories('.', '..')
core_lib = static_library('core',
  sources['base'], sources['model'], sources['engine'], sources['formats'], sources['lessons'],
  sources['analysis'], sources['marking'], kernel_resources, exercise_resources,
  include_directories: core_include,
  dependencies: core_deps,
)
core_dep = declare_dependency(
  link_with: core_lib,
  include_directories: core_include,
  dependencies: core_deps,
)

subdir('workers')

draw_deps = [
  core_dep,
  dependency('pangocairo', include_type: 'system'),
  dependency('cairo-pdf', include_type: 'system'),
  dependency('cairo-svg', include_type: 'system'),
]

draw_lib = static_library('draw', sources['draw'], dependencies: draw_deps)
draw_dep = declare_dependency(link_with: draw_lib, dependencies: draw_deps)

cli_main = files('cli/main.c') + sources['cli']
cli_dep = draw_dep

if with_gui
  app_deps = [
    draw_dep,
    dependency('gtk4', version: '>= 4.8', include_type: 'system'),
    dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
    dependency('gtksourceview-5', include_type: 'system'),
    declare_dependency(compile_args: [
      '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
      '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
      '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
      '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
    ]),
  ]

  app_main = files('app/main.c')
  # Linked whole, as nothing refers to the resources by name.
  app_lib = static_library('app', sources['app'], ui_resources, dependencies: app_deps)
  app_dep = declare_dependency(link_whole: app_lib, dependencies: app_deps)
endif

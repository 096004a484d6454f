app_deps = [
  lab_dep,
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

app_main = files('main.c')
app_sources = files(
  'gsc-application.c',
  'gsc-compare-page.c',
  'gsc-compare-side.c',
  'gsc-engine-button.c',
  'gsc-histogram-view.c',
  'gsc-knob-bar.c',
  'gsc-page.c',
  'gsc-pane-actions.c',
  'gsc-pane-display.c',
  'gsc-pane-text.c',
  'gsc-pane.c',
  'gsc-picture-view.c',
  'gsc-post.c',
  'gsc-run.c',
  'gsc-session.c',
  'gsc-source-view.c',
  'gsc-specimen.c',
  'gsc-transport.c',
  'gsc-value-table.c',
  'gsc-widgets.c',
  'gsc-window-actions.c',
  'gsc-window.c',
)
foreach page : ['code', 'exercises', 'guide', 'speed', 'step']
  subdir(page)
endforeach

# Linked whole, as nothing refers to the resources by name.
app_lib = static_library('app', app_sources, ui_resources, dependencies: app_deps)
app_dep = declare_dependency(link_whole: app_lib, dependencies: app_deps)

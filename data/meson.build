install_man('groupscope-cli.1')
if not with_gui
  subdir_done()
endif
install_man('groupscope.1')

data_dir = get_option('datadir')
po_dir = meson.project_source_root() / 'po'

# The program's whole path, as a desktop's PATH need not hold the prefix.
desktop_file = i18n.merge_file(
  input: configure_file(
    input: app_id + '.desktop.in.in',
    output: '@BASENAME@',
    configuration: {'PROGRAM': '"@0@"'.format(get_option('prefix') / get_option('bindir') / 'groupscope')},
  ),
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: po_dir,
  install: true,
  install_dir: data_dir / 'applications',
)
metainfo_file = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: po_dir,
  install: true,
  install_dir: data_dir / 'metainfo',
)
mime_file = i18n.merge_file(
  input: app_id + '.mime.xml.in',
  output: app_id + '.xml',
  po_dir: po_dir,
  install: true,
  install_dir: data_dir / 'mime' / 'packages',
)
# For the gsettings command and settings editors. The window reads a compiled copy of its own.
schema_file = files(app_id + '.gschema.xml')
install_data(schema_file, install_dir: data_dir / 'glib-2.0' / 'schemas')

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache',
    required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)

# Also built into the window, so that they show before it is installed.
ui_resources += gnome.compile_resources('icon-resources', 'icons.gresource.xml', c_name: 'gsc_icon')

icon_dir = get_option('datadir') / 'icons' / 'hicolor'
install_data(app_id + '.svg', install_dir: icon_dir / 'scalable' / 'apps')
install_data(app_id + '-symbolic.svg', install_dir: icon_dir / 'symbolic' / 'apps')

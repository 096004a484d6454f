ui_resources += gnome.compile_resources('watch-resources', 'watch.gresource.xml',
  c_name: 'gsc_watch')

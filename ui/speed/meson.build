ui_resources += gnome.compile_resources('speed-resources', 'speed.gresource.xml',
  c_name: 'gsc_speed')

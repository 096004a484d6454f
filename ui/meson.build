ui_resources = gnome.compile_resources('ui-resources', 'ui.gresource.xml', c_name: 'gsc_ui')
foreach page : ['code', 'exercises', 'guide', 'speed', 'step', 'watch']
  subdir(page)
endforeach

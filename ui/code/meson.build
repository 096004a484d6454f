ui_resources += gnome.compile_resources('code-resources', 'code.gresource.xml', c_name: 'gsc_code')

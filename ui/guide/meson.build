ui_resources += gnome.compile_resources('guide-resources', 'guide.gresource.xml', c_name: 'gsc_guide')

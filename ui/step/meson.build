ui_resources += gnome.compile_resources('step-resources', 'step.gresource.xml', c_name: 'gsc_step')

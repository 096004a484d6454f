data_tests = [cli] + catalogues
if with_gui
  data_tests += [app, desktop_file, metainfo_file, mime_file]
endif
foreach name : ['desktop', 'translations']
  test(name,
    executable('test-' + name, 'test-' + name + '.c',
      c_args: '-DWITH_GUI=@0@'.format(with_gui.to_int()),
      dependencies: core_dep, include_directories: test_include),
    kwargs: test_options + {'depends': workers + data_tests}, suite: 'data')
endforeach

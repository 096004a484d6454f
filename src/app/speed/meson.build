app_sources += files(
  '../../draw/speed/gsc-speed-plot.c',
  '../../draw/speed/gsc-speed-words.c',
  'gsc-rung-list.c',
  'gsc-speed-page.c',
  'gsc-speed-view.c',
  'gsc-sweep.c',
)

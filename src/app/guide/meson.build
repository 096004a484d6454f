app_sources += files(
  '../../draw/basics/gsc-basics.c',
  'gsc-basics-page.c',
  'gsc-cost-row.c',
  'gsc-guide-bar.c',
  'gsc-guide.c',
  'gsc-prediction.c',
  'gsc-script.c',
)

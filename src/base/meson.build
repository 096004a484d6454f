sources += {'base': files(
  'gsc-array.c',
  'gsc-diff.c',
  'gsc-error.c',
  'gsc-install.c',
  'gsc-json.c',
  'gsc-number-table.c',
  'gsc-numbers.c',
  'gsc-parallel.c',
  'gsc-text.c',
)}

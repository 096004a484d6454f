sources += {'formats': files(
  'gsc-argument-keys.c',
  'gsc-capture-file.c',
  'gsc-export.c',
  'gsc-host-launches.c',
  'gsc-host.c',
  'gsc-key-file.c',
  'gsc-moves-text.c',
  'gsc-plan-keys.c',
  'gsc-plan-read.c',
  'gsc-plan-write.c',
  'gsc-schedule-file.c',
  'gsc-sim-file.c',
)}

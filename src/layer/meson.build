sources += {'layer': files(
  'gsc-call.c',
  'gsc-driver.c',
  'gsc-host-memory.c',
  'gsc-launches.c',
  'gsc-layer.c',
  'gsc-log.c',
  'gsc-objects.c',
  'gsc-transfers.c',
  'gsc-waits.c',
)}

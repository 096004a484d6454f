sources += {'workers/device': files(
  'gsc-cl.c',
  'gsc-device-memory.c',
  'gsc-device-program.c',
  'gsc-job.c',
  'gsc-platform.c',
  'gsc-prelude.c',
  'gsc-printed.c',
  'gsc-queue.c',
  'gsc-reflect.c',
  'gsc-survey.c',
)}

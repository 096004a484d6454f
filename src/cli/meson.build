cli_main = files(
  'gsc-cli-bench.c',
  'gsc-cli-check.c',
  'gsc-cli-devices.c',
  'gsc-cli-list.c',
  'gsc-cli-mark.c',
  'gsc-cli-options.c',
  'gsc-cli-render.c',
  'gsc-cli-run.c',
  'gsc-cli-task.c',
  'gsc-cli-terminal.c',
  'main.c',
)
cli_dep = declare_dependency(dependencies: [marking_dep, draw_dep])

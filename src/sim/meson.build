# Meson's own lookup would want a C++ compiler. A machine file can name another llvm-config.
llvm_config = find_program('llvm-config', version: '>= 14')
llvm_facts = {}
foreach fact : ['version', 'bindir', 'includedir', 'libdir', 'libs']
  llvm_facts += {fact: run_command(llvm_config, '--' + fact, check: true).stdout().strip()}
endforeach
llvm = declare_dependency(
  compile_args: ['-isystem' + llvm_facts['includedir']],
  link_args: ['-L' + llvm_facts['libdir'], llvm_facts['libs'].split()],
)

# LLVM reads the IR that clang writes, so the two must be of one version.
llvm_major = llvm_facts['version'].split('.')[0]
clang = find_program(llvm_facts['bindir'] / 'clang', 'clang-' + llvm_major, 'clang',
  version: ['>= ' + llvm_major, '< @0@'.format(llvm_major.to_int() + 1)],
)
clang_headers = run_command(clang, '-print-resource-dir', check: true).stdout().strip() / 'include'

sim_lib = static_library('sim',
  'gsc-barrier.c',
  'gsc-builtins.c',
  'gsc-clang.c',
  'gsc-debug.c',
  'gsc-explain-race.c',
  'gsc-explain.c',
  'gsc-facts.c',
  'gsc-flow.c',
  'gsc-graph.c',
  'gsc-group.c',
  'gsc-ir.c',
  'gsc-kernel.c',
  'gsc-lanes.c',
  'gsc-launch.c',
  'gsc-lower-arithmetic.c',
  'gsc-lower-builtins.c',
  'gsc-lower-calls.c',
  'gsc-lower-control.c',
  'gsc-lower-memory.c',
  'gsc-lower-values.c',
  'gsc-lower.c',
  'gsc-machine.c',
  'gsc-memory.c',
  'gsc-module.c',
  'gsc-print.c',
  'gsc-program.c',
  'gsc-prune.c',
  'gsc-races.c',
  'gsc-report.c',
  'gsc-schedule.c',
  'gsc-shape.c',
  'gsc-simulator.c',
  'gsc-snapshot.c',
  'gsc-vm.c',
  'gsc-waiting.c',
  c_args: [
    '-DGSC_CLANG="@0@"'.format(clang.full_path()),
    '-DGSC_CLANG_HEADERS="@0@"'.format(clang_headers),
  ],
  dependencies: [core_dep, llvm],
)
sim_dep = declare_dependency(link_with: sim_lib, dependencies: core_dep)
sim_main = files('gsc-sim-main.c')

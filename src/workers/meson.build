subdir('device')
subdir('sim')

device_main = files('device/main.c') + sources['workers/device']
device_dep = declare_dependency(
  dependencies: [core_dep, dependency('OpenCL', include_type: 'system')],
)
if not with_simulator
  subdir_done()
endif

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

# libclang is loaded when it is first needed, by the name that a program linked to it would use.
cc.has_header('clang-c/Index.h', dependencies: llvm, required: true)
libclang = run_command('realpath', '-e', llvm_facts['libdir'] / 'libclang.so', check: true)
libclang = libclang.stdout().strip()
libclang_facts = run_command('objdump', '-p', libclang, check: true).stdout()
libclang = fs.parent(libclang) / libclang_facts.split('SONAME')[1].split()[0]

sim_lib = static_library('sim',
  sources['workers/sim'],
  c_args: [
    # No kernel can see errno or a trap, and both keep loops over lanes from being vectorised.
    '-fno-math-errno',
    '-fno-trapping-math',
    '-DGSC_CLANG="@0@"'.format(clang.full_path()),
    '-DGSC_CLANG_HEADERS="@0@"'.format(clang_headers),
    '-DGSC_LIBCLANG="@0@"'.format(libclang),
  ],
  dependencies: [core_dep, llvm, dependency('dl')],
)
sim_dep = declare_dependency(link_with: sim_lib, dependencies: core_dep)
sim_main = files('sim/main.c')

kernel_resources = gnome.compile_resources('gsc-kernels', 'kernels.gresource.xml',
  c_name: 'gsc_kernels',
)

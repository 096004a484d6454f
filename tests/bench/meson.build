# `meson test --benchmark --verbose`. A peer that is not installed is skipped.
bench_options = {'env': test_env, 'depends': workers + [cli], 'timeout': 1800}

peer_sources = ['sum-peers.c']
peer_deps = [core_dep, dependency('OpenCL', include_type: 'system')]
clblast = dependency('clblast', required: false, include_type: 'system')
with_boost = (cc.has_header('boost/compute.hpp')
  and add_languages('cpp', required: false, native: false))
if with_boost
  peer_sources += 'sum-boost.cpp'
endif
sum_peers = executable('sum-peers', peer_sources,
  c_args: ['-DWITH_CLBLAST=@0@'.format(clblast.found().to_int()),
    '-DWITH_BOOST=@0@'.format(with_boost.to_int())],
  dependencies: peer_deps + [clblast],
)
benchmark('sum-peers', sum_peers, kwargs: bench_options)

python = find_program('python3', required: false)
if python.found()
  benchmark('sum-cub', python, args: [files('sum-cub.py'), cli], kwargs: bench_options)
  if with_simulator
    benchmark('check-oclgrind', python, args: [files('check-oclgrind.py'), cli],
      kwargs: bench_options)
  endif
endif

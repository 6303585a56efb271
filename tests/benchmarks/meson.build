timing_flags = strategy_flags + (cc.get_id() == 'clang' ? clang_flags : gcc_flags)

# `./lab bench NAME` runs one of these. They print their figures, and fail only if a run goes wrong.
loop_host = files('loop_host.c') + worker_sources
loop_options = {'include_directories': harness_include, 'export_dynamic': true, 'build_by_default': false}
benchmark_programs = [executable('plain-loop', 'plain_loop.c', loop_host,
  dependencies: [threads, dl], kwargs: loop_options)]

google_benchmark = dependency('benchmark', required: false, include_type: 'system')
if has_cpp and google_benchmark.found()
  benchmark_programs += executable('google-loop', 'google_loop.cc', loop_host,
    dependencies: [google_benchmark, threads, dl], kwargs: loop_options)
  foreach name : ['NOTHING', 'TEN_PERCENT', 'FIVE_PERCENT', 'STALL']
    benchmark_programs += shared_module(name.to_lower(), '../../workloads/module.c', name_prefix: '',
      c_args: timing_flags + ['-DSL_INLINE_DISPATCH', '-DPLANTED=PLANTED_' + name, '-include',
                                meson.current_source_dir() / 'planted.c', '-include',
                                meson.project_source_root() / 'workloads/micro/copy.c'],
      include_directories: workload_include, build_by_default: false)
  endforeach
endif

if has_cpp
  benchmark_programs += executable('native-loops', 'native_loops.cc', loop_host, cpp_args: timing_flags,
    dependencies: harness_dep, kwargs: loop_options)
endif

benchmark_programs += executable('run-beside-go', 'go/run_beside_go.c', dependencies: harness_dep,
  link_args: '-Wl,--wrap=sl_worker_start,--wrap=sl_count_cell', build_by_default: false)
alias_target('benchmark-programs', benchmark_programs)

foreach name : ['speed', 'accuracy', 'real_go', 'scale', 'native']
  benchmark(name == 'real_go' ? 'go' : name, python, args: [files(name + '.py'), meson.project_build_root()],
    env: {'PYTHONDONTWRITEBYTECODE': '1'}, depends: [runtime, benchmark_programs], timeout: 0, verbose: true)
endforeach

# The benchmark `predict` builds five programs seven times each, unless they are cached.
string_allocations = shared_module('string_allocations', 'string_allocations.c', name_prefix: '', dependencies: dl,
  build_by_default: false)
benchmark('predict', python, args: [files('predict.py'), meson.project_build_root()],
  env: {'PYTHONDONTWRITEBYTECODE': '1'}, depends: [runtime, string_allocations], timeout: 0, verbose: true)

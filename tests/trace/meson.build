trace_test_dep = declare_dependency(
  link_with: static_library('trace_test_support', 'transcript.c', 'recording.c',
    kwargs: unit_test),
  include_directories: test_include,
  dependencies: [harness_dep, cunit, threads])

trace_tests = {
  'trace': ['test_trace.c', ['unit']],
  'import': ['test_import.c', ['unit']],
  'record': ['test_record.c', ['unit', 'threads']],
}
foreach name, entry : trace_tests
  test(name, executable('test_' + name, entry[0], dependencies: trace_test_dep,
    override_options: ['optimization=0']), suite: entry[1])
endforeach

# Unoptimised, since compiling takes far longer than running.
if has_cpp
  test('recorded_string', executable('test_recorded_string', 'test_recorded_string.cc',
    dependencies: trace_test_dep, override_options: ['optimization=0']), suite: ['unit', 'threads'])
endif

# The reader's sources are built again here, so that libFuzzer can see their branches.
fuzz_flags = ['-fsanitize=fuzzer,address,undefined', '-fno-sanitize-recover=all']
if get_option('b_sanitize') in ['none', 'address,undefined'] and cc.links(
    'int LLVMFuzzerTestOneInput(const char *data, unsigned long size) { return !data && size; }',
    args: fuzz_flags, name: 'libFuzzer')
  fuzz_trace = executable('fuzz_trace', 'fuzz_trace.c', 'transcript.c', trace_reader_sources,
    include_directories: test_include, dependencies: glib, c_args: fuzz_flags, link_args: fuzz_flags,
    override_options: ['b_lundef=false', 'optimization=1'])
  fuzz_seeds = meson.current_source_dir() / 'seeds'
  test('fuzz_trace', fuzz_trace, suite: 'fuzz', env: {'G_SLICE': 'always-malloc'},
    args: ['-seed=1', '-runs=100000', '-max_len=512',
           '-seed_inputs=@0@/every_step.trace,@0@/short.trace'.format(fuzz_seeds)])
endif

if has_cpp and meson.get_compiler('cpp').get_define('_GLIBCXX_USE_DUAL_ABI', prefix: '#include <string>') == '1'
  foreach name, abi : {'fidelity': '1', 'fidelity_old_abi': '0'}
    test(name, executable('test_' + name, 'test_fidelity.cc', cpp_args: '-D_GLIBCXX_USE_CXX11_ABI=' + abi,
      dependencies: trace_test_dep, override_options: ['optimization=0']), suite: 'unit')
  endforeach
endif

go_counting = ['-DSL_COUNTING']
go_suites = {
  'oracle': ['test_oracle.c', go_counting],
  'strings': ['test_strings.c', go_counting],
  'slices': ['test_slices.c', go_counting],
  'ledger': ['test_ledger.c', go_counting],
  'heap-counted': ['test_heap.c', go_counting],
  'heap-timed': ['test_heap.c', []],
}

foreach go_name, go_suite : go_suites
  test('go-' + go_name,
    executable('test-go-' + go_name, go_suite[0], c_args: go_suite[1],
      include_directories: test_include, dependencies: [cunit, gc, threads]),
    workdir: meson.current_source_dir(),
    # This check would move local variables to where the garbage collector does not look.
    env: {'ASAN_OPTIONS': 'detect_stack_use_after_return=0'},
    suite: 'unit')
endforeach

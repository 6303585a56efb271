python = find_program('support/run_python.py')
test_include = [harness_include, include_directories('.')]
gc = dependency('bdw-gc', version: '>= 8.2', required: false, disabler: true)
# Unit tests are not optimised, since compiling them takes longer than running them.
unit_test = {'include_directories': test_include, 'dependencies': [harness_dep, cunit],
             'override_options': ['optimization=0']}

# A long test starts first, so that no CPU is left idle while it finishes.
starts_first = {'priority': 2}
# A workload's threads are pinned and spin, so beside another test they would spend their time waiting for each
# other. Such tests run last, when the others have filled the cache of modules.
runs_alone = {'is_parallel': false, 'priority': -1}

# GLib seems to leak in a test that interns thousands of strings. Only the slow unwinder can see where.
interning_environment = {'LSAN_OPTIONS': 'fast_unwind_on_malloc=0:suppressions="@0@"'.format(
  meson.current_source_dir() / 'support' / 'glib.suppressions')}

# The time limits are multiples of Meson's 30 seconds. They exist only to end a hang, so they are generous.
add_test_setup('usual', exclude_suites: ['slow', 'fuzz'], timeout_multiplier: 40, is_default: true)
# The suite `unsanitized` holds the tests that would run no further code of strlab's under a sanitizer.
add_test_setup('sanitized', exclude_suites: 'unsanitized', timeout_multiplier: 80)

foreach folder : ['lint', 'abi', 'check', 'e2e', 'strategies', 'go', 'input', 'trace', 'plan', 'store', 'measure',
                  'analysis', 'report', 'plot', 'install', 'libraries', 'program', 'slurm', 'portability', 'benchmarks']
  subdir(folder)
endforeach

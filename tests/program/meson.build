if has_cpp
  foreach name, class : {'switch': 'Switch', 'switch-gcc15': 'Gcc15'}
    test(name, python, args: [files('test_switch.py'), class, meson.project_source_root(), cpp.cmd_array()],
      suite: ['slow', 'unsanitized'])
  endforeach
  # Each entry gives a test's file, the classes to run (all if there are none), and the test's suites.
  program_tests = {
    'try': ['test_try.py', ['Measuring', 'Building', 'Stopping', 'Experiments'], 'e2e'],
    'try-runs': ['test_runs.py', [], 'e2e'],
    'try-against': ['test_against.py', ['Folders', 'Revisions'], 'e2e'],
    'profile': ['test_profile.py', ['Planted', 'Stored'], 'e2e'],
    'profile-programs': ['test_profile.py', ['Programs', 'Failures'], ['slow', 'unsanitized']],
    'try-languages': ['test_against.py', ['Languages'], 'slow'],
    'try-timing': ['test_timing.py', [], ['slow', 'unsanitized']],
    'try-builds': ['test_builds.py', ['NeverStale', 'OrdinaryBuilds', 'Unswitched', 'Heap'], 'slow'],
    'try-real-builds': ['test_try.py', ['RealBuilds'], ['slow', 'unsanitized']],
    'try-build-systems': ['test_builds.py', ['BuildSystems', 'PrecompiledSwitch'], ['slow', 'unsanitized']],
  }
  foreach name, parts : program_tests
    test(name, python, args: [files(parts[0]), parts[1]], env: e2e_environment, depends: runtime, suite: parts[2],
      kwargs: starts_first)
  endforeach
endif

# strlab compiles the strategies and workloads for itself. They are built here only so that the project's warnings
# and clang-tidy reach them: `ninja lint`.
lint_options = {'include_directories': [workload_include, include_directories('../../workloads')],
                'override_options': [sanitized ? 'optimization=0' : 'optimization=1'],
                'build_by_default': false}
lint_targets = [static_library('workloads', all_workloads, kwargs: lint_options)]
linted_sources = []
foreach name, strategy : strategies + {'nothing': {'source': 'nothing.c'}}
  source = strategy['source']
  needs = []
  is_buildable = has_cpp or source.endswith('.c')
  foreach library : 'libraries' in strategy ? strategy['libraries'].split(',') : []
    needs += dependency(library.strip(), method: 'pkg-config', required: false, include_type: 'system')
    is_buildable = is_buildable and needs[-1].found()
  endforeach
  if is_buildable and source not in linted_sources
    linted_sources += source
    lint_targets += static_library(name, '../../strategies' / source, dependencies: needs, kwargs: lint_options)
  endif
endforeach
if has_cpp
  lint_targets += static_library('workloads-as-cpp', 'as_cpp.cc', kwargs: lint_options)
endif
alias_target('lint', lint_targets)

test('includes', python, args: files('test_includes.py'), suite: ['unit', 'unsanitized'])

test('manual', python, args: [files('test_manual.py'), meson.project_source_root()], suite: 'unit')

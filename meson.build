project('strlab', 'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c17', 'cpp_std=c++20', 'optimization=2', 'debug=false', 'warning_level=2'])

cc = meson.get_compiler('c')
has_cpp = add_languages('cpp', required: false, native: false)
fs = import('fs')

warnings = ['-Wshadow', '-Wconversion', '-Wformat=2', '-Wundef', '-Wvla']
add_project_arguments('-D_GNU_SOURCE', warnings, '-Wstrict-prototypes', '-Wmissing-prototypes',
  '-Wwrite-strings', language: 'c')
# The sources define integer constants with enum. Clang 19's -Wconversion would warn wherever one is used with a double.
add_project_arguments(cc.get_supported_arguments('-Wno-enum-float-conversion'), language: 'c')
if has_cpp
  cpp = meson.get_compiler('cpp')
  add_project_arguments(warnings, language: 'cpp')
endif

threads = dependency('threads')
dl = cc.find_library('dl', required: false)
libm = cc.find_library('m')
glib = [dependency('glib-2.0', version: '>= 2.68', include_type: 'system'),
        dependency('gio-2.0', include_type: 'system')]
jansson = dependency('jansson')
cc.has_header('jsmn.h', required: true)
zlib = dependency('zlib')
libcsv = cc.find_library('csv', has_headers: 'csv.h')
libdw = [dependency('libdw', include_type: 'system'), dependency('libelf', include_type: 'system')]
cunit = dependency('cunit', required: get_option('tests'))

public_include = include_directories('strategies/include', 'harness/program/include')
workload_include = [public_include, include_directories('workloads/include')]
harness_include = [workload_include, include_directories('harness')]
sanitized = get_option('b_sanitize') != 'none'

# Built files and sources are installed under these two folders, at the same relative paths as in the source tree.
# harness/os/layout.c finds them at run time.
built_dir = get_option('libdir') / 'strlab'
sources_dir = get_option('datadir') / 'strlab'
cache_dir = meson.project_build_root() / 'cache'
configure_file(input: 'harness/os/uninstalled.in', output: 'strlab-uninstalled',
  configuration: {'SOURCES': meson.project_source_root()})

subdir('workloads')
subdir('strategies')
subdir('harness')

runtime = [strlab, worker, call_timer, counter, checker, launcher, wrapper, precompiler] + preloaded
alias_target('runtime', runtime)

install_subdir('strategies/include/strlab', install_dir: get_option('includedir'))
install_subdir('workloads/include/strlab', install_dir: get_option('includedir'))
install_subdir('harness/program/include/strlab', install_dir: get_option('includedir'))
foreach folder : ['strategies', 'workloads']
  install_subdir(folder, install_dir: sources_dir, exclude_directories: 'include')
endforeach
foreach folder : ['plots', 'harness/base', 'harness/os', 'harness/check', 'harness/worker', 'harness/experiments', 'harness/slurm']
  install_subdir(folder, install_dir: sources_dir / folder, strip_directory: true)
endforeach
install_man('docs/strlab.1')
install_subdir('docs', install_dir: get_option('datadir') / 'doc/strlab', strip_directory: true,
  exclude_files: 'strlab.1')
import('pkgconfig').generate(name: 'strlab', description: 'String libraries, and headers for strlab plugins and for recording traces',
  version: meson.project_version())

if cunit.found()
  subdir('tests')
endif

subdir('worker')
subdir('check')

# These four programs are strlab's child processes, which load strategies: one times them, one times their single
# calls, one counts their allocations, and one checks that they are correct.
child_options = {
  'include_directories': harness_include,
  'dependencies': [threads, dl],
  'export_dynamic': true,
  # A sanitizer must find the C++ runtime at start-up, if a module that is loaded later is to throw.
  'link_args': sanitized and has_cpp ? ['-Wl,--push-state,--no-as-needed,-lstdc++,--pop-state'] : [],
  'install': true,
  'install_dir': built_dir / 'harness',
}
worker = executable('strlab-worker', worker_sources, timed_sources,
  c_args: '-O2', kwargs: child_options)
call_timer = executable('strlab-call-timer', worker_sources, call_timer_sources,
  c_args: '-O2', kwargs: child_options)
counter = executable('strlab-counter', worker_sources, hook_sources,
  counted_sources, c_args: ['-DSL_COUNT_HANDLES', '-fexceptions'],
  kwargs: child_options)
checker = executable('strlab-checker', checker_sources, c_args: ['-O2', '-fexceptions'], kwargs: child_options)

# The launcher starts a user's program, and the three libraries are loaded into it. None may have a sanitizer, whose
# runtime would change the program's memory use.
beside_programs = {
  'include_directories': harness_include,
  'override_options': ['b_sanitize=none'],
  'install': true,
  'install_dir': built_dir / 'harness',
}
launcher = executable('strlab-launcher', 'os/launcher_main.c', 'os/file_calls.c', 'os/orphans.c', 'os/process.c',
  'os/tracer.c', kwargs: beside_programs)
preloaded = []
foreach name, sources : {'heap': [preload_sources, hook_sources], 'heap-stacks': [heap_stacks_sources, hook_sources],
                         'sampler': sampler_sources}
  preloaded += shared_module('strlab-' + name, sources, name_prefix: '',
    c_args: ['-O2', '-fexceptions', '-fno-builtin', '-ftls-model=initial-exec', '-DSL_WATCHES_ALL_THREADS=true'],
    gnu_symbol_visibility: 'hidden', dependencies: [dl, threads], kwargs: beside_programs)
endforeach

config = configuration_data({
  'VERSION': meson.project_version(),
  'COMPILER': cc.get_id() + ' ' + cc.version(),
  'SANITIZER': get_option('b_sanitize'),
  'BUILT_IN_STRATEGIES': ', '.join(built_in_strategies),
})
# strlab compiles strategies with the compiler that built it. Meson prefixes that command with ccache if it is
# installed, and the prefix is removed here so that the stored results name only the compiler.
commands = {}
foreach language, words : {'c': cc.cmd_array(), 'cpp': has_cpp ? cpp.cmd_array() : ['c++']}
  command = []
  foreach word : words
    command += fs.name(word) in ['ccache', 'sccache'] ? [] : [word]
  endforeach
  commands += {language: command}
endforeach
foreach key, words : {'C_COMMAND': commands['c'], 'CPP_COMMAND': commands['cpp'],
                      'STRATEGY_FLAGS': strategy_flags, 'CLANG_FLAGS': clang_flags, 'GCC_FLAGS': gcc_flags,
                      'CHECKER_SOURCES': checker_sources, 'WORKLOAD_FILES': workload_names}
  config.set(key, words.length() == 0 ? '' : '"' + '", "'.join(words) + '",')
endforeach
foreach key, folder : {'BUILT': built_dir, 'SOURCES': sources_dir, 'INCLUDE': get_option('includedir')}
  config.set('BIN_TO_' + key, run_command('realpath', '--canonicalize-missing', '--no-symlinks', '--relative-to',
    get_option('prefix') / get_option('bindir'), get_option('prefix') / folder, check: true).stdout().strip())
endforeach
configure_file(input: 'base/config.h.in', output: 'config.h', configuration: config)

harness_sources = []
foreach folder : ['base', 'os', 'input', 'toolchain', 'program', 'plan', 'store', 'measure', 'profile', 'analysis',
                  'report', 'cli']
  subdir(folder)
endforeach

harness_libraries = [glib, jansson, zlib, libcsv, libdw, libm, threads, dl]
harness_dep = declare_dependency(
  link_with: static_library('harness', harness_sources, include_directories: harness_include,
    dependencies: harness_libraries, c_pch: 'pch/libraries.h'),
  include_directories: harness_include,
  dependencies: harness_libraries)

strlab = executable('strlab', cli_sources, dependencies: harness_dep, c_pch: 'pch/libraries.h', install: true)

wrapper = executable('strlab-wrapper', 'program/wrapper_main.c', dependencies: harness_dep, install: true,
  install_dir: built_dir / 'harness')

precompiler = executable('strlab-precompiler', 'program/precompiler_main.c', dependencies: harness_dep, install: true,
  install_dir: built_dir / 'harness')

# An installation includes every built-in strategy and workload, compiled as modules. In a build folder, strlab instead
# compiles the modules that each run needs.
prebuild = executable('strlab-prebuild', 'toolchain/prebuild_main.c', dependencies: harness_dep)
modules = custom_target('modules', output: 'modules', command: [prebuild, '@OUTPUT@'], depends: worker,
  env: {'XDG_CACHE_HOME': cache_dir}, build_always_stale: true, install: true, install_dir: built_dir)

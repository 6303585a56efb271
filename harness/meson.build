worker_sources = files(
  'os/process.c', 'worker/allocator.c', 'worker/channel.c', 'worker/module.c', 'worker/placement.c',
  'worker/questions.c', 'worker/samples.c', 'worker/startup.c', 'worker/tables.c', 'worker/team.c')
hook_sources = ['worker/block_table.c', 'worker/heap_hooks.c', 'worker/new_hooks.c']
checker_sources = hook_sources + [
  'worker/module.c', 'check/child.c', 'check/collisions.c', 'check/counted.c', 'check/describe.c',
  'check/duet.c', 'check/generated.c', 'check/histories.c', 'check/interpreter.c', 'check/leaks.c', 'check/lengths.c',
  'check/main.c', 'check/mirror.c', 'check/noise.c', 'os/orphans.c', 'check/pairs.c',
  'check/perform.c', 'check/races.c', 'check/readers.c', 'check/routes.c', 'check/scripted.c',
  'check/sequence.c', 'check/shrink.c', 'check/std_form.c', 'check/threads.c', 'check/verify.c']

child_options = {
  'include_directories': harness_include,
  'dependencies': [threads, dl],
  'export_dynamic': true,
  # A sanitizer must find the C++ runtime at start-up, if a module that is loaded later is to throw.
  'link_args': sanitized and has_cpp ? ['-Wl,--push-state,--no-as-needed,-lstdc++,--pop-state'] : [],
  'install': true,
  'install_dir': built_dir / 'harness',
}
worker = executable('strlab-worker', worker_sources, 'worker/burst.c', 'worker/timed_main.c',
  c_args: '-O2', kwargs: child_options)
counter = executable('strlab-counter', worker_sources, hook_sources,
  'worker/counted_main.c', 'worker/page_hooks.c', 'worker/reference.c', c_args: ['-DSL_COUNT_HANDLES', '-fexceptions'],
  kwargs: child_options)
checker = executable('strlab-checker', checker_sources, c_args: ['-O2', '-fexceptions'], kwargs: child_options)

# These two run inside a user's program or around it, where a sanitizer has no place.
beside_programs = {
  'include_directories': harness_include,
  'override_options': ['b_sanitize=none'],
  'install': true,
  'install_dir': built_dir / 'harness',
}
launcher = executable('strlab-launcher', 'os/launcher_main.c', 'os/orphans.c', 'os/process.c', 'os/tracer.c',
  kwargs: beside_programs)
heap_preload = shared_module('strlab-heap', 'worker/heap_preload.c', hook_sources, name_prefix: '',
  c_args: ['-O2', '-fexceptions', '-fno-builtin', '-ftls-model=initial-exec', '-DSL_WATCHES_ALL_THREADS=true'],
  gnu_symbol_visibility: 'hidden', dependencies: [dl, threads], kwargs: beside_programs)

config = configuration_data({
  'VERSION': meson.project_version(),
  'COMPILER': cc.get_id() + ' ' + cc.version(),
  'SANITIZER': get_option('b_sanitize'),
  'BUILT_IN_STRATEGIES': ', '.join(built_in_strategies),
})
# Meson puts ccache before the compiler wherever it is installed. That should not show in the results.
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

harness_sources = files(
  'base/fields.c', 'base/file.c', 'base/knob_values.c', 'base/matrix.c', 'base/model.c', 'base/names.c', 'base/params.c',
  'base/quantile.c', 'base/section.c', 'base/values.c',
  'os/checker_client.c', 'os/layout.c', 'os/machine.c', 'os/orphans.c', 'os/parallel.c', 'os/tool.c',
  'os/processes.c', 'os/worker_client.c', 'os/shell.c',
  'program/binary.c', 'program/build_step.c', 'program/bypass.c', 'program/call.c', 'program/heap.c',
  'program/launch.c', 'program/library_settings.c', 'program/mirror.c', 'program/output.c', 'program/outside_paths.c',
  'program/program.c', 'program/rebuild.c', 'program/recording.c', 'program/snapshot.c', 'program/switching.c',
  'program/text_difference.c', 'program/tree.c', 'program/verdict.c', 'program/workspace.c', 'program/wrapper.c',
  'plan/programs.c', 'measure/control.c', 'measure/program_builds.c', 'measure/program_checks.c',
  'measure/program_run.c',
  'analysis/advice.c', 'report/text/advice.c', 'report/text/programs.c', 'report/page/programs.c',
  'input/corpus.c',
  'input/import.c', 'input/import_document.c', 'input/inputs.c', 'input/text.c', 'input/text_generate.c',
  'input/trace.c', 'input/trace_builder.c', 'input/trace_file.c',
  'input/trace_generate.c', 'input/trace_line.c', 'input/unpack.c',
  'input/csv_rows.c', 'input/csv_top.c', 'input/field.c', 'input/field_csv.c', 'input/field_json.c',
  'input/field_reader.c',
  'toolchain/allocators.c', 'toolchain/cache.c', 'toolchain/catalogue.c', 'toolchain/compiler.c',
  'toolchain/dependencies.c', 'toolchain/headers.c',
  'toolchain/modules.c', 'toolchain/roster.c', 'toolchain/stamps.c', 'toolchain/variants.c',
  'toolchain/workload_table.c',
  'plan/experiment.c', 'plan/experiment_file.c', 'plan/matrices.c', 'plan/needs.c', 'plan/plan.c',
  'plan/workloads.c',
  'store/log.c', 'store/manifest.c', 'store/merge.c', 'store/reader.c', 'store/record.c', 'store/upgrade.c',
  'measure/describe.c', 'measure/group.c', 'measure/run.c', 'measure/runner.c', 'measure/schedule.c',
  'measure/task.c',
  'analysis/by_input.c', 'analysis/caveats.c', 'analysis/estimates.c', 'analysis/partition.c',
  'analysis/ranking.c', 'analysis/select.c', 'analysis/statistics.c', 'analysis/summary.c',
  'analysis/knobs.c', 'report/text/knobs.c', 'report/figure/knobs.c',
  'analysis/comparison.c', 'analysis/differences.c', 'analysis/obstacles.c', 'analysis/shift.c',
  'report/text/comparison.c', 'report/text/comparison_sentences.c', 'report/export/comparison.c',
  'analysis/leaders.c', 'analysis/map.c', 'report/text/answer.c', 'report/text/command.c', 'report/text/details.c',
  'report/text/map.c',
  'analysis/lengths.c', 'report/text/lengths.c',
  'analysis/replay_gain.c', 'report/text/replays.c',
  'report/text/brief.c', 'report/text/document.c', 'report/text/table.c',
  'report/text/tabulate.c', 'report/text/warnings.c', 'report/text/wording.c',
  'report/export/bench.c', 'report/export/csv.c', 'report/export/export.c', 'report/export/json.c',
  'report/export/latex.c', 'report/export/latex_figures.c', 'report/export/records.c',
  'report/figure/curves.c', 'report/figure/figure.c', 'report/figure/overview.c', 'report/figure/palette.c',
  'report/figure/render.c', 'report/figure/series.c', 'report/figure/svg.c', 'report/figure/sweep.c',
  'report/figure/winners.c',
  'report/page/comparison.c', 'report/page/draft.c', 'report/page/html.c', 'report/page/overview.c',
  'report/page/figures.c', 'report/page/inputs.c', 'report/page/knobs.c', 'report/page/page.c',
  'report/page/workloads.c',
  'report/page/plot.c', 'report/page/run.c', 'os/process.c')

harness_libraries = [glib, jansson, zlib, libcsv, libm, threads, dl]
harness_dep = declare_dependency(
  link_with: static_library('harness', harness_sources, include_directories: harness_include,
    dependencies: harness_libraries),
  include_directories: harness_include,
  dependencies: harness_libraries)

strlab = executable('strlab',
  'cli/check.c', 'cli/compare.c', 'cli/gate.c', 'cli/import.c', 'cli/list.c', 'cli/main.c', 'cli/memory.c', 'cli/new.c',
  'cli/options.c', 'cli/progress.c', 'cli/recheck.c', 'cli/record.c',
  'cli/report.c', 'cli/run.c', 'cli/run_options.c',
  dependencies: harness_dep, install: true)

wrapper = executable('strlab-wrapper', 'program/wrapper_main.c', dependencies: harness_dep, install: true,
  install_dir: built_dir / 'harness')

# For installing. In a build folder, strlab builds the modules that each run needs.
prebuild = executable('strlab-prebuild', 'toolchain/prebuild_main.c', dependencies: harness_dep)
modules = custom_target('modules', output: 'modules', command: [prebuild, '@OUTPUT@'], depends: worker,
  env: {'XDG_CACHE_HOME': cache_dir}, build_always_stale: true, install: true, install_dir: built_dir)

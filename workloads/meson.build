# The source files of the built-in workloads, in the order in which strlab lists and runs them.
workload_names = [
  'micro/create',
  'micro/to_bytes',
  'micro/to_cstr',
  'micro/copy',
  'micro/copy_modify',
  'micro/concat',
  'micro/append',
  'micro/build',
  'micro/slice',
  'micro/compare',
  'micro/footprint',
  'micro/retain',
  'micro/share',
  'micro/unshare_race',
  'micro/handoff',
  'apps/word_count',
  'apps/sort',
  'apps/column',
  'apps/tokenize',
  'apps/kv_cache',
  'apps/churn',
  'apps/template',
  'apps/json',
  'apps/replay',
]

includes = []
addresses = []
foreach name : workload_names
  table = 'sl_@0@_workload'.format(fs.name(name))
  includes += '#define sl_this_workload @0@\n#include "@1@.c"\n#undef sl_this_workload'.format(table, name)
  addresses += '&' + table
endforeach

all_workloads = configure_file(input: 'all_workloads.c.in', output: 'all_workloads.c',
  configuration: {'INCLUDES': '\n'.join(includes), 'ADDRESSES': ', '.join(addresses)},
  install_dir: built_dir / 'workloads')

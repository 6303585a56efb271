# frozen/ and workload-1/ hold the first versions of the tables, and release-1.0/ the longer tables of that release.
# None of them ever changes.
frozen_include = include_directories('frozen')
frozen_plugin = shared_module('frozen', '../check/plain.c', name_prefix: '', include_directories: frozen_include)
release_include = include_directories('release-1.0')
pool_plugin = shared_module('pool', 'release-1.0/pool.c', name_prefix: '', include_directories: release_include)

frozen_layout = static_library('frozen_layout', 'layout.c', c_args: '-DLAYOUT=sl_frozen_layout',
  include_directories: frozen_include)
workload_layouts = []
foreach layout_name, folders : {'frozen': include_directories('workload-1', 'frozen'), 'current': workload_include}
  workload_layouts += static_library(layout_name + '_workload_layout', 'workload_layout.c',
    c_args: '-DLAYOUT=sl_@0@_workload_layout'.format(layout_name), include_directories: folders)
endforeach
release_layouts = []
foreach layout_name, folders : {'frozen': release_include, 'current': workload_include}
  release_layouts += static_library(layout_name + '_release_layout', 'release_layout.c',
    c_args: '-DLAYOUT=sl_@0@_release_layout'.format(layout_name), include_directories: folders)
endforeach
test('abi', executable('test-abi', 'test_abi.c', 'layout.c', c_args: '-DLAYOUT=sl_current_layout',
  link_with: [frozen_layout, workload_layouts, release_layouts], include_directories: test_include,
  dependencies: cunit), suite: 'unit')

# Each public header compiles alone.
foreach header : ['strategy', 'bytes', 'work', 'refcount', 'building', 'padded', 'record', 'eager', 'cow',
                  'sso', 'hybrid']
  static_library('alone_' + header, 'alone.c', c_args: '-DHEADER=<strlab/@0@.h>'.format(header),
    include_directories: public_include)
endforeach

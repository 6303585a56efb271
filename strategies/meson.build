# Every strategy and plugin is built with these, whatever the build type. Workloads use the `flatten` attribute
# to inline a strategy, but Clang applies it to only one level of calls, so Clang also gets a higher inlining threshold.
strategy_flags = ['-O2', '-D_GNU_SOURCE', '-U_FORTIFY_SOURCE', '-fPIC', '-fno-plt', '-fvisibility=hidden',
  '-fno-stack-protector', '-falign-functions=64', '-falign-loops=32']
clang_flags = ['-mllvm', '-inline-threshold=1500', '-Qunused-arguments']
gcc_flags = []
if host_machine.cpu_family() == 'x86_64'
  # Intel's Skylake family decodes a jump anew each time if it crosses a 32-byte boundary. A short loop could then be
  # a third slower in one strategy than the same loop in another.
  clang_flags += '-mbranches-within-32B-boundaries'
  gcc_flags += '-Wa,-mbranches-within-32B-boundaries'
endif
if sanitized
  # Times mean nothing under a sanitizer. At -O0 a module compiles far faster, and every memory access is checked.
  strategy_flags += ['-fsanitize=' + get_option('b_sanitize'), '-fno-omit-frame-pointer', '-O0']
  if cc.get_id() == 'clang'
    # These two checks need a part of the runtime that only a C++ program links.
    strategy_flags += '-fno-sanitize=function,vptr'
  endif
  # A measurement of `go` waits for several garbage collections, and a sanitized build is slow to fill Go's 4 MiB heap.
  strategy_flags += '-DGO_SMALLEST_GOAL=262144'
endif

# strlab builds each of these when a run needs it. `definitions` and `libraries` mean the same as in a [plugin]
# section. If a strategy does not build, it is skipped, and the user is told to install its Debian `packages` and
# whatever `also` names. A strategy's position sets its colour and marker in the plots, so add new ones at the end.
with_gc = {'libraries': 'bdw-gc', 'packages': 'libgc-dev'}
strategies = {
  'go': {'source': 'go/go.c'} + with_gc,
  'eager': {'source': 'eager.c'},
  'cow': {'source': 'cow.c'},
  'sso': {'source': 'sso.c'},
  'hybrid': {'source': 'hybrid/hybrid.c'},
  'libstdcxx': {'source': 'peers/std_string.cc', 'packages': 'g++'},
  'libcxx': {'source': 'peers/std_string.cc', 'libraries': 'libc++', 'packages': 'g++, libc++-dev, libc++abi-dev'},
  'libstdcxx-cow': {'source': 'peers/std_string.cc', 'definitions': '_GLIBCXX_USE_CXX11_ABI=0', 'packages': 'g++'},
  'prefix': {'source': 'prefix.c'},
  'interned': {'source': 'interned.c'},
  'rope': {'source': 'rope.c'},
  'sds': {'source': 'peers/sds.c', 'libraries': 'hiredis', 'packages': 'libhiredis-dev'},
  'gstring': {'source': 'peers/gstring.c', 'libraries': 'glib-2.0', 'packages': 'libglib2.0-dev'},
  'cow-local': {'source': 'cow.c', 'definitions': 'COW_LOCAL'},
  'go117': {'source': 'go/go.c', 'definitions': 'GO_GROWTH=GO_GROWTH_117'} + with_gc,
  'go-tutorial': {'source': 'go/go.c', 'definitions': 'GO_GROWTH=GO_GROWTH_TUTORIAL'} + with_gc,
  'sso15': {'source': 'sso.c', 'definitions': 'SSO_INLINE=15'},
  'sso31': {'source': 'sso.c', 'definitions': 'SSO_INLINE=31'},
  'sso63': {'source': 'sso.c', 'definitions': 'SSO_INLINE=63'},
  'eager150': {'source': 'eager.c', 'definitions': 'SL_GROWTH_PERCENT=150'},
  'gnu-layout': {'source': 'gnu_layout.c'},
  'fbstring': {'source': 'peers/std_string.cc', 'definitions': 'STD_STRING_FOLLY', 'libraries': 'folly-headers',
               'packages': 'g++', 'also': 'conda-forge\'s folly, with its lib/pkgconfig in PKG_CONFIG_PATH'},
  'absl-cord': {'source': 'peers/absl_cord.cc', 'libraries': 'absl_cord', 'packages': 'g++, libabsl-dev'},
  'eager-std': {'source': 'eager.c', 'definitions': 'SL_STD_FORM=1'},
  'cow-std': {'source': 'cow.c', 'definitions': 'SL_STD_FORM=1'},
  'sso-std': {'source': 'sso.c', 'definitions': 'SL_STD_FORM=1'},
  'hybrid-std': {'source': 'hybrid/hybrid.c', 'definitions': 'SL_STD_FORM=1'},
  'hybrid-pool': {'source': 'hybrid/hybrid.c', 'definitions': 'POOL=1'},
}

built_in_strategies = []
foreach name, strategy : strategies
  if get_option('strategies').length() == 0 or name in get_option('strategies')
    row = [name]
    foreach key : ['source', 'definitions', 'libraries', 'packages', 'also']
      row += strategy.get(key, '')
    endforeach
    built_in_strategies += '{"' + '", "'.join(row) + '"}'
  endif
endforeach

checked_plugins = []
foreach fault : ['OWN_ARGUMENT', 'SHARING', 'SPARE_CAPACITY', 'COUNT_WRAP', 'INLINE_ALLOCATION',
                 'INLINE_SHRINK', 'TAG_BYTES', 'MOVE', 'OVERFLOW', 'STALE_PADDING', 'LEAK', 'LEAK_ON_FAILURE',
                 'CHANGED_ON_FAILURE', 'UNCHECKED_MALLOC', 'HASH', 'COMPARE', 'RARE_CRASH', 'RACE',
                 'WRONG_BYTES', 'CRASH', 'HANG', 'EXIT', 'MISSING_SLOT', 'NEWER_ABI', 'DECLARED_LIMITS',
                 'GLOBAL_STATE', 'PRINT', 'FORK', 'FORK_AND_HANG', 'NONE']
  checked_plugins += shared_module(fault.to_lower(), 'faulty.c', name_prefix: '',
    c_args: '-DFAULT=FAULT_' + fault, include_directories: public_include, build_by_default: false,
    # Optimising takes longer than finding the fault, except in the two plugins that run long.
    override_options: fault in ['RACE', 'NONE'] ? [] : ['optimization=0'])
endforeach

checked_plugins += shared_module('subtle', 'subtle.c', name_prefix: '', include_directories: public_include,
  c_args: cc.get_supported_arguments('-Wno-tsan'), build_by_default: false)

foreach name, flags : {'chunked': [], 'walk_short': '-DSLOTS=WALK_SHORT', 'walk_on': '-DSLOTS=WALK_ON',
                       'append_self': '-DSLOTS=APPEND_SELF'}
  checked_plugins += shared_module(name, 'chunked.c', name_prefix: '', c_args: flags,
    include_directories: public_include, build_by_default: false)
endforeach

template_source = configure_file(input: '../../harness/check/template.c.in', output: 'template.c',
  configuration: {'NAME': 'template'})
foreach name, source : {'plain': 'plain.c', 'template': template_source, 'misexposing': 'misexposing.c',
                        'fewest_slots': '../libraries/fewest_slots.c'}
  checked_plugins += shared_module(name, source, name_prefix: '', include_directories: public_include,
    build_by_default: false)
endforeach

test('checker', python, args: [files('test_checker.py'), checker, meson.current_build_dir()],
  env: {'STRLAB_SANITIZED': sanitized ? '1' : '0'}, depends: checked_plugins, suite: 'unit', kwargs: starts_first)

# Relative to harness/, since `strlab check` compiles these again with a sanitizer.
checker_sources = hook_sources + [
  'worker/module.c', 'check/child.c', 'check/collisions.c', 'check/counted.c', 'check/describe.c',
  'check/duet.c', 'check/generated.c', 'check/histories.c', 'check/interpreter.c', 'check/leaks.c', 'check/lengths.c',
  'check/main.c', 'check/mirror.c', 'check/noise.c', 'os/orphans.c', 'check/pairs.c',
  'check/perform.c', 'check/races.c', 'check/readers.c', 'check/routes.c', 'check/scripted.c',
  'check/sequence.c', 'check/shrink.c', 'check/std_form.c', 'check/threads.c', 'check/verify.c']

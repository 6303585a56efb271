# Relative to harness/, since `strlab check` compiles these again with a sanitizer.
checker_sources = hook_sources + [
  'worker/module.c', 'os/orphans.c', 'check/case_collisions.c', 'check/case_counts.c', 'check/case_edit_runs.c',
  'check/case_expose.c', 'check/case_lengths.c', 'check/case_pairs.c', 'check/case_races.c', 'check/case_random.c',
  'check/case_scripted.c', 'check/case_threads.c', 'check/child.c', 'check/default_slots.c', 'check/leaks.c',
  'check/main.c', 'check/makers.c', 'check/readers.c', 'check/sequence.c', 'check/sequence_call.c',
  'check/sequence_print.c', 'check/sequence_run.c', 'check/sequence_shrink.c', 'check/storage.c',
  'check/thread_pair.c', 'check/verify.c']

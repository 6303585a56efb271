worker_sources = files(
  '../os/process.c', 'channel.c', 'memory.c', 'module.c', 'questions.c', 'samples.c', 'startup.c', 'team.c')
timed_sources = files('burst.c', 'timed_main.c')
call_timer_sources = files('../base/latency.c', 'burst.c', 'call_timer.c', 'call_timer_main.c')
counted_sources = files('counted_main.c', 'default_slots.c', 'held_memory.c', 'page_hooks.c', 'reference.c')
preload_sources = files('heap_preload.c')
heap_stacks_sources = files('heap_stacks_preload.c', 'live_strings.c', 'stack_table.c')
sampler_sources = files('sampler_preload.c', 'stack_table.c')
hook_sources = ['worker/block_table.c', 'worker/heap_hooks.c', 'worker/new_hooks.c']

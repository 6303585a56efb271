#include "measure/program_builds.h"

#include "os/worker_client.h"

void sl_program_builds_clear(sl_program_builds *builds)
{
    g_clear_pointer(&builds->made, g_hash_table_unref);
}

const sl_build *sl_build_once(sl_program_builds *builds, const sl_program *program, const sl_wrapper *wrapper,
                              const char *strategy, bool counts_strings)
{
    if (!builds->made)
        builds->made = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)sl_build_free);
    g_autofree char *name = g_strconcat(strategy, counts_strings ? "-counting" : "", NULL);
    g_autofree char *key = g_strjoin("\n", program->name, strategy, wrapper->sha256, NULL);
    const sl_build *const earlier = g_hash_table_lookup(builds->made, key);
    if (earlier)
        return earlier;
    g_autofree char *activity = counts_strings
                                    ? g_strdup_printf("building %s to count its strings", program->name)
                                    : g_strdup_printf("building %s with %s", program->name, strategy);
    if (!sl_interrupted)
        builds->announce(activity, builds->data);
    sl_build *const build = sl_rebuild(program, wrapper, name);
    g_hash_table_insert(builds->made, g_steal_pointer(&key), build);
    return build;
}

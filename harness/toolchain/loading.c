/* Loads a strategy (a string implementation): compiles it into a shared library, and asks a child process,
 * the worker, to describe it, so that its code never runs in the harness. */
#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "base/values.h"
#include "os/worker_client.h"
#include "toolchain/strategies.h"

void sl_prefix_error_with_strategy(const sl_known_strategy *strategy, GError **error)
{
    if (strategy->origin && !strategy->family)
        g_prefix_error(error, "%scannot use the plugin '%s': ", strategy->origin, strategy->spec.source);
    else
        g_prefix_error(error, "cannot use the strategy '%s': ", strategy->name);
}

/* `texts` holds three strings for each knob (compile-time option): its macro, its allowed values and its
 * summary. */
static bool store_declared_knobs(sl_known_strategy *strategy, const GPtrArray *texts, GError **error)
{
    g_array_set_size(strategy->declared_knobs, 0);
    for (guint i = 0; i + 2 < texts->len; i += 3) {
        const sl_knob knob = {texts->pdata[i], texts->pdata[i + 1], texts->pdata[i + 2]};
        g_autoptr(GPtrArray) values = sl_parse_knob_values(knob.values, true, error);
        if (!values) {
            g_prefix_error(error, "its declaration of the knob %s: ", knob.macro);
            return false;
        }
        g_array_append_val(strategy->declared_knobs, knob);
    }
    return true;
}

static bool ask_worker_to_describe(sl_known_strategy *strategy, GError **error)
{
    g_autofree char *sha256 = sl_hash_file(strategy->module, error);
    if (!sha256)
        return false;
    sl_setup setup = {.question = SL_ASK_STRATEGY, .allocator = "system"};
    g_strlcpy(setup.module, strategy->module, sizeof setup.module);
    g_autoptr(sl_worker) worker = sl_worker_start_for_question(&setup);
    sl_reply reply;
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    while (sl_worker_receive(worker, &reply) && reply.kind == SL_REPLY_TEXT)
        g_ptr_array_add(texts, (gpointer)sl_reply_text(&reply));
    if (worker->status != SL_WORKER_ALIVE || reply.kind != SL_REPLY_STRATEGY)
        return sl_refuse(error, "%s", worker->message ? worker->message : "its worker did not describe it");
    if (!store_declared_knobs(strategy, texts, error))
        return false;
    strategy->about = reply.strategy;
    strategy->sha256 = g_intern_string(sha256);
    return true;
}

bool sl_strategy_shares_bytes(const sl_known_strategy *strategy)
{
    sl_setup setup = {.question = SL_ASK_SHARING, .allocator = "system"};
    g_strlcpy(setup.module, strategy->module, sizeof setup.module);
    g_autoptr(sl_worker) worker = sl_worker_start_for_question(&setup);
    sl_reply reply;
    return !sl_worker_expect(worker, SL_REPLY_READY, &reply);
}

/* Returns whether a failed build means that the strategy's packages are not installed. If the default
 * compiler and flags can build the strategy, then the user's compiler or flags are at fault instead. */
static bool lacks_packages(const sl_known_strategy *strategy, const GError *problem)
{
    sl_build_spec with_default_compiler = strategy->spec;
    with_default_compiler.compiler = (sl_compiler){0};
    return *strategy->packages && g_error_matches(problem, SL_ERROR, SL_ERROR_MISSING) &&
           !(sl_compiler_is_chosen(&strategy->spec.compiler) &&
             sl_build_strategy(&with_default_compiler, false, NULL));
}

bool sl_load_strategy(sl_known_strategy *strategy, GError **error)
{
    if (strategy->sha256 || strategy->missing)
        return true;
    g_autoptr(GError) problem = NULL;
    strategy->module =
        strategy->vtable_only ? strategy->spec.source : sl_build_strategy(&strategy->spec, false, &problem);
    if (strategy->module && ask_worker_to_describe(strategy, &problem))
        return true;
    if (lacks_packages(strategy, problem)) {
        strategy->missing = sl_intern_printf("it cannot be built here: install %s%s%s", strategy->packages,
                                             *strategy->other_needs ? " and " : "", strategy->other_needs);
        return true;
    }
    sl_prefix_error_with_strategy(strategy, &problem);
    g_propagate_error(error, g_steal_pointer(&problem));
    return false;
}

static bool load_item(gpointer strategy, GError **error)
{
    return sl_load_strategy(strategy, error);
}

bool sl_load_strategies(const GPtrArray *strategies, GError **error)
{
    return sl_for_each_in_parallel(strategies, load_item, error);
}

/* Chooses the compiler flags that replace std::string with a strategy in a user's program: either another
 * standard library's string, or a class that <strlab/switch.hpp> substitutes. */
#include "program/switching.h"

#include "base/model.h"
#include "base/names.h"
#include "base/text.h"
#include "os/layout.h"

#define ADD(list, ...) sl_add_words(list, SL_WORDS(__VA_ARGS__))
#define STRING_PEERS "strategies/peers/std_string.cc"

static bool is_built_from(const sl_known_strategy *strategy, const char *relative)
{
    g_autofree char *source = sl_source_path(relative);
    return g_str_equal(strategy->spec.source, source);
}

static bool is_standard_library(const sl_known_strategy *strategy)
{
    return is_built_from(strategy, STRING_PEERS) &&
           !sl_names_have(strategy->spec.definitions, "STD_STRING_FOLLY");
}

/* Returns the strategy's value for the macro SL_SWITCH_TO if <strlab/string.hpp> has a class for it, or NULL.
 */
static const char *design_of(const sl_known_strategy *strategy)
{
    static const char *const designs[][2] = {{"eager", "strategies/eager.c"},
                                             {"cow", "strategies/cow.c"},
                                             {"sso", "strategies/sso.c"},
                                             {"hybrid", "strategies/hybrid/hybrid.c"}};
    for (size_t i = 0; i < G_N_ELEMENTS(designs); i++)
        if (is_built_from(strategy, designs[i][1]))
            return designs[i][0];
    return NULL;
}

static const char *why_refused(const sl_known_strategy *strategy)
{
    if (strategy->missing)
        return strategy->missing;
    if (strategy->vtable_only)
        return "it is built already, and a program needs its source";
    if (is_built_from(strategy, STRING_PEERS))
        return is_standard_library(strategy)
                   ? NULL
                   : "it is a class of another library, which strlab cannot put in std::string's place";
    if (strategy->about.stands_in)
        return NULL;
    const char *const design = design_of(strategy);
    g_autofree char *reason =
        g_strconcat("it cannot stand in for std::string, which keeps a terminator and hands out its bytes; ",
                    design ? design : "that takes the slots c_str, expose, capacity and reserve",
                    design ? "-std can" : "", NULL);
    return g_intern_string(reason);
}

static void append_copies(GPtrArray *to, const GPtrArray *words)
{
    for (guint i = 0; i < words->len; i++)
        ADD(to, words->pdata[i]);
}

/* Selects libc++ or libstdc++'s old ABI. A build system's feature tests get these flags too, since the flags
 * decide which headers exist. */
static void use_standard_library(sl_switch *how, const sl_known_strategy *strategy, sl_recipe *flags)
{
    const bool is_libcxx = sl_names_have(strategy->spec.libraries, "libc++");
    how->kind = is_libcxx ? "library" : "abi";
    sl_add_strategy_flags(flags, &strategy->spec);
    append_copies(flags->sources, flags->compiler);
    append_copies(flags->linking, flags->compiler);
    if (is_libcxx && !sl_compiler_is_clang(&strategy->spec.compiler))
        ADD(flags->linking, "-nodefaultlibs", "-lm", "-lc", "-lgcc_s", "-lgcc");
    sl_wrapper_add_switch(&how->timed, SL_WORDS("-include", "strlab/switch/native.hpp",
                                                is_libcxx ? "-DSL_EXPECT_LIBCXX=1" : "-DSL_EXPECT_LIBCXX=0"));
    /* If the build sets this macro itself, both ABIs would otherwise compile to the same code. */
    ADD(how->timed.overriding, "-U_GLIBCXX_USE_CXX11_ABI");
    append_copies(how->timed.overriding, flags->sources);
}

/* Adds the flags that select one of strlab's classes. The strategy's macro X is called SL_X in that class. */
static void add_design_flags(GPtrArray *flags, const char *design, const GPtrArray *definitions)
{
    g_ptr_array_add(flags, g_strconcat("-DSL_SWITCH_TO=", design, NULL));
    for (guint i = 0; i < definitions->len; i++) {
        const char *const definition = definitions->pdata[i];
        if (!g_str_has_prefix(definition, "SL_STD_FORM"))
            g_ptr_array_add(
                flags, g_strconcat(g_str_has_prefix(definition, "SL_") ? "-D" : "-DSL_", definition, NULL));
    }
}

static void use_string_class(sl_switch *how, const sl_known_strategy *strategy, const sl_compiler *compiler,
                             sl_recipe *flags)
{
    how->kind = "string";
    ADD(flags->sources, "-include", "strlab/switch.hpp");
    if (design_of(strategy)) {
        add_design_flags(flags->sources, design_of(strategy), strategy->spec.definitions);
    } else {
        g_autofree char *source = g_canonicalize_filename(strategy->spec.source, NULL);
        ADD(flags->sources, "-DSL_SWITCH_TO=plugin");
        g_ptr_array_add(flags->sources, g_strdup_printf("-DSL_PLUGIN_SOURCE=\"%s\"", source));
        sl_add_strategy_flags(flags, &strategy->spec);
    }
    how->counting = sl_wrapper_new(compiler);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_ptr_array_extend(words, flags->sources, NULL, NULL);
    g_ptr_array_add(words, NULL);
    sl_wrapper_add_switch(&how->timed, (const char *const *)words->pdata);
    sl_wrapper_add_switch(&how->counting, (const char *const *)words->pdata);
    ADD(how->counting.switching, "-DSL_SWITCH_COUNTING");
    append_copies(how->counting.linking, flags->linking);
}

static const char *text_of(const GPtrArray *words)
{
    g_autofree char *text = sl_shell_words(words);
    return g_intern_string(text);
}

/* Returns the strategy's compiler, with the user's flags for programs placed before the strategy's own. */
static sl_compiler compiler_for(const sl_known_strategy *strategy, const sl_compiler *for_programs)
{
    sl_compiler compiler = strategy->spec.compiler;
    if (!for_programs->flags)
        return compiler;
    g_autofree char *flags = g_strjoin(" ", for_programs->flags, compiler.flags, NULL);
    g_autofree char *hashes = g_strconcat(for_programs->files_hash, compiler.files_hash, NULL);
    compiler.flags = g_intern_string(flags);
    compiler.files_hash = g_intern_string(hashes);
    return compiler;
}

sl_switch *sl_switch_new(const sl_known_strategy *strategy, const sl_compiler *for_programs, GError **error)
{
    g_autoptr(sl_switch) how = g_new0(sl_switch, 1);
    how->refusal = g_intern_string(why_refused(strategy));
    if (how->refusal)
        return g_steal_pointer(&how);
    const sl_compiler compiler = compiler_for(strategy, for_programs);
    how->timed = sl_wrapper_new(&compiler);
    how->shares_bytes = sl_strategy_shares_bytes(strategy);
    g_auto(sl_recipe) flags = sl_recipe_new();
    if (g_str_equal(strategy->name, SL_STANDARD_STRING))
        how->kind = "abi"; /* the program is built as it is */
    else if (is_standard_library(strategy))
        use_standard_library(how, strategy, &flags);
    else
        use_string_class(how, strategy, &compiler, &flags);
    append_copies(how->timed.linking, flags.linking);
    how->compile_flags = text_of(flags.sources);
    how->link_flags = text_of(flags.linking);
    if (sl_wrapper_compute_hash(&how->timed, error) &&
        (!how->counting.compiler || sl_wrapper_compute_hash(&how->counting, error)))
        return g_steal_pointer(&how);
    sl_prefix_error_with_strategy(strategy, error);
    return NULL;
}

void sl_switch_free(sl_switch *how)
{
    sl_wrapper_clear(&how->timed);
    sl_wrapper_clear(&how->counting);
    g_free(how);
}

/* Chooses the compiler flags that replace std::string with a strategy (a string implementation) in a user's
 * program: either another standard library's string, or a class that <strlab/switch.hpp> substitutes. */
#include "program/switching.h"

#include "base/model.h"
#include "base/names.h"
#include "base/text.h"
#include "os/layout.h"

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

/* Returns the name of the strategy's class in <strlab/string.hpp>, or NULL if that header has none for it. */
static const char *find_class_name(const sl_known_strategy *strategy)
{
    static const char *const classes[][2] = {{"eager", "strategies/eager.c"},
                                             {"cow", "strategies/cow.c"},
                                             {"sso", "strategies/sso.c"},
                                             {"hybrid", "strategies/hybrid/hybrid.c"}};
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++)
        if (is_built_from(strategy, classes[i][1]))
            return classes[i][0];
    return NULL;
}

/* Returns why the strategy cannot replace std::string, or NULL if it can. */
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
    const char *const class_name = find_class_name(strategy);
    return sl_intern_printf(
        "it cannot stand in for std::string, which keeps a terminator and hands out its bytes; %s%s",
        class_name ? class_name : "that takes the slots c_str, expose, capacity and reserve",
        class_name ? "-std can" : "");
}

/* Selects libc++ or libstdc++'s old ABI. A build system's feature tests get these flags too, since the flags
 * decide which headers exist. */
static void use_standard_library(sl_switch *how, const sl_known_strategy *strategy, sl_recipe *flags)
{
    const bool is_libcxx = sl_names_have(strategy->spec.libraries, "libc++");
    how->kind = is_libcxx ? "library" : "abi";
    sl_add_strategy_flags(flags, &strategy->spec);
    sl_add_word_list(flags->sources, flags->compiler);
    sl_add_word_list(flags->linking, flags->compiler);
    if (is_libcxx && !sl_compiler_is_clang(&strategy->spec.compiler))
        SL_ADD_WORDS(flags->linking, "-nodefaultlibs", "-lm", "-lc", "-lgcc_s", "-lgcc");
    sl_wrapper_add_switch(&how->wrapper,
                          SL_WORDS("-include", "strlab/switch/native.hpp",
                                   is_libcxx ? "-DSL_EXPECT_LIBCXX=1" : "-DSL_EXPECT_LIBCXX=0"));
    /* If the build sets this macro itself, both ABIs would otherwise compile to the same code. */
    SL_ADD_WORDS(how->wrapper.overriding, "-U_GLIBCXX_USE_CXX11_ABI");
    sl_add_word_list(how->wrapper.overriding, flags->sources);
}

/* Adds the flags that select one of strlab's classes. The strategy's macro X is called SL_X in that class. */
static void add_class_flags(GPtrArray *flags, const char *class_name, const GPtrArray *definitions)
{
    g_ptr_array_add(flags, g_strconcat("-DSL_SWITCH_TO=", class_name, NULL));
    for (guint i = 0; i < definitions->len; i++) {
        const char *const definition = definitions->pdata[i];
        if (!g_str_has_prefix(definition, "SL_STD_FORM"))
            g_ptr_array_add(
                flags, g_strconcat(g_str_has_prefix(definition, "SL_") ? "-D" : "-DSL_", definition, NULL));
    }
}

static void use_string_class(sl_switch *how, const sl_known_strategy *strategy, sl_recipe *flags)
{
    how->kind = "string";
    SL_ADD_WORDS(flags->sources, "-include", "strlab/switch.hpp");
    if (find_class_name(strategy)) {
        add_class_flags(flags->sources, find_class_name(strategy), strategy->spec.definitions);
    } else {
        g_autofree char *source = g_canonicalize_filename(strategy->spec.source, NULL);
        SL_ADD_WORDS(flags->sources, "-DSL_SWITCH_TO=plugin");
        g_ptr_array_add(flags->sources, g_strdup_printf("-DSL_PLUGIN_SOURCE=\"%s\"", source));
        sl_add_strategy_flags(flags, &strategy->spec);
    }
    sl_wrapper_add_switch(&how->wrapper, SL_WORDS(NULL)); /* only the include folders */
    sl_add_word_list(how->wrapper.switching, flags->sources);
}

/* Returns the strategy's compiler, with the user's flags for programs placed before the strategy's own. */
static sl_compiler add_flags_for_programs(const sl_known_strategy *strategy, const sl_compiler *for_programs)
{
    sl_compiler compiler = strategy->spec.compiler;
    if (!for_programs->flags)
        return compiler;
    compiler.flags = sl_intern_and_free(g_strjoin(" ", for_programs->flags, compiler.flags, NULL));
    compiler.files_hash =
        sl_intern_and_free(g_strconcat(for_programs->files_hash, compiler.files_hash, NULL));
    return compiler;
}

sl_switch *sl_switch_new(const sl_known_strategy *strategy, const sl_compiler *for_programs, GError **error)
{
    g_autoptr(sl_switch) how = g_new0(sl_switch, 1);
    how->refusal = g_intern_string(why_refused(strategy));
    if (how->refusal)
        return g_steal_pointer(&how);
    const sl_compiler compiler = add_flags_for_programs(strategy, for_programs);
    how->wrapper = sl_wrapper_new(&compiler);
    how->shares_bytes = sl_strategy_shares_bytes(strategy);
    g_auto(sl_recipe) flags = sl_recipe_new();
    if (g_str_equal(strategy->name, SL_STANDARD_STRING))
        how->kind = "abi"; /* the program is built as it is */
    else if (is_standard_library(strategy))
        use_standard_library(how, strategy, &flags);
    else
        use_string_class(how, strategy, &flags);
    sl_add_word_list(how->wrapper.linking, flags.linking);
    how->compile_flags = sl_words_text(flags.sources);
    how->link_flags = sl_words_text(flags.linking);
    if (sl_wrapper_compute_hash(&how->wrapper, error))
        return g_steal_pointer(&how);
    sl_prefix_error_with_strategy(strategy, error);
    return NULL;
}

void sl_switch_free(sl_switch *how)
{
    sl_wrapper_clear(&how->wrapper);
    g_free(how);
}

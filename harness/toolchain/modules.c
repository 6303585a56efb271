/* Chooses the compiler's arguments for each kind of module: a shared library that holds a strategy (a string
 * implementation), workloads (benchmarks) or both. Also builds the checker, the program that tests a
 * strategy. */
#include "toolchain/modules.h"

#include "base/text.h"
#include "config.h"
#include "os/layout.h"

static const char *const checker_flags[] = {
    "-O0", "-g1", "-D_GNU_SOURCE", "-fexceptions", "-fno-omit-frame-pointer", NULL};

sl_source_form sl_source_form_of(const char *path)
{
    if (g_str_has_suffix(path, ".c"))
        return SL_SOURCE_C;
    if (sl_matches_regex("\\.(cc|cpp|cxx|c\\+\\+|C)$", path))
        return SL_SOURCE_CPP;
    return sl_matches_regex("\\.so[.0-9]*$", path) ? SL_SOURCE_BUILT : SL_SOURCE_UNKNOWN;
}

/* Adds an option such as -I and its folder. The recipe takes ownership of `folder`. */
static void add_include_folder(sl_recipe *recipe, const char *option, char *folder)
{
    SL_ADD_WORDS(recipe->sources, option);
    g_ptr_array_add(recipe->sources, folder);
}

/* Returns a recipe with the arguments that every build needs. If `flags` is not NULL, it replaces strlab's
 * flags for timed code. */
static sl_recipe start_recipe(const sl_compiler *compiler, bool is_cpp, const char *const *flags)
{
    sl_recipe recipe = sl_recipe_new();
    recipe.language = is_cpp ? "c++" : "c";
    recipe.files_hash = compiler->files_hash;
    if (!sl_add_compiler_program(recipe.compiler, compiler, is_cpp))
        SL_ADD_WORDS(recipe.linking, "-lstdc++");
    SL_ADD_WORDS(recipe.compiler, is_cpp ? "-std=c++20" : "-std=c17");
    if (flags) {
        sl_add_words(recipe.compiler, flags);
        sl_add_chosen_flags(recipe.compiler, compiler);
    } else {
        sl_add_timing_flags(recipe.compiler, compiler);
    }
    add_include_folder(&recipe, "-I", sl_include_path("strategies"));
    add_include_folder(&recipe, "-I", sl_include_path("workloads"));
    if (!is_cpp)
        SL_ADD_WORDS(recipe.sources, "-Werror=implicit-function-declaration",
                     "-Werror=incompatible-pointer-types");
    SL_ADD_WORDS(recipe.sources, "-x", recipe.language);
    return recipe;
}

/* Appends what `pkg-config OPTION PACKAGE` prints. Returns false if there is no such package. */
static bool add_package_flags(GPtrArray *words, const char *option, const char *package)
{
    g_auto(sl_tool_output) output = {0};
    return sl_run_tool(SL_WORDS("pkg-config", option, "--", package), NULL, &output, NULL) &&
           sl_add_shell_words(words, output.out, NULL);
}

/* Adds the flags for a library. "libc++" and "folly-headers" are special names. Any other name is a
 * pkg-config package if there is such a package, and otherwise goes to -l. */
static void add_library(sl_recipe *recipe, const sl_compiler *compiler, const char *library)
{
    if (g_str_equal(library, "libc++") && sl_compiler_is_clang(compiler)) {
        SL_ADD_WORDS(recipe->compiler, "-stdlib=libc++");
    } else if (g_str_equal(library, "libc++")) {
        SL_ADD_WORDS(recipe->sources, "-nostdinc++", "-isystem", "/usr/include/c++/v1");
        SL_ADD_WORDS(recipe->linking, "-lc++", "-lc++abi");
    } else if (g_str_equal(library, "folly-headers")) {
        add_package_flags(recipe->sources, "--cflags", "libfolly");
    } else if (!add_package_flags(recipe->sources, "--cflags", library) ||
               !add_package_flags(recipe->linking, "--libs", library)) {
        g_ptr_array_add(recipe->linking, g_strconcat("-l", library, NULL));
    }
}

void sl_add_strategy_flags(sl_recipe *recipe, const sl_build_spec *strategy)
{
    for (guint i = 0; i < strategy->includes->len; i++)
        SL_ADD_WORDS(recipe->sources, "-I", strategy->includes->pdata[i]);
    for (guint i = 0; i < strategy->objects->len; i++) /* objects must precede the libraries they use */
        g_ptr_array_insert(recipe->linking, (gint)i, g_strdup(strategy->objects->pdata[i]));
    for (guint i = 0; i < strategy->definitions->len; i++)
        g_ptr_array_add(recipe->sources, g_strconcat("-D", strategy->definitions->pdata[i], NULL));
    for (guint i = 0; i < strategy->libraries->len; i++)
        add_library(recipe, &strategy->compiler, strategy->libraries->pdata[i]);
}

static sl_recipe start_strategy_recipe(const sl_build_spec *strategy, const char *const *flags)
{
    sl_recipe recipe =
        start_recipe(&strategy->compiler, sl_source_form_of(strategy->source) == SL_SOURCE_CPP, flags);
    recipe.is_built_in = strategy->built_in && !strategy->compiler.flags;
    sl_add_strategy_flags(&recipe, strategy);
    SL_ADD_WORDS(recipe.linking, "-pthread", "-lm", "-ldl");
    return recipe;
}

char *sl_installed_module_name(const char *strategy, const char *suffix)
{
    return g_strconcat(strategy ? strategy : "workloads", suffix, ".so", NULL);
}

/* Returns the path of a module that was installed with strlab, or NULL if the module must be compiled. */
static const char *find_installed_module(const sl_compiler *compiler, const char *strategy,
                                         const char *suffix)
{
    g_autofree char *name = sl_installed_module_name(strategy, suffix);
    g_autofree char *relative = g_build_filename("modules", name, NULL);
    g_autofree char *path = sl_built_path(relative);
    return sl_is_installed() && !sl_compiler_is_chosen(compiler) && g_file_test(path, G_FILE_TEST_EXISTS)
               ? g_intern_string(path)
               : NULL;
}

const char *sl_build_strategy(const sl_build_spec *strategy, bool counted, GError **error)
{
    const char *const installed =
        strategy->built_in
            ? find_installed_module(&strategy->compiler, strategy->built_in, counted ? ".counted" : "")
            : NULL;
    if (installed)
        return installed;
    g_auto(sl_recipe) recipe = start_strategy_recipe(strategy, NULL);
    if (counted)
        SL_ADD_WORDS(recipe.sources, "-DSL_COUNTING");
    SL_ADD_WORDS(recipe.sources, strategy->source);
    SL_ADD_WORDS(recipe.linking, "-shared");
    /* Undefined symbols are errors, except under a sanitizer: Clang links its runtime only into programs. */
    if (g_str_equal(SL_SANITIZER, "none"))
        SL_ADD_WORDS(recipe.linking, "-Wl,-z,defs");
    return sl_compile_and_link(&recipe, error);
}

/* module.c exports the workload that -include puts before it. all_workloads.c includes every built-in one. */
static const char *add_workloads_and_build(sl_recipe *recipe, sl_workload_source workload, GError **error)
{
    recipe->is_built_in &= !workload.is_users;
    if (workload.path)
        SL_ADD_WORDS(recipe->sources, "-include", workload.path);
    else
        add_include_folder(recipe, "-iquote", sl_source_path("workloads"));
    g_ptr_array_add(recipe->sources, workload.path ? sl_source_path("workloads/module.c")
                                                   : sl_built_path("workloads/all_workloads.c"));
    SL_ADD_WORDS(recipe->linking, "-shared", "-lm");
    return sl_compile_and_link(recipe, error);
}

const char *sl_build_inlined(const sl_build_spec *strategy, sl_workload_source workload, GError **error)
{
    const char *const installed =
        strategy->built_in && !workload.is_users
            ? find_installed_module(&strategy->compiler, strategy->built_in, ".inlined")
            : NULL;
    if (installed)
        return installed;
    g_auto(sl_recipe) recipe = start_strategy_recipe(strategy, NULL);
    SL_ADD_WORDS(recipe.sources, "-DSL_INLINE_DISPATCH", "-include", strategy->source);
    return add_workloads_and_build(&recipe, workload, error);
}

const char *sl_build_workloads(const sl_compiler *compiler, sl_workload_source workload, bool counted,
                               GError **error)
{
    const char *const installed =
        workload.is_users ? NULL : find_installed_module(compiler, NULL, counted ? ".counted" : "");
    if (installed)
        return installed;
    g_auto(sl_recipe) recipe = start_recipe(compiler, false, NULL);
    recipe.is_built_in = !compiler->flags;
    if (counted) /* this module is never timed, and -Og compiles much faster than -O2 */
        SL_ADD_WORDS(recipe.sources, "-DSL_COUNT_HANDLES", "-Og");
    return add_workloads_and_build(&recipe, workload, error);
}

GPtrArray *sl_list_workload_files(const sl_compiler *compiler, const char *source, GError **error)
{
    g_auto(sl_recipe) recipe = start_recipe(compiler, false, NULL);
    SL_ADD_WORDS(recipe.sources, source);
    return sl_list_dependencies(&recipe, error);
}

/* Starts a recipe for C that has the user's compiler, but `flags` in place of the user's flags. */
static sl_recipe start_recipe_with_only(const sl_compiler *compiler, const char *const *flags)
{
    return start_recipe(&(sl_compiler){.program = compiler->program, .version = compiler->version}, false,
                        flags);
}

/* Compiles the checker's own sources, and adds their objects to `linking`. */
static bool add_checker_objects(GPtrArray *linking, const sl_compiler *compiler, const char *sanitizer_flag,
                                GError **error)
{
    static const char *const sources[] = {SL_CHECKER_SOURCES NULL};
    for (const char *const *source = sources; *source; source++) {
        g_auto(sl_recipe) recipe = start_recipe_with_only(compiler, checker_flags);
        recipe.is_built_in = true;
        SL_ADD_WORDS(recipe.compiler, sanitizer_flag);
        add_include_folder(&recipe, "-iquote", sl_source_path("harness"));
        g_autofree char *relative = g_build_filename("harness", *source, NULL);
        g_ptr_array_add(recipe.sources, sl_source_path(relative));
        const char *const object = sl_compile(&recipe, error);
        if (!object)
            return false;
        SL_ADD_WORDS(linking, object);
    }
    return true;
}

const char *sl_build_checker(const sl_build_spec *strategy, const char *sanitizer, GError **error)
{
    g_autofree char *sanitizer_flag = g_strconcat("-fsanitize=", sanitizer, NULL);
    g_auto(sl_recipe) recipe = start_strategy_recipe(strategy, checker_flags);
    if (!add_checker_objects(recipe.linking, &strategy->compiler, sanitizer_flag, error))
        return NULL;
    SL_ADD_WORDS(recipe.compiler, sanitizer_flag);
    /* Without optimisation, GCC does not instrument structures that are passed or returned. The second flag
     * keeps stores to a static variable even when the optimiser has removed every read of the variable. */
    if (g_str_equal(sanitizer, "thread") && !sl_compiler_is_clang(&strategy->compiler))
        SL_ADD_WORDS(recipe.sources, "-O1", "-fno-ipa-reference-addressable");
    SL_ADD_WORDS(recipe.sources, strategy->source);
    /* The checker intercepts fences, which ThreadSanitizer does not understand. */
    SL_ADD_WORDS(recipe.linking, "-rdynamic", "-Wl,--wrap=__tsan_atomic_thread_fence");
    return sl_compile_and_link(&recipe, error);
}

/* Links an empty program, since a compiler may accept the flag but lack the sanitizer's library. */
bool sl_compiler_has_sanitizer(const sl_compiler *compiler, const char *sanitizer)
{
    g_autofree char *flag = g_strconcat("-fsanitize=", sanitizer, NULL);
    g_auto(sl_recipe) recipe = start_recipe_with_only(compiler, SL_WORDS(flag));
    SL_ADD_WORDS(recipe.sources, "/dev/null");
    SL_ADD_WORDS(recipe.linking, "-Wl,--defsym=main=0");
    return sl_compile_and_link(&recipe, NULL) != NULL;
}

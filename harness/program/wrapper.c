/* Writes the script that a user's build gets as $CXX, and hashes what that script adds to the build. */
#include "program/wrapper.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "os/layout.h"
#include "os/subprocess.h"

static GPtrArray *new_words(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

sl_wrapper sl_wrapper_new(const sl_compiler *compiler)
{
    sl_wrapper wrapper = {new_words(), new_words(), new_words(), new_words(), compiler->files_hash, NULL};
    if (!sl_add_compiler_program(wrapper.compiler, compiler, true))
        sl_add_words(wrapper.linking, SL_WORDS("-lstdc++", "-lm"));
    sl_add_chosen_flags(wrapper.overriding, compiler);
    return wrapper;
}

void sl_wrapper_clear(sl_wrapper *wrapper)
{
    g_clear_pointer(&wrapper->compiler, g_ptr_array_unref);
    g_clear_pointer(&wrapper->switching, g_ptr_array_unref);
    g_clear_pointer(&wrapper->overriding, g_ptr_array_unref);
    g_clear_pointer(&wrapper->linking, g_ptr_array_unref);
}

void sl_wrapper_add_switch(sl_wrapper *wrapper, const char *const *flags)
{
    g_autofree char *strategies = sl_include_path("strategies"),
                    *program = sl_include_path("harness/program");
    /* Another string type causes new warnings, which -w silences in case the build has -Werror. */
    sl_add_words(wrapper->switching, SL_WORDS("-w", "-I", strategies, "-I", program));
    sl_add_words(wrapper->switching, flags);
}

bool sl_wrapper_switches(const sl_wrapper *wrapper)
{
    return wrapper->switching->len > 0;
}

/* ccache's direct mode would not notice a new header that hides an old one, so it is told to preprocess.
 * CCACHE_DISABLE is unset here because build.c sets it, to turn off any ccache that the build itself runs. */
static GPtrArray *with_ccache(const GPtrArray *compiler)
{
    GPtrArray *const words = new_words();
    g_autofree char *ccache = g_getenv("CCACHE_DISABLE") ? NULL : g_find_program_in_path("ccache");
    if (ccache)
        sl_add_words(words, SL_WORDS("env", "-u", "CCACHE_DISABLE", "CCACHE_NODIRECT=1",
                                     "CCACHE_SLOPPINESS=", ccache));
    for (guint i = 0; i < compiler->len; i++)
        g_ptr_array_add(words, g_strdup(compiler->pdata[i]));
    return words;
}

char *sl_wrapper_script(const sl_wrapper *wrapper, const char *calls)
{
    g_autoptr(GPtrArray) compiler = with_ccache(wrapper->compiler), words = new_words();
    g_ptr_array_add(words, sl_built_path("harness/strlab-wrapper"));
    g_ptr_array_add(words, g_strdup(calls));
    const GPtrArray *const lists[] = {compiler, wrapper->switching, wrapper->overriding, wrapper->linking};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_add(words, sl_shell_words(lists[i]));
    g_autofree char *command = sl_shell_words(words);
    return g_strdup_printf("#!/bin/sh\nexec %s \"$@\"\n", command);
}

static void hash_files(GChecksum *all, char *const *words, guint count)
{
    for (guint i = 0; i < count; i++) {
        g_autofree char *hash =
            g_file_test(words[i], G_FILE_TEST_IS_REGULAR) ? sl_hash_file(words[i], NULL) : NULL;
        g_checksum_update(all, (const guchar *)(hash ? hash : ""), -1);
    }
}

/* The rule that -M prints names every header, and -v gives the compiler's version. */
static bool hash_headers(GChecksum *all, const sl_wrapper *wrapper, GError **error)
{
    g_autoptr(GPtrArray) command = g_ptr_array_new();
    g_ptr_array_extend(command, wrapper->compiler, NULL, NULL);
    g_ptr_array_extend(command, wrapper->switching, NULL, NULL);
    g_ptr_array_extend(command, wrapper->overriding, NULL, NULL);
    for (const char *const *word = SL_WORDS("-std=gnu++20", "-v", "-M", "-x", "c++", "/dev/null"); *word;
         word++)
        g_ptr_array_add(command, (gpointer)*word);
    g_ptr_array_add(command, NULL);
    g_auto(sl_tool_output) output = {0};
    g_auto(GStrv) words = NULL;
    if (!sl_run_tool((const char *const *)command->pdata, NULL, &output, error) ||
        !g_shell_parse_argv(output.out, NULL, &words, error))
        return false;
    hash_files(all, words, g_strv_length(words));
    const char *const version = strstr(output.err, " version ");
    g_checksum_update(all, (const guchar *)(version ? version : ""),
                      version ? (gssize)strcspn(version, "\n") : 0);
    return true;
}

bool sl_wrapper_compute_hash(sl_wrapper *wrapper, GError **error)
{
    g_autoptr(GChecksum) all = g_checksum_new(G_CHECKSUM_SHA256);
    if (!hash_headers(all, wrapper, error))
        return false;
    hash_files(all, (char *const *)wrapper->linking->pdata, wrapper->linking->len);
    g_autoptr(GString) text = g_string_new(NULL);
    const GPtrArray *const lists[] = {wrapper->compiler, wrapper->switching, wrapper->overriding,
                                      wrapper->linking};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_autofree char *words = sl_shell_words(lists[i]);
        g_string_append_printf(text, "%s\n", words);
    }
    for (const char *const *part = SL_WORDS("strategies", "harness/program"); *part; part++) {
        g_autofree char *folder = sl_include_path(*part), *word = sl_shell_word(folder);
        g_string_replace(text, word, "include", 0);
    }
    g_string_append(text, wrapper->files_hash ? wrapper->files_hash : "");
    g_checksum_update(all, (const guchar *)text->str, (gssize)text->len);
    wrapper->sha256 = g_intern_string(g_checksum_get_string(all));
    return true;
}

/* Writes the script that a user's build gets as $CXX, and hashes what that script adds to the build. */
#include "program/wrapper.h"

#include "base/file.h"
#include "base/text.h"
#include "os/layout.h"

#define PRECOMPILER_SCRIPT "strlab-precompile"

sl_wrapper sl_wrapper_new(const sl_compiler *compiler)
{
    sl_wrapper wrapper = {sl_words_new(),
                          sl_words_new(),
                          sl_words_new(),
                          sl_words_new(),
                          compiler->files_hash,
                          NULL,
                          sl_compiler_is_clang(compiler)};
    if (!sl_add_compiler_program(wrapper.compiler, compiler, true))
        SL_ADD_WORDS(wrapper.linking, "-lstdc++", "-lm");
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
    SL_ADD_WORDS(wrapper->switching, "-w", "-I", strategies, "-I", program);
    sl_add_words(wrapper->switching, flags);
}

/* Returns the command that compiles: ccache, which on a miss runs the precompiler, which runs the compiler.
 * ccache's direct mode would not notice a new header that hides an old one, so it is told to preprocess.
 * CCACHE_DISABLE is unset here because build.c sets it, to turn off any ccache that the build itself runs. */
static GPtrArray *make_compiler_command(const sl_wrapper *wrapper)
{
    GPtrArray *const words = sl_words_new();
    g_autofree char *ccache = g_getenv("CCACHE_DISABLE") ? NULL : g_find_program_in_path("ccache");
    const bool switches = wrapper->switching->len > 0;
    if (ccache)
        SL_ADD_WORDS(words, "env", "-u", "CCACHE_DISABLE", "CCACHE_NODIRECT=1", "CCACHE_SLOPPINESS=");
    if (switches)
        SL_ADD_WORDS(words, ccache ? "CCACHE_PREFIX=" PRECOMPILER_SCRIPT : PRECOMPILER_SCRIPT);
    if (ccache)
        SL_ADD_WORDS(words, ccache);
    sl_add_word_list(words, wrapper->compiler);
    return words;
}

/* Writes a script that adds its own arguments to `command`, and runs that with `folder` added to PATH. */
static bool write_script(const char *path, const char *folder, const GPtrArray *command, GError **error)
{
    g_autofree char *words = sl_quote_shell_words(command), *added = sl_quote_shell_word(folder);
    g_autofree char *text =
        g_strdup_printf("#!/bin/sh\nexport PATH=\"$PATH\":%s\nexec %s \"$@\"\n", added, words);
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0777, error);
}

/* The script is found through PATH, because ccache would split a path at its spaces. */
static bool write_precompiler_script(const sl_wrapper *wrapper, const char *folder, GError **error)
{
    g_autofree char *program = sl_built_path("harness/strlab-precompiler"),
                    *headers = sl_include_path("harness/program");
    g_autofree char *path = g_build_filename(folder, PRECOMPILER_SCRIPT, NULL);
    g_autoptr(GPtrArray) command = sl_words_new();
    SL_ADD_WORDS(command, program, folder, headers, wrapper->is_clang ? "clang" : "gcc");
    return (mkdir(folder, 0777) == 0 || sl_cannot_write(folder, error)) &&
           write_script(path, folder, command, error);
}

bool sl_wrapper_write_script(const sl_wrapper *wrapper, sl_wrapper_setup setup, GError **error)
{
    g_autoptr(GPtrArray) compiler = make_compiler_command(wrapper), words = sl_words_new();
    g_ptr_array_add(words, sl_built_path("harness/strlab-wrapper"));
    /* Adding -O2 can cause new warnings, which -w silences in case the build has -Werror. */
    SL_ADD_WORDS(words, setup.calls, setup.optimises_by_default ? "-O2 -w" : "");
    const GPtrArray *const lists[] = {compiler, wrapper->switching, wrapper->overriding, wrapper->linking};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_add(words, sl_quote_shell_words(lists[i]));
    return write_precompiler_script(wrapper, setup.precompiled, error) &&
           write_script(setup.script, setup.precompiled, words, error);
}

/* Adds the compiler's version, which -v prints, and each header that the flags include, which -M lists, to
 * the hash. */
static bool hash_headers_and_version(GChecksum *all, const sl_wrapper *wrapper, GError **error)
{
    g_autoptr(GPtrArray) command = sl_words_new(), headers = sl_words_new();
    sl_add_word_list(command, wrapper->compiler);
    sl_add_word_list(command, wrapper->switching);
    sl_add_word_list(command, wrapper->overriding);
    SL_ADD_WORDS(command, "-std=gnu++20", "-v", "-M", "-x", "c++", "/dev/null");
    g_auto(sl_tool_output) output = {0};
    if (!sl_run_word_list(command, &output, error) || !sl_add_shell_words(headers, output.out, error))
        return false;
    sl_hash_files(all, headers);
    const char *const version = strstr(output.err, " version ");
    g_checksum_update(all, (const guchar *)(version ? version : ""),
                      version ? (gssize)strcspn(version, "\n") : 0);
    return true;
}

bool sl_wrapper_compute_hash(sl_wrapper *wrapper, GError **error)
{
    g_autoptr(GChecksum) all = g_checksum_new(G_CHECKSUM_SHA256);
    if (!hash_headers_and_version(all, wrapper, error))
        return false;
    sl_hash_files(all, wrapper->linking);
    g_autoptr(GString) text = g_string_new(NULL);
    const GPtrArray *const lists[] = {wrapper->compiler, wrapper->switching, wrapper->overriding,
                                      wrapper->linking};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_string_append_printf(text, "%s\n", sl_words_text(lists[i]));
    for (const char *const *part = SL_WORDS("strategies", "harness/program"); *part; part++) {
        g_autofree char *folder = sl_include_path(*part), *word = sl_quote_shell_word(folder);
        g_string_replace(text, word, "include", 0);
    }
    g_string_append(text, wrapper->files_hash ? wrapper->files_hash : "");
    g_checksum_update(all, (const guchar *)text->str, (gssize)text->len);
    wrapper->sha256 = g_intern_string(g_checksum_get_string(all));
    return true;
}

/* Demangles the name of a C++ function, and takes it apart into a name, template arguments and parameters. */
#include "profile/signature.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

static char *(*demangle)(const char *mangled, char *buffer, size_t *size, int *status);
static GRegex *noise, *string_class, *operator_name;

/* strlab is written in C, and must run where there is no C++, so it is not linked with libstdc++. */
bool sl_load_demangler(GError **error)
{
    if (demangle)
        return true;
    void *const library = dlopen("libstdc++.so.6", RTLD_LAZY | RTLD_LOCAL);
    *(void **)&demangle = library ? dlsym(library, "__cxa_demangle") : NULL;
    if (!demangle)
        return sl_fail(error, "cannot load the C++ library, to read the names of functions: %s", dlerror());
    const GRegexCompileFlags flags = G_REGEX_RAW | G_REGEX_OPTIMIZE;
    noise = g_regex_new("\\b(__cxx11|__1|__detail)::|\\(anonymous namespace\\)::|\\[abi:\\w+\\]| \\[clone .*",
                        flags, 0, NULL);
    string_class = g_regex_new("\\bstd::basic_(string(?:_view)?)(<(?:[^<>]++|(?2))*>)", flags, 0, NULL);
    operator_name = g_regex_new(
        "\\boperator(\\(\\)|\\[\\]|<=>|<<=?|>>=?|->\\*?|[<>]=?|[-+*/%^&|~!=,]+| [^<(]+)", flags, 0, NULL);
    return true;
}

static char *demangle_and_shorten(const char *function)
{
    int status = 0;
    char *const demangled = g_str_has_prefix(function, "_Z") ? demangle(function, NULL, NULL, &status) : NULL;
    g_autofree char *plain =
        g_regex_replace_literal(noise, demangled ? demangled : function, -1, 0, "", 0, NULL);
    free(demangled);
    return g_regex_replace(string_class, plain, -1, 0, "std::\\1", 0, NULL);
}

/* Returns the length of a name such as "operator<<" if one starts at `at`, and otherwise 0. */
static size_t measure_operator(const char *text, const char *at)
{
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    if (!g_str_has_prefix(at, "operator") ||
        !g_regex_match_full(operator_name, text, -1, (int)(at - text), G_REGEX_MATCH_ANCHORED, &match, NULL))
        return 0;
    g_match_info_fetch_pos(match, 0, NULL, &end);
    return (size_t)(text + end - at);
}

/* Returns the length of the list that starts at `open`, with both its brackets. Only that kind of bracket is
 * counted, so a comparison within parentheses does no harm there. */
static size_t measure_list(const char *open, char close)
{
    const char *at = open;
    for (int depth = 0; *at; at++)
        if ((depth += (*at == *open) - (*at == close)) == 0)
            return (size_t)(at + 1 - open);
    return (size_t)(at - open);
}

char *sl_signature_of(const char *function, size_t *name_length)
{
    g_autofree char *text = demangle_and_shorten(function);
    g_autoptr(GString) arguments = g_string_new(NULL), parameters = g_string_new(NULL);
    GString *const name = g_string_new(NULL);
    size_t length;
    for (const char *at = text; *at; at += length) {
        if ((length = measure_operator(text, at))) {
            g_string_append_len(name, at, (gssize)length);
            length += g_str_has_prefix(at + length, " <") ? 1 : 0;
        } else if (*at == '<') {
            length = measure_list(at, '>');
            if (arguments->len == 0)
                g_string_append_len(arguments, at, (gssize)length);
        } else if (*at == '(') { /* the last list counts, as in f(int)::local::method(char) */
            length = measure_list(at, ')');
            g_string_append_len(g_string_truncate(parameters, 0), at, (gssize)length);
        } else if (*at == '{') {
            length = measure_list(at, '}');
            g_string_append(name, "lambda");
        } else if (*at == ' ' && (g_str_has_prefix(at, " const") || at[1] == '&')) {
            length = at[1] == '&' ? 1 + strspn(at + 1, "&") : strlen(" const");
        } else if (*at == ' ') { /* all that came before was the type that the function returns */
            length = 1;
            g_string_truncate(name, 0);
            g_string_truncate(arguments, 0);
        } else {
            length = 1;
            g_string_append_c(name, *at);
        }
    }
    *name_length = name->len;
    g_string_append_printf(name, "%s%s", arguments->len ? arguments->str : "<>", parameters->str);
    return g_string_free(name, FALSE);
}

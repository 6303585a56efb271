#include "program/build_step.h"

#include "base/error.h"
#include "os/shell.h"
#include "program/mirror.h"

enum { LONGEST_LOG = 256 << 20 };

/* A compiler's or linker's own line if there is one, since make and CMake follow it with lines of theirs. */
static char *first_error(const GString *log, const char *copy)
{
    static const char *const patterns[] = {"^.*(: (fatal )?error:|undefined (reference|symbol)).*$",
                                           "^(CMake Error.*(\n.*)?|.*(ERROR|^E):.*|.*not found)$",
                                           "^.*(\\*\\*\\*|[Ee]rror\\b).*$"};
    g_autoptr(GRegex) colours = g_regex_new("\x1b\\[[0-9;]*[mK]", G_REGEX_RAW, 0, NULL);
    g_autofree char *plain = g_regex_replace_literal(colours, log->str, -1, 0, "", 0, NULL);
    for (size_t i = 0; plain && i < G_N_ELEMENTS(patterns); i++) {
        g_autoptr(GRegex) pattern = g_regex_new(patterns[i], G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(pattern, plain, 0, &match))
            continue;
        g_autofree char *found = g_match_info_fetch(match, 0), *prefix = g_strconcat(copy, "/", NULL);
        g_autoptr(GString) line = g_string_new(g_strdelimit(found, "\n", ' '));
        g_string_replace(line, prefix, "", 0);
        return sl_quotable_line(line->str);
    }
    return sl_last_line(log);
}

static void append_to_log(G_GNUC_UNUSED sl_stream stream, const char *bytes, size_t len, void *log)
{
    g_string_append_len(log, bytes, (gssize)MIN(len, LONGEST_LOG - ((GString *)log)->len));
}

bool sl_run_build_step(const sl_program *program, sl_build_step *step, GError **error)
{
    const sl_workspace *const workspace = program->workspace;
    g_autoptr(GString) log = g_string_new(NULL);
    g_auto(sl_outcome) outcome =
        sl_run_shell(&(sl_shell_command){.text = step->command,
                                         .folder = workspace->source,
                                         .environment = step->environment,
                                         .merges_errors = true,
                                         .wait_limit.seconds = program->build_seconds,
                                         .sink = append_to_log,
                                         .sink_data = log});
    g_autofree char *name = g_uri_escape_string(step->log_name, ":=", FALSE);
    g_autofree char *path = g_strdup_printf("%s/%.200s.log", workspace->folder, name);
    if (sl_check_interrupted(error) ||
        !g_file_set_contents_full(path, log->str, (gssize)log->len, G_FILE_SET_CONTENTS_NONE, 0666, error))
        return false;
    step->ran_out_of_time = outcome.ending == SL_TIMED_OUT;
    if (step->ran_out_of_time)
        return sl_fail(error, "the %s took over %g s; --build-timeout allows longer", step->noun,
                       program->build_seconds);
    if (outcome.ending == SL_EXITED && outcome.code == 0)
        return sl_mirror_confine_links(workspace->stage, program->source, error);
    g_autofree char *quote = first_error(log, workspace->source), *ending = sl_describe_ending(&outcome);
    return sl_fail(error, "the %s failed: %s%s; see %s", step->noun, *quote ? "" : "it ",
                   *quote ? quote : ending, path);
}

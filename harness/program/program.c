/* Reads the description of a user's program from a [program] section or from the options of `strlab try`. */
#include "program/program.h"

#include <errno.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/file.h"
#include "base/model.h"
#include "base/text.h"
#include "base/values.h"
#include "program/revision.h"

enum { USUAL_BUILD_SECONDS = 3600 };

static const char *find_first_value(const sl_section *section, const char *key)
{
    const sl_entry *const entry = sl_section_find(section, key);
    return entry ? entry->values->pdata[0] : NULL;
}

static bool read_source_folder(sl_program *program, const sl_section *section, GError **error)
{
    const sl_entry *const entry = sl_section_find(section, "source");
    const char *const typed = entry ? entry->values->pdata[0] : ".";
    g_autofree char *whole = realpath(typed, NULL);
    if (!whole || !g_file_test(whole, G_FILE_TEST_IS_DIR))
        return sl_refuse(error, "%sthe source '%s' is not a folder: %s", entry ? entry->origin : "", typed,
                         g_strerror(whole ? ENOTDIR : errno));
    program->source = g_intern_string(whole);
    program->name = section->name ? section->name : sl_intern_and_free(g_filename_display_basename(whole));
    return true;
}

/* Decides whether `against` is a folder or a revision. An experiment file's parser adds `against-folder`,
 * which is the same text taken as a path from that file's folder. */
static bool read_earlier_source(sl_program *program, const sl_section *section, GError **error)
{
    const sl_entry *const entry = sl_section_find(section, "against");
    if (!entry)
        return true;
    const char *const typed = program->against = entry->values->pdata[0];
    const char *const path = find_first_value(section, "against-folder");
    g_autofree char *folder = realpath(path ? path : typed, NULL);
    if (folder && g_file_test(folder, G_FILE_TEST_IS_DIR))
        program->against_folder = g_intern_string(folder);
    g_autoptr(GError) problem = NULL;
    program->against_commit = sl_revision_find_commit(program->source, typed, &problem);
    if (program->against_folder && program->against_commit)
        return sl_refuse(error,
                         "%s'%s' is both a folder and a revision; write './%s' for the folder, or '%s~0' for "
                         "the revision",
                         entry->origin, typed, typed, typed);
    return program->against_folder || program->against_commit ||
           sl_refuse(error, "%scannot compare against '%s': it is not a folder, and %s", entry->origin, typed,
                     problem->message);
}

bool sl_text_names_source(const sl_program *program, const char *text)
{
    g_autofree char *folder = g_regex_escape_string(program->source, -1);
    g_autofree char *pattern = g_strconcat("(?:^|[^-\\w./]|\\s-\\w)", folder, "(?![-\\w.])", NULL);
    return sl_matches_regex(pattern, text);
}

/* Refuses a command that names the user's folder by its absolute path. Such a command would write to the
 * user's folder instead of the private copy, so the builds with different string types would overwrite each
 * other. */
static bool check_stays_in_copy(const sl_program *program, const sl_section *section, const char *key,
                                GError **error)
{
    const sl_entry *const entry = sl_section_find(section, key);
    return !entry || !sl_text_names_source(program, entry->values->pdata[0]) ||
           sl_refuse(error, "%sthe %s command names '%s', but runs in a copy of it; use relative paths",
                     entry->origin, key, program->source);
}

bool sl_program_read(sl_program *program, const sl_section *section, GError **error)
{
    const sl_entry *const ignored = sl_section_find(section, "ignore-file");
    *program = (sl_program){.prepare = find_first_value(section, "prepare"),
                            .build = find_first_value(section, "build"),
                            .run = find_first_value(section, "run"),
                            .build_seconds = USUAL_BUILD_SECONDS,
                            .ignored_files = ignored ? ignored->values : NULL};
    if (!program->build || !*program->build || !program->run || !*program->run)
        return sl_refuse(error, "%sa program needs two commands, such as %s", section->origin,
                         *section->origin ? "'build = make' and 'run = ./app input'"
                                          : "--build make --run './app input'");
    return read_source_folder(program, section, error) && read_earlier_source(program, section, error) &&
           check_stays_in_copy(program, section, "prepare", error) &&
           check_stays_in_copy(program, section, "build", error) &&
           sl_parse_seconds_entry(sl_section_find(section, "build-timeout"), &program->build_seconds,
                                  error) &&
           sl_parse_boolean_entry(sl_section_find(section, "ignore-output"), &program->ignores_output, error);
}

void sl_program_clear(sl_program *program)
{
    g_clear_pointer(&program->builds, g_hash_table_unref);
    g_clear_pointer(&program->workspace, sl_workspace_close);
}

bool sl_is_before_or_after(const sl_program *program, const char *build_name)
{
    return program->against && (g_str_equal(build_name, SL_BEFORE) || g_str_equal(build_name, SL_AFTER));
}

bool sl_program_contains_path(const sl_program *program, const char *path)
{
    g_autofree char *whole = sl_resolve_path(path);
    return sl_subpath_if_inside(whole, program->source) ||
           (program->against_folder && sl_subpath_if_inside(whole, program->against_folder));
}

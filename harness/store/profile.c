/* Converts a profile (what strings cost on each line of a program) to and from its file in a results folder.
 */
#include "store/profile.h"

#include <math.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "store/folder.h"
#include "store/manifest.h"

enum { PROFILE_VERSION = 1 };

static const char *const cost_names[SL_COST_KINDS] = {[SL_COST_WORK] = "work",
                                                      [SL_COST_CALLS] = "calls",
                                                      [SL_COST_ESTIMATED_CALLS] = "estimated_calls",
                                                      [SL_COST_ALLOCATIONS] = "allocations",
                                                      [SL_COST_SHORT_ALLOCATIONS] = "short_allocations",
                                                      [SL_COST_REQUESTED_BYTES] = "requested_bytes",
                                                      [SL_COST_PEAK_STRINGS] = "peak_strings",
                                                      [SL_COST_PEAK_BYTES] = "peak_bytes",
                                                      [SL_COST_PEAK_TEXT_BYTES] = "peak_text_bytes",
                                                      [SL_COST_SHORT_BYTES] = "short_bytes",
                                                      [SL_COST_DUPLICATE_BYTES] = "duplicate_bytes",
                                                      [SL_COST_SPARE_BYTES] = "spare_bytes"};

bool sl_is_profile_manifest(const json_t *manifest)
{
    return g_strcmp0(sl_json_member_text(manifest, "kind"), "profile") == 0;
}

/* Returns the folder itself if it exists, or else the nearest one above it that does. */
static char *find_existing_ancestor(const char *folder)
{
    if (g_file_test(folder, G_FILE_TEST_EXISTS) || g_str_equal(folder, "."))
        return g_strdup(folder);
    g_autofree char *parent = g_path_get_dirname(folder);
    return find_existing_ancestor(parent);
}

bool sl_check_profile_destination(const char *folder, const json_t *manifest, GError **error)
{
    g_autofree char *ancestor = find_existing_ancestor(folder), *inside = g_strconcat(ancestor, "/.", NULL);
    if (access(inside, W_OK) != 0)
        return sl_refuse_unwritable(folder, error);
    if (!sl_folder_has_entry(folder, SL_MANIFEST_FILE))
        return !(sl_folder_has_entry(folder, SL_PROFILE_FILE) || sl_folder_has_plots(folder)) ||
               sl_refuse(error,
                         "'%s' has no %s, but has files that a profile would replace; choose another folder",
                         folder, SL_MANIFEST_FILE);
    g_autoptr(json_t) stored = sl_read_manifest(folder, error);
    if (!stored)
        return false;
    if (!sl_is_profile_manifest(stored))
        return sl_refuse(error, "'%s' holds the results of a run, and not a profile; choose another folder",
                         folder);
    return (json_equal(json_object_get(stored, "inputs"), json_object_get(manifest, "inputs")) &&
            json_equal(json_object_get(stored, "build"), json_object_get(manifest, "build"))) ||
           sl_refuse(error,
                     "'%s' holds a profile of other files, commands or flags; choose another folder, or "
                     "remove that one",
                     folder);
}

/* Costs of zero are left out. */
static json_t *costs_to_json(const sl_profile_line *line)
{
    json_t *const usages = json_object();
    for (sl_usage_kind usage = SL_NOT_ON_STRINGS + 1; usage < SL_USAGE_KINDS; usage++) {
        g_autoptr(json_t) costs = json_object();
        for (sl_cost_kind kind = 0; kind < SL_COST_KINDS; kind++)
            if (line->cost[usage][kind] >= 0.5)
                json_object_set_new(costs, cost_names[kind], json_integer(llround(line->cost[usage][kind])));
        if (json_object_size(costs) > 0)
            json_object_set(usages, sl_usage_kinds[usage].name, costs);
    }
    return usages;
}

static json_t *place_to_json(sl_source_line place)
{
    return json_pack("{so sI so}", "file", sl_json_text(place.file), "line", (json_int_t)place.number,
                     "function", sl_json_text(place.function));
}

static json_t *line_to_json(const sl_profile_line *line)
{
    json_t *const json = place_to_json(line->place), *const callers = json_array();
    for (guint i = 0; i < line->callers->len; i++) {
        const sl_caller *const caller = &g_array_index(line->callers, sl_caller, i);
        json_t *const member = place_to_json(caller->place);
        json_object_update_new(member,
                               json_pack("{ss sI}", "text", caller->text, "work", llround(caller->work)));
        json_array_append_new(callers, member);
    }
    json_object_update_new(json, json_pack("{sI so so so}", "excerpt_start", (json_int_t)line->excerpt_start,
                                           "excerpt", sl_names_to_json(line->excerpt), "callers", callers,
                                           "costs", costs_to_json(line)));
    return json;
}

static json_t *profile_to_json(const sl_profile *profile)
{
    json_t *const lines = json_array();
    for (guint i = 0; i < profile->lines->len; i++)
        json_array_append_new(lines, line_to_json(profile->lines->pdata[i]));
    const double peak = profile->peak_heap_bytes;
    return json_pack(
        "{si so so ss sI so so sI sI so so sb so so so}", "format_version", PROFILE_VERSION, "name",
        sl_json_text(profile->name), "source", sl_json_text(profile->source), "by",
        sl_profile_basis_names[profile->basis], "total_work", llround(profile->total_work), "peak_heap_bytes",
        isnan(peak) ? json_null() : json_integer(llround(peak)), "failure", sl_json_text(profile->failure),
        "unoptimised_files", (json_int_t)profile->unoptimised_files, "files_given_o2",
        (json_int_t)profile->files_given_o2, "stripped", sl_json_text(profile->stripped), "try_command",
        sl_json_text(profile->try_command), "from_experiment", profile->is_from_experiment, "source_copy",
        sl_json_text(profile->source_copy), "outside", costs_to_json(&profile->outside), "lines", lines);
}

static bool write_json_file(const char *folder, const char *name, const json_t *json, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL), *text = json_dumps(json, JSON_INDENT(1));
    return g_file_set_contents(path, text, -1, error);
}

bool sl_write_profile(const char *folder, const json_t *manifest, const sl_profile *profile, GError **error)
{
    g_autoptr(json_t) json = profile_to_json(profile);
    return sl_check_profile_destination(folder, manifest, error) &&
           (g_mkdir_with_parents(folder, 0777) == 0 || sl_cannot_write(folder, error)) &&
           write_json_file(folder, SL_MANIFEST_FILE, manifest, error) &&
           write_json_file(folder, SL_PROFILE_FILE, json, error);
}

/* Each of these returns false if a member is missing or has the wrong type. */
static bool read_costs(sl_profile_line *line, const json_t *usages)
{
    for (sl_usage_kind usage = SL_NOT_ON_STRINGS + 1; usage < SL_USAGE_KINDS; usage++)
        for (sl_cost_kind kind = 0; kind < SL_COST_KINDS; kind++) {
            const json_t *const cost =
                json_object_get(json_object_get(usages, sl_usage_kinds[usage].name), cost_names[kind]);
            line->cost[usage][kind] = json_number_value(cost);
            if (cost && (!json_is_number(cost) || line->cost[usage][kind] < 0))
                return false;
        }
    return json_is_object(usages);
}

static unsigned read_unsigned(const json_t *object, const char *member)
{
    return (unsigned)CLAMP(json_integer_value(json_object_get(object, member)), 0, G_MAXINT);
}

static bool read_place(sl_source_line *place, const json_t *json)
{
    *place = (sl_source_line){sl_json_member_text(json, "file"), read_unsigned(json, "line"),
                              sl_json_member_text(json, "function")};
    return place->file && place->function && json_is_integer(json_object_get(json, "line"));
}

static bool read_line(sl_profile_line *line, const json_t *json)
{
    size_t i;
    const json_t *member;
    line->excerpt_start = read_unsigned(json, "excerpt_start");
    json_array_foreach(json_object_get(json, "excerpt"), i, member) {
        if (!json_is_string(member))
            return false;
        g_ptr_array_add(line->excerpt, (gpointer)sl_intern_and_free(sl_printable(json_string_value(member))));
    }
    json_array_foreach(json_object_get(json, "callers"), i, member) {
        sl_caller caller = {.text = sl_json_member_text(member, "text"),
                            .work = json_number_value(json_object_get(member, "work"))};
        if (!read_place(&caller.place, member) || !caller.text)
            return false;
        g_array_append_val(line->callers, caller);
    }
    return read_place(&line->place, json) && read_costs(line, json_object_get(json, "costs"));
}

static bool read_members(sl_profile *profile, const json_t *json)
{
    profile->name = sl_json_member_text(json, "name");
    profile->source = sl_json_member_text(json, "source");
    while (profile->basis < SL_PROFILE_BASES &&
           g_strcmp0(sl_profile_basis_names[profile->basis], sl_json_member_text(json, "by")) != 0)
        profile->basis++;
    profile->total_work = sl_json_number(json_object_get(json, "total_work"));
    profile->peak_heap_bytes = sl_json_number(json_object_get(json, "peak_heap_bytes"));
    profile->failure = sl_json_member_text(json, "failure");
    profile->unoptimised_files = read_unsigned(json, "unoptimised_files");
    profile->files_given_o2 = read_unsigned(json, "files_given_o2");
    profile->stripped = sl_json_member_text(json, "stripped");
    profile->try_command = sl_json_member_text(json, "try_command");
    profile->is_from_experiment = json_is_true(json_object_get(json, "from_experiment"));
    profile->source_copy = sl_json_member_text(json, "source_copy");
    const json_t *const lines = json_object_get(json, "lines");
    for (size_t i = 0; i < json_array_size(lines); i++)
        if (!read_line(sl_profile_add_line(profile, (sl_source_line){0}), json_array_get(lines, i)))
            return false;
    return json_is_array(lines) && read_costs(&profile->outside, json_object_get(json, "outside")) &&
           profile->name && profile->source && profile->try_command && profile->basis < SL_PROFILE_BASES &&
           profile->total_work > 0;
}

sl_profile *sl_read_profile(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, SL_PROFILE_FILE, NULL);
    g_autoptr(FILE) file = fopen(path, "re");
    if (!file && !sl_cannot_read(path, error))
        return NULL;
    json_error_t problem;
    g_autoptr(json_t) json = json_loadf(file, 0, &problem);
    const unsigned version = read_unsigned(json, "format_version");
    g_autoptr(sl_profile) profile = sl_profile_new();
    if (!json)
        sl_refuse(error, "%s:%d: the profile is damaged: %s", path, problem.line, problem.text);
    else if (version > PROFILE_VERSION)
        sl_refuse(error, "'%s' has format version %u, which is newer than this strlab's version %d", path,
                  version, PROFILE_VERSION);
    else if (version < 1 || !read_members(profile, json))
        sl_refuse(error, "%s: the profile is damaged: a member is missing, or has the wrong type", path);
    else
        return g_steal_pointer(&profile);
    return NULL;
}

/* Looks up the instructions of a profiled program, to find the user's line and the string operation that each
 * belongs to, and adds their costs to the profile. */
#include "profile/attribution.h"

#include "base/file.h"
#include "base/text.h"
#include "profile/signature.h"
#include "profile/symbols.h"

typedef struct known_binary {
    sl_symbols *symbols;
    GHashTable *instructions; /* maps an address to its sl_instruction */
} known_binary;

typedef struct known_function {
    const char *name; /* interned, and without template arguments or parameters */
    sl_function_usage usage;
    bool is_on_wide_string;
} known_function;

/* Every sl_source_line that this file hands out is the start of one of these. */
typedef struct known_line {
    sl_source_line place;
    sl_profile_line *in_profile; /* NULL until the line has a cost */
} known_line;

/* The keys of the tables are interned. */
struct sl_attribution {
    const sl_build *build;
    sl_profile *profile;
    GHashTable *binaries, *functions;
    GHashTable *files; /* maps a path from debug information to the user's path, or to NULL for other files */
    GHashTable *lines; /* maps "FILE:LINE" to its known_line */
};

static void free_binary(gpointer data)
{
    known_binary *const binary = data;
    sl_symbols_close(binary->symbols);
    g_hash_table_unref(binary->instructions);
    g_free(binary);
}

sl_attribution *sl_attribution_new(const sl_build *build, sl_profile *profile)
{
    sl_attribution *const attribution = g_new(sl_attribution, 1);
    *attribution = (sl_attribution){.build = build,
                                    .profile = profile,
                                    .binaries = g_hash_table_new_full(NULL, NULL, NULL, free_binary),
                                    .functions = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                                    .files = g_hash_table_new(NULL, NULL),
                                    .lines = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    return attribution;
}

void sl_attribution_free(sl_attribution *attribution)
{
    g_hash_table_unref(attribution->binaries);
    g_hash_table_unref(attribution->functions);
    g_hash_table_unref(attribution->files);
    g_hash_table_unref(attribution->lines);
    g_free(attribution);
}

/* Returns where a file of a run is now, with links resolved. The build's files have left the work folder. */
static char *find_binary_after_run(const sl_build *build, const char *binary)
{
    g_autofree char *whole = sl_resolve_path(binary);
    const char *const in_copy = sl_subpath_if_inside(whole, build->program->workspace->work_dir);
    g_autofree char *moved = in_copy ? g_build_filename(build->copy, in_copy, NULL) : g_strdup(whole);
    return sl_resolve_path(moved);
}

bool sl_binary_is_from_build(const sl_attribution *attribution, const char *binary)
{
    const sl_build *const build = attribution->build;
    g_autofree char *now = find_binary_after_run(build, binary);
    const char *const in_copy = sl_subpath_if_inside(now, build->copy);
    g_autofree char *in_run =
        in_copy ? g_build_filename(build->program->workspace->work_dir, in_copy, NULL) : NULL;
    return g_hash_table_contains(build->linked, g_intern_string(in_run ? in_run : now));
}

static const known_binary *find_binary(sl_attribution *attribution, const char *path)
{
    known_binary *binary = g_hash_table_lookup(attribution->binaries, path);
    if (!binary) {
        g_autofree char *now = find_binary_after_run(attribution->build, path);
        binary = g_new(known_binary, 1);
        *binary = (known_binary){sl_symbols_open(now), g_hash_table_new_full(NULL, NULL, NULL, g_free)};
        g_hash_table_insert(attribution->binaries, (gpointer)path, binary);
    }
    return binary;
}

bool sl_binary_has_lines(sl_attribution *attribution, const char *binary)
{
    return sl_symbols_have_lines(find_binary(attribution, binary)->symbols);
}

static const known_function *find_function(const sl_attribution *attribution, const char *recorded_name)
{
    known_function *function = g_hash_table_lookup(attribution->functions, recorded_name);
    if (!function) {
        size_t name_length = 0;
        g_autofree char *signature = sl_signature_of(recorded_name, &name_length);
        function = g_new(known_function, 1);
        function->name = sl_intern_printf("%.*s", (int)name_length, signature);
        function->usage = sl_usage_of_function(signature);
        function->is_on_wide_string =
            sl_matches_regex("^_ZNK?St\\w{0,9}12basic_stringI(w|Ds|Di)", recorded_name);
        g_hash_table_insert(attribution->functions, (gpointer)recorded_name, function);
    }
    return function;
}

/* Returns a source file's path as the user would write it, or NULL if the file is not one of the user's. A
 * build with -ffile-prefix-map may record relative paths, which count if the file is there. */
static const char *name_source_file(const sl_build *build, const char *recorded)
{
    const sl_workspace *const workspace = build->program->workspace;
    g_autofree char *whole = g_canonicalize_filename(recorded, workspace->source);
    const char *const in_copy = sl_subpath_if_inside(whole, workspace->work_dir);
    if (!in_copy)
        return g_intern_string(sl_subpath_if_inside(whole, build->program->source));
    g_autofree char *now = g_build_filename(build->copy, in_copy, NULL);
    if (!g_path_is_absolute(recorded) && !g_file_test(now, G_FILE_TEST_EXISTS))
        return NULL;
    return sl_intern_and_free(sl_workspace_display_path(workspace, whole));
}

/* Returns the user's line that a frame is on, or NULL. The compiler puts a destructor that it wrote on the
 * first line of its class, where there is nothing to change, so such work goes to the line that called it. */
static const sl_source_line *find_line(const sl_attribution *attribution, const sl_frame *frame,
                                       const known_function *function)
{
    if (!frame->file || frame->is_generated || function->usage.of_all_work)
        return NULL;
    gpointer file = NULL;
    if (!g_hash_table_lookup_extended(attribution->files, frame->file, NULL, &file)) {
        file = (gpointer)name_source_file(attribution->build, frame->file);
        g_hash_table_insert(attribution->files, (gpointer)frame->file, file);
    }
    if (!file)
        return NULL;
    const char *const key = sl_intern_printf("%s:%u", (const char *)file, frame->line);
    known_line *line = g_hash_table_lookup(attribution->lines, key);
    if (!line) {
        line = g_new(known_line, 1);
        *line = (known_line){.place = {file, frame->line, function->name}};
        g_hash_table_insert(attribution->lines, (gpointer)key, line);
    }
    /* GCC puts the functions that initialise a file's globals on its last line, which may be another's too.
     */
    if (*line->place.function == '_' && *function->name != '_') {
        line->place.function = function->name;
        if (line->in_profile)
            line->in_profile->place = line->place;
    }
    return &line->place;
}

static sl_instruction describe_instruction(const sl_attribution *attribution, const GArray *frames)
{
    sl_instruction instruction = {0};
    for (guint i = 0; i < frames->len && !instruction.caller; i++) {
        const sl_frame *const frame = &g_array_index(frames, sl_frame, i);
        const known_function *const function = find_function(attribution, frame->function);
        const sl_source_line *const line = find_line(attribution, frame, function);
        if (instruction.line) {
            instruction.caller = line == instruction.line ? NULL : line;
        } else if (line) {
            instruction.line = line;
        } else {
            instruction.usage = sl_combine_usages(instruction.usage, function->usage);
            instruction.is_on_wide_string |= function->is_on_wide_string;
            instruction.usage_when_called = frame->inlining ? SL_NOT_ON_STRINGS : function->usage.of_all_work;
            if (function->usage.of_all_work) {
                instruction.inlining = frame->inlining;
                instruction.entry = frame->entry;
            }
        }
    }
    return instruction;
}

const sl_instruction *sl_look_up_instruction(sl_attribution *attribution, const char *binary,
                                             uint64_t address)
{
    const known_binary *const known = find_binary(attribution, binary);
    sl_instruction *instruction = g_hash_table_lookup(known->instructions, GSIZE_TO_POINTER(address));
    if (!instruction) {
        g_autoptr(GArray) frames = sl_symbols_find_frames(known->symbols, address);
        instruction = g_new(sl_instruction, 1);
        *instruction = describe_instruction(attribution, frames);
        g_hash_table_insert(known->instructions, GSIZE_TO_POINTER(address), instruction);
    }
    return instruction;
}

bool sl_found_any_line(const sl_attribution *attribution)
{
    return g_hash_table_size(attribution->lines) > 0;
}

static sl_profile_line *find_profile_line(const sl_attribution *attribution, const sl_source_line *line)
{
    known_line *const known = (known_line *)line;
    if (!known->in_profile)
        known->in_profile = sl_profile_add_line(attribution->profile, *line);
    return known->in_profile;
}

double *sl_costs_of(sl_attribution *attribution, const sl_source_line *line, sl_usage_kind usage)
{
    return (line ? find_profile_line(attribution, line) : &attribution->profile->outside)->cost[usage];
}

void sl_add_caller(sl_attribution *attribution, const sl_source_line *line, const sl_source_line *caller,
                   double work)
{
    GArray *const callers = find_profile_line(attribution, line)->callers;
    guint at = 0;
    while (at < callers->len && (g_array_index(callers, sl_caller, at).place.file != caller->file ||
                                 g_array_index(callers, sl_caller, at).place.number != caller->number))
        at++;
    if (at == callers->len)
        g_array_append_vals(callers, &(sl_caller){.place = *caller, .text = ""}, 1);
    g_array_index(callers, sl_caller, at).work += work;
}

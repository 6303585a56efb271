/* Builds what a run needs, and describes it in the manifest: the JSON file of a results folder that records
 * what was measured and how it was compiled. docs/formats.md lists its members. */
#include <inttypes.h>

#include "base/file.h"
#include "base/json.h"
#include "base/names.h"
#include "base/params.h"
#include "config.h"
#include "measure/run.h"
#include "os/layout.h"
#include "store/manifest.h"

static json_t *text_or_null(const char *text)
{
    return sl_json_text(text && *text ? text : NULL);
}

static json_t *file_names(const GPtrArray *paths)
{
    json_t *const names = paths->len ? json_array() : NULL;
    for (guint i = 0; i < paths->len; i++)
        json_array_append_new(names, sl_json_text(strrchr(paths->pdata[i], '/') + 1));
    return names;
}

/* The compiler and flags are null for a plugin that the user supplied already compiled. */
static json_t *describe_compilation(const sl_known_strategy *strategy)
{
    if (strategy->vtable_only || strategy->missing)
        return json_pack("{sn sn}", "cc", "flags");
    const sl_build_spec *const spec = &strategy->spec;
    const bool is_cpp = sl_source_form_of(spec->source) == SL_SOURCE_CPP;
    return json_pack("{so so so*}", "cc", sl_json_text(sl_compiler_program_text(&spec->compiler, is_cpp)),
                     "flags", sl_json_text(sl_timing_flags_text(&spec->compiler)), "objects",
                     file_names(spec->objects));
}

/* Describes how a strategy (string implementation) replaces std::string in a user's program. The object is
 * empty if the strategy was used in no program. */
static json_t *describe_switch(const sl_switch *how)
{
    if (!how || how->refusal)
        return json_object();
    return json_pack("{ss so so ss sb}", "switch_kind", how->kind, "switch_flags",
                     sl_json_text(how->compile_flags), "switch_link_flags", sl_json_text(how->link_flags),
                     "switch_sha256", how->wrapper.sha256, "switch_shares_bytes", how->shares_bytes);
}

/* Returns the summary of each knob (compile-time option) that a variant sets, or NULL for an ordinary
 * strategy. */
static json_t *describe_knobs(const sl_known_strategy *strategy)
{
    json_t *const summaries = json_object_size(strategy->knobs) ? json_object() : NULL;
    for (guint i = 0; summaries && i < strategy->declared_knobs->len; i++) {
        const sl_knob knob = g_array_index(strategy->declared_knobs, sl_knob, i);
        if (json_object_get(strategy->knobs, knob.macro))
            json_object_set_new(summaries, knob.macro, sl_json_text(knob.summary));
    }
    return summaries;
}

static json_t *describe_strategy(const sl_known_strategy *strategy, const sl_switch *how)
{
    const GPtrArray *const definitions = strategy->spec.definitions;
    g_autofree char *libraries = g_strdup_printf("%016" PRIx64, strategy->about.libraries_hash);
    json_t *const description =
        json_pack("{so ss so so so so so so*}", "compiler", text_or_null(strategy->about.compiler),
                  "libraries_hash", libraries, "summary", sl_json_text(strategy->about.summary), "library",
                  text_or_null(strategy->about.library), "language", text_or_null(strategy->about.language),
                  "style", strategy->style < 0 ? json_null() : json_integer(strategy->style), "sha256",
                  text_or_null(strategy->sha256), "definitions",
                  definitions->len ? sl_names_to_json(definitions) : NULL);
    json_object_update_new(description, describe_compilation(strategy));
    json_object_update_new(description, describe_switch(how));
    json_object_update_new(description, json_pack("{so so*}", "layout", text_or_null(strategy->about.layout),
                                                  "knob_summaries", describe_knobs(strategy)));
    json_object_set(description, "knobs", strategy->knobs);
    json_object_set_new(description, "family", sl_json_text(strategy->family));
    return description;
}

/* The builds `before` and `after` stand where strategies do, but keep the program's own strings. */
static json_t *describe_cell(const sl_plan *plan, const sl_program *program, const char *name)
{
    const sl_switch *const how = sl_plan_find_switch(plan, program, name);
    if (!program || !sl_is_before_or_after(program, name))
        return describe_strategy(sl_find_strategy(plan->strategy_list, name), how);
    return json_pack("{ss ss*}", "summary",
                     g_str_equal(name, SL_BEFORE) ? "the program before the edit"
                                                  : "the program after the edit",
                     "switch_sha256", how->wrapper.sha256);
}

static json_t *describe_workload(const sl_known_workload *known)
{
    const sl_workload *const workload = &known->table;
    static const char *const kinds[] = {
        [SL_PARAM_LENGTH] = "length", [SL_PARAM_NUMBER] = "number", [SL_PARAM_CHOICE] = "choice"};
    json_t *const params = json_object();
    const sl_param *param = NULL;
    for (size_t i = 0; (param = sl_param_at(workload, i)); i++)
        json_object_set_new(params, param->name,
                            json_pack("{ss ss}", "kind", kinds[param->kind], "unit", param->unit));
    if (workload->input != SL_INPUT_NONE)
        json_object_set_new(params, "input", json_pack("{ss ss}", "kind", "choice", "unit", ""));
    if (workload->input == SL_INPUT_TEXT)
        json_object_set(params, sl_text_param.name, json_object_get(params, "input"));
    json_t *const meanings = json_object();
    for (size_t i = 0; i < SL_MAX_MEANINGS && workload->meanings[i].key; i++)
        json_object_set_new(meanings, workload->meanings[i].key, sl_json_text(workload->meanings[i].words));
    return json_pack("{ss so so so ss* so*}", "operation", workload->operation, "activity",
                     sl_json_text(workload->activity), "meanings", meanings, "params", params, "sha256",
                     known->sha256, "headers_sha256",
                     known->sha256 ? sl_json_text(known->headers_sha256) : NULL);
}

static json_t *describe_program_workload(void)
{
    return json_pack("{ss s{s{ss ss} s{ss ss}}}", "operation", "one whole run of the program", "params",
                     "input", "kind", "choice", "unit", "", "allocator", "kind", "choice", "unit", "");
}

/* A program's hash covers its commands as well as its files, since both decide what is measured. */
static json_t *describe_program(const sl_program *program)
{
    g_autofree char *ignored = program->ignored_files ? sl_names_join(program->ignored_files) : NULL;
    g_autofree char *files = g_strconcat(program->sha256, program->against_sha256, NULL);
    g_autofree char *whole = g_strjoin("\n", files, program->build, program->run,
                                       program->ignores_output ? "unchecked" : "checked", ignored, NULL);
    g_autofree char *sha256 = g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);
    return json_pack("{ss ss ss so so sb so* so* ss*}", "name", program->name, "kind", SL_PROGRAM_WORKLOAD,
                     "sha256", sha256, "build", sl_json_text(program->build), "run",
                     sl_json_text(program->run), "ignore_output", program->ignores_output, "ignore_file",
                     program->ignored_files ? sl_names_to_json(program->ignored_files) : NULL, "against",
                     program->against ? sl_json_text(program->against) : NULL, "against_commit",
                     program->against_commit);
}

static json_t *describe_build(const sl_compiler *compiler, const GPtrArray *modules)
{
    g_autofree char *worker = sl_built_path("harness/strlab-worker");
    g_autofree char *sha256 = sl_hash_file(worker, NULL);
    g_autoptr(GChecksum) modules_hash = g_checksum_new(G_CHECKSUM_SHA256);
    sl_hash_files(modules_hash, modules);
    return json_pack("{ss so ss ss si si so ss}", "compiler", sl_compiler_version(compiler), "flags",
                     sl_json_text(sl_timing_flags_text(compiler)), "worker_compiler", SL_COMPILER,
                     "sanitizer", SL_SANITIZER, "malloc_trim_threshold", SL_TRIM_THRESHOLD,
                     "malloc_mmap_threshold", SL_MMAP_THRESHOLD, "worker_sha256", text_or_null(sha256),
                     "modules_sha256", g_checksum_get_string(modules_hash));
}

/* Returns a hash that is equal for two manifests whose samples may be merged. The hash covers everything
 * except the command line, the start time and the experiment's name. */
static json_t *fingerprint_of(const json_t *manifest)
{
    g_autoptr(json_t) hashed = json_deep_copy(manifest);
    json_object_del(hashed, "command");
    json_object_del(hashed, "started");
    json_object_del(json_object_get(hashed, "experiment"), "name");
    g_autofree char *text = json_dumps(hashed, JSON_SORT_KEYS);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return json_stringn(hash, 16);
}

/* `modules` holds the paths of the compiled strategies and workloads. */
static json_t *new_manifest(const sl_plan *plan, const GPtrArray *modules, const char *command)
{
    json_t *const strategies = json_object(), *const workloads = json_object(), *const files = json_array();
    for (guint m = 0; m < plan->matrices->len; m++) {
        const sl_matrix *const matrix = plan->matrices->pdata[m];
        json_object_set_new(workloads, matrix->workload,
                            sl_matrix_is_program(matrix)
                                ? describe_program_workload()
                                : describe_workload(sl_plan_find_workload(plan, matrix->workload)));
        for (guint i = 0; i < matrix->strategies->len; i++)
            json_object_set_new(
                strategies, matrix->strategies->pdata[i],
                describe_cell(plan, sl_plan_find_matrix_program(plan, matrix), matrix->strategies->pdata[i]));
    }
    for (guint i = 0; i < plan->inputs->loaded->len; i++)
        json_array_append(files, ((const sl_input *)plan->inputs->loaded->pdata[i])->description);
    for (guint i = 0; i < plan->programs->len; i++)
        json_array_append_new(files, describe_program(plan->programs->pdata[i]));
    json_t *const experiment =
        json_pack("{so sI so so* so}", "name", sl_json_text(plan->name), "seed", (json_int_t)plan->seed,
                  "rounds", plan->rounds ? json_integer((json_int_t)plan->rounds) : json_null(), "latency",
                  plan->latency ? json_true() : NULL, "blocks", sl_matrices_to_json(plan->matrices));
    json_t *const manifest = json_pack(
        "{si ss so so so so so so so}", "format_version", SL_FOLDER_VERSION, "version", SL_VERSION, "command",
        sl_json_text(command), "started", sl_json_time_now(), "build",
        describe_build(plan->for_programs.flags ? &plan->for_programs : &plan->strategy_list->compiler,
                       modules),
        "experiment", experiment, "strategies", strategies, "workloads", workloads, "inputs", files);
    json_object_set_new(manifest, "fingerprint", fingerprint_of(manifest));
    return manifest;
}

bool sl_run_build(sl_run *run, const char *command, GError **error)
{
    g_autoptr(GPtrArray) modules =
        sl_prepare_programs(run->plan, error) ? sl_build_needed_modules(run->plan, error) : NULL;
    run->manifest = modules ? new_manifest(run->plan, modules, command) : NULL;
    return modules != NULL;
}

const char *sl_run_restrict(sl_run *run, GPtrArray *matrices)
{
    sl_plan *const plan = run->plan;
    g_ptr_array_unref(plan->groups);
    g_ptr_array_unref(plan->matrices);
    plan->matrices = matrices;
    plan->groups = sl_expand_groups(matrices);
    g_ptr_array_set_size(run->groups, 0);
    g_ptr_array_extend(run->groups, plan->groups, NULL, NULL);
    json_object_set_new(json_object_get(run->manifest, "experiment"), "blocks",
                        sl_matrices_to_json(matrices));
    json_object_del(run->manifest, "fingerprint");
    json_object_set_new(run->manifest, "fingerprint", fingerprint_of(run->manifest));
    return sl_json_member_text(run->manifest, "fingerprint");
}

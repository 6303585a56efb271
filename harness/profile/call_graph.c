/* Passes the instructions of library functions up a call graph, until they reach a line of the user's. On the
 * way they take the usage (kind of string operation) of each string function that they pass through. Work
 * that reaches a line with no usage was not on strings, and is dropped.
 *
 * A function with several callers divides its work in proportion to the instructions that ran during their
 * calls. That is exact if all its work has one usage, as in malloc or append. Each instruction moves as one
 * whole, so recursion cannot count it twice. */
#include "profile/call_graph.h"

/* Work that circles among recursive library functions stops there once it is less than this. */
#define FEWEST_INSTRUCTIONS 1e-3

/* The search for a line's callers leaves out those that are too far up, or cause too little of the run. */
enum { MOST_LEVELS_TO_CALLER = 8 };
#define SMALLEST_CALLER_SHARE 1e-6

typedef struct graph_walk {
    sl_attribution *attribution;
    GQueue queue; /* the nodes that have pending work */
    double total;
} graph_walk;

static void add_callers(const graph_walk *walk, const sl_source_line *line, const sl_graph_node *node,
                        double work, int levels)
{
    for (guint i = 0; levels > 0 && node->inclusive > 0 && i < node->calls_in->len; i++) {
        const sl_graph_call *const call = &g_array_index(node->calls_in, sl_graph_call, i);
        const double part = work * call->inclusive / node->inclusive;
        if (call->instruction->line)
            sl_add_caller(walk->attribution, line, call->instruction->line, part);
        else if (part > SMALLEST_CALLER_SHARE * walk->total)
            add_callers(walk, line, call->from, part, levels - 1);
    }
}

static void add_to_line(const graph_walk *walk, const sl_source_line *line, sl_usage_kind usage, sl_work work)
{
    double *const costs = sl_costs_of(walk->attribution, line, usage);
    costs[SL_COST_WORK] += work.instructions;
    costs[SL_COST_CALLS] += work.calls;
    costs[SL_COST_ESTIMATED_CALLS] += work.estimated_calls;
}

/* Adds work that has arrived at an instruction of `node`: to the user's line there, or else to the work that
 * the node will pass to its callers. */
static void add_work(graph_walk *walk, sl_graph_node *node, const sl_instruction *at, sl_usage_kind usage,
                     sl_work work)
{
    if (at->line && usage != SL_NOT_ON_STRINGS) {
        add_to_line(walk, at->line, usage, work);
        if (at->caller)
            sl_add_caller(walk->attribution, at->line, at->caller, work.instructions);
        else if (work.instructions > 0)
            add_callers(walk, at->line, node, work.instructions, MOST_LEVELS_TO_CALLER);
    } else if (!at->line) {
        sl_work *const pending = &node->pending[usage];
        pending->instructions += work.instructions;
        pending->calls += work.calls;
        pending->estimated_calls += work.estimated_calls;
        if (!node->is_queued && pending->instructions >= FEWEST_INSTRUCTIONS) {
            node->is_queued = true;
            g_queue_push_tail(&walk->queue, node);
        }
    }
}

/* Calls within a string function are not counted, since that function is the operation. */
static void add_work_of_call(graph_walk *walk, const sl_graph_call *call, sl_usage_kind usage, sl_work work)
{
    const sl_function_usage around = call->instruction->usage;
    add_work(walk, call->from, call->instruction, sl_apply_usage(around, usage),
             around.of_all_work ? (sl_work){.instructions = work.instructions} : work);
}

static double count_runs(const sl_graph_node *node, uint64_t address)
{
    const gpointer calls = g_hash_table_lookup(node->calls_out, GSIZE_TO_POINTER(address));
    return (double)GPOINTER_TO_SIZE(calls ? calls
                                          : g_hash_table_lookup(node->counts, GSIZE_TO_POINTER(address)));
}

/* The busiest instruction of one inlined copy of a string function. */
typedef struct inlined_copy {
    const sl_instruction *instruction;
    double runs;
} inlined_copy;

static bool may_have_inlined_loop(sl_usage_kind usage)
{
    const sl_string_operation operation = sl_usage_kinds[usage].operation;
    return operation == SL_SEARCHING || operation == SL_COMPARING || operation == SL_HASHING ||
           operation == SL_EDITING;
}

/* An inlined function has no calls to count, so they are estimated from how often its busiest instruction
 * ran. If that may be in a loop, its first instruction is taken instead, although the compiler may have moved
 * that one. */
static void estimate_inlined_calls(graph_walk *walk, sl_graph_node *node, GHashTable *copies)
{
    GHashTableIter at;
    g_hash_table_iter_init(&at, copies);
    for (gpointer value; g_hash_table_iter_next(&at, NULL, &value);) {
        const inlined_copy *const busiest = value;
        const sl_usage_kind usage = busiest->instruction->usage.of_all_work;
        const double entries =
            may_have_inlined_loop(usage) ? count_runs(node, busiest->instruction->entry) : 0;
        add_work(walk, node, busiest->instruction, usage,
                 (sl_work){.estimated_calls = entries > 0 ? MIN(entries, busiest->runs) : busiest->runs});
    }
}

static void add_own_instructions(graph_walk *walk, sl_graph_node *node)
{
    g_autoptr(GHashTable) copies = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    GHashTableIter at;
    g_hash_table_iter_init(&at, node->counts);
    for (gpointer address, count; g_hash_table_iter_next(&at, &address, &count);) {
        const sl_instruction *const instruction =
            sl_look_up_instruction(walk->attribution, node->binary, GPOINTER_TO_SIZE(address));
        add_work(walk, node, instruction, instruction->usage.of_all_work,
                 (sl_work){.instructions = (double)GPOINTER_TO_SIZE(count)});
        const inlined_copy here = {instruction, count_runs(node, GPOINTER_TO_SIZE(address))};
        const inlined_copy *const busiest = g_hash_table_lookup(copies, instruction->inlining);
        if (instruction->inlining && (!busiest || busiest->runs < here.runs))
            g_hash_table_insert(copies, (gpointer)instruction->inlining, g_memdup2(&here, sizeof here));
    }
    estimate_inlined_calls(walk, node, copies);
}

static void count_calls_of_string_function(graph_walk *walk, const sl_graph_node *node)
{
    for (guint i = 0; i < node->calls_in->len; i++) {
        const sl_graph_call *const call = &g_array_index(node->calls_in, sl_graph_call, i);
        if (call->target->usage_when_called)
            add_work_of_call(walk, call, call->target->usage_when_called, (sl_work){.calls = call->calls});
    }
}

/* Calls that are divided among several callers become estimates. */
static void pass_to_callers(graph_walk *walk, sl_graph_node *node, sl_usage_kind usage)
{
    const sl_work work = node->pending[usage];
    node->pending[usage] = (sl_work){0};
    for (guint i = 0; i < node->calls_in->len; i++) {
        const sl_graph_call *const call = &g_array_index(node->calls_in, sl_graph_call, i);
        const double part = call->inclusive / node->inclusive;
        const sl_work divided = {work.instructions * part, 0, (work.calls + work.estimated_calls) * part};
        add_work_of_call(walk, call, usage, part == 1 ? work : divided);
    }
}

static void add_up_node(graph_walk *walk, sl_graph_node *node)
{
    for (guint i = 0; i < node->calls_in->len; i++)
        node->inclusive += g_array_index(node->calls_in, sl_graph_call, i).inclusive;
    GHashTableIter at;
    g_hash_table_iter_init(&at, node->counts);
    for (gpointer count; g_hash_table_iter_next(&at, NULL, &count);)
        walk->total += (double)GPOINTER_TO_SIZE(count);
}

double sl_attribute_call_graph(const GPtrArray *nodes, sl_attribution *attribution)
{
    graph_walk walk = {attribution, G_QUEUE_INIT, 0};
    for (guint i = 0; i < nodes->len; i++)
        add_up_node(&walk, nodes->pdata[i]);
    for (guint i = 0; i < nodes->len; i++) {
        add_own_instructions(&walk, nodes->pdata[i]);
        count_calls_of_string_function(&walk, nodes->pdata[i]);
    }
    /* The limit on steps is for a circle of functions that nothing outside is known to have called. */
    sl_graph_node *node;
    for (guint64 steps = 1000 * (guint64)nodes->len; (node = g_queue_pop_head(&walk.queue)) && steps > 0;
         steps--) {
        node->is_queued = false;
        for (sl_usage_kind usage = 0; node->inclusive > 0 && usage < SL_USAGE_KINDS; usage++)
            if (node->pending[usage].instructions > 0 || node->pending[usage].calls > 0 ||
                node->pending[usage].estimated_calls > 0)
                pass_to_callers(&walk, node, usage);
    }
    g_queue_clear(&walk.queue);
    for (guint i = 0; i < nodes->len; i++)
        for (sl_usage_kind usage = SL_NOT_ON_STRINGS + 1; usage < SL_USAGE_KINDS; usage++)
            add_to_line(&walk, NULL, usage, ((const sl_graph_node *)nodes->pdata[i])->pending[usage]);
    return walk.total;
}

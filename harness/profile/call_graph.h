/* The call graph that Valgrind's Callgrind counts, and how its instructions get to the user's lines. */
#ifndef SL_PROFILE_CALL_GRAPH_H
#define SL_PROFILE_CALL_GRAPH_H

#include "profile/attribution.h"

/* Instructions, and the calls of the operation that they belong to. */
typedef struct sl_work {
    double instructions, calls, estimated_calls;
} sl_work;

/* A node of the graph: a function, as reached through one chain of callers. */
typedef struct sl_graph_node {
    const char *binary; /* interned */
    GHashTable
        *counts; /* maps an address to the instructions that ran there, with those of a call's PLT stub */
    GHashTable *calls_out; /* maps the address of each instruction that makes calls to their number */
    GArray *calls_in;      /* of sl_graph_call */
    /* The rest is for call_graph.c. */
    double inclusive;                /* the sum over `calls_in` */
    sl_work pending[SL_USAGE_KINDS]; /* work in and beneath the function that has not reached a line yet */
    bool is_queued;
} sl_graph_node;

/* All the calls from one instruction to a node. */
typedef struct sl_graph_call {
    sl_graph_node *from;
    const sl_instruction *instruction;
    const sl_instruction *target;
    double calls;
    double inclusive; /* the instructions that ran during them */
} sl_graph_call;

/* Reads the files that Callgrind wrote to `folder`, for the processes that ran the build's code. Returns an
 * array of sl_graph_node. This is in callgrind.c. */
GPtrArray *sl_read_call_graph(const char *folder, sl_attribution *attribution, GError **error);

/* Adds the string work of the graph to the profile's lines, and returns the number of all instructions. */
double sl_attribute_call_graph(const GPtrArray *nodes, sl_attribution *attribution);

#endif

/* Words for the leaders of some groups. A group is one workload with one set of parameters, and its leaders
 * are the strategies (string implementations) that no other strategy beats. The map is a grid of workloads
 * and string lengths, and a tile is one of its squares, which sums up the leaders in a few words such as "sso
 * 2.00x". */
#ifndef SL_MODEL_LEADERS_H
#define SL_MODEL_LEADERS_H

#include "analysis/leaders.h"
#include "report/model/report.h"

/* What the map calls time and memory: a title such as "Fastest", and one word such as "time". */
typedef struct sl_criterion_name {
    const char *title, *word;
} sl_criterion_name;

extern const sl_criterion_name sl_criterion_names[SL_CRITERION_COUNT];

/* The symbols in phrases such as "2.00-4.00x" and "sso->eager". */
typedef struct sl_symbols {
    const char *times, *dash, *arrow;
} sl_symbols;

sl_symbols sl_choose_symbols(const sl_report *report);

/* An sl_lead holds the leaders of some groups. The functions below describe a lead in interned text. */
const char *sl_name_leaders(const sl_lead *lead);                        /* "sso, cow" */
const char *sl_describe_margin(const sl_lead *lead, sl_symbols symbols); /* "2.00-4.00x" or "tie" */
const char *sl_describe_lead_range(const sl_lead *lead);                 /* "8 to 23", or a file name */

/* Returns the warning symbols for a lead, each after a space, such as " ! ~". May return "". */
const char *sl_lead_warning_marks(const sl_lead *lead);

/* Returns a table for the groups of one workload. Each row gives the fastest strategies over a range of
 * lengths or on one input, the strategy that is furthest behind, and the counts that may explain the gap. */
sl_table *sl_tabulate_leaders(const sl_report *report, const GPtrArray *groups);

/* Adds a tile for groups that differ only in length, and returns it. With no groups, the tile is empty. */
sl_node *sl_add_tile(sl_node *parent, const sl_report *report, const GPtrArray *groups,
                     sl_criterion criterion);

#endif

/* Declares what the code for each kind of figure uses to fill in a figure's gnuplot variables and data. A
 * group is the results of all the strategies (string implementations) on one workload with one set of
 * parameters, and a sweep is the groups that one figure shows. */
#ifndef SL_FIGURE_BUILDER_H
#define SL_FIGURE_BUILDER_H

#include "analysis/partition.h"
#include "report/figure/figure.h"

/* The figures that have been planned so far for some results. */
typedef struct sl_figure_list {
    const sl_results *results;
    GPtrArray *figures; /* of sl_figure */
} sl_figure_list;

/* The groups that one figure shows. They come from one machine and differ only in the parameters on the axes:
 * for example, `copy` at lengths 8, 16 and 32, with every other parameter fixed. */
typedef struct sl_sweep {
    const char *workload;
    const char *x, *y;                /* the names of the parameters on the axes; either may be NULL */
    GPtrArray *groups;                /* of const sl_group, sorted by x */
    GPtrArray *strategies;            /* the names of the strategies in `groups` */
    const GPtrArray *workload_groups; /* all the groups of the workload, including those of other sweeps */
} sl_sweep;

/* The result fields that go into a data file, from its third column on. Scripts refer to them by number. */
typedef struct sl_data_columns {
    size_t count;
    sl_field fields[SL_FIELD_COUNT];
    bool are_ratios;         /* the fields are ratios to the baseline strategy */
    bool divided_by_count;   /* by the parameter `count`; a workload without `count` gets no figure */
    bool adds_over_baseline; /* one more column holds the last field divided by the baseline's value */
} sl_data_columns;

/* The sweeps for which a kind's `add` function is called. */
typedef enum sl_figure_scope {
    SL_EACH_CURVE = 1,      /* two or more groups that differ only in the x axis chosen for the workload */
    SL_EACH_LONE_GROUP = 2, /* one group that lies on no such curve */
    SL_EACH_LONE_SET = 4,   /* lone groups that differ only in some other parameter, usually the input */
    SL_EACH_WORKLOAD = 8,   /* only the sweep's `workload` and `workload_groups` are set */
    SL_WHOLE_RUN = 16,      /* called once, and the sweep is NULL */
} sl_figure_scope;

typedef struct sl_figure_kind sl_figure_kind;

/* Adds the figures of one kind for a sweep. It adds none if the data does not suit the kind. */
typedef void sl_figure_adder(sl_figure_list *list, const sl_figure_kind *kind, const sl_sweep *sweep);

struct sl_figure_kind {
    /* Parts of the file name and of the title: "time" and "time against {x}" give copy-time.svg, titled
     * "copy: time against length". {x}, {y} and {baseline} are replaced from the sweep. */
    const char *name, *title;
    unsigned scopes;       /* a bit mask of sl_figure_scope */
    unsigned extra_panels; /* how many panels a bar chart has after its first */
    sl_figure_adder *add;
    const char *scripts;     /* the files in plots/ that follow the common ones, separated by spaces */
    const char *key;         /* the legend: "lines", "markers" or "none"; a curve may leave it NULL */
    sl_size size, page_size; /* the defaults, which `add` may enlarge */
    /* The rest is for curves and bar charts. */
    const sl_data_columns *columns;
    const char *y_title; /* for a script that draws several quantities and must be told which; or NULL */
};

/* builder.c */

/* Adds a figure with no data yet. Its name is `stem`, such as "create-time", and then `suffix`, such as
 * "-escapes=false". They may be any text, which is made into a safe and unique file name. */
sl_figure *sl_add_figure(sl_figure_list *list, const sl_figure_kind *kind, const char *stem,
                         const char *suffix, const char *title, const char *subtitle);
void sl_figure_free(sl_figure *figure);

/* Each defines a gnuplot array, which must have at least one element. */
void sl_figure_set_text_array(sl_figure *figure, const char *variable, const GPtrArray *texts);
void sl_figure_set_number_array(sl_figure *figure, const char *variable, const double *numbers, guint count);

/* Defines the arrays of the strategies' names and styles, and two footnotes. `gaps` names the strategies
 * that failed or were skipped in `groups`, and `live_note` says if any is compared on its live bytes.
 * Enlarges the figure if there are many strategies. */
void sl_figure_set_strategies(sl_figure *figure, const sl_results *results, const GPtrArray *strategies,
                              const GPtrArray *groups);

/* Starts the data. `names` has a word for each column, with spaces between. */
void sl_figure_set_columns(sl_figure *figure, const char *names);

/* Starts the block of data for `strategies[index]`, which a script selects with gnuplot's `index`. */
void sl_figure_start_block(sl_figure *figure, const GPtrArray *strategies, guint index);

void sl_figure_add_row(sl_figure *figure, const double *numbers, size_t count);

/* Appends a comment to the last row of data, such as the name of the strategy that a number stands for. */
void sl_figure_comment_row(sl_figure *figure, const char *comment);

/* sweep.c */

/* Divides a workload's groups into sweeps over the parameters `x` and `y`. Returns an array of sl_sweep. */
GPtrArray *sl_find_sweeps(const GPtrArray *workload_groups, const char *x, const char *y);

/* Returns a sweep with no axes that holds just one of the groups of `sweep`. The caller frees the result. */
sl_sweep *sl_sweep_of_group(const sl_sweep *sweep, const sl_group *group);
void sl_sweep_free(sl_sweep *sweep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_sweep, sl_sweep_free)

/* Returns the name of the sweep's baseline strategy, or "the baseline" if its groups have different ones. */
const char *sl_sweep_baseline(const sl_sweep *sweep);

/* Sets a script variable to the name and unit of a parameter, such as "length (bytes)". */
void sl_figure_set_axis_title(sl_figure *figure, const char *variable, const sl_results *results,
                              const char *param);

/* Adds a figure whose file name is "WORKLOAD-name-KEY=VALUE..." and whose title is "WORKLOAD: title". The
 * file name and the subtitle give the parameters that distinguish this sweep from the workload's others. */
sl_figure *sl_add_named_sweep_figure(sl_figure_list *list, const sl_figure_kind *kind, const sl_sweep *sweep,
                                     const char *name, const char *title);

/* Calls sl_add_named_sweep_figure with the kind's own name and title. */
sl_figure *sl_add_sweep_figure(sl_figure_list *list, const sl_figure_kind *kind, const sl_sweep *sweep);

/* knobs.c */

/* Returns a copy of the results in which a knob (a strategy's compile-time option) has become a parameter of
 * every workload, so that it can be the x axis of a curve. */
sl_results *sl_results_with_knob_as_param(const sl_results *results, const char *macro);

#endif

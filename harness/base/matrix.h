/* An experiment is a list of matrices. A matrix names a workload (a benchmark), the strategies (string
 * implementations) to measure on it, and the values of each parameter. Each combination of values makes one
 * group of measurements, with a cell for each strategy. */
#ifndef SL_BASE_MATRIX_H
#define SL_BASE_MATRIX_H

#include "base/model.h"

enum { SL_MAX_CELLS = 1000000 };

typedef struct sl_matrix {
    const char *workload, *baseline;
    GPtrArray *strategies; /* of interned names */
    GPtrArray *axes;       /* for each parameter, a GArray of sl_setting with one or more values */
} sl_matrix;

/* Returns an empty array of sl_matrix, which frees its elements. */
GPtrArray *sl_matrices_new(void);

/* Appends a matrix that has no parameters yet, and returns it. Takes ownership of `strategies`. */
sl_matrix *sl_matrices_add(GPtrArray *matrices, const char *workload, const char *baseline,
                           GPtrArray *strategies);

/* Adds a parameter, and returns the empty array of sl_setting to which the caller must add its values. */
GArray *sl_matrix_add_axis(sl_matrix *matrix);

/* Adds a parameter with `count` values that are kept only as text, and are not parsed. */
void sl_matrix_add_text_axis(sl_matrix *matrix, const char *param, const char *const *values, guint count);

bool sl_matrix_is_program(const sl_matrix *matrix);

/* Returns the number of combinations of values. It is a double so that a huge product cannot overflow before
 * it is checked against SL_MAX_CELLS. */
double sl_matrix_group_count(const sl_matrix *matrix);

/* Returns an array of sl_group with every combination of every matrix, and cells that have no samples yet. If
 * two matrices give the same combination, they share one group that has the strategies of both. */
GPtrArray *sl_expand_groups(const GPtrArray *matrices);

/* Returns a newly allocated hash key. Two groups get equal keys if their workload and parameters are
 * equal. */
char *sl_group_key(const sl_group *group);

#endif

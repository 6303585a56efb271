/* Lays out the map: the report's table of which string implementation wins where. The map has a row for each
 * workload and its settings, and a column for each band of lengths or each input (data file). A tile is one
 * entry of the table, and covers one or more groups, each the results at one set of parameters. */
#ifndef SL_ANALYSIS_MAP_H
#define SL_ANALYSIS_MAP_H

#include "base/model.h"

/* The most columns in one block of the map. */
enum { SL_MAP_COLUMNS = 4 };

/* The bands of lengths: up to 15 bytes, 16 to 127, 128 and over, and ranges such as 0..64. */
typedef enum sl_band { SL_BAND_SHORT, SL_BAND_MEDIUM, SL_BAND_LONG, SL_BAND_MIXED } sl_band;

sl_band sl_length_band_of(const sl_group *group);

typedef struct sl_map_row {
    const sl_group *example;          /* any one of the row's groups */
    char *settings;                   /* from sl_format_row_settings */
    GPtrArray *tiles[SL_MAP_COLUMNS]; /* for each column, its groups, shortest first; may be empty */
} sl_map_row;

/* A part of the map whose rows all have the same columns. */
typedef struct sl_map_block {
    bool by_length; /* the columns are bands of lengths, and not inputs */
    guint columns;
    const sl_group *example[SL_MAP_COLUMNS]; /* for each column, a group with its band or input */
    GPtrArray *rows;                         /* of sl_map_row */
} sl_map_block;

/* Returns an array of sl_map_block. The blocks by length come first, then those by input, and then the block
 * of the workloads that have neither. */
GPtrArray *sl_lay_out_map(const GPtrArray *groups);

/* Divides groups into the map's rows, without dividing the rows into blocks. Returns an array of arrays of
 * groups, each sorted shortest first. */
GPtrArray *sl_partition_into_map_rows(const GPtrArray *groups);

/* Returns newly allocated text to label the group's row, such as "escapes=true", or "". Defaults and what the
 * column shows are left out. So is a workload's own parameter with one value in all `workload_groups`, if
 * given. */
char *sl_format_row_settings(const sl_group *group, const GPtrArray *workload_groups, bool name_host);

/* Returns the interned name of the input that heads the group's column. The name is empty if the group has no
 * input. The name is also empty for a user's program, since each program gets a row and not a column. */
const char *sl_map_column_input(const sl_group *group);

#endif

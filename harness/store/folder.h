/* Reads and writes a results folder. The folder holds manifest.json, which describes the run, and the
 * measurements in files named samples-I-of-N.jsonl. Each such file is a shard: the part of the run that one
 * process measured. */
#ifndef SL_STORE_FOLDER_H
#define SL_STORE_FOLDER_H

#include "base/model.h"

#define SL_SAMPLES_FILES "samples-*.jsonl"

/* A subfolder whose name starts with this is a results folder too. The subfolder holds a recheck: a second
 * measurement of the fastest builds of a string implementation, after a run that tried many compile-time
 * options. */
#define SL_RECHECK_PREFIX "recheck-"

/* Reads a folder's manifest, shards and rechecks, and changes no file. The results have raw timings and
 * counts, but no statistics until sl_results_analyse computes them. An incomplete last line, which a killed
 * run may leave, is ignored. Any other damage is an error. */
sl_results *sl_results_read(const char *folder, GError **error);

/* Creates a folder under `parent` that is named after the current time, and points the link `parent`/latest
 * at the folder. Returns the folder's path, which the caller frees. */
char *sl_new_results_folder(const char *parent, GError **error);

/* Returns whether a folder has the page or the figures that `strlab plot` would replace. */
bool sl_folder_has_plots(const char *folder);

/* Returns false, and sets the error to "cannot write results to FOLDER" with errno's text. */
bool sl_refuse_unwritable(const char *folder, GError **error);

/* One shard's samples file, open for appending and locked against other processes. */
typedef struct sl_samples_file {
    char *path;
    int fd;
    gint64 synced;      /* the monotonic time of the last fdatasync */
    sl_results *stored; /* what all the folder's shards held when this file was opened */
} sl_samples_file;

/* Opens the samples file of one shard. If the folder is new, or holds only the errors of programs that
 * failed, this first writes `manifest` into it. Otherwise the stored manifest must describe the same
 * experiment. */
sl_samples_file *sl_samples_file_open(const char *folder, json_t *manifest, unsigned shard, unsigned shards,
                                      GError **error);
void sl_samples_file_close(sl_samples_file *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_samples_file, sl_samples_file_close)

/* Appends a JSON object as one line, with the manifest's fingerprint (hash) added, and takes ownership of the
 * object. The line is written at once, but is flushed to the disk at most once a second. */
bool sl_samples_file_append(sl_samples_file *log, json_t *record, GError **error);

/* Waits until all the lines are on the disk. */
bool sl_samples_file_sync(sl_samples_file *log, GError **error);

#endif

/* A snapshot records the status of every file in a folder. With a snapshot, strlab can find what a command
 * has since written in the folder, and undo those writes. */
#ifndef SL_PROGRAM_SNAPSHOT_H
#define SL_PROGRAM_SNAPSHOT_H

#include <stdbool.h>

#include <glib.h>

/* A snapshot stores relative paths, so the folder may move. Free it with g_hash_table_unref. */
typedef GHashTable sl_snapshot;

/* Takes a snapshot of `original`. Files are restored from there, so `original` must not change or move. */
sl_snapshot *sl_snapshot_new(const char *original, GError **error);

/* Returns a second snapshot of the same files, to be used with another folder. */
sl_snapshot *sl_snapshot_copy(sl_snapshot *snapshot);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_snapshot, g_hash_table_unref)

/* Returns the sorted paths of everything that was created, written or removed since the folder last matched
 * the snapshot. A subfolder is not listed merely because its contents changed. */
GPtrArray *sl_snapshot_changes(sl_snapshot *snapshot, const char *folder, GError **error);

/* Makes the folder match the snapshot, in its times and permissions too. The folder need not exist. */
bool sl_snapshot_restore(sl_snapshot *snapshot, const char *folder, GError **error);

/* Takes another snapshot of a folder that has changed since `earlier`. The changed files are copied into the
 * new folder `store`, and will be restored from there. */
sl_snapshot *sl_snapshot_after_changes(sl_snapshot *earlier, const char *folder, const char *store,
                                       GError **error);

#endif

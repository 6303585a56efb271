/* A record of the files that a folder should hold. It shows what a command wrote in the folder, and can undo
 * that. */
#ifndef SL_PROGRAM_SNAPSHOT_H
#define SL_PROGRAM_SNAPSHOT_H

#include <stdbool.h>

#include <glib.h>

/* A snapshot stores relative paths, and each function takes the folder's current path, so the folder may
 * move. */
typedef struct sl_snapshot sl_snapshot;

/* Takes a snapshot of `original`. Files are later restored from there, so `original` must not change or move.
 */
sl_snapshot *sl_snapshot_new(const char *original, GError **error);

/* Returns a second snapshot of the same files, to be used with another folder. */
sl_snapshot *sl_snapshot_copy(const sl_snapshot *snapshot);

void sl_snapshot_free(sl_snapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_snapshot, sl_snapshot_free)

/* Returns the sorted paths of everything that was created, written or removed since the folder last matched
 * the snapshot. A subfolder is not listed merely because its contents changed. */
GPtrArray *sl_snapshot_changes(const sl_snapshot *snapshot, const char *folder, GError **error);

/* Makes the folder match the snapshot, in its times and permissions too. The folder need not exist. */
bool sl_snapshot_restore(sl_snapshot *snapshot, const char *folder, GError **error);

/* Makes the snapshot match the folder. The files that changed are copied into the new folder `store`. */
bool sl_snapshot_update(sl_snapshot *snapshot, const char *folder, const char *store, GError **error);

#endif

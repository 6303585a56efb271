/* A folder, with a record of what it should hold. That shows what a command wrote there, and can undo it. */
#ifndef SL_PROGRAM_SNAPSHOT_H
#define SL_PROGRAM_SNAPSHOT_H

#include <stdbool.h>

#include <glib.h>

/* Its paths are relative to the folder, which each call names, since the folder may move. */
typedef struct sl_snapshot sl_snapshot;

/* A snapshot of `original`. It holds no contents, so `original` must stay as it is and where it is. */
sl_snapshot *sl_snapshot_new(const char *original, GError **error);

/* Another of the same files, for another folder. */
sl_snapshot *sl_snapshot_copy(const sl_snapshot *snapshot);

void sl_snapshot_free(sl_snapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_snapshot, sl_snapshot_free)

/* The sorted paths of all that was made, written or removed since the folder last matched the snapshot. A
 * folder is not among them merely because its contents changed. */
GPtrArray *sl_snapshot_changes(const sl_snapshot *snapshot, const char *folder, GError **error);

/* Makes the folder match the snapshot, in its times and permissions too. It need not exist. */
bool sl_snapshot_restore(sl_snapshot *snapshot, const char *folder, GError **error);

/* Makes the snapshot match the folder. The files that changed are copied into the new folder `store`. */
bool sl_snapshot_update(sl_snapshot *snapshot, const char *folder, const char *store, GError **error);

#endif

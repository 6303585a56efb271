/* Replaces a folder's index.html and plots/ safely. The new files are written to a temporary draft folder and
 * moved into place at the end, so a failed or interrupted `strlab plot` leaves the earlier files intact. */
#ifndef SL_PAGE_DRAFT_H
#define SL_PAGE_DRAFT_H

#include <stdbool.h>

#include <glib.h>

typedef struct sl_draft {
    const char *output; /* the folder that will hold index.html and plots/ */
    char *folder;       /* the temporary folder, inside plots/ */
} sl_draft;

/* Creates the temporary folder. It refuses if the page, or a file of one of these figures, would overwrite a
 * file that strlab did not write. */
bool sl_draft_start(sl_draft *draft, const char *output, const GPtrArray *figures, GError **error);

/* Returns whether plots/ already holds images. */
bool sl_draft_has_earlier_images(const sl_draft *draft);

/* Moves the page and the files of these figures from the temporary folder into place. */
bool sl_draft_publish(const sl_draft *draft, const GPtrArray *figures, GError **error);

/* Removes the temporary folder, with any files that are still in it. */
void sl_draft_clear(sl_draft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_draft, sl_draft_clear)

#endif

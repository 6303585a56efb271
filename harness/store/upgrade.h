/* Works out what the lines of earlier releases did not record. */
#ifndef SL_STORE_UPGRADE_H
#define SL_STORE_UPGRADE_H

#include "base/model.h"

/* Sets `threads` and `counts_race`, if the group's lines had neither. It needs all the group's rounds. */
void sl_upgrade_group(sl_group *group, const json_t *manifest);

#endif

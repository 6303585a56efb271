/* Converts measurements to and from records: the lines of JSON in a results folder. A record holds one round
 * of one group, that is, one timing of each string implementation on one benchmark with one set of
 * parameters. docs/formats.md describes the members. */
#ifndef SL_STORE_RECORD_H
#define SL_STORE_RECORD_H

#include "base/model.h"
#include "store/tokens.h"

/* Returns a JSON object as a newly allocated line of text that ends in a newline. A CRC-32 of the rest of the
 * line is inserted as the first member. Takes ownership of the object, which must not be empty. */
char *sl_encode_record(json_t *object);

/* Parses a line that sl_encode_record made, ignoring trailing white space. Returns NULL if damaged. The
 * result points into `line` and `tokens`. */
const sl_token *sl_decode_record(sl_tokens *tokens, const char *line, size_t len);

/* Returns the record of the round `visit`, from the samples that the group holds now. Counts, such as
 * allocations, are the same in every round, so `with_counts` is for a group's first record only. */
json_t *sl_round_to_json(const sl_group *group, sl_visit visit, bool with_counts);

/* Returns a group that holds the record's one round, or NULL if the record is not valid. In a folder of
 * format version 1, a record holds all of a group's rounds. */
sl_group *sl_group_from_record(const sl_token *record);

/* Returns whether the group holds the round with this number, counting from 0. */
bool sl_group_has_round(const sl_group *group, guint round);

#endif

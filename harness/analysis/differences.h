/* What differs between the manifests and the machines of two runs. */
#ifndef SL_ANALYSIS_DIFFERENCES_H
#define SL_ANALYSIS_DIFFERENCES_H

#include "base/model.h"

typedef enum sl_side { SL_OLD, SL_NEW, SL_SIDE_COUNT } sl_side;

/* The text is interned. */
typedef struct sl_difference {
    const char *part; /* "strlab", "build", "experiment", "strategies", "workloads", "inputs" or "machine" */
    const char *name; /* of the strategy, workload or input, which both runs have; otherwise NULL */
    const char *member;
    json_t *value[SL_SIDE_COUNT]; /* JSON's null for none; a list where a run's machines disagree */
} sl_difference;

/* Of sl_difference. What only one run's release recorded is no difference. */
GArray *sl_differences(const sl_results *old, const sl_results *new);

/* With `member` NULL, whether the hash of its code, libraries or contents differs. */
bool sl_differs(const GArray *differences, const char *part, const char *name, const char *member);

/* Earlier releases hashed a user's workload without the headers that it includes. */
typedef enum sl_header_record {
    SL_HEADERS_KNOWN,    /* any change in them is among the differences */
    SL_HEADERS_UNHASHED, /* one run shows that it has some, and the other has no hash of them */
    SL_HEADERS_UNKNOWN,  /* neither run says whether it has any, and their modules differ */
} sl_header_record;

sl_header_record sl_header_record_of(const sl_results *old, const sl_results *new, const char *workload);

bool sl_difference_is_of_hash(const sl_difference *difference);

#endif

/* The numeric result fields, declared once. Every export is written from this table. */
#ifndef SL_BASE_FIELDS_H
#define SL_BASE_FIELDS_H

typedef enum sl_field {
    SL_NS_PER_OP,
    SL_NS_LOW,
    SL_NS_HIGH,
    SL_CPU_NS_PER_OP,
    SL_RATIO,
    SL_RATIO_LOW,
    SL_RATIO_HIGH,
    SL_ALLOCS_PER_OP,
    SL_BYTES_PER_OP,
    SL_REQUESTED_BYTES_PER_OP,
    SL_COPIED_BYTES_PER_OP,
    SL_ATOMICS_PER_OP,
    SL_HANDLE_BYTES,
    SL_PEAK_HEAP_BYTES,
    SL_RETAINED_BYTES,
    SL_RSS_GROWTH_BYTES,
    SL_INSTRUCTIONS_PER_OP,
    SL_CYCLES_PER_OP,
    SL_ROUNDS,
    SL_OPERATIONS_PER_PASS,
    SL_OPERATIONS_PER_ROUND,
    SL_PAGE_FAULTS,
    SL_COLLECTIONS,
    SL_PREEMPTED_SHARE,
    SL_MEAN_OVER_MEDIAN,
    SL_PAIRED_NS_PER_OP,
    SL_SPREAD_SECONDS,
    SL_PAIRED_NS_LOW,
    SL_PAIRED_NS_HIGH,
    SL_FIELD_COUNT
} sl_field;

typedef enum sl_quantity {
    SL_QUANTITY_NS,
    SL_QUANTITY_RATIO,
    SL_QUANTITY_RATE,
    SL_QUANTITY_WHOLE
} sl_quantity;

typedef struct sl_field_info {
    const char *name;    /* public: the key in every export */
    const char *heading; /* of its column in a table for people, or NULL to use the name */
    sl_quantity quantity;
} sl_field_info;

extern const sl_field_info sl_fields[SL_FIELD_COUNT];

#endif

/* An atomic count of owners. It is as wide as an address, so it cannot wrap: each owner is a handle. */
#ifndef STRLAB_REFCOUNT_H
#define STRLAB_REFCOUNT_H

#include <stdbool.h>

#include <strlab/work.h>

/* Relaxed, since the caller already owns a reference and so needs to see nothing new. */
SL_INLINE void sl_refcount_add(size_t *owners)
{
    sl_note_atomic();
    __atomic_fetch_add(owners, 1, __ATOMIC_RELAXED);
}

/* Acquire, so that former owners' reads come before the caller's writes. */
SL_INLINE bool sl_refcount_is_sole(const size_t *owners)
{
    return __atomic_load_n(owners, __ATOMIC_ACQUIRE) == 1;
}

/* True when the caller was the last owner. Nobody can race with a sole owner, so a load will do. */
SL_INLINE bool sl_refcount_release(size_t *owners)
{
    if (sl_refcount_is_sole(owners))
        return true;
    sl_note_atomic();
    return __atomic_fetch_sub(owners, 1, __ATOMIC_ACQ_REL) == 1;
}

#endif

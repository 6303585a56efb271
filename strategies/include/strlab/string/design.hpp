/* A design gives the string class a handle type, and static functions that keep the contracts of the slots of
 * their names in strategy.h. It derives from this class, and has at least
 * init, copy, drop, view, splice, capacity, reserve, c_str and expose. */
#ifndef STRLAB_STRING_DESIGN_HPP
#define STRLAB_STRING_DESIGN_HPP

#include <strlab/strategy.h>

namespace strlab
{

template <class Design, class Handle> struct design_defaults {
    using handle = Handle;

    static void move(handle *s, handle *from)
    {
        __builtin_memcpy(static_cast<void *>(s), from, sizeof *s);
    }

    static size_t length(const handle *s)
    {
        return Design::view(s).len;
    }

    static sl_status append(handle *s, sl_bytes tail)
    {
        return Design::splice(s, Design::length(s), size_t(0), tail);
    }

    /* strategy.h has no such slot. A design may have a quicker way to append one byte. */
    static sl_status push_back(handle *s, char byte)
    {
        return Design::append(s, sl_bytes_of(&byte, 1));
    }

    static sl_status slice(handle *s, const handle *from, size_t at, size_t len)
    {
        return Design::init(s, sl_bytes_of(Design::view(from).data + at, len));
    }

    static bool equal(const handle *a, const handle *b)
    {
        return sl_equal_bytes(Design::view(a), Design::view(b));
    }

    static int compare(const handle *a, const handle *b)
    {
        return sl_compare_bytes(Design::view(a), Design::view(b));
    }

    static sl_status truncate(handle *s, size_t len)
    {
        return Design::splice(s, len, Design::length(s) - len, sl_bytes_of("", 0));
    }

    /* Not a slot. It lengthens the string into room that was reserved, and the new bytes may have any value.
     */
    static void lengthen(handle *s, size_t len)
    {
        static const char zeros[256] = {};
        for (size_t left = len - Design::length(s), step; left > 0; left -= step) {
            step = left < sizeof zeros ? left : sizeof zeros;
            (void)Design::append(s, sl_bytes_of(zeros, step));
        }
    }

    static sl_status assign(handle *s, const handle *from)
    {
        return s == from ? SL_OK : Design::splice(s, size_t(0), Design::length(s), Design::view(from));
    }
};

} // namespace strlab

#endif

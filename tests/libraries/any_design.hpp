/* A design that forwards to another, chosen at run time. The steps are slow to compile, and this way one copy
 * of them tests every design. */
#ifndef SL_TEST_ANY_DESIGN_HPP
#define SL_TEST_ANY_DESIGN_HPP

#include <strlab/string.hpp>

struct any_design {
    struct handle {
        alignas(8) char storage[32];
    };

    static inline sl_status (*init)(handle *, sl_bytes);
    static inline sl_status (*copy)(handle *, const handle *);
    static inline void (*drop)(handle *);
    static inline sl_bytes (*view)(const handle *);
    static inline sl_status (*splice)(handle *, size_t, size_t, sl_bytes);
    static inline void (*move)(handle *, handle *);
    static inline size_t (*length)(const handle *);
    static inline size_t (*capacity)(const handle *);
    static inline sl_status (*reserve)(handle *, size_t);
    static inline sl_status (*append)(handle *, sl_bytes);
    static inline sl_status (*push_back)(handle *, char);
    static inline sl_status (*slice)(handle *, const handle *, size_t, size_t);
    static inline bool (*equal)(const handle *, const handle *);
    static inline int (*compare)(const handle *, const handle *);
    static inline const char *(*c_str)(const handle *);
    static inline sl_status (*expose)(handle *);
    static inline sl_status (*truncate)(handle *, size_t);
    static inline void (*lengthen)(handle *, size_t);
    static inline sl_status (*assign)(handle *, const handle *);

    template <class Handle, class Argument> static auto converted(Argument argument)
    {
        if constexpr (std::is_same_v<Argument, handle *>)
            return reinterpret_cast<Handle *>(argument);
        else if constexpr (std::is_same_v<Argument, const handle *>)
            return reinterpret_cast<const Handle *>(argument);
        else
            return argument;
    }

#define FORWARD(slot) \
    slot = [](auto... arguments) { return Design::slot(converted<typename Design::handle>(arguments)...); }

    /* No string of this design may exist meanwhile. */
    template <class Design> static void become(strlab::string_over<Design> *)
    {
        static_assert(sizeof(typename Design::handle) <= sizeof(handle));
        FORWARD(init), FORWARD(copy), FORWARD(drop), FORWARD(view), FORWARD(splice), FORWARD(move),
            FORWARD(length), FORWARD(capacity), FORWARD(reserve), FORWARD(append), FORWARD(slice),
            FORWARD(equal), FORWARD(compare), FORWARD(c_str), FORWARD(expose), FORWARD(truncate),
            FORWARD(lengthen), FORWARD(push_back), FORWARD(assign);
    }

#undef FORWARD
};

#endif

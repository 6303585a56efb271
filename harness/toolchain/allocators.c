/* Finds the library of mimalloc or jemalloc, by testing which version a child process can preload. */
#include "toolchain/allocators.h"

#include "os/worker_client.h"

typedef struct allocator {
    const char *name, *package;
    const char *libraries[4]; /* the last name has no version, so it also finds newer releases */
    size_t failed;            /* how many of the libraries were tested and did not work */
    bool is_found;            /* libraries[failed] was tested and works */
} allocator;

static allocator *find_allocator(const char *name)
{
    static allocator allocators[] = {
        {.name = "mimalloc",
         .package = "libmimalloc-dev",
         .libraries = {"libmimalloc.so.3", "libmimalloc.so.2", "libmimalloc.so"}},
        {.name = "jemalloc", .package = "libjemalloc2", .libraries = {"libjemalloc.so.2", "libjemalloc.so"}}};
    for (size_t i = 0; i < G_N_ELEMENTS(allocators); i++)
        if (g_ascii_strcasecmp(allocators[i].name, name) == 0)
            return &allocators[i];
    return NULL;
}

const char *sl_allocator_package(const char *name)
{
    return find_allocator(name) ? find_allocator(name)->package : NULL;
}

/* Starts a child with the library preloaded, and returns whether its malloc is then this allocator's. */
static bool replaces_malloc(const char *name, const char *library)
{
    sl_setup setup = {.question = SL_ASK_ALLOCATOR};
    g_strlcpy(setup.allocator, name, sizeof setup.allocator);
    g_strlcpy(setup.allocator_library, library, sizeof setup.allocator_library);
    g_autoptr(sl_worker) worker = sl_worker_start_for_question(&setup);
    sl_reply reply;
    return sl_worker_expect(worker, SL_REPLY_READY, &reply);
}

const char *sl_allocator_library(const char *name)
{
    allocator *const known = find_allocator(name);
    if (!known)
        return "";
    while (!known->is_found && known->libraries[known->failed]) {
        known->is_found = replaces_malloc(name, known->libraries[known->failed]);
        known->failed += !known->is_found;
    }
    return known->libraries[known->failed];
}

char *sl_why_allocator_is_missing(const char *name)
{
    return sl_allocator_library(name) ? NULL
                                      : g_strdup_printf("%s does not serve malloc here: install %s", name,
                                                        sl_allocator_package(name));
}

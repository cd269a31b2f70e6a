// What the package's scripts need besides the public functions. scripts/calls.js exports those that
// they call.
#ifndef SEAM_WEB_BRIDGE_H
#define SEAM_WEB_BRIDGE_H

#include <seam/seam.h>

// ---- Callbacks: callbacks.c and src/core/callbacks.ts ----

/// Which callback was called. Each is named after the member that it goes in.
typedef enum seam_page_signal {
    SEAM_ON_LOG,
    SEAM_ON_RESOLVE,
    SEAM_ON_VISIT,
    SEAM_ON_MESSAGE,
    SEAM_ON_TIMER,
    SEAM_ON_BUILD,
    SEAM_ON_RESET,

    SEAM_ON_INITIALIZE,
    SEAM_ON_UPDATE,
    SEAM_ON_SHUTDOWN,
    SEAM_ON_ENTITY_ADDED,
    SEAM_ON_ENTITY_REMOVED,
    SEAM_ON_ENTITY_PARKED,
    SEAM_ON_ENTITY_RESUMED,

    SEAM_ON_ATTACH,
    SEAM_ON_DETACH,
    SEAM_ON_MAKE,
    SEAM_ON_CREATE,
    SEAM_ON_APPLY,
    SEAM_ON_SET_HIDDEN,
    SEAM_ON_BLEND,

    SEAM_ON_ACCEPTS,
} seam_page_signal;

/// Calls the script's function that has this handle. What is not a pointer goes by its address.
SEAM_IMPORT(core, call)
uint32_t seam_page_call(void *handle, seam_page_signal signal, const void *first,
                        const void *second);

typedef void (*seam_page_function)(void);

/// A callback that passes its call on. Its `user` is the handle.
seam_page_function seam_page_callback(seam_page_signal signal);

/// What SEAM_ON_BLEND is given.
typedef struct seam_page_blend {
    void *result;
    const void *from, *to;
    float alpha;
} seam_page_blend;

/// Leaves it to the script what a leading slash means, and which URLs may be fetched.
void seam_page_describe_files(seam_files *files);

/// Of src/wasm/page_files.c. The first call reads the font, and the engine keeps it from then on.
const uint8_t *seam_font_default_bytes(size_t *size);

/// Calls the type's `complete`.
void seam_page_complete(const seam_type *type, void *value, uint64_t given);

// ---- Loops: runs.c and src/ecs/loop.ts ----

enum {
    SEAM_MOST_LISTED_ROWS = 1024
};

/// The entities of one turn of a loop, as SEAM_FOR_EACH would visit them.
typedef struct seam_page_run {
    uint32_t count;
    uint32_t span; ///< The length of the loop's arrays. Above `count`, `rows` says which to visit.
    const uint64_t *version; ///< While it stays the same, all of them still match.
    uint32_t rows[SEAM_MOST_LISTED_ROWS];
} seam_page_run;

/// As seam_loop_next. The result lasts until the next call, and is NULL when the loop has ended.
const seam_page_run *seam_page_next_run(seam_loop *loop);

// ---- Memory: memory.c ----

/// Growing the memory empties every typed array over it. So while a user's code holds some, it is
/// pinned: it first gains room to spare, and past that an allocation fails. Pins nest.
void seam_page_pin_memory(void);
void seam_page_unpin_memory(void);

#endif

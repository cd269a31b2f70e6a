// Cases that make N things by one call of the API, and remove them by another.
#ifndef BENCH_GROWTH_CALLS_H
#define BENCH_GROWTH_CALLS_H

#include "growth.h"

/// Any handle of the API.
typedef union growth_thing {
    uint64_t id; ///< Zero when making it failed.
    void *pointer;
} growth_thing;

/// What a case's calls are given.
typedef struct growth_call {
    growth_run *run;
    seam_world *world;
    uint32_t index;
    growth_thing thing;  ///< When removing.
    growth_thing shared; ///< What `prepare` gave.
    char name[16];       ///< No other thing has it.
} growth_call;

typedef struct growth_calls {
    const char *name;
    uint32_t count;
    growth_thing (*make)(const growth_call *call);
    /// One of these two removes the things: each in turn, or all at once. With neither, the end of
    /// the game does.
    bool (*remove)(const growth_call *call);
    bool (*remove_all)(const growth_call *call);
    /// Optional, and outside the timing.
    growth_thing (*prepare)(const growth_call *call);
    void (*finish)(const growth_call *call);
} growth_calls;

/// Each ends with a NULL name.
extern const growth_calls growth_world_calls[], growth_port_calls[];

#endif

// What a contender must do to be given a world that play has shaped. Entities go by number.
#ifndef BENCH_ECS_PLAYED_H
#define BENCH_ECS_PLAYED_H

#include "ecs.h"

SEAM_BEGIN_DECLARATIONS

enum {
    /// Besides a position and a velocity, an entity may get any of this many components.
    PLAYED_EXTRAS = 7
};

typedef struct played_world {
    uint32_t count;
    bool needs_extra; ///< The loop visits only those that have the first extra component.
    bool is_pool;     ///< Entities come from a pool, where the contender has pools.
} played_world;

typedef struct played_contender {
    const char *name;
    void *(*open)(const played_world *world);
    void (*close)(void *self);
    /// With a position and a velocity, which come afterwards unless it is spawned `whole`.
    void (*spawn)(void *self, uint32_t entity, bool whole);
    void (*add)(void *self, uint32_t entity, uint32_t extra);
    void (*destroy)(void *self, uint32_t entity);
    /// position += velocity * dt.
    void (*iterate)(void *self);
    /// Of an entity that the loop visits.
    float (*get_x)(void *self, uint32_t entity);
} played_contender;

extern const played_contender played_seam, played_seam_runs, played_seam_packed,
    played_seam_beside_pack;
extern const played_contender played_entt, played_entt_group, played_floor;

SEAM_END_DECLARATIONS

#endif

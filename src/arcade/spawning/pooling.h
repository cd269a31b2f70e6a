// What Pool and EntityPool share: building a pool, and serving its events under two prefixes.
#ifndef SEAM_ARCADE_SPAWNING_POOLING_H
#define SEAM_ARCADE_SPAWNING_POOLING_H

#include "components/commons.h"
#include "components/library.h"

enum {
    SEAM_POOLING_READY,
    SEAM_POOLING_ACQUIRED,
    SEAM_POOLING_SPAWNED,
    SEAM_POOLING_RELEASED,
    SEAM_POOLING_EXHAUSTED,
    SEAM_POOLING_EVENTS,
};

// clang-format off
#define SEAM_POOLING_EMITS(prefix)                                                                 \
    {{prefix ".ready", &seam_spawn_payload_type, "Its slots are built"},                           \
     {prefix ".acquired", &seam_spawn_payload_type, "A slot was taken; with all that .spawn had"}, \
     {prefix ".spawned", &seam_spawn_payload_type, "After that"},                                  \
     {prefix ".released", &seam_spawn_payload_type, "It was released, destroyed or recycled"},     \
     {prefix ".exhausted", &seam_spawn_payload_type, "The pool has no slots at all"}}
#define SEAM_POOLING_HEARS(prefix)                                                                 \
    {{prefix ".spawn", &seam_spawn_payload_type, "Puts a slot there; if none is free, the oldest"},\
     {prefix ".release", NULL, "Parks the entity"}}
// clang-format on

/// The `user` of a pool's system, whose query gives its recipes.
typedef struct seam_pooling_kind {
    seam_pool_events prefix;
    /// Builds the pool of one recipe, unless it is there.
    void (*build)(seam_system *system, seam_entity entity, const seam_pool_recipe *recipe);
    seam_event_info emits[SEAM_POOLING_EVENTS + 1];
    seam_event_info hears[3];
} seam_pooling_kind;

bool seam_pooling_initialize(seam_system *system);
void seam_pooling_build_all(seam_system *system, float dt);

/// Makes a pool whose slots also have a PoolSlot, and announces it.
bool seam_pooling_build(seam_system *system, seam_entity recipe, seam_pool_desc desc);

/// Whose the name of a pool is, as the entity that asks for it sees it.
typedef enum seam_pool_claim {
    SEAM_POOL_IS_FREE,
    SEAM_POOL_IS_OWN,
    SEAM_POOL_IS_GAMES, ///< The game's code made it, and takes the recipe's place.
    SEAM_POOL_IS_TAKEN, ///< By another recipe. This has been logged.
} seam_pool_claim;

seam_pool_claim seam_pooling_claim(const seam_world *world, seam_entity recipe, const char *name);

#define SEAM_POOLING_SYSTEM(system_name, type, kind)                                               \
    .name = (system_name), .user = (void *)&(kind), .query.terms = {{&(type)}},                    \
    .phase = SEAM_PHASE_BEFORE_STEP, .priority = SEAM_PRIORITY_POOLS,                              \
    .state_size = SEAM_POOLING_EVENTS * sizeof(seam_event), .initialize = seam_pooling_initialize, \
    .update = seam_pooling_build_all

#endif

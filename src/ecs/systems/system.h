// The inside of systems.
#ifndef SEAM_ECS_INTERNAL_SYSTEM_H
#define SEAM_ECS_INTERNAL_SYSTEM_H

#include "ecs/world.h"

struct seam_system {
    seam_world *world;
    seam_system_desc desc; ///< Its name is a copy, and its query is not to be read.
    seam_query *query;
    uint32_t number; ///< In the order added.
    bool enabled;
    bool removed; ///< It is freed between frames, when nothing can be using it.
    alignas(max_align_t) char state[];
};

/// Brackets a callback, so that its work is blamed on the right system and the loops that it
/// leaves open are ended.
typedef struct seam_scope {
    const seam_system *outer;
    uint64_t loops_started;
    uint32_t race_mark;
} seam_scope;

seam_scope seam_scope_enter(seam_world *world, const seam_system *system);
void seam_scope_leave(seam_world *world, seam_scope scope);

/// `hook` may be NULL.
void seam_system_call_hook(seam_system *system, seam_system_entity_hook hook, seam_entity entity);

/// Puts systems, and the queries that call their hooks, in running order. Not during a phase.
void seam_world_sort_systems(seam_world *world);

void seam_world_free_removed_systems(seam_world *world);
void seam_world_shut_down_systems(seam_world *world);

#endif

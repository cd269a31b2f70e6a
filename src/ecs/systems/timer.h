// Timers in game time, kept in a heap by when they are due.
#ifndef SEAM_ECS_TIMER_H
#define SEAM_ECS_TIMER_H

#include <seam/ecs/world.h>

#define SEAM_SHORTEST_REPEAT 0.001

typedef struct seam_timer_state {
    seam_timer_desc desc;
    double due;
    uint64_t number; ///< In the order started.
    uint32_t generation;
    uint32_t position; ///< In the order array.
    uint32_t firings;  ///< In a row, without catching up.
} seam_timer_state;

typedef struct seam_timers {
    seam_timer_state *states;
    uint32_t state_count, state_capacity;
    /// Indices of all states: first a heap of the running ones, then the free ones.
    uint32_t *order;
    uint32_t order_capacity;
    uint32_t running_count;
    uint32_t next_collection; ///< With this many running, those of dead entities are ended.
    uint64_t started;
} seam_timers;

/// Starts a timer that first fires at a given game time.
seam_timer seam_timer_start_at(seam_world *world, const seam_timer_desc *desc, double due);

void seam_world_fire_timers(seam_world *world);
void seam_timers_clear(seam_timers *timers);
void seam_timers_release(seam_timers *timers, const seam_allocator *allocator);

#endif

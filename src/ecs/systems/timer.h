// Timers in game time, kept in a heap by when they are due.
#ifndef SEAM_ECS_TIMER_H
#define SEAM_ECS_TIMER_H

#include "ecs/internal.h"

typedef struct seam_timer_state {
    seam_running_timer timer;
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

void seam_world_fire_timers(seam_world *world);
/// A load spares those that outlast it.
void seam_timers_clear(seam_timers *timers, bool is_load);
void seam_timers_delay(seam_timers *timers, double seconds);
void seam_timers_release(seam_timers *timers, const seam_allocator *allocator);

#endif

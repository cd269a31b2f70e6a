#include "ecs/world.h"

#include <math.h>

/// Game time is a sum of rounded steps, so 60 steps may come to just under a second.
static const double ROUNDING_SLACK = 1e-7;

enum {
    /// A repeating timer that is further behind than this skips the rest, so a step always ends.
    MOST_FIRINGS_A_STEP = 1000,
    FEWEST_TO_COLLECT = 64,
};

// ---- The heap ----

static seam_timer_state *state_at(const seam_timers *timers, uint32_t position)
{
    return &timers->states[timers->order[position]];
}

static bool fires_before(const seam_timers *timers, uint32_t position, uint32_t other)
{
    const seam_timer_state *a = state_at(timers, position);
    const seam_timer_state *b = state_at(timers, other);
    return a->timer.due != b->timer.due ? a->timer.due < b->timer.due
                                        : a->timer.number < b->timer.number;
}

static void swap(seam_timers *timers, uint32_t position, uint32_t other)
{
    const uint32_t index = timers->order[position];
    timers->order[position] = timers->order[other];
    timers->order[other] = index;
    state_at(timers, position)->position = position;
    state_at(timers, other)->position = other;
}

static void restore_heap(seam_timers *timers, uint32_t position)
{
    while (position > 0 && fires_before(timers, position, (position - 1) / 2)) {
        swap(timers, position, (position - 1) / 2);
        position = (position - 1) / 2;
    }
    for (uint32_t child = 2 * position + 1; child < timers->running_count; child = 2 * child + 1) {
        if (child + 1 < timers->running_count && fires_before(timers, child + 1, child)) {
            child++;
        }
        if (!fires_before(timers, child, position)) {
            return;
        }
        swap(timers, position, child);
        position = child;
    }
}

static void end_timer(seam_timers *timers, uint32_t position)
{
    state_at(timers, position)->generation++;
    swap(timers, position, --timers->running_count);
    if (position < timers->running_count) {
        restore_heap(timers, position);
    }
}

void seam_timers_clear(seam_timers *timers, bool is_load)
{
    for (uint32_t i = 0; i < timers->state_count; i++) {
        const seam_timer_state *state = &timers->states[i];
        if (state->position < timers->running_count &&
            !(is_load && state->timer.desc.outlasts_loads)) {
            end_timer(timers, state->position);
        }
    }
}

void seam_timers_delay(seam_timers *timers, double seconds)
{
    for (uint32_t i = 0; i < timers->running_count; i++) {
        state_at(timers, i)->timer.due += seconds;
    }
}

void seam_timers_release(seam_timers *timers, const seam_allocator *allocator)
{
    seam_free(allocator, timers->states);
    seam_free(allocator, timers->order);
}

// ---- Starting and cancelling ----

static bool has_lost_its_entity(const seam_world *world, const seam_timer_desc *desc)
{
    return desc->entity.id != 0 && !seam_entity_is_alive(world, desc->entity);
}

/// Destroying an entity does not look for its timers, so they are collected here as they pile up.
static void end_orphans(seam_world *world)
{
    seam_timers *timers = &world->timers;
    for (uint32_t i = 0; i < timers->state_count; i++) {
        const seam_timer_state *state = &timers->states[i];
        if (state->position < timers->running_count &&
            has_lost_its_entity(world, &state->timer.desc)) {
            end_timer(timers, state->position);
        }
    }
    timers->next_collection = 2 * timers->running_count + FEWEST_TO_COLLECT;
}

static bool reserve_state(seam_world *world)
{
    const seam_allocator *allocator = &world->context.allocator;
    seam_timers *timers = &world->timers;
    const uint32_t index = timers->state_count;
    if (timers->running_count == index && index >= timers->next_collection) {
        end_orphans(world);
    }
    if (timers->running_count < index) {
        return true;
    }
    if (!seam_reserve(allocator, &timers->states, &timers->state_capacity, index + 1,
                      sizeof *timers->states) ||
        !seam_reserve(allocator, &timers->order, &timers->order_capacity, index + 1,
                      sizeof *timers->order)) {
        return false;
    }
    timers->states[index] = (seam_timer_state){.generation = 1, .position = index};
    timers->order[timers->state_count++] = index;
    return true;
}

static bool check_desc(seam_world *world, const seam_timer_desc *desc)
{
    if (!isfinite(desc->seconds) || desc->seconds < (desc->repeats ? SEAM_SHORTEST_REPEAT : 0)) {
        return seam_world_fail(world, SEAM_ERROR_ARGUMENT,
                               "a timer needs finite seconds: at least 0, or %g if it repeats",
                               SEAM_SHORTEST_REPEAT);
    }
    if (desc->event.id != 0 && seam_bus_event_name(world->bus, desc->event) == NULL) {
        return seam_world_fail(world, SEAM_ERROR_STALE,
                               "a timer's event %u is not defined on the world's bus",
                               desc->event.id);
    }
    return desc->entity.id == 0 ||
           seam_world_locate_to_change(world, desc->entity, "start a timer").page != NULL;
}

seam_timer seam_timer_start_at(seam_world *world, const seam_timer_desc *desc, double due)
{
    seam_timers *timers = &world->timers;
    if (!seam_world_may_change(world, "start a timer") || !check_desc(world, desc)) {
        return (seam_timer){0};
    }
    if (!reserve_state(world)) {
        seam_world_out_of_memory(world, "a timer");
        return (seam_timer){0};
    }
    const uint32_t index = timers->order[timers->running_count++];
    seam_timer_state *state = &timers->states[index];
    state->timer = (seam_running_timer){*desc, due, timers->started++};
    state->firings = 0;
    restore_heap(timers, state->position);
    return (seam_timer){(uint64_t)state->generation << 32 | index};
}

/// The earliest time that the current step does not reach.
static double next_moment(const seam_world *world)
{
    return nextafter(world->clock.game_seconds + ROUNDING_SLACK, INFINITY);
}

seam_timer seam_timer_start(seam_world *world, const seam_timer_desc *desc)
{
    const seam_timer_desc settings = desc != NULL ? *desc : (seam_timer_desc){0};
    if (world->restoring && settings.callback == NULL && !settings.outlasts_loads) {
        return (seam_timer){0};
    }
    const double due = world->clock.game_seconds + settings.seconds;
    return seam_timer_start_at(world, &settings, fmax(due, next_moment(world)));
}

static const seam_timer_state *find_running(const seam_world *world, seam_timer timer)
{
    const seam_timers *timers = &world->timers;
    const uint32_t index = (uint32_t)timer.id;
    if (index >= timers->state_count) {
        return NULL;
    }
    const seam_timer_state *state = &timers->states[index];
    const bool is_running = state->generation == timer.id >> 32 &&
                            state->position < timers->running_count &&
                            !has_lost_its_entity(world, &state->timer.desc);
    return is_running ? state : NULL;
}

bool seam_timer_cancel(seam_world *world, seam_timer timer)
{
    const seam_timer_state *state = find_running(world, timer);
    if (state == NULL || !seam_world_may_change(world, "cancel a timer")) {
        return false;
    }
    end_timer(&world->timers, state->position);
    return true;
}

double seam_timer_remaining(const seam_world *world, seam_timer timer)
{
    const seam_timer_state *state = find_running(world, timer);
    return state != NULL ? fmax(state->timer.due - world->clock.game_seconds, 0) : -1;
}

uint32_t seam_world_timer_count(const seam_world *world)
{
    return world->timers.running_count;
}

const seam_running_timer *seam_world_timer_at(const seam_world *world, uint32_t index)
{
    return &state_at(&world->timers, index)->timer;
}

// ---- Firing ----

static void rewind_first(seam_world *world)
{
    seam_timer_state *state = state_at(&world->timers, 0);
    state->timer.due += state->timer.desc.seconds;
    if (state->timer.due >= next_moment(world) || ++state->firings == MOST_FIRINGS_A_STEP) {
        state->timer.due = fmax(state->timer.due, next_moment(world));
        state->firings = 0;
    }
    restore_heap(&world->timers, 0);
}

void seam_world_fire_timers(seam_world *world)
{
    seam_timers *timers = &world->timers;
    while (timers->running_count != 0 && state_at(timers, 0)->timer.due < next_moment(world)) {
        const seam_timer_desc desc = state_at(timers, 0)->timer.desc;
        const bool is_orphan = has_lost_its_entity(world, &desc);
        if (desc.repeats && !is_orphan) {
            rewind_first(world);
        } else {
            end_timer(timers, 0);
        }
        if (!is_orphan && desc.event.id != 0) {
            seam_bus_emit(world->bus, desc.event, desc.entity, NULL);
        }
        // A listener to the event may have destroyed the entity.
        if (desc.callback != NULL && !has_lost_its_entity(world, &desc)) {
            desc.callback(desc.user, world, desc.entity);
        }
    }
}

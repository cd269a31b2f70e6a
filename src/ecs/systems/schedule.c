// The clock, and running the systems by it.
#include "ecs/checks/checks.h"
#include "ecs/queries/query.h"
#include "ecs/systems/parallel.h"
#include "ecs/systems/system.h"
#include "events/internal.h"

#include <math.h>

/// In steps. Frames of one step's length, rounded to a float, must each run exactly one step.
static const double ROUNDING_SLACK = 1e-4;

static void run_loop(seam_system *system, float dt)
{
    const seam_system_desc *desc = &system->desc;
    const bool single = desc->each_entity != NULL;
    const seam_system_loop_body body = single ? desc->each_entity : desc->each_run;
    if (body == NULL || system->removed) {
        return;
    }
    if (desc->parallel) {
        seam_system_run_parallel(system, body, single, dt);
        return;
    }
    seam_loop *loop = seam_query_loop(system->query);
    while (!system->removed && (single ? seam_loop_next_entity(loop) : seam_loop_next(loop))) {
        body(system, loop, dt);
    }
}

static void run_system(seam_system *system, double seconds)
{
    seam_world *world = system->world;
    const bool follows_game_time = !system->desc.unpausable;
    if (system->removed || !system->enabled || (follows_game_time && world->clock.paused)) {
        return;
    }
    const float dt = (float)(follows_game_time ? seconds * world->clock.time_scale : seconds);
    if (world->checks_writes) {
        seam_checks_next_turn(world);
    }
    const double start = seam_trace_begin(&world->context.tracer);
    const seam_scope scope = seam_scope_enter(world, system);
    seam_pose_cache_open(world);
    if (system->desc.update != NULL) {
        system->desc.update(system, dt);
        seam_world_stop_loops(world, scope.loops_started);
    }
    run_loop(system, dt);
    seam_scope_leave(world, scope);
    seam_pose_cache_close(&world->poses);
    seam_trace_end(&world->context.tracer, "system", system->desc.name, start);
}

static void run_phase(seam_world *world, seam_phase phase, double seconds)
{
    if (world->holds == 0) {
        seam_world_sort_systems(world);
    }
    const uint32_t count = world->system_count;
    for (uint32_t i = 0; i < count; i++) {
        if (world->systems[i]->desc.phase == phase) {
            run_system(world->systems[i], seconds);
        }
    }
}

static void run_step(seam_world *world)
{
    const double seconds = 1 / world->steps_per_second;
    world->stepping = true;
    if (!world->clock.paused && world->clock.time_scale > 0) {
        const uint64_t outer_loops = world->loops_started;
        world->clock.game_seconds += seconds * world->clock.time_scale;
        seam_world_fire_timers(world);
        seam_world_stop_loops(world, outer_loops);
    }
    run_phase(world, SEAM_PHASE_BEFORE_STEP, seconds);
    run_phase(world, SEAM_PHASE_STEP, seconds);
    run_phase(world, SEAM_PHASE_AFTER_STEP, seconds);
    world->stepping = false;
    world->clock.step++;
}

static bool begin_update(seam_world *world)
{
    if (!seam_world_may_change(world, "update the world")) {
        return false;
    }
    if (world->updating || world->scopes != 0 || world->batches != 0 ||
        seam_bus_is_delivering(world->bus) || world->holds != seam_world_open_loop_count(world)) {
        return seam_world_fail(world, SEAM_ERROR_ARGUMENT,
                               "the world cannot be updated from inside a batch or callback");
    }
    if (world->open_loops != NULL) {
        seam_log(&world->context.logger, SEAM_SEVERITY_WARNING,
                 "a loop was left early without seam_loop_stop, which held changes back until now");
        seam_world_stop_loops(world, 0);
    }
    seam_races_next_frame(world);
    seam_checks_next_turn(world);
    seam_world_free_removed_systems(world);
    seam_bus_next_frame(world->bus);
    world->updating = true;
    if (!world->initialized) {
        world->initialized = true;
        seam_world_announce(world, SEAM_WORLD_INITIALIZED, (seam_entity){0}, NULL);
    }
    return true;
}

/// Adds real time to the backlog and takes out the steps that are to run now.
static uint32_t take_due_steps(seam_world *world, double seconds)
{
    const double backlog = world->backlog + seconds * world->steps_per_second;
    const double due = floor(backlog + ROUNDING_SLACK);
    world->backlog = backlog > due ? backlog - due : 0;
    world->clock.alpha = (float)world->backlog;
    if (due <= world->max_steps_per_frame) {
        return (uint32_t)due;
    }
    world->clock.lost_seconds += (due - world->max_steps_per_frame) / world->steps_per_second;
    return world->max_steps_per_frame;
}

bool seam_world_update(seam_world *world, double seconds)
{
    if (!begin_update(world)) {
        return false;
    }
    // Nothing real takes longer, and the cap keeps sums of such times finite.
    const double longest_frame = 1e9;
    seconds = seconds > 0 && isfinite(seconds) ? fmin(seconds, longest_frame) : 0;

    seam_world_announce_number(world, SEAM_UPDATE_START, seconds);
    for (uint32_t steps = take_due_steps(world, seconds); steps > 0; steps--) {
        run_step(world);
    }
    run_phase(world, SEAM_PHASE_FRAME, seconds);
    run_phase(world, SEAM_PHASE_RENDER, seconds);
    seam_world_announce_number(world, SEAM_UPDATE_END, seconds);
    world->clock.frame++;
    world->updating = false;
    return true;
}

bool seam_world_step(seam_world *world)
{
    if (!begin_update(world)) {
        return false;
    }
    run_step(world);
    world->updating = false;
    return true;
}

const seam_clock *seam_world_clock(const seam_world *world)
{
    return &world->clock;
}

static void settle_pause(seam_world *world)
{
    const bool paused = world->was_told_to_pause || world->pause_holds != 0;
    if (world->clock.paused != paused) {
        world->clock.paused = paused;
        seam_world_announce(world, paused ? SEAM_WORLD_PAUSED : SEAM_WORLD_RESUMED,
                            (seam_entity){0}, NULL);
    }
}

void seam_world_set_paused(seam_world *world, bool paused)
{
    if (world->was_told_to_pause != paused && seam_world_may_change(world, "pause or resume")) {
        world->was_told_to_pause = paused;
        settle_pause(world);
    }
}

void seam_world_hold_pause(seam_world *world, bool holds)
{
    if ((holds || world->pause_holds != 0) && seam_world_may_change(world, "pause or resume")) {
        world->pause_holds = holds ? world->pause_holds + 1 : world->pause_holds - 1;
        settle_pause(world);
    }
}

void seam_world_set_time_scale(seam_world *world, float scale)
{
    scale = scale > 0 && isfinite(scale) ? scale : 0;
    if (world->clock.time_scale != scale && seam_world_may_change(world, "set the time scale")) {
        world->clock.time_scale = scale;
        seam_world_announce_number(world, SEAM_WORLD_TIME_SCALE, scale);
    }
}

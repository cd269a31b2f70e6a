// Systems, the clock and timers.
#include "rig.h"

#include <math.h>

static bool note_initialize(seam_system *system)
{
    note("%s.init", seam_system_name(system));
    return true;
}

static void note_turn(seam_system *system, float dt)
{
    note("%s", seam_system_name(system));
}

static void note_shutdown(seam_system *system)
{
    note("%s.end", seam_system_name(system));
}

static seam_system *add_watcher(void)
{
    return seam_system_add(world, &(seam_system_desc){"S",
                                                      {{{&health_type}}},
                                                      .initialize = note_initialize,
                                                      .shutdown = note_shutdown,
                                                      .entity_added = note_added,
                                                      .entity_removed = note_removed});
}

static seam_system *add_runner(const char *name, seam_phase phase, int32_t priority)
{
    return seam_system_add(world, &(seam_system_desc){name, .phase = phase, .priority = priority,
                                                      .update = note_turn});
}

static void run_frames(uint32_t count, double seconds)
{
    for (uint32_t i = 0; i < count; i++) {
        assert_true(seam_world_update(world, seconds));
    }
}

static void an_entity_leaves_exactly_once_by_every_route(void **state)
{
    const seam_entity early = spawn_named("a", 1);
    seam_system *system = add_watcher();
    assert_journal("S.init S+a(1)");

    seam_entity_remove(world, early, &health_type);
    seam_entity_destroy(world, spawn_named("b", 2));
    seam_entity_set_active(world, spawn_named("c", 3), false);
    assert_journal("S-a(1) S+b(2) S-b(2) S+c(3) S-c(3)");

    spawn_named("d", 4);
    seam_system_remove(system);
    assert_journal("S+d(4) S-d(4) S.end");

    add_watcher();
    seam_world_destroy(world);
    world = NULL;
    assert_journal("S.init S+d(4) S-d(4) S.end");
}

static void note_parked(seam_system *system, seam_entity entity)
{
    note("parked");
}

static void a_parked_entity_still_gets_its_final_release(void **state)
{
    seam_system_add(world, &(seam_system_desc){"S",
                                               {{{&health_type}}},
                                               .entity_removed = note_removed,
                                               .entity_parked = note_parked});
    const seam_entity entity = spawn_named("a", 1);
    seam_entity_set_active(world, entity, false);
    seam_entity_destroy(world, entity);
    assert_journal("parked S-a(1)");
}

static void systems_run_by_phase_then_priority_then_age(void **state)
{
    add_runner("render", SEAM_PHASE_RENDER, 9);
    add_runner("frame", SEAM_PHASE_FRAME, 0);
    add_runner("after", SEAM_PHASE_AFTER_STEP, 0);
    add_runner("old", SEAM_PHASE_STEP, 0);
    seam_system *young = add_runner("young", SEAM_PHASE_STEP, 0);
    seam_system *urgent = add_runner("urgent", SEAM_PHASE_STEP, 1);
    add_runner("before", SEAM_PHASE_BEFORE_STEP, -9);
    run_frames(1, 1.0 / 60);
    assert_journal("before urgent old young after frame render");

    seam_system_set_priority(young, 5);
    seam_system_set_enabled(urgent, false);
    run_frames(1, 2.0 / 60);
    assert_journal("before young old after before young old after frame render");
}

static void replace_the_victim(seam_system *system, float dt)
{
    seam_system_remove(seam_system_find(world, "victim"));
    add_runner("heir", SEAM_PHASE_STEP, 0);
    seam_system_remove(system);
}

static void systems_come_and_go_in_the_middle_of_a_frame(void **state)
{
    seam_system_add(world, &(seam_system_desc){"plotter", .update = replace_the_victim});
    add_runner("victim", SEAM_PHASE_STEP, 0);
    run_frames(1, 1.0 / 60);
    assert_journal("");
    run_frames(1, 1.0 / 60);
    assert_journal("heir");
}

static void subscriptions_end_with_their_system(void **state)
{
    seam_bus *bus = seam_world_bus(world);
    const seam_event ping = seam_bus_define(bus, "ping", NULL);
    seam_system *system = add_runner("S", SEAM_PHASE_STEP, 0);
    seam_system_on(system, ping, note_event);
    seam_system_set_enabled(system, false);
    seam_bus_emit(bus, ping, nobody, NULL);
    seam_system_remove(system);
    seam_bus_emit(bus, ping, nobody, NULL);
    assert_journal("ping");
}

static void add_up_time(seam_system *system, float dt)
{
    *(double *)seam_system_user(system) += dt;
}

static void unpausable_systems_get_unscaled_time(void **state)
{
    double game = 0;
    double real = 0;
    seam_system_add(world, &(seam_system_desc){"game", .user = &game, .update = add_up_time});
    seam_system_add(world, &(seam_system_desc){"real", .unpausable = true, .user = &real,
                                               .update = add_up_time});
    seam_world_set_time_scale(world, 0.5F);
    run_frames(60, 1.0 / 60);
    seam_world_set_paused(world, true);
    run_frames(60, 1.0 / 60);
    assert_near(game, 0.5, 1e-6);
    assert_near(real, 2, 1e-6);
    assert_near(seam_world_clock(world)->game_seconds, 0.5, 1e-9);

    seam_world_set_time_scale(world, NAN);
    assert_true(seam_world_clock(world)->time_scale == 0);
}

// ---- The fixed step ----

static void accelerate(seam_system *system, float dt)
{
    float *speed = seam_system_user(system);
    assert_true(dt == 1.0F / 60);
    *speed = *speed * 1.01F + dt;
}

static void count_turn(seam_system *system, float dt)
{
    ++*(uint32_t *)seam_system_user(system);
}

static void the_frame_rate_does_not_change_the_simulation(void **state)
{
    const uint32_t rates[] = {30, 60, 144};
    float speeds[SEAM_COUNT(rates)] = {0};
    for (uint32_t i = 0; i < SEAM_COUNT(rates); i++) {
        open_world(state);
        uint32_t frames = 0;
        seam_system_add(world,
                        &(seam_system_desc){"step", .user = &speeds[i], .update = accelerate});
        seam_system_add(world, &(seam_system_desc){"frame", .phase = SEAM_PHASE_FRAME,
                                                   .user = &frames, .update = count_turn});
        run_frames(2 * rates[i], 1.0 / rates[i]);
        assert_int_equal(seam_world_clock(world)->step, 120);
        assert_int_equal(frames, 2 * rates[i]);
        assert_true(speeds[i] == speeds[0]);
        close_world(state);
    }
}

static void a_backlog_is_capped_and_bad_time_does_no_harm(void **state)
{
    const seam_clock *clock = seam_world_clock(world);
    run_frames(1, 3600);
    assert_int_equal(clock->step, 8);
    assert_near(clock->lost_seconds, 3600 - 8.0 / 60, 1e-6);

    run_frames(10, 0.21);
    assert_int_equal(clock->step, 88);

    const double nonsense[] = {0, -1, NAN, INFINITY};
    for (uint32_t i = 0; i < SEAM_COUNT(nonsense); i++) {
        run_frames(1, nonsense[i]);
        assert_true(clock->alpha >= 0 && clock->alpha < 1);
    }
    assert_int_equal(clock->step, 88);
    run_frames(1, 1.25 / 60);
    assert_int_equal(clock->step, 89);
    assert_near(clock->alpha, 0.25, 1e-3);
}

static void an_event_is_heard_once_however_many_steps_follow(void **state)
{
    seam_bus *bus = seam_world_bus(world);
    const seam_event ping = seam_bus_define(bus, "ping", NULL);
    seam_system_on(seam_system_add(world, &(seam_system_desc){"S"}), ping, note_event);
    seam_bus_emit(bus, ping, nobody, NULL);
    run_frames(1, 0.001);
    run_frames(1, 3.0 / 60);
    assert_journal("ping");
}

// ---- Timers ----

static void note_timer(void *user, seam_world *owner, seam_entity entity)
{
    note("%s@%u", (const char *)user, (uint32_t)seam_world_clock(owner)->step);
}

static seam_timer start_timer(const char *name, double seconds, bool repeats, seam_entity entity)
{
    return seam_timer_start(
        world,
        &(seam_timer_desc){seconds, repeats, entity, .callback = note_timer, .user = (void *)name});
}

static void timers_fire_in_game_time_earliest_first(void **state)
{
    start_timer("late", 0.1, false, nobody);
    start_timer("tick", 0.05, true, nobody);
    start_timer("early", 0.09, false, nobody);
    run_frames(6, 1.0 / 60);
    assert_journal("tick@2 early@5 late@5 tick@5");

    seam_world_set_paused(world, true);
    run_frames(6, 1.0 / 60);
    seam_world_set_paused(world, false);
    seam_world_set_time_scale(world, 6);
    run_frames(1, 1.0 / 60);
    assert_journal("tick@12 tick@12");
}

static void a_timer_ends_when_cancelled_or_with_its_entity(void **state)
{
    const seam_entity bomb = spawn_named(NULL, 1);
    const seam_timer fuse = start_timer("fuse", 1, false, bomb);
    const seam_timer other = start_timer("other", 1, false, nobody);
    run_frames(15, 1.0 / 60);
    assert_near(seam_timer_remaining(world, fuse), 0.75, 1e-9);
    seam_entity_destroy(world, bomb);
    assert_true(seam_timer_cancel(world, other));
    assert_false(seam_timer_cancel(world, other));
    run_frames(60, 1.0 / 60);
    assert_journal("");
    assert_true(seam_timer_remaining(world, fuse) == -1);
}

static void a_name_finds_its_system_however_they_are_moved(void **state)
{
    const char *const names[] = {"a", "b", "c", "d", "e", "f", "g"};
    seam_system *model[SEAM_COUNT(names)] = {0};
    seam_random dice = {3};
    for (uint32_t round = 0; round < 1000; round++) {
        const uint32_t who = (uint32_t)seam_random_between(&dice, 0, 6.99F);
        const int32_t deed = (int32_t)seam_random_between(&dice, 0, 9);
        if (model[who] == NULL) {
            model[who] = seam_system_add(world, &(seam_system_desc){names[who], .priority = deed});
        } else if (deed < 3) {
            seam_system_remove(model[who]);
            model[who] = NULL;
        } else if (deed < 6) {
            seam_system_set_priority(model[who], deed);
        } else {
            seam_world_step(world);
        }
        for (uint32_t i = 0; i < SEAM_COUNT(names); i++) {
            assert_ptr_equal(seam_system_find(world, names[i]), model[i]);
        }
    }
}

typedef struct rank {
    int32_t priority;
    uint32_t age;
} rank;

static rank ranks[200];
static const rank *last_called;

static void check_order(seam_system *system, seam_entity entity)
{
    const rank *own = seam_system_user(system);
    assert_true(last_called == NULL || last_called->priority > own->priority ||
                (last_called->priority == own->priority && last_called->age < own->age));
    last_called = own;
}

static void hooks_keep_to_the_running_order_however_systems_are_added(void **state)
{
    seam_random *random = seam_world_random(world);
    for (uint32_t i = 0; i < SEAM_COUNT(ranks); i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "s%u", i);
        ranks[i] = (rank){(int32_t)seam_random_below(random, 20), i};
        const bool is_held = i % 2 == 0 && seam_random_below(random, 4) == 0;
        if (is_held) {
            seam_world_begin_batch(world);
        }
        seam_system_add(world, &(seam_system_desc){name,
                                                   {{{&health_type, SEAM_CHANGED}}},
                                                   .priority = ranks[i].priority,
                                                   .user = &ranks[i],
                                                   .entity_added = i % 3 ? check_order : NULL});
        if (is_held) {
            seam_world_end_batch(world);
            continue;
        }
        last_called = NULL;
        seam_entity_destroy(world, spawn_named(NULL, 1));
        assert_true(i == 0 || last_called != NULL);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_name_finds_its_system_however_they_are_moved),
        WORLD_TEST(an_entity_leaves_exactly_once_by_every_route),
        WORLD_TEST(a_parked_entity_still_gets_its_final_release),
        WORLD_TEST(systems_run_by_phase_then_priority_then_age),
        WORLD_TEST(hooks_keep_to_the_running_order_however_systems_are_added),
        WORLD_TEST(systems_come_and_go_in_the_middle_of_a_frame),
        WORLD_TEST(subscriptions_end_with_their_system),
        WORLD_TEST(unpausable_systems_get_unscaled_time),
        cmocka_unit_test(the_frame_rate_does_not_change_the_simulation),
        WORLD_TEST(a_backlog_is_capped_and_bad_time_does_no_harm),
        WORLD_TEST(an_event_is_heard_once_however_many_steps_follow),
        WORLD_TEST(timers_fire_in_game_time_earliest_first),
        WORLD_TEST(a_timer_ends_when_cancelled_or_with_its_entity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

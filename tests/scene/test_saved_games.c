// A saved game goes on exactly as the world would have.
//
// The game here depends on all that a save must hold: loops draw random numbers in storage order,
// entities come and go in several groups, a pool recycles, timers fire and a singleton counts.
#include "stage.h"

#include <stdlib.h>
#include <string.h>

static void age(seam_system *system, const seam_loop *loop, float dt)
{
    seam_world *world = seam_system_world(system);
    health *life = loop->values[0];
    life->points -= seam_random_between(seam_world_random(world), 0, 20) * dt;
    if (life->points < 0) {
        seam_entity_destroy(world, loop->entities[0]);
    }
}

static void note_shot(void *user, seam_world *world, seam_entity shot, const void *data)
{
    ((health *)seam_entity_edit(world, shot, &health_type))->maximum =
        (float)seam_world_clock(world)->step;
}

static void breed(seam_system *system, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_pool shots = seam_pool_create(
        world, &(seam_pool_desc){"shot", 5, {SEAM_COMPONENTS({&health_type})}, .reset = note_shot});
    const seam_type *const companions[] = {&marker_type, &lamp_type, &camera_type, &shape_type};
    const uint32_t choice = seam_random_below(seam_world_random(world), 5);
    // The last kind first appears after the save, and so needs a new page.
    if (choice == 4 || (choice == 3 && seam_world_clock(world)->step < 400)) {
        seam_pool_acquire(world, shots, NULL);
    } else {
        seam_entity_spawn(
            world, &(seam_entity_desc){SEAM_COMPONENTS({&health_type}, {companions[choice]})});
    }
}

static seam_event birthday(seam_world *world)
{
    return seam_bus_define(seam_world_bus(world), "birthday", NULL);
}

/// It runs again for each entity of a loaded game, as such hooks do.
static void welcome(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    const double seconds = seam_random_between(seam_world_random(world), 0.1F, 0.4F);
    seam_timer_start(world, &(seam_timer_desc){seconds, true, entity, birthday(world)});
}

static void celebrate(void *system, const seam_message *message)
{
    seam_world *world = seam_system_world(system);
    ((health *)seam_entity_edit(world, message->entity, &health_type))->points += 0.5F;
    ((sundries *)seam_singleton_get(world, &sundries_type))->count++;
}

static void open_game(test_stage *stage, bool packed)
{
    stage_open(stage, NULL);
    seam_system *system = seam_system_add(
        stage->world, &(seam_system_desc){"Life",
                                          {{{&health_type, SEAM_WRITE}}, .packed = packed},
                                          .update = breed,
                                          .each_entity = age,
                                          .entity_added = welcome});
    seam_system_on(system, birthday(stage->world), celebrate);
    seam_singleton_set(stage->world, &sundries_type, NULL);
}

static void run_steps(const test_stage *stage, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        assert_true(seam_world_step(stage->world));
    }
}

static char *save_game(test_stage *stage)
{
    const char *path = test_scratch_path("save.json");
    seam_bytes text;
    assert_true(seam_loader_save(stage->loader, path, &(seam_save_desc){.game = true}));
    assert_true(seam_file_read(path, NULL, &text, NULL));
    return text.data;
}

static void restore(test_stage *stage, const char *text)
{
    assert_non_null(seam_loader_restore(stage->loader, test_write_file("restored.json", text)));
}

static void assert_game_is(test_stage *stage, const char *expected)
{
    char *actual = save_game(stage);
    assert_true(strcmp(actual, expected) == 0);
    assert_string_equal(stage->probe.log, "");
    free(actual);
}

static void play_twice(bool packed)
{
    test_stage stage;
    open_game(&stage, packed);
    seam_world_set_time_scale(stage.world, 0.9F);
    run_steps(&stage, 300);
    char *halfway = save_game(&stage);
    run_steps(&stage, 300);
    char *end = save_game(&stage);
    assert_contains(end, "\"birthday\"");
    assert_true(seam_world_entity_count(stage.world) > 30);

    test_stage fresh;
    open_game(&fresh, packed);
    test_stage *const stages[] = {&stage, &fresh};
    for (uint32_t i = 0; i < SEAM_COUNT(stages); i++) {
        restore(stages[i], halfway);
        assert_game_is(stages[i], halfway);
        run_steps(stages[i], 300);
        assert_game_is(stages[i], end);
        stage_close(stages[i]);
    }
    free(halfway);
    free(end);
}

static void three_hundred_steps_twice_are_six_hundred(void **state)
{
    play_twice(false);
}

static void a_packed_query_keeps_its_order(void **state)
{
    play_twice(true);
}

static void loading_again_and_again_takes_no_more_memory(void **state)
{
    test_stage stage;
    open_game(&stage, true);
    run_steps(&stage, 50);
    char *text = save_game(&stage);
    size_t bytes = 0;
    for (uint32_t i = 0; i < 30; i++) {
        const seam_entity before = seam_entity_find(stage.world, "shot-0");
        restore(&stage, text);
        assert_false(seam_entity_is_alive(stage.world, before));
        bytes = i == 2 ? stage.probe.live_bytes : bytes;
    }
    assert_int_equal(stage.probe.live_bytes, bytes);
    free(text);
    stage_close(&stage);
}

static void a_damaged_save_is_refused_before_the_world_is_touched(void **state)
{
    test_stage *stage = *state;
    stage_play(stage, "{'entities': {'Old': {}}}");
    static const char *const cases[][2] = {
        {"{'savedGame': {'random': 'xyz'}, 'entities': {}}", "hexadecimal"},
        {"{'savedGame': {'packs': [{'name': 'Health', 'slots': [0]}]}, 'entities': {}}", "a pack"},
        {"{'savedGame': {'pages': ['0']}, 'entities': {'A': {'slot': 1024}}}", "slot 1024"},
        {"{'savedGame': {'pages': ['0']}, 'entities': {'A': {'slot': 1}, 'B': {'slot': 1}}}",
         "taken"},
        {"{'savedGame': {'timers': [{'event': 'e', 'repeats': true}]}, 'entities': {}}", "timer"},
        {"{'savedGame': {}, 'entities': {'A': {'parent': 'Old'}}}", "parent"},
        {"{'entities': {'A': {}}, 'pools': [{'name': 'p', 'live': ['A', 'A']}]}", "twice"},
        {"{'entities': {}, 'pools': [{'name': 'p', 'live': ['Old']}]}", "does not have"},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        stage_clear_log(stage);
        assert_null(
            seam_loader_restore(stage->loader, test_write_file("bad.json", quoted(cases[i][0]))));
        assert_contains(stage->probe.log, cases[i][1]);
        stage_entity(stage, "Old");
    }
}

static void a_saved_timer_with_an_unknown_event_is_kept_and_named(void **state)
{
    test_stage *stage = *state;
    const char *text = quoted("{'savedGame': {'timers': [{'event': 'world.pasued', 'due': 9}]},"
                              " 'entities': {}}");
    assert_non_null(seam_loader_restore(stage->loader, test_write_file("typo.json", text)));
    assert_contains(stage->probe.log,
                    "a saved timer emits \"world.pasued\", which the game has not "
                    "defined; did you mean \"world.paused\"?");
    char *saved = save_game(stage);
    assert_contains(saved, "world.pasued");
    free(saved);
}

static void do_nothing(void *user, seam_world *world, seam_entity entity)
{
}

static void what_a_save_cannot_hold_is_named(void **state)
{
    test_stage *stage = *state;
    static const seam_type opaque_type = {"Opaque", sizeof(int)};
    seam_entity_spawn(stage->world, &(seam_entity_desc){SEAM_COMPONENTS({&opaque_type})});
    seam_timer_start(stage->world, &(seam_timer_desc){1, .callback = do_nothing});
    free(save_game(stage));
    assert_contains(stage->probe.log, "\"Opaque\" has no table of fields");
    assert_contains(stage->probe.log, "callbacks of 1 timers");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_hundred_steps_twice_are_six_hundred),
        cmocka_unit_test(a_packed_query_keeps_its_order),
        cmocka_unit_test(loading_again_and_again_takes_no_more_memory),
        STAGE_TEST(a_damaged_save_is_refused_before_the_world_is_touched),
        STAGE_TEST(a_saved_timer_with_an_unknown_event_is_kept_and_named),
        STAGE_TEST(what_a_save_cannot_hold_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

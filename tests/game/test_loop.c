// The game's life and its frames.
#include "arcade/arena.h"

#include <seam/adapters/soft.h>

#include <string.h>

static const char courtyard[] = EXAMPLES "/courtyard/scene.json";

static void count_presses(seam_system *system, float dt)
{
    uint32_t *presses = seam_system_user(system);
    const seam_input *input = seam_world_input(seam_system_world(system));
    *presses += seam_input_key(input, seam_key_find("Space")).pressed;
}

static void tap_space(const test_arena *arena)
{
    seam_input *input = seam_world_input(arena->world);
    seam_input_push(input, &(seam_input_event){SEAM_INPUT_KEY_DOWN, seam_key_find("Space")});
    seam_input_push(input, &(seam_input_event){SEAM_INPUT_KEY_UP, seam_key_find("Space")});
}

static void a_press_is_seen_once_however_many_steps_a_frame_has(void **state)
{
    test_arena *arena = *state;
    uint32_t presses = 0;
    seam_system_add(arena->world,
                    &(seam_system_desc){"Count", .user = &presses, .update = count_presses});
    tap_space(arena);
    seam_game_frame(arena->game, 0.001);
    assert_int_equal(presses, 0);
    seam_game_frame(arena->game, 3.0 / 60);
    assert_int_equal(presses, 1);
    tap_space(arena);
    seam_game_frame(arena->game, 3.0 / 60);
    assert_int_equal(presses, 2);
    assert_int_equal(arena_heard(arena, "keyboard.keydown"), 2);
}

static void a_steady_frame_allocates_nothing(void **state)
{
    const seam_render_adapter *const adapters[] = {seam_mock_adapter(), seam_soft_adapter()};
    for (uint32_t i = 0; i < SEAM_COUNT(adapters); i++) {
        test_arena arena;
        arena_open(&arena,
                   &(seam_game_desc){adapters[i], .scene = courtyard, .width = 96, .height = 54});
        seam_world_allow_interpolation(arena.world, true);
        arena_input(&arena, "0 down KeyW\n5 up KeyW\n5 down KeyS\n10 up KeyS\n"
                            "20 down KeyW\n25 up KeyW\n25 down KeyS\n30 up KeyS");
        arena_run(&arena, 20);
        const size_t allocations = arena.probe.allocations;
        arena_run(&arena, 20);
        assert_int_equal(arena.probe.allocations, allocations);
        arena_close(&arena);
    }
}

static void load_courtyard(seam_system *system, float dt)
{
    seam_world *world = seam_system_world(system);
    assert_true(seam_game_load(seam_world_game(world), courtyard));
    assert_int_not_equal(seam_entity_find(world, "Old").id, 0);
    seam_system_remove(system);
}

static void a_system_can_load_the_next_scene(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'Old': {'components': {'MeshPrimitive': {}}}");
    seam_system_add(arena->world, &(seam_system_desc){"Door", .update = load_courtyard});
    // By the third frame the hints are drawn, so the engine's last picture is the scene again.
    arena_run(arena, 3);
    assert_int_equal(seam_entity_find(arena->world, "Old").id, 0);
    assert_int_not_equal(seam_entity_find(arena->world, "Walker").id, 0);
    assert_near(arena_frame(arena)->clear_color.b, 0xf2 / 255.0, 1e-6);

    arena_load(arena, "");
    arena_run(arena, 1);
    assert_true(arena_frame(arena)->clear_color.b == 0.3F);
}

static void a_scene_that_fails_changes_nothing(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'Old': {}");
    assert_false(seam_game_load(arena->game, test_write_file("bad.json", "{\n  \"entities\": [")));
    assert_int_equal(seam_game_error(arena->game)->line, 2);
    assert_int_not_equal(seam_entity_find(arena->world, "Old").id, 0);
    arena->probe.log[0] = '\0';
}

static void nudge_walker(seam_system *system, float dt)
{
    const seam_world *world = seam_system_world(system);
    const seam_transform pose = seam_transform_defaults();
    seam_mesh_set_pose(seam_world_renderer(world),
                       seam_entity_mesh(world, seam_entity_find(world, "Walker")), &pose);
}

static void a_system_that_fights_the_sync_over_a_node_is_named(void **state)
{
    test_arena arena;
    arena_open(&arena, &(seam_game_desc){.scene = courtyard, .detect_races = true});
    arena_input(&arena, "0 down KeyW");
    arena_run(&arena, 5);
    assert_string_equal(arena.probe.log, "");

    seam_system_add(arena.world, &(seam_system_desc){"Nudge", .update = nudge_walker});
    arena_run(&arena, 5);
    assert_int_equal(arena.probe.warnings, 1);
    assert_contains(arena.probe.log, "Nudge and MeshPrimitive.sync both called seam_mesh_set_pose");
    arena_close(&arena);
}

static bool refuse(seam_game *game, void *user)
{
    return seam_system_add(seam_game_world(game), &(seam_system_desc){"Input"}) != NULL;
}

static void a_failed_start_names_its_cause_once(void **state)
{
    const struct {
        seam_game_desc desc;
        const char *cause;
    } cases[] = {
        {{NULL}, "needs a renderer"},
        {{seam_mock_adapter(), .setup = refuse}, "\"Input\""},
        {{seam_mock_adapter(), .scene = "nowhere.json"}, "No such file"},
        {{seam_mock_adapter(), .plugins = "nowhere"}, "plug-in folder"},
        {{seam_mock_adapter(), .width = 99999, .height = 1}, "16384"},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        test_probe probe = {0};
        seam_game_desc desc = cases[i].desc;
        desc.context = test_context(&probe);
        seam_error error;
        assert_null(seam_game_create(&desc, &error));
        assert_contains(error.message, cases[i].cause);
        assert_int_equal(probe.errors, 1);
        assert_int_equal(probe.live_bytes, 0);
    }
}

static void any_allocation_may_fail(void **state)
{
    const char *scene = EXAMPLES "/plugin/scene.json";
    for (size_t turn = 1;; turn++) {
        test_probe probe = {.fail_at = turn};
        seam_game *game =
            seam_game_create(&(seam_game_desc){seam_mock_adapter(), .scene = scene, .threads = 1,
                                               .context = test_context(&probe)},
                             NULL);
        assert_true(game != NULL || probe.errors > 0);
        if (game != NULL) {
            seam_game_frame(game, 1.0 / 60);
            assert_true(seam_game_frame(game, 1.0 / 60) || probe.errors > 0);
        }
        seam_game_destroy(game);
        assert_int_equal(probe.live_bytes, 0);
        if (!test_probe_failed(&probe)) {
            assert_int_equal(probe.errors, 0);
            break;
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_press_is_seen_once_however_many_steps_a_frame_has),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        ARENA_TEST(a_system_can_load_the_next_scene),
        ARENA_TEST(a_scene_that_fails_changes_nothing),
        cmocka_unit_test(a_system_that_fights_the_sync_over_a_node_is_named),
        cmocka_unit_test(a_failed_start_names_its_cause_once),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

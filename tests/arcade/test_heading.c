// W is up the screen, for every mover and with any camera or none.
#include "arena.h"

static const char *const movers[] = {
    "'KeyboardMover': {'speed': 6}",
    "'PlayerInput': {}, 'Movement': {'speed': 6}",
    "'KeyboardMover': {}, 'Movement': {'speed': 6}",
    "'TwinStickShooter': {'speed': 6}",
};

static void load(test_arena *arena, const char *mover, const char *others)
{
    char entities[1024];
    (void)snprintf(
        entities, sizeof entities,
        ENTITY("Floor", "'MeshPrimitive': {'primitive': 'ground', 'width': 12, 'depth': 12}")
            ENTITY("Hero", AT(0, 1, 0) ", 'MeshPrimitive': {}, %s") "%s",
        mover, others);
    arena_load(arena, entities);
}

/// Holds a key for some steps, and returns how the hero moved in the picture, in pixels.
static seam_vec2 walk(test_arena *arena, const char *key, uint32_t steps)
{
    char keys[64];
    (void)snprintf(keys, sizeof keys, "0 down %s\n%u up %s\n", key, steps, key);
    const seam_vec3 start = arena_position(arena, "Hero");
    arena_input(arena, keys);
    arena_run(arena, steps + 2);
    seam_vec2 from;
    seam_vec2 to;
    assert_true(seam_camera_world_to_screen(arena->renderer, (seam_camera){0}, start, &from));
    assert_true(seam_camera_world_to_screen(arena->renderer, (seam_camera){0},
                                            arena_position(arena, "Hero"), &to));
    return (seam_vec2){to.x - from.x, to.y - from.y};
}

static void assert_keys_follow_the_screen(test_arena *arena)
{
    arena_run(arena, 1);
    const seam_vec2 forward = walk(arena, "KeyW", 10);
    assert_near(forward.x, 0, 0.1);
    assert_true(forward.y < -5);
    const seam_vec2 right = walk(arena, "KeyD", 10);
    assert_near(right.y, 0, 0.1);
    assert_true(right.x > 5);
}

static void with_no_camera_forward_is_minus_z(void **state)
{
    for (uint32_t i = 0; i < SEAM_COUNT(movers); i++) {
        load(*state, movers[i], "");
        walk(*state, "KeyW", 30);
        assert_vec3_near(arena_position(*state, "Hero"), 0, 1, -3, 1e-4);
    }
}

static void each_mover_follows_each_camera(void **state)
{
    static const char *const cameras[] = {
        "",
        ENTITY("Camera", "'ArcCamera': {'alpha': 0.7}"),
        ENTITY("Camera", "'ArcCamera': {}, 'ShooterCamera': {'distance': 20}"),
        // The first-person one is drawn, and stands still while it turns by A and D.
        ENTITY("Camera", "'ArcCamera': {}") ENTITY(
            "Eye", "'FirstPersonCamera': {'position': [-6, 0], 'eyeHeight': 4, 'yaw': 1.5707963,"
                   "'moveSpeed': 0, 'turnSpeed': 0}"),
        "'Off': {'components': {'ArcCamera': {'alpha': 2}}, 'disabled': ['ArcCamera']}," ENTITY(
            "Camera", "'ArcCamera': {'alpha': 4}"),
    };
    for (uint32_t i = 0; i < SEAM_COUNT(movers) * SEAM_COUNT(cameras); i++) {
        load(*state, movers[i % SEAM_COUNT(movers)], cameras[i / SEAM_COUNT(movers)]);
        assert_keys_follow_the_screen(*state);
    }
}

static void each_mover_follows_a_camera_that_the_game_made(void **state)
{
    test_arena *arena = *state;
    const seam_camera own = seam_camera_create_free(arena->renderer, NULL);
    seam_camera_look_at(arena->renderer, own, (seam_vec3){-7, 9, 3}, (seam_vec3){0, 0, 0});
    for (uint32_t i = 0; i < 2 * SEAM_COUNT(movers); i++) {
        load(arena, movers[i / 2], i % 2 == 0 ? "" : ENTITY("Camera", "'ArcCamera': {}"));
        arena_run(arena, 1);
        seam_camera_activate(arena->renderer, own);
        assert_keys_follow_the_screen(arena);
    }
}

static void a_walker_stops_when_what_steered_it_is_disabled(void **state)
{
    test_arena *arena = *state;
    const seam_type *const steerers[] = {&seam_player_input_type, &seam_keyboard_mover_type};
    for (uint32_t i = 0; i < SEAM_COUNT(steerers); i++) {
        load(arena, movers[i + 1], "");
        arena_input(arena, "0 down KeyW");
        arena_run(arena, 10);
        seam_entity_set_enabled(arena->world, arena_entity(arena, "Hero"), steerers[i], false);
        arena_run(arena, 10);
        assert_vec3_near(arena_position(arena, "Hero"), 0, 1, -1, 1e-4);
    }
}

static void a_walker_that_was_saved_in_its_stride_does_not_walk_on_by_itself(void **state)
{
    test_arena *arena = *state;
    seam_loader *loader = seam_game_loader(arena->game);
    const char *path = test_scratch_path("stride.json");
    load(arena, movers[2], "");
    arena_input(arena, "0 down KeyW\n11 up KeyW");
    arena_run(arena, 10);
    assert_true(seam_loader_save(loader, path, &(seam_save_desc){.game = true}));
    arena_run(arena, 10);
    assert_non_null(seam_loader_restore(loader, path));
    arena_run(arena, 10);
    assert_vec3_near(arena_position(arena, "Hero"), 0, 1, -1, 1e-4);
}

static void a_mover_needs_no_mesh_and_no_transform(void **state)
{
    arena_load(*state, ENTITY("Hero", "'KeyboardMover': {'speed': 6}"));
    arena_input(*state, "0 down KeyW");
    arena_run(*state, 10);
    assert_vec3_near(arena_position(*state, "Hero"), 0, 0, -1, 1e-4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(with_no_camera_forward_is_minus_z),
        ARENA_TEST(each_mover_follows_each_camera),
        ARENA_TEST(each_mover_follows_a_camera_that_the_game_made),
        ARENA_TEST(a_walker_stops_when_what_steered_it_is_disabled),
        ARENA_TEST(a_walker_that_was_saved_in_its_stride_does_not_walk_on_by_itself),
        ARENA_TEST(a_mover_needs_no_mesh_and_no_transform),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

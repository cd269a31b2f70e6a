#include "arcade/arena.h"

static seam_arc_camera *camera_of(const test_arena *arena)
{
    return arena_edit(arena, "Camera", &seam_arc_camera_type);
}

static void the_eye_follows_the_formula(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'Camera': {'components': {'ArcCamera':"
                      "    {'radius': 10, 'alpha': 0, 'targetOffset': [0, 5, 0]}}}");
    arena_run(arena, 1);
    assert_vec3_near(arena_frame(arena)->camera.eye, 8.660254F, 5, 0, 1e-4);
    assert_int_equal(arena_heard(arena, "arccamera.created"), 1);
}

static void it_keeps_its_angles_while_it_tracks(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'Camera': {'components': {'ArcCamera': {'target': 'Hero',"
                      "    'restTarget': 'Home', 'targetOffset': [0, 1, 0], 'distance': 10}}},"
                      "'Hero': {'components': {'MeshPrimitive': {'position': [3, 0, 0]}}},"
                      "'Home': {'components': {'Transform': {'position': [0, 0, -9]}}}");
    assert_vec3_near(camera_of(arena)->look_at, 3, 1, 0, 0);
    seam_transform *hero = arena_edit(arena, "Hero", &seam_transform_type);
    hero->position.x = 20;
    arena_run(arena, 1);
    assert_vec3_near(arena_frame(arena)->camera.eye, 20, 6, 8.660254F, 1e-4);

    camera_of(arena)->follow = false;
    arena_run(arena, 1);
    assert_vec3_near(camera_of(arena)->look_at, 0, 1, -9, 0);

    seam_entity_destroy(arena->world, arena_entity(arena, "Home"));
    arena_run(arena, 1);
    assert_vec3_near(camera_of(arena)->look_at, 0, 1, -9, 0);
    assert_int_equal(arena_heard(arena, "arccamera.rotated"), 0);
}

static void dragging_orbits_and_the_wheel_zooms(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'Camera': {'components': {'ArcCamera': {'alpha': 0, 'beta': 1}}}");
    arena_input(arena, "0 move 0 0\n0 move 500 0\n1 press left\n1 move 550 20\n2 wheel 5");
    seam_world_set_paused(arena->world, true);
    arena_run(arena, 120);
    // Inertia of 0.9 makes ten times the push.
    assert_near(camera_of(arena)->alpha, 0.5, 1e-3);
    assert_near(camera_of(arena)->beta, 0.8, 1e-3);
    assert_near(camera_of(arena)->distance, 12, 1e-3);
    assert_true(arena_heard(arena, "arccamera.rotated") > 0);
    assert_true(arena_heard(arena, "arccamera.zoomed") > 0);
}

static void it_stays_within_its_limits(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'Camera': {'components': {'ArcCamera':"
                      "    {'lowerBetaLimit': 0.5, 'allowBelowGround': true}}}");
    arena_input(arena, "0 move 0 0\n0 press left\n0 move 0 900\n0 wheel 99\n"
                       "90 move 0 -900\n90 wheel -999");
    arena_run(arena, 90);
    assert_true(camera_of(arena)->beta == 0.5F && camera_of(arena)->distance == 5);
    arena_run(arena, 90);
    assert_near(camera_of(arena)->beta, SEAM_PI - 0.1F, 1e-6);
    assert_true(camera_of(arena)->distance == 50);
}

static void without_controls_the_distance_is_pinned(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'Camera': {'components': {'ArcCamera':"
                      "    {'enableMouseInput': false, 'distance': 80, 'alpha': 1}}}");
    arena_input(arena, "0 move 0 0\n0 press left\n0 move 90 0\n0 wheel 9");
    arena_run(arena, 10);
    assert_true(camera_of(arena)->distance == 80 && camera_of(arena)->alpha == 1);
}

static void it_circles_after_three_idle_seconds(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'Camera': {'components': {'ArcCamera': {'autoRotate': true, 'alpha': 0}}}");
    arena_run(arena, 179);
    assert_true(camera_of(arena)->alpha == 0);
    arena_run(arena, 61);
    assert_near(camera_of(arena)->alpha, 0.5, 0.02);
}

static void the_oldest_active_camera_gives_the_picture(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'Camera': {'components': {'ArcCamera': {'distance': 10}}},"
                      "'Other': {'components': {'ArcCamera': {'distance': 20}}}");
    for (uint32_t i = 0; i < 3; i++) {
        const bool is_active = i != 1;
        seam_entity_set_active(arena->world, arena_entity(arena, "Camera"), is_active);
        arena_run(arena, 1);
        assert_near(seam_vec3_length(arena_frame(arena)->camera.eye), is_active ? 10 : 20, 1e-4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(the_eye_follows_the_formula),
        ARENA_TEST(it_keeps_its_angles_while_it_tracks),
        ARENA_TEST(dragging_orbits_and_the_wheel_zooms),
        ARENA_TEST(it_stays_within_its_limits),
        ARENA_TEST(without_controls_the_distance_is_pinned),
        ARENA_TEST(it_circles_after_three_idle_seconds),
        ARENA_TEST(the_oldest_active_camera_gives_the_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "arena.h"

#include <math.h>

#define CAMERA ENTITY("Camera", "'ArcCamera': {}")

static float yaw_of(const test_arena *arena, const char *name)
{
    const seam_transform pose = seam_entity_world_pose(arena->world, arena_entity(arena, name));
    const seam_vec3 ahead = seam_quat_rotate(pose.rotation, seam_vec3_make(0, 0, 1));
    return atan2f(ahead.x, ahead.z);
}

static void player_input_and_movement_walk_by_themselves(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, CAMERA ENTITY("Hero", "'PlayerInput': {}, 'Movement': {}"));
    arena_input(arena, "0 down KeyD\n60 up KeyD");
    arena_run(arena, 70);
    assert_vec3_near(arena_position(arena, "Hero"), 5, 1, 0, 1e-3);
    assert_near(yaw_of(arena, "Hero"), SEAM_PI / 2, 1e-3);
    assert_int_equal(arena_heard(arena, "movement.started"), 1);
    assert_int_equal(arena_heard(arena, "movement.stopped"), 1);
    assert_int_equal(arena_heard(arena, "playerInput.moveChanged"), 2);
}

static void a_stick_walks_beyond_its_deadzone_and_becomes_the_source(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, CAMERA ENTITY("Hero", "'PlayerInput': {}, 'Movement': {}"));
    arena_input(arena,
                "0 pad-connect 0\n0 pad-axis 0 0 0.1\n30 pad-axis 0 0 1\n90 pad-disconnect 0");
    arena_run(arena, 30);
    assert_vec3_near(arena_position(arena, "Hero"), 0, 1, 0, 0);
    arena_run(arena, 90);
    assert_vec3_near(arena_position(arena, "Hero"), 5, 1, 0, 1e-3);
    assert_int_equal(arena_heard(arena, "playerInput.sourceChanged"), 1);
}

static void a_binding_replaces_only_its_own_action(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, CAMERA ENTITY("Hero", "'PlayerInput': {'keyBindings': {'jump': ['KeyJ']}}"));
    arena_keep_payloads(arena);
    arena_input(arena, "0 down Space\n1 down KeyF\n1 up KeyF\n5 down KeyJ");
    arena_run(arena, 5);
    assert_int_equal(arena_heard(arena, "input.jump.requested"), 0);
    const seam_action_payload *action = arena_payload(arena, "playerInput.actionPressed");
    assert_string_equal(action->action, "interact");
    arena_run(arena, 5);
    assert_int_equal(arena_heard(arena, "input.jump.requested"), 1);
}

static void disabled_input_lets_go(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, CAMERA ENTITY("Hero", "'PlayerInput': {}, 'Movement': {'speed': 6}"));
    arena_input(arena, "0 down KeyD");
    arena_run(arena, 10);
    arena_emit(arena, "playerInput.setEnabled", NULL, &(seam_enabled_payload){false});
    arena_run(arena, 10);
    assert_vec3_near(arena_position(arena, "Hero"), 1, 1, 0, 1e-4);
}

static void one_that_starts_in_the_air_falls(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Hero", AT(0, 11, 0) ", 'Movement': {}"));
    arena_run(arena, 30);
    assert_near(arena_position(arena, "Hero").y, 8.5, 0.1);
    arena_run(arena, 60);
    assert_vec3_near(arena_position(arena, "Hero"), 0, 1, 0, 0);
    assert_int_equal(arena_heard(arena, "movement.grounded.changed"), 2);
}

static void movement_jumps_only_from_the_ground(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Hero", "'PlayerInput': {}, 'Movement': {}"));
    arena_input(arena, "0 down Space\n2 up Space\n10 down Space");
    arena_run(arena, 24);
    assert_near(arena_position(arena, "Hero").y, 1 + 1.6, 0.1);
    arena_run(arena, 60);
    assert_int_equal(arena_heard(arena, "movement.jump.started"), 1);
    assert_near(arena_position(arena, "Hero").y, 1, 0);
}

static void jump_follows_its_arc_and_lands_where_it_left(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Hero", AT(0, 2, 0) ", 'Jump': {'duration': 1, 'height': 3}"));
    arena_input(arena, "0 down Space\n5 up Space\n20 down Space");
    arena_run(arena, 15);
    assert_near(arena_position(arena, "Hero").y, 2 + 3 * (0.65 * 0.75 + 0.35 * 0.70711), 1e-3);
    arena_run(arena, 60);
    assert_near(arena_position(arena, "Hero").y, 2, 1e-5);
    assert_int_equal(arena_heard(arena, "jump.started"), 1);
    assert_int_equal(arena_heard(arena, "jump.landed"), 1);
}

static void spin_turns_a_radian_a_second_about_y(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Coin", "'Spin': {}"));
    arena_run(arena, 60);
    assert_near(yaw_of(arena, "Coin"), 1, 1e-4);
}

static void the_first_person_stops_at_an_obstacle_and_at_its_bounds(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Eye", "'FirstPersonCamera': {'bounds': {'minZ': -1}}")
                          ENTITY("Wall", "'Obstacle': {'center': [0, 3]}"));
    arena_input(arena, "0 down KeyW\n90 up KeyW\n90 down KeyS");
    arena_run(arena, 90);
    assert_vec3_near(arena_position(arena, "Eye"), 0, 1.7F, 2 - 0.45F, 1e-3);
    assert_vec3_near(arena_frame(arena)->camera.eye, 0, 1.7F, 2 - 0.45F, 1e-3);
    arena_run(arena, 120);
    assert_near(arena_position(arena, "Eye").z, -1, 1e-5);
}

static void mouse_look_turns_only_while_the_pointer_is_locked(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Eye", "'FirstPersonCamera': {'mouseLook': true}"));
    arena_input(arena, "0 move 0 0 100 0\n1 press left\n2 lock\n3 move 0 0 200 0");
    arena_run(arena, 5);
    assert_true(seam_input_wants_lock(seam_world_input(arena->world)));
    assert_near(yaw_of(arena, "Eye"), -0.5, 1e-4);
}

static void camera_follow_eases_towards_its_target(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Hero", AT(0, 0, 0))
                          ENTITY("Camera", "'ArcCamera': {}, 'CameraFollow': {'target': 'Hero'}"));
    arena_run(arena, 1);
    const float start = arena_frame(arena)->camera.eye.x;
    ((seam_transform *)arena_edit(arena, "Hero", &seam_transform_type))->position.x = 10;
    arena_run(arena, 10);
    assert_near(arena_frame(arena)->camera.eye.x - start, 10 * (1 - exp(-1)), 0.4);
    arena_run(arena, 200);
    assert_near(arena_frame(arena)->camera.eye.x - start, 10, 1e-2);
}

static void shooter_camera_holds_the_arc_camera(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Hero", AT(3, 0, 0))
                          ENTITY("Camera", "'ArcCamera': {}, 'ShooterCamera': {'target': 'Hero'}"));
    arena_input(arena, "0 wheel 5");
    arena_run(arena, 3);
    assert_vec3_near(arena_frame(arena)->camera.eye, 3, 42 * cosf(0.55F), -42 * sinf(0.55F), 1e-2);
}

static void a_jump_during_a_pause_is_not_kept_for_later(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Hero", "'Movement': {'groundY': 0}"));
    arena_run(arena, 60);
    const float standing = arena_position(arena, "Hero").y;
    seam_world_set_paused(arena->world, true);
    arena_emit(arena, "input.jump.requested", "Hero", NULL);
    seam_world_set_paused(arena->world, false);
    arena_run(arena, 5);
    assert_near(arena_position(arena, "Hero").y, standing, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(player_input_and_movement_walk_by_themselves),
        ARENA_TEST(a_stick_walks_beyond_its_deadzone_and_becomes_the_source),
        ARENA_TEST(a_binding_replaces_only_its_own_action),
        ARENA_TEST(disabled_input_lets_go),
        ARENA_TEST(one_that_starts_in_the_air_falls),
        ARENA_TEST(movement_jumps_only_from_the_ground),
        ARENA_TEST(jump_follows_its_arc_and_lands_where_it_left),
        ARENA_TEST(spin_turns_a_radian_a_second_about_y),
        ARENA_TEST(the_first_person_stops_at_an_obstacle_and_at_its_bounds),
        ARENA_TEST(mouse_look_turns_only_while_the_pointer_is_locked),
        ARENA_TEST(camera_follow_eases_towards_its_target),
        ARENA_TEST(shooter_camera_holds_the_arc_camera),
        ARENA_TEST(a_jump_during_a_pause_is_not_kept_for_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

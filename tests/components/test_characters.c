// The components that walk, with a body; and the camera that follows them.
#include "scenery.h"

#include <unistd.h>

#define UPRIGHT BODY("'shapeType': 'capsule', 'lockRotation': true")
#define PLAYER(place) ENTITY("Player", place CAPSULE UPRIGHT ", 'PlayerInput': {}, 'Movement': {}")
#define JUMPER(name, place, body)                                                                  \
    ENTITY(name, place CAPSULE ", 'KeyboardMover': {}, 'Jump': {}" body)

static float highest_in(test_arena *arena, const char *name, uint32_t frames)
{
    float highest = -INFINITY;
    for (uint32_t i = 0; i < frames; i++) {
        arena_run(arena, 1);
        highest = fmaxf(highest, arena_position(arena, name).y);
    }
    return highest;
}

static void a_player_jumps_by_how_long_the_key_is_held_and_does_not_rebound(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, GROUND PLAYER(AT(0, 1, 0)));
    arena_input(arena, "5 down Space\n40 up Space\n100 down Space\n102 up Space");
    assert_near(highest_in(arena, "Player", 39), 1 + 8.0 * 8 / 60, 0.01);
    assert_near(highest_in(arena, "Player", 60), 1, 0.002);
    assert_int_equal(arena_heard(arena, "movement.jump.started"), 1);
    assert_int_equal(arena_heard(arena, "movement.grounded.changed"), 2);
    assert_int_equal(arena_heard(arena, "character.landed"), 1);
    assert_near(highest_in(arena, "Player", 60), 1.25 + 3.5 * 3.5 / 60, 0.05);
}

static void a_jump_is_as_high_and_as_long_with_a_body(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, GROUND JUMPER("A", AT(0, 1, 0), "") JUMPER("B", AT(5, 1, 0), UPRIGHT));
    arena_input(arena, "5 down Space");
    assert_near(highest_in(arena, "B", 45), 2.6, 0.01);
    assert_int_equal(arena_heard(arena, "jump.started"), 2);
    assert_int_equal(arena_heard(arena, "jump.landed"), 0);
    arena_run(arena, 5);
    assert_int_equal(arena_heard(arena, "jump.landed"), 2);
    assert_vec3_near(arena_position(arena, "B"), 5, 1, 0, 0.002);
}

static void a_player_does_not_cling_to_a_wall(void **state)
{
    test_arena *arena = *state;
    arena_load(arena,
               GROUND ENTITY("Wall", AT(2, 10, 0) BOX(1, 20, 8) STATIC) PLAYER(AT(0.9, 8, 0)));
    arena_input(arena, "0 down KeyD");
    arena_run(arena, 45);
    assert_vec3_near(arena_position(arena, "Player"), 1, 1, 0, 0.015);
}

static void a_player_rides_and_jumps_on_a_lift_that_a_game_moves(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Lift", AT(0, 5, 0) BOX(4, 0.5, 4) BODY("'motionType': 'kinematic'"))
                          PLAYER(AT(0, 6.25, 0)));
    arena_input(arena, "60 down Space");
    for (uint32_t i = 0; i < 180; i++) {
        seam_transform *lift = EDIT(arena, "Lift", seam_transform);
        lift->position = seam_vec3_add(lift->position, seam_vec3_make(2.0F / 60, 4.0F / 60, 0));
        arena_run(arena, 1);
    }
    assert_int_equal(arena_heard(arena, "movement.jump.started"), 1);
    assert_vec3_near(arena_position(arena, "Player"), 6, 18.25F, 0, 0.04);
}

static void a_player_turns_with_a_table(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, PLAYER(AT(3, 1, 0))
                          ENTITY("Table",
                                 AT(0, -0.25, 0) BOX(10, 0.5, 10)
                                     BODY("'motionType': 'kinematic'") ", 'Spin': {'speed': 0.5}"));
    arena_run(arena, 180);
    assert_vec3_near(arena_position(arena, "Player"), 3 * cosf(1.5F), 1, -3 * sinf(1.5F), 0.01);
    assert_near(seam_quat_yaw(EDIT(arena, "Player", seam_transform)->rotation), 1.5, 0.01);
}

static void a_character_sets_how_high_a_step_may_be(void **state)
{
    test_arena *arena = *state;
    arena_load(arena,
               GROUND ENTITY("Step", AT(0, 0.1, -12) BOX(20, 0.2, 20) STATIC) PLAYER(AT(0, 1, 0))
                   ENTITY("Cart", AT(4, 1, 0) CAPSULE
                          ", 'KeyboardMover': {}, 'Character': {'stepHeight': 0.1}"));
    arena_input(arena, "0 down KeyW");
    arena_run(arena, 60);
    assert_vec3_near(arena_position(arena, "Player"), 0, 1.2F, -5, 0.1);
    assert_vec3_near(arena_position(arena, "Cart"), 4, 1, -1.6F, 0.02);
}

static void impulses_and_velocities_still_move_a_walker(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, GROUND PLAYER(AT(0, 1, 0)));
    arena_input(arena, "0 down KeyD\n20 up KeyD");
    arena_run(arena, 20);
    assert_near(EDIT(arena, "Player", seam_rigid_body)->velocity.x, 5, 0.001);
    const float x = arena_position(arena, "Player").x;
    arena_emit(arena, "physics.setVelocity", "Player", &(seam_vec3){0, 12, 0});
    assert_near(highest_in(arena, "Player", 60), 3.4, 0.01);
    assert_near(arena_position(arena, "Player").x, x, 0.1);
    arena_emit(arena, "physics.applyImpulse", "Player", &(seam_vec3){0, 0, 8});
    arena_run(arena, 30);
    assert_near(arena_position(arena, "Player").z, 0.73, 0.01);
}

static void with_its_character_disabled_a_ball_rolls(void **state)
{
    test_arena *arena = *state;
    arena_load(arena,
               GROUND "'Ball': {'disabled': ['Character'], 'components': {" AT(0, 0.5, 0)
                   SPHERE BODY("") ", 'KeyboardMover': {'faceMotion': false}, 'Character': {}}},");
    arena_input(arena, "0 down KeyD");
    arena_run(arena, 60);
    assert_true(arena_position(arena, "Ball").x > 3.5F);
    assert_true(EDIT(arena, "Ball", seam_rigid_body)->angular_velocity.z < -6);
}

static void a_jump_goes_on_after_a_save_and_a_load(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, GROUND PLAYER(AT(0, 1, 0)));
    arena_emit(arena, "input.jump.requested", "Player", NULL);
    arena_run(arena, 5);
    arena_emit(arena, "physics.applyImpulse", "Player", &(seam_vec3){3, 0, 0});
    arena_run(arena, 5);
    save_and_load(arena);
    assert_near(highest_in(arena, "Player", 10), 1 + 8.0 * 8 / 60, 0.01);
    assert_near(arena_position(arena, "Player").x, 0.75, 0.001);
}

static void a_first_person_camera_walks_on_bodies_and_over_a_floor_that_is_only_drawn(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Eye", "'FirstPersonCamera': {}")
                          ENTITY("Step", AT(0, 0.15, 3) BOX(4, 0.3, 2) STATIC)
                              ENTITY("Wall", AT(0, 2, 8) BOX(9, 4, 1) STATIC));
    arena_input(arena, "0 down KeyW");
    arena_run(arena, 60);
    assert_vec3_near(arena_position(arena, "Eye"), 0, 2, 3, 0.02);
    arena_run(arena, 180);
    assert_vec3_near(arena_position(arena, "Eye"), 0, 1.7F, 7.05F, 0.015);
    EDIT(arena, "Eye", seam_first_person_camera)->collide = false;
    arena_run(arena, 60);
    assert_vec3_near(arena_position(arena, "Eye"), 0, 1.7F, 10.05F, 0.015);
}

// ---- The camera ----

static seam_vec3 eye_of(const test_arena *arena)
{
    seam_camera_axes axes;
    assert_true(seam_camera_get_axes(arena->renderer, seam_camera_main(arena->renderer), &axes));
    return axes.eye;
}

static void a_wall_does_not_come_between_a_camera_and_the_player(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, GROUND ENTITY("Wall", AT(0, 4, 4) BOX(20, 8, 0.5) STATIC) PLAYER(AT(0, 1, 0))
                          ENTITY("Eye", "'ArcCamera': {'target': 'Player', 'distance': 8}"));
    arena_run(arena, 2);
    assert_near(eye_of(arena).z, 3.5, 0.01);
    EDIT(arena, "Wall", seam_mesh_primitive)->visible = false;
    arena_run(arena, 2);
    assert_true(eye_of(arena).z > 3.6F && eye_of(arena).z < 4);
    arena_run(arena, 240);
    assert_near(eye_of(arena).z, 8 * sinf(SEAM_PI / 3), 0.001);
}

static void a_camera_comes_in_smoothly_as_the_player_passes_a_corner(void **state)
{
    test_arena *arena = *state;
    arena_load(
        arena,
        GROUND ENTITY("Wall", AT(14, 4, 3) BOX(20, 8, 0.5) STATIC) PLAYER(AT(0, 1, 0))
            ENTITY("Eye", "'ArcCamera': {'distance': 8}, 'CameraFollow': {'target': 'Player'}"));
    arena_input(arena, "2 down KeyD");
    arena_run(arena, 2);
    for (uint32_t i = 0; i < 120; i++) {
        const float before = eye_of(arena).z;
        arena_run(arena, 1);
        assert_true(before - eye_of(arena).z < 0.9F);
        assert_true(arena_position(arena, "Player").x < 4.5F || eye_of(arena).z < 2.75F);
    }
}

// ---- Real art ----

static void load_with_kits(test_arena *arena, const char *entities)
{
    (void)remove(test_scratch_path("kits"));
    assert_int_equal(symlink(test_sample_path("kits"), test_scratch_path("kits")), 0);
    arena_load(arena, entities);
}

#define WALKER(file)                                                                               \
    "'Mesh': {'src': 'kits/" file                                                                  \
    "'}, 'PlayerInput': {}, 'Physics': {}, 'Movement': {'jumpForce': 10}"

static void the_knight_climbs_the_dungeons_stairs_at_full_speed(void **state)
{
    test_arena *arena = *state;
    load_with_kits(
        arena,
        GROUND ENTITY("Knight", AT(0, 0, 6) ", " WALKER("kaykit-adventurers/Knight.glb"))
            ENTITY("Stairs", "'Mesh': {'src': 'kits/kaykit-dungeon/stairs.gltf.glb'}" STATIC));
    arena_input(arena, "0 down KeyW");
    arena_run(arena, 70);
    assert_near(arena_position(arena, "Knight").z, 6 - 5.0 * 70 / 60, 0.1);
    assert_true(arena_position(arena, "Knight").y > 3.8F);
    assert_int_equal(arena_heard(arena, "movement.grounded.changed"), 0);
}

static void the_hero_jumps_from_platform_to_platform(void **state)
{
    test_arena *arena = *state;
    load_with_kits(
        arena,
        ENTITY("Hero", AT(0, 0.5, 1) ", " WALKER("kenney-platformer/models/character.glb")) ENTITY(
            "Near", "'Mesh': {'src': 'kits/kenney-platformer/models/platform-large.glb'}" STATIC)
            ENTITY("Far",
                   AT(0, 0.5, -5.5) ", 'Mesh': {'src': "
                                    "'kits/kenney-platformer/models/platform-medium.glb'}" STATIC));
    arena_input(arena, "10 down KeyW\n48 down Space\n88 up KeyW");
    arena_run(arena, 150);
    assert_vec3_near(arena_position(arena, "Hero"), 0, 1, -5.5F, 0.1);
}

static void with_its_back_to_a_wall_the_player_is_seen_from_above(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, GROUND ENTITY("Wall", AT(0, 4, 1) BOX(20, 8, 1) STATIC) PLAYER(AT(0, 1, 0))
                          ENTITY("Eye", "'ArcCamera': {'target': 'Player', 'distance': 8}"));
    arena_run(arena, 90);
    assert_true(eye_of(arena).z < 0.26F && eye_of(arena).y > 3);
}

static void a_sized_model_and_an_eye_that_is_put_on_the_floor_both_stand_on_it(void **state)
{
    test_arena *arena = *state;
    arena_write_model();
    arena_load(arena,
               GROUND ENTITY("Hero", "'Mesh': {'src': 'model.gltf'}, 'KeyboardMover': {}" BODY(
                                         "'size': [0.5, 2, 0.5]"))
                   ENTITY("Eye", AT(5, 0, 0) ", 'FirstPersonCamera': {}"));
    arena_run(arena, 60);
    assert_vec3_near(arena_position(arena, "Hero"), 0, 0, 0, 0.003);
    assert_vec3_near(arena_position(arena, "Eye"), 5, 1.7F, 0, 0.003);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_player_jumps_by_how_long_the_key_is_held_and_does_not_rebound),
        ARENA_TEST(a_jump_is_as_high_and_as_long_with_a_body),
        ARENA_TEST(a_player_does_not_cling_to_a_wall),
        ARENA_TEST(a_player_rides_and_jumps_on_a_lift_that_a_game_moves),
        ARENA_TEST(a_player_turns_with_a_table),
        ARENA_TEST(a_character_sets_how_high_a_step_may_be),
        ARENA_TEST(impulses_and_velocities_still_move_a_walker),
        ARENA_TEST(with_its_character_disabled_a_ball_rolls),
        ARENA_TEST(a_jump_goes_on_after_a_save_and_a_load),
        ARENA_TEST(a_first_person_camera_walks_on_bodies_and_over_a_floor_that_is_only_drawn),
        ARENA_TEST(a_wall_does_not_come_between_a_camera_and_the_player),
        ARENA_TEST(a_camera_comes_in_smoothly_as_the_player_passes_a_corner),
        ARENA_TEST(the_knight_climbs_the_dungeons_stairs_at_full_speed),
        ARENA_TEST(the_hero_jumps_from_platform_to_platform),
        ARENA_TEST(with_its_back_to_a_wall_the_player_is_seen_from_above),
        ARENA_TEST(a_sized_model_and_an_eye_that_is_put_on_the_floor_both_stand_on_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "arena.h"

#define HERO "'Hero': {'components': {'MeshPrimitive': {}, 'KeyboardMover': {'speed': 6}}}"
#define CAMERA_AT_PLUS_Z "'Camera': {'components': {'ArcCamera': {}}}"

static seam_vec3 facing(const test_arena *arena)
{
    const seam_transform pose = seam_entity_world_pose(arena->world, arena_entity(arena, "Hero"));
    return seam_quat_rotate(pose.rotation, seam_vec3_make(0, 0, 1));
}

static void sixty_steps_at_speed_six_are_six_units(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, HERO "," CAMERA_AT_PLUS_Z);
    arena_input(arena, "0 down KeyW\n60 up KeyW");
    arena_run(arena, 90);
    assert_vec3_near(arena_position(arena, "Hero"), 0, 0, -6, 1e-4);
    assert_vec3_near(facing(arena), 0, 0, -1, 1e-5);
    assert_int_equal(arena_heard(arena, "animation.speed.set"), 90);
}

static void diagonals_are_no_faster_and_opposites_cancel(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, HERO "," CAMERA_AT_PLUS_Z);
    arena_input(arena, "0 down ArrowDown\n0 down KeyD\n0 down ArrowRight\n"
                       "60 down KeyW\n60 down KeyA");
    arena_run(arena, 80);
    assert_vec3_near(arena_position(arena, "Hero"), 4.2426F, 0, 4.2426F, 1e-3);
}

static void a_parent_does_not_bend_its_way(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, CAMERA_AT_PLUS_Z
               ", 'Raft': {'components': {'Transform':"
               "    {'position': [5, 0, 0], 'rotation': [0, 1, 0], 'scale': [2, 2, 2]}}},"
               "'Hero': {'parent': 'Raft', 'components': {'Transform': {}, 'KeyboardMover': {}}}");
    arena_input(arena, "0 down KeyD");
    arena_run(arena, 60);
    assert_vec3_near(arena_position(arena, "Hero"), 9, 0, 0, 1e-3);
    assert_vec3_near(facing(arena), 1, 0, 0, 1e-5);
}

static void it_stands_still_while_paused(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, HERO);
    arena_input(arena, "0 down KeyW");
    seam_world_set_paused(arena->world, true);
    arena_run(arena, 10);
    assert_vec3_near(arena_position(arena, "Hero"), 0, 0, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(sixty_steps_at_speed_six_are_six_units),
        ARENA_TEST(diagonals_are_no_faster_and_opposites_cancel),
        ARENA_TEST(a_parent_does_not_bend_its_way),
        ARENA_TEST(it_stands_still_while_paused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

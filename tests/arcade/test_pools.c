#include "arena.h"

#define SHOTS                                                                                      \
    TAGGED("shot", "shot", "'Pool': {'size': 2}, 'MeshPrimitive': {}, 'Health': {'hp': 3}")
#define FOES                                                                                       \
    ENTITY("Foes", "'EntityPool': {'pool': 'enemy', 'size': 8, 'tags': ['enemy'], 'components': "  \
                   "{'MeshPrimitive': {}, 'Spin': {}}}")

static void spawn(test_arena *arena, float x)
{
    arena_emit(arena, "pool.spawn", NULL, &(seam_spawn_payload){"shot", {x, 0, 0}});
}

static void a_spawn_before_the_first_step_is_kept(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, SHOTS);
    spawn(arena, 4);
    arena_run(arena, 1);
    assert_int_equal(arena_count(arena, "shot"), 1);
    assert_vec3_near(arena_position(arena, "shot-1"), 4, 0, 0, 0);
    assert_int_equal(seam_entity_find(arena->world, "shot").id, 0);
    assert_contains(arena->heard, "pool.acquired ");
}

static void a_full_pool_recycles_its_oldest_as_new(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, SHOTS);
    arena_run(arena, 1);
    spawn(arena, 1);
    spawn(arena, 2);
    ((seam_health *)arena_edit(arena, "shot-1", &seam_health_type))->hp = 1;
    seam_entity_remove_tag(arena->world, arena_entity(arena, "shot-1"), "shot");
    spawn(arena, 3);
    assert_int_equal(arena_heard(arena, "pool.released"), 1);
    assert_int_equal(arena_count(arena, "shot"), 2);
    assert_vec3_near(arena_position(arena, "shot-1"), 3, 0, 0, 0);
    assert_near(((seam_health *)arena_edit(arena, "shot-1", &seam_health_type))->hp, 3, 0);
}

static void releasing_and_destroying_both_announce_it(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, SHOTS);
    spawn(arena, 1);
    spawn(arena, 2);
    arena_run(arena, 1);
    arena_emit(arena, "pool.release", "shot-1", NULL);
    seam_entity_destroy(arena->world, arena_entity(arena, "shot-0"));
    assert_int_equal(arena_heard(arena, "pool.released"), 2);
    assert_int_equal(arena_count(arena, "shot"), 0);
}

static void a_spawner_keeps_its_number_alive_and_nested_components_run(void **state)
{
    test_arena *arena = *state;
    arena_load(
        arena,
        FOES ENTITY("Gate", AT(5, 1, 0) ", 'EnemySpawner': {'interval': 0.5, 'maxAlive': 3}"));
    arena_run(arena, 200);
    assert_int_equal(arena_count(arena, "enemy"), 3);
    const seam_transform *pose = arena_edit(arena, "enemy-7", &seam_transform_type);
    assert_vec3_near(pose->position, 5, 1.5F, 0, 0);
    assert_true(pose->rotation.w < 0.9F);
    arena_emit(arena, "entityPool.release", "enemy-6", NULL);
    arena_run(arena, 200);
    assert_int_equal(arena_heard(arena, "entityPool.spawned"), 4);
}

static void what_a_pool_cannot_do_gets_a_warning(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, SHOTS "'Tail': {'parent': 'shot'}");
    arena_emit(arena, "pool.spawn", NULL, &(seam_spawn_payload){"shoot"});
    assert_contains(arena->probe.log, "not the children");
    assert_contains(arena->probe.log, "no pool \"shoot\"");
    arena->probe.log[0] = '\0';
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_spawn_before_the_first_step_is_kept),
        ARENA_TEST(a_full_pool_recycles_its_oldest_as_new),
        ARENA_TEST(releasing_and_destroying_both_announce_it),
        ARENA_TEST(a_spawner_keeps_its_number_alive_and_nested_components_run),
        ARENA_TEST(what_a_pool_cannot_do_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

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

static void a_spawn_from_no_pool_gets_a_warning(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, SHOTS);
    arena_emit(arena, "pool.spawn", NULL, &(seam_spawn_payload){"shoot"});
    assert_contains(arena->probe.log, "no pool \"shoot\"");
    arena->probe.log[0] = '\0';
}

#define CARS                                                                                       \
    "'Car': {'components': {'MeshPrimitive': {}, 'Spin': {}, 'Pool': {'size': 2}},"                \
    "        'disabled': ['Spin']},"                                                               \
    "'Wheel': {'parent': 'Car', 'tags': ['wheel'], 'components': {" AT(                            \
        1, 0, 0) ","                                                                               \
                 "          'MeshPrimitive': {}, 'Health': {'hp': 4}}},"                           \
                 "'Nut': {'parent': 'Wheel', 'components': {'Shadow': {'light': 'Wheel'}}},"

static void spawn_car(test_arena *arena, float x)
{
    arena_emit(arena, "pool.spawn", NULL, &(seam_spawn_payload){"Car", {x, 0, 0}});
}

static void each_slot_has_its_children(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, CARS);
    arena_run(arena, 1);
    assert_int_equal(arena_count(arena, "wheel"), 0);
    spawn_car(arena, 10);
    spawn_car(arena, 20);
    arena_run(arena, 5);
    assert_int_equal(arena_count(arena, "wheel"), 2);
    assert_int_equal(seam_renderer_stats(arena->renderer).instances, 4);
    assert_vec3_near(arena_position(arena, "Car-1/Wheel"), 11, 0, 0, 0);
    assert_vec3_near(arena_position(arena, "Car-0/Wheel"), 21, 0, 0, 0);
    const seam_shadow *shadow = arena_edit(arena, "Car-0/Wheel/Nut", &seam_shadow_type);
    assert_int_equal(shadow->light.id, arena_entity(arena, "Car-0/Wheel").id);
}

static void children_come_back_as_new_also_after_a_load(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, CARS);
    spawn_car(arena, 10);
    spawn_car(arena, 20);
    ((seam_health *)arena_edit(arena, "Car-1/Wheel", &seam_health_type))->hp = 1;
    seam_entity_destroy(arena->world, arena_entity(arena, "Car-0/Wheel"));
    seam_loader *loader = seam_game_loader(arena->game);
    const char *path = test_scratch_path("cars.json");
    assert_true(seam_loader_save(loader, path, &(seam_save_desc){.game = true}));
    assert_non_null(seam_loader_restore(loader, path));
    assert_int_equal(arena_count(arena, "wheel"), 1);

    spawn_car(arena, 30);
    spawn_car(arena, 40);
    assert_near(((seam_health *)arena_edit(arena, "Car-1/Wheel", &seam_health_type))->hp, 4, 0);
    assert_vec3_near(arena_position(arena, "Car-0/Wheel/Nut"), 41, 0, 0, 0);
    assert_int_equal(arena_count(arena, "wheel"), 2);

    arena_run(arena, 2);
    const size_t allocations = arena->probe.allocations;
    spawn_car(arena, 50);
    assert_int_equal(arena->probe.allocations, allocations);
}

static void a_second_pool_of_one_name_is_an_error_that_names_both(void **state)
{
    static const char *const scenes[] = {
        ENTITY("A", "'EntityPool': {'size': 2}") ENTITY("B", "'EntityPool': {'size': 3}"),
        ENTITY("A", "'Pool': {'name': 'entity'}") ENTITY("B", "'Pool': {'name': 'entity'}"),
        ENTITY("A", "'Pool': {'name': 'entity'}") ENTITY("B", "'EntityPool': {}"),
    };
    test_arena *arena = *state;
    for (uint32_t i = 0; i < SEAM_COUNT(scenes); i++) {
        arena_load(arena, scenes[i]);
        arena_run(arena, 3);
        assert_contains(arena->probe.log,
                        "B: its pool is not built, since \"A\" has a pool named \"entity\"");
        assert_int_equal(arena->probe.errors, i + 1);
        arena->probe.log[0] = '\0';
    }
}

static void an_edit_of_a_pool_builds_it_anew(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Car", "'Health': {'hp': 3}, 'Pool': {'size': 2}"));
    arena_run(arena, 1);
    const char *path =
        test_write_file("scene.json", "{\"entities\": {\"Car\": {\"components\": {\"Health\": "
                                      "{\"hp\": 7}, \"Pool\": {\"size\": 2}}}}}");
    assert_non_null(seam_loader_reload(seam_game_loader(arena->game), path));
    arena_run(arena, 1);
    assert_near(((seam_health *)arena_edit(arena, "Car-0", &seam_health_type))->hp, 7, 0);
}

static void a_pooled_model_keeps_its_shadow(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, ENTITY("Car", "'Mesh': {}, 'Shadow': {}, 'Pool': {'size': 1}"));
    spawn_car(arena, 0);
    assert_true(((seam_shadow *)arena_edit(arena, "Car-0", &seam_shadow_type))->cast_shadow);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_spawn_before_the_first_step_is_kept),
        ARENA_TEST(a_full_pool_recycles_its_oldest_as_new),
        ARENA_TEST(releasing_and_destroying_both_announce_it),
        ARENA_TEST(a_spawner_keeps_its_number_alive_and_nested_components_run),
        ARENA_TEST(a_spawn_from_no_pool_gets_a_warning),
        ARENA_TEST(each_slot_has_its_children),
        ARENA_TEST(children_come_back_as_new_also_after_a_load),
        ARENA_TEST(a_second_pool_of_one_name_is_an_error_that_names_both),
        ARENA_TEST(an_edit_of_a_pool_builds_it_anew),
        ARENA_TEST(a_pooled_model_keeps_its_shadow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

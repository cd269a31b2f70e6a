// Levels whose nodes name prefabs. Each shape is a square of two units that faces +Z.
#include "components/scenery.h"
#include "models.h"

#define NODES(door_x)                                                                              \
    "'nodes': [{'name': 'Wall', 'mesh': 0}, {'name': 'Grass', 'mesh': 0, 'translation': [3, 0, "   \
    "0], 'extras': {'solid': 0}},"                                                                 \
    "{'name': 'Room', 'translation': [0, 0, -2], 'children': [3, 5]},"                             \
    "{'name': 'Gate', 'mesh': 0, 'translation': [" #door_x                                         \
    ", 0, 0], 'rotation': [0, 0, 0.70710678, 0.70710678], 'scale': [3, 0.5, 1], 'children': [4], " \
    "'extras': {'prefab': 'Door'}},"                                                               \
    "{'name': 'Handle', 'mesh': 0, 'translation': [2, 0, 0]},"                                     \
    "{'name': 'Orc', 'mesh': 0, 'translation': [-4, 0, 0], 'extras': {'prefab': 'Foe', 'maxHp': "  \
    "7, 'MeshPrimitive.visible': 0, 'loot': 'key'}},"                                              \
    "{'name': 'Plate', 'mesh': 0, 'translation': [10, 0, 0], 'extras': {'prefab': ''}}], " SQUARE  \
    ", 'materials': [{}]"

static void load(test_arena *arena, const char *prefabs)
{
    char text[1024];
    snprintf(text, sizeof text,
             "{'prefabs': {%s}, 'entities': {" ENTITY(
                 "Level", AT(0, 10, 0) ", 'Mesh': {'src': 'model.gltf'}" STATIC) "}}",
             prefabs);
    write_gltf("", NODES(6));
    assert_true(seam_game_load(arena->game, test_write_file("scene.json", arena_quote(text))));
    arena_run(arena, 3);
}

#define PREFABS                                                                                    \
    ENTITY("Door", "'Physics': {'motionType': 'kinematic'}")                                       \
    ENTITY("Foe", "'MeshPrimitive': {}, 'Health': {}")

/// The name of what a ray along -Z meets.
static const char *met_at(const test_arena *arena, float x, float y)
{
    seam_entity_hit hit;
    const seam_physics_ray ray = {{x, y, 5}, {0, 0, -1}, 20};
    return seam_world_cast_ray(arena->world, &ray, (seam_entity){0}, &hit)
               ? seam_entity_name(arena->world, hit.entity)
               : "";
}

static void objects_become_entities_that_collide_where_they_are_drawn(void **state)
{
    test_arena *arena = *state;
    load(arena, PREFABS);
    assert_string_equal(met_at(arena, 0.5F, 10), "Level");
    assert_string_equal(met_at(arena, 3, 10), "");
    assert_string_equal(met_at(arena, -4, 10), "");
    assert_string_equal(met_at(arena, 10, 10), "Plate");
    assert_string_equal(met_at(arena, 6.4F, 18.9F), "Gate");
    assert_string_equal(met_at(arena, 6.6F, 10), "");
    seam_box3 box = {0};
    const seam_model gate = seam_entity_model(arena->world, arena_entity(arena, "Gate"));
    assert_true(
        seam_mesh_get_world_bounds(arena->renderer, seam_model_mesh(arena->renderer, gate), &box));
    assert_vec3_near(box.low, 5.5F, 7, -2, 1e-4);
    assert_vec3_near(box.high, 6.5F, 19, -2, 1e-4);

    assert_vec3_near(seam_entity_world_position(arena->world, arena_entity(arena, "Orc")), -4, 10,
                     -2, 1e-5);
    assert_near(EDIT(arena, "Orc", seam_health)->max_hp, 7, 0);
    assert_false(EDIT(arena, "Orc", seam_mesh_primitive)->visible);
    assert_false(seam_entity_has(arena->world, arena_entity(arena, "Orc"), &seam_mesh_model_type));
    assert_contains(EDIT(arena, "Orc", seam_spawned_object)->properties, "\"key\"");
}

static void a_save_keeps_what_became_of_them_and_a_new_file_makes_them_anew(void **state)
{
    test_arena *arena = *state;
    load(arena, PREFABS);
    seam_entity_destroy(arena->world, arena_entity(arena, "Orc"));
    EDIT(arena, "Gate", seam_transform)->position.x = 20;
    arena_run(arena, 2);
    save_and_load(arena);
    arena_run(arena, 3);
    assert_int_equal(seam_world_entity_count(arena->world), 3);
    assert_string_equal(met_at(arena, 20, 10), "Gate");

    write_gltf("", NODES(8));
    arena_emit(arena, "asset.changed", NULL,
               &(seam_asset_payload){EDIT(arena, "Level", seam_mesh_model)->src});
    arena_run(arena, 3);
    assert_int_equal(seam_world_entity_count(arena->world), 4);
    assert_string_equal(met_at(arena, 8, 10), "Gate");
}

static void a_prefab_that_is_missing_is_named_and_its_object_stays(void **state)
{
    test_arena *arena = *state;
    load(arena, ENTITY("Foe", "'Health': {}, 'MeshPrimitive': {}"));
    assert_contains(
        arena->probe.log,
        "Level: the object \"Gate\" of its model names the prefab \"Door\", which the scene lacks");
    assert_string_equal(met_at(arena, 6, 10), "Gate");
    arena->probe.log[0] = '\0';
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(objects_become_entities_that_collide_where_they_are_drawn),
        ARENA_TEST(a_save_keeps_what_became_of_them_and_a_new_file_makes_them_anew),
        ARENA_TEST(a_prefab_that_is_missing_is_named_and_its_object_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

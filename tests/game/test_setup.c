// What a game in C does with its own components, and with a scene's prefabs.
#include "arcade/arena.h"

#include <stdlib.h>
#include <string.h>

static const seam_type age_type = {.name = "Age", .size = sizeof(float)};

static void grow(seam_system *system, const seam_loop *loop, float dt)
{
    *(float *)loop->values[0] += dt;
}

static bool register_age(seam_game *game, void *user)
{
    static const seam_system_desc ageing = {
        "Age", {{{&age_type, SEAM_WRITE}}}, .each_entity = grow};
    return seam_loader_register(seam_game_loader(game), &(seam_registration){&age_type, {&ageing}});
}

static void a_component_that_no_scene_names_still_has_its_system(void **state)
{
    test_arena arena;
    arena_open(&arena, &(seam_game_desc){.setup = register_age});
    arena_load(&arena, "'Other': {}");
    seam_entity_spawn(arena.world,
                      &(seam_entity_desc){SEAM_COMPONENTS({&age_type}), .name = "Made"});
    arena_run(&arena, 60);
    assert_near(*(float *)arena_edit(&arena, "Made", &age_type), 1, 1e-4);
    arena_close(&arena);
}

static bool resolve_age(void *asked, seam_loader *loader, const char *name, seam_error *error)
{
    ++*(uint32_t *)asked;
    return strcmp(name, "Age") != 0 ||
           seam_loader_register(loader, &(seam_registration){&age_type});
}

static void a_component_is_resolved_when_a_scene_first_names_it(void **state)
{
    test_arena arena;
    uint32_t asked = 0;
    arena_open(&arena, &(seam_game_desc){.resolve = resolve_age, .user = &asked});
    arena_load(&arena, ENTITY("Old", "'Age': {}, 'Spin': {}") ENTITY("Young", "'Age': {}"));
    assert_true(seam_entity_has(arena.world, seam_entity_find(arena.world, "Young"), &age_type));
    assert_int_equal(asked, 1);
    arena_close(&arena);
}

static void a_kept_scene_joins_the_world_or_replaces_it(void **state)
{
    static const char cellar[] = "{\"name\": \"Cellar\", \"entities\": {\"Rat\": {}}}";
    test_arena *arena = *state;
    arena_load(arena, "'Hero': {}");
    seam_loader_load_text(seam_game_loader(arena->game), "cellar.json", cellar, sizeof cellar - 1);
    const seam_instance *joined = seam_game_instantiate(arena->game, "Cellar", NULL);
    assert_true(seam_entity_is_alive(arena->world, seam_instance_entity(joined, "Rat")));
    assert_int_equal(seam_world_entity_count(arena->world), 2);
    assert_non_null(
        seam_game_instantiate(arena->game, "Cellar", &(seam_instantiate_desc){.replace = true}));
    assert_int_equal(seam_world_entity_count(arena->world), 1);

    assert_null(seam_game_instantiate(arena->game, "Attic", NULL));
    assert_int_equal(seam_game_error(arena->game)->code, SEAM_ERROR_NOT_FOUND);
    arena->probe.log[0] = '\0';
}

/// The text for arena_load closes "entities", and opens "prefabs".
#define WITH_PREFABS(entities, prefabs) entities "}, 'prefabs': {" prefabs

static void a_prefab_spawns_with_what_is_added_to_it(void **state)
{
    test_arena *arena = *state;
    arena_load(
        arena,
        WITH_PREFABS("'Road': {}",
                     TAGGED("Car", "car",
                            "'Health': {'hp': 7}, 'Spin': {'speed': 2}") "'Van': {'prefab': 'Car', "
                                                                         "'components': {'Spin': "
                                                                         "{'speed': 3}}}"));
    seam_loader *loader = seam_game_loader(arena->game);
    const seam_transform pose = {{1, 2, 3}, {0, 0, 0, 1}, {1, 1, 1}};
    const seam_entity_desc extra = {SEAM_COMPONENTS({&seam_transform_type, &pose}),
                                    SEAM_TAGS("fast"), .name = "First"};
    assert_int_not_equal(seam_loader_spawn(loader, "Van", &extra).id, 0);
    assert_int_not_equal(seam_loader_spawn(loader, "Car", NULL).id, 0);
    assert_vec3_near(arena_position(arena, "First"), 1, 2, 3, 0);
    assert_near(((seam_spin *)arena_edit(arena, "First", &seam_spin_type))->speed, 3, 0);
    assert_near(((seam_health *)arena_edit(arena, "First", &seam_health_type))->hp, 7, 0);
    assert_int_equal(arena_count(arena, "car"), 2);
    assert_int_equal(arena_count(arena, "fast"), 1);

    assert_int_equal(seam_loader_spawn(loader, "Cat\"", NULL).id, 0);
    assert_contains(arena->probe.log, "no prefab is named");
    assert_int_equal(seam_loader_spawn(loader, "Car", &extra).id, 0);
    assert_int_equal(seam_world_entity_count(arena->world), 3);
    arena->probe.log[0] = '\0';
}

static void paths_in_prefabs_and_pools_resolve_from_a_saved_file(void **state)
{
    test_arena *arena = *state;
    arena_load(
        arena,
        WITH_PREFABS(
            ENTITY("Pool", "'EntityPool': {'components': {'sprite': {'SRC': 'pool.png'}}}"),
            ENTITY("Crate", "'MeshPrimitive': {'material': {'albedoTexture': 'art/wood.png'}}")
                ENTITY("Fox", "'Mesh': {'assetServerUrl': 'models', 'src': 'fox.glb'}")));
    seam_bytes text;
    assert_true(seam_loader_save_text(seam_game_loader(arena->game),
                                      test_scratch_path("saves/1.json"), NULL, &text));
    assert_contains(text.data, "\"SRC\": \"../pool.png\"");
    assert_contains(text.data, "\"../art/wood.png\"");
    assert_contains(text.data, "\"assetServerUrl\": \"../models\", \"src\": \"fox.glb\"");
    seam_free(&seam_world_context(arena->world)->allocator, text.data);
}

static void a_first_scene_that_comes_late_names_the_saves(void **state)
{
    test_arena arena;
    setenv("XDG_DATA_HOME", "/data", true);
    arena_open(&arena, NULL);
    const seam_saves *saves = seam_service_get(arena.world, &seam_saves_service);
    assert_true(seam_game_load(
        arena.game, test_write_file("1.json", "{\"gameTitle\": \"Hop\", \"entities\": {}}")));
    assert_true(seam_game_load(
        arena.game, test_write_file("2.json", "{\"gameTitle\": \"Hop 2\", \"entities\": {}}")));
    assert_contains(saves->folder, "/data/seam/hop.");
    arena_close(&arena);
}

static void an_unknown_key_is_named_once(void **state)
{
    test_arena arena;
    arena_open(&arena, NULL);
    arena_load(&arena, ENTITY("Rules", "'Round': {'restartKey': 'R'}"));
    arena_run(&arena, 3);
    assert_int_equal(arena.probe.warnings, 1);
    assert_contains(arena.probe.log, "KeyR");
    arena_close(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_component_that_no_scene_names_still_has_its_system),
        cmocka_unit_test(a_component_is_resolved_when_a_scene_first_names_it),
        ARENA_TEST(a_kept_scene_joins_the_world_or_replaces_it),
        ARENA_TEST(a_prefab_spawns_with_what_is_added_to_it),
        ARENA_TEST(paths_in_prefabs_and_pools_resolve_from_a_saved_file),
        cmocka_unit_test(a_first_scene_that_comes_late_names_the_saves),
        cmocka_unit_test(an_unknown_key_is_named_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

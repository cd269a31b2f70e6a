// Keeping scenes, and putting them into a world.
#include "stage.h"

#include <stdio.h>
#include <string.h>

static char journal[1024];

static void note_event(void *user, const seam_message *message)
{
    const test_stage *stage = user;
    const char *name = seam_bus_event_name(seam_world_bus(stage->world), message->event);
    const size_t used = strlen(journal);
    if (strncmp(name, "sceneloader.", 12) == 0) {
        snprintf(journal + used, sizeof journal - used, "%s ", name + 12);
    }
}

static void listen_to_loader(test_stage *stage)
{
    journal[0] = '\0';
    seam_bus_on_any(seam_world_bus(stage->world), note_event, stage);
}

static void scenes_are_kept_by_name_until_unloaded(void **state)
{
    test_stage *stage = *state;
    stage_load(stage, "{'name': 'One', 'entities': {'Old': {}}}");
    stage_load(stage, "{'name': 'Two', 'entities': {}}");
    stage_load(stage, "{'name': 'One', 'worldEntity': 'B', 'entities': {'A': {}, 'B': {}}}");
    assert_int_equal(seam_world_entity_count(stage->world), 0);

    const seam_instance *instance = seam_loader_instantiate(stage->loader, "One", NULL);
    assert_int_equal(instance->entity_count, 2);
    assert_int_equal(seam_instance_entity(instance, "A").id, stage_entity(stage, "A").id);
    assert_int_equal(instance->world_entity.id, stage_entity(stage, "B").id);

    assert_true(seam_loader_unload(stage->loader, "One"));
    assert_int_equal(seam_world_entity_count(stage->world), 2);
    assert_null(seam_loader_instantiate(stage->loader, "Tow", NULL));
    assert_contains(stage->probe.log, "did you mean \"Two\"");
}

static void a_world_gets_each_system_once(void **state)
{
    test_stage *stage = *state;
    seam_system_add(stage->world, &(seam_system_desc){"Host"});
    const seam_instance *first =
        stage_play(stage, ONE_ENTITY("'Health': {}, 'Mesh': {}, 'MeshPrimitive': {}"));
    assert_int_equal(first->system_count, 3);
    assert_string_equal(first->systems[0]->name, "Heal");
    const seam_system *draw = seam_system_find(stage->world, "Draw");

    stage_add(stage, "{'entities': {'F': {'components': {'MeshPrimitive': {}}}}}");
    assert_ptr_equal(seam_system_find(stage->world, "Draw"), draw);

    stage_play(stage, ONE_ENTITY("'MeshPrimitive': {}"));
    assert_ptr_equal(seam_system_find(stage->world, "Draw"), draw);
    assert_null(seam_system_find(stage->world, "Heal"));
    assert_non_null(seam_system_find(stage->world, "Host"));
    assert_int_equal(seam_world_entity_count(stage->world), 1);
}

static void systems_and_entities_can_each_be_left_out(void **state)
{
    test_stage *stage = *state;
    const char *name = seam_scene_name(stage_load(stage, ONE_ENTITY("'Health': {}")));
    assert_int_equal(
        seam_loader_instantiate(stage->loader, name, &(seam_instantiate_desc){.skip_systems = true})
            ->system_count,
        1);
    assert_null(seam_system_find(stage->world, "Heal"));
    seam_loader_instantiate(stage->loader, name, &(seam_instantiate_desc){.skip_entities = true});
    assert_non_null(seam_system_find(stage->world, "Heal"));
    assert_int_equal(seam_world_entity_count(stage->world), 1);
}

static void events_fire_for_every_source(void **state)
{
    test_stage *stage = *state;
    listen_to_loader(stage);
    stage_play(stage, ONE_ENTITY("'Health': {}"));
    assert_string_equal(journal, "loading loaded system.created component.loaded entity.created ");

    journal[0] = '\0';
    assert_non_null(
        seam_loader_load(stage->loader, test_write_file("a.json", "{\"entities\": {}}")));
    assert_null(seam_loader_load(stage->loader, "missing.json"));
    assert_null(stage_load(stage, "{"));
    assert_string_equal(journal, "loading loaded loading error loading error ");
}

static void a_clash_of_names_adds_nothing(void **state)
{
    test_stage *stage = *state;
    stage_play(stage, "{'entities': {'B': {}}}");
    const seam_scene *scene =
        stage_load(stage, "{'entities': {'A': {'components': {'Health': {}}}, 'B': {}}}");
    assert_null(seam_loader_instantiate(stage->loader, seam_scene_name(scene), NULL));
    assert_contains(stage->probe.log, "already has an entity named \"B\"");
    assert_int_equal(seam_world_entity_count(stage->world), 1);
    assert_null(seam_system_find(stage->world, "Heal"));
}

static const char busy_scene[] =
    "{'prefabs': {'P': {'tags': ['t'], 'components': {'Sundries': {'scores': {'a': 1}}}}},"
    " 'entities': {'A': {'prefab': 'P', 'parent': 'B'}, 'Old': {'active': false},"
    "              'B': {'components': {'Mesh': {'src': 'm.glb'}, 'ArcCamera': {'target': 'A'}}}},"
    " 'pools': [{'name': 'p', 'parked': ['Old'], 'blueprint': {'components': {'Health': {}}}}]}";

static void running_out_of_memory_leaves_the_old_world_whole(void **state)
{
    for (size_t turn = 1;; turn++) {
        test_stage stage;
        stage_open(&stage, NULL);
        stage_play(&stage, "{'entities': {'Old': {'components': {'Health': {'hp': 3}}}}}");
        const seam_entity old = stage_entity(&stage, "Old");
        stage.probe.fail_at = stage.probe.allocations + turn;
        const seam_scene *scene = stage_load(&stage, busy_scene);
        const bool replaced =
            scene != NULL && seam_loader_instantiate(stage.loader, seam_scene_name(scene),
                                                     &(seam_instantiate_desc){.replace = true});
        assert_int_equal(seam_entity_is_alive(stage.world, old), !replaced);
        assert_int_equal(seam_world_entity_count(stage.world), replaced ? 3 : 1);
        assert_true(replaced ||
                    (stage.probe.errors > 0 && stage_entity(&stage, "Old").id == old.id));
        const bool is_done = !test_probe_failed(&stage.probe);
        stage_close(&stage);
        if (is_done) {
            assert_true(replaced);
            break;
        }
    }
}

static void an_unknown_component_only_warns(void **state)
{
    test_stage *stage = *state;
    stage_play(stage, ONE_ENTITY("'Helth': {}, 'Marker': null"));
    assert_int_equal(stage->probe.warnings, 1);
    assert_contains(stage->probe.log, "unknown component \"Helth\"; did you mean \"Health\"?");
    assert_true(seam_entity_has(stage->world, stage_entity(stage, "E"), &marker_type));

    test_stage strict;
    stage_open(&strict, &(seam_loader_desc){.strict = true});
    assert_null(stage_load(&strict, ONE_ENTITY("'Helth': {}")));
    stage_close(&strict);
}

static bool resolve_late(void *asked, seam_loader *loader, const char *name, seam_error *error)
{
    static const seam_type late_type = {"Late"};
    ++*(uint32_t *)asked;
    return strcmp(name, "Late") != 0 ||
           seam_loader_register(loader, &(seam_registration){&late_type});
}

static void the_resolver_is_asked_only_about_what_a_scene_uses(void **state)
{
    uint32_t asked = 0;
    test_stage stage;
    stage_open(&stage, &(seam_loader_desc){.resolve = resolve_late, .user = &asked});
    stage_play(&stage, ONE_ENTITY("'Health': {}"));
    assert_int_equal(asked, 0);
    stage_play(&stage, "{'entities': {'A': {'components': {'Late': {}, 'Never': {}}},"
                       "              'B': {'components': {'Late': {}, 'Never': {}}}}}");
    assert_int_equal(asked, 2);
    assert_true(seam_entity_has(stage.world, stage_entity(&stage, "B"),
                                seam_component_find(stage.world, "Late")));
    stage_close(&stage);
}

static void references_and_parents_look_both_ways(void **state)
{
    test_stage *stage = *state;
    stage_play(stage,
               "{'entities': {"
               " 'A': {'parent': 'B', 'components': {'ArcCamera': {'target': 'C'}}},"
               " 'B': {'active': false},"
               " 'C': {'parent': 'B', 'components': {'Sundries': {'friends': {'x': 'A'}}}}}}");
    const camera *orbit = stage_get(stage, "A", &camera_type);
    const sundries *odds = stage_get(stage, "C", &sundries_type);
    assert_int_equal(orbit->target.id, stage_entity(stage, "C").id);
    assert_int_equal(((const seam_entity *)odds->friends.values)->id, stage_entity(stage, "A").id);
    assert_string_equal(stage_children(stage, "B"), "A C ");
    assert_false(seam_entity_is_active(stage->world, stage_entity(stage, "B")));

    stage_add(stage, "{'entities': {'D': {'parent': 'B'}}}");
    assert_string_equal(stage_children(stage, "B"), "A C D ");
}

static void an_entity_overrides_its_prefab_field_by_field(void **state)
{
    test_stage *stage = *state;
    stage_play(stage, "{'prefabs': {"
                      " 'Thing': {'tags': ['a'], 'components': {'MeshPrimitive':"
                      "   {'height': 4, 'material': {'alpha': 0.5, 'diffuse': [1, 0, 0]}}}},"
                      " 'Ball': {'prefab': 'Thing', 'components': {'Health': {'hp': 3}}}},"
                      "'entities': {'E': {'prefab': 'Ball', 'tags': ['b'], 'components':"
                      "   {'MeshPrimitive': {'material': {'alpha': 0.25}}}}}}");
    const shape *mesh = stage_get(stage, "E", &shape_type);
    assert_true(mesh->height == 4 && mesh->material.alpha == 0.25F &&
                mesh->material.diffuse.g == 0);
    assert_true(((const health *)stage_get(stage, "E", &health_type))->maximum == 3);
    assert_int_equal(seam_entity_list_tags(stage->world, stage_entity(stage, "E"), NULL, 0), 2);
}

static void the_first_pose_fills_the_transform_in_any_key_order(void **state)
{
    test_stage *stage = *state;
    static const char *const orders[] = {
        ONE_ENTITY("'Mesh': {'position': [1, 5, 0]}, 'MeshPrimitive': {'position': [1, 2, 3]}"),
        ONE_ENTITY("'MeshPrimitive': {'position': [1, 2, 3]}, 'Mesh': {'position': [1, 5, 0]}"),
    };
    for (uint32_t i = 0; i < SEAM_COUNT(orders); i++) {
        stage_play(stage, orders[i]);
        const seam_transform *pose = stage_get(stage, "E", &seam_transform_type);
        assert_vec3_near(pose->position, 1, 2, 3, 0);
        assert_vec3_near(((const model *)stage_get(stage, "E", &model_type))->position, 0, 3, -3,
                         0);
    }
}

static void live_lists_are_not_the_stored_scenes(void **state)
{
    test_stage *stage = *state;
    const char *name =
        seam_scene_name(stage_play(stage, ONE_ENTITY("'Sundries': {'scores': {'a': 1}}"))->scene);
    *(float *)((sundries *)stage_get(stage, "E", &sundries_type))->scores.values = 9;
    seam_loader_instantiate(stage->loader, name, &(seam_instantiate_desc){.replace = true});
    assert_true(
        *(const float *)((sundries *)stage_get(stage, "E", &sundries_type))->scores.values == 1);
}

// ---- Where files come from ----

static const char *source_in(const seam_files *files, const char *origin, const char *written)
{
    static char resolved[256];
    char text[256];
    snprintf(text, sizeof text, quoted(ONE_ENTITY("'Mesh': {'src': '%s'}")), written);
    test_stage stage;
    stage_open(&stage, &(seam_loader_desc){*files});
    const seam_scene *scene = seam_loader_load_text(stage.loader, origin, text, strlen(text));
    uint32_t count = 0;
    const char *const *assets = scene != NULL ? seam_scene_assets(scene, &count) : NULL;
    assert_int_equal(stage.probe.warnings + stage.probe.errors, 1 - count);
    snprintf(resolved, sizeof resolved, "%s", count != 0 ? assets[0] : "refused");
    stage_close(&stage);
    return resolved;
}

static void a_path_resolves_from_the_file_that_names_it(void **state)
{
    const seam_memory_file none[] = {{NULL}};
    seam_files files = {.local = seam_memory_source(none)};
    assert_string_equal(source_in(&files, "game/levels/1.json", "../m.glb"), "game/m.glb");
    assert_string_equal(source_in(&files, "game/levels/1.json", "/m.glb"), "game/levels/m.glb");
    assert_string_equal(source_in(&files, "1.json", "http://a.test/m.glb"), "refused");
    assert_string_equal(source_in(&files, "http://a.test/b/1.json", "/m.glb"),
                        "http://a.test/m.glb");
    assert_string_equal(source_in(&files, "http://a.test/1.json", "file:///m.glb"), "refused");

    files.assets_root = "public";
    files.allow_network = true;
    assert_string_equal(source_in(&files, "game/1.json", "/m.glb"), "public/m.glb");
    assert_string_equal(source_in(&files, "1.json", "http://a.test/m.glb"), "http://a.test/m.glb");
}

static void each_of_many_scenes_is_found_until_it_is_unloaded(void **state)
{
    const test_stage *stage = *state;
    static const char text[] = "{\"entities\": {}}";
    const seam_scene *kept[20] = {0};
    seam_random random = {7};
    for (uint32_t round = 0; round < 400; round++) {
        const uint32_t which = seam_random_below(&random, SEAM_COUNT(kept));
        if (seam_random_below(&random, 2) == 0) {
            const char name[] = {(char)('a' + which), '\0'};
            kept[which] = seam_loader_load_text(stage->loader, name, text, sizeof text - 1);
            assert_non_null(kept[which]);
        } else if (kept[which] != NULL) {
            assert_true(seam_loader_unload(stage->loader, seam_scene_name(kept[which])));
            kept[which] = NULL;
        }
        for (uint32_t i = 0; i < SEAM_COUNT(kept); i++) {
            const char name[] = {(char)('a' + i), '\0'};
            assert_ptr_equal(seam_loader_find(stage->loader, name), kept[i]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(scenes_are_kept_by_name_until_unloaded),
        STAGE_TEST(each_of_many_scenes_is_found_until_it_is_unloaded),
        STAGE_TEST(a_world_gets_each_system_once),
        STAGE_TEST(systems_and_entities_can_each_be_left_out),
        STAGE_TEST(events_fire_for_every_source),
        STAGE_TEST(a_clash_of_names_adds_nothing),
        cmocka_unit_test(running_out_of_memory_leaves_the_old_world_whole),
        STAGE_TEST(an_unknown_component_only_warns),
        cmocka_unit_test(the_resolver_is_asked_only_about_what_a_scene_uses),
        STAGE_TEST(references_and_parents_look_both_ways),
        STAGE_TEST(an_entity_overrides_its_prefab_field_by_field),
        STAGE_TEST(the_first_pose_fills_the_transform_in_any_key_order),
        STAGE_TEST(live_lists_are_not_the_stored_scenes),
        cmocka_unit_test(a_path_resolves_from_the_file_that_names_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// A new version of a scene that is being played.
#include "stage.h"

#include <stdlib.h>

static const char first[] =
    "{'entities': {"
    " 'Hero': {'tags': ['a'], 'components': {'Health': {'hp': 5},"
    "          'MeshPrimitive': {'color': [1, 0, 0], 'position': [1, 0, 0]}}},"
    " 'Hat': {'parent': 'Hero'}, 'Peg': {}, 'Bug': {'components': {'Marker': {}}}}}";

static const char second[] =
    "{'entities': {"
    " 'Hero': {'tags': ['b'], 'components': {'Health': {'hp': 5},"
    "          'MeshPrimitive': {'color': [0, 1, 0], 'position': [1, 0, 0]}}},"
    " 'Hat': {'parent': 'Peg'}, 'Peg': {},"
    " 'Eye': {'components': {'ArcCamera': {'target': 'Hero'}}}}}";

static void authored_data_ends_as_a_fresh_load_has_it(void **state)
{
    test_stage *stage = *state;
    stage_play(stage, first);
    const seam_entity hero = stage_entity(stage, "Hero");
    assert_non_null(stage_reload(stage, second));
    assert_int_equal(stage_entity(stage, "Hero").id, hero.id);
    char *reloaded = stage_save(stage, NULL);

    stage_play(stage, second);
    char *fresh = stage_save(stage, NULL);
    assert_string_equal(reloaded, fresh);
    free(reloaded);
    free(fresh);
}

static void what_the_edit_did_not_touch_keeps_its_live_state(void **state)
{
    test_stage *stage = *state;
    stage_play(stage, first);
    ((health *)stage_get(stage, "Hero", &health_type))->points = 2;
    ((shape *)stage_get(stage, "Hero", &shape_type))->height = 9;
    ((seam_transform *)stage_get(stage, "Hero", &seam_transform_type))->position.x = 40;
    const seam_entity spawned = seam_entity_spawn(stage->world, NULL);

    stage_reload(stage, second);
    const shape *mesh = stage_get(stage, "Hero", &shape_type);
    assert_true(mesh->color.g == 1 && mesh->height == 9);
    assert_true(((health *)stage_get(stage, "Hero", &health_type))->points == 2);
    assert_true(((seam_transform *)stage_get(stage, "Hero", &seam_transform_type))->position.x ==
                40);
    assert_true(seam_entity_is_alive(stage->world, spawned));
}

static void what_the_game_destroyed_stays_gone_unless_it_is_edited(void **state)
{
    test_stage *stage = *state;
    stage_play(stage, ONE_ENTITY("'Health': {'hp': 1}"));
    seam_entity_destroy(stage->world, stage_entity(stage, "E"));
    stage_reload(stage, ONE_ENTITY("'Health': {'hp': 1.0}"));
    assert_int_equal(seam_world_entity_count(stage->world), 0);
    stage_reload(stage, ONE_ENTITY("'Health': {'hp': 2}"));
    assert_int_equal(seam_world_entity_count(stage->world), 1);
}

static void a_parent_and_child_may_swap_places(void **state)
{
    test_stage *stage = *state;
    stage_play(stage, "{'entities': {'A': {}, 'B': {'parent': 'A'}}}");
    assert_non_null(stage_reload(stage, "{'entities': {'A': {'parent': 'B'}, 'B': {}}}"));
    assert_string_equal(stage_children(stage, "B"), "A ");
}

static void a_broken_version_changes_nothing(void **state)
{
    test_stage *stage = *state;
    stage_play(stage, first);
    assert_null(stage_reload(stage, "{'entities': {'Hero': {'components': {'Health': 3}}}}"));
    assert_int_equal(stage->probe.errors, 1);
    assert_int_equal(seam_world_entity_count(stage->world), 4);
    assert_non_null(stage_reload(stage, second));
    assert_int_equal(seam_entity_find(stage->world, "Bug").id, 0);
}

static void the_disabled_key_is_applied(void **state)
{
    test_stage *stage = *state;
    stage_play(stage, ONE_ENTITY("'Health': {}"));
    stage_reload(stage,
                 "{'entities': {'E': {'disabled': ['Health'], 'components': {'Health': {}}}}}");
    assert_false(seam_entity_is_enabled(stage->world, stage_entity(stage, "E"), &health_type));
    stage_reload(stage, ONE_ENTITY("'Health': {}"));
    assert_true(seam_entity_is_enabled(stage->world, stage_entity(stage, "E"), &health_type));
}

static void a_saved_game_does_not_become_the_level(void **state)
{
    test_stage *stage = *state;
    stage_play(stage, "{'name': 'One', 'entities': {'Start': {}}}");
    stage_reload(stage, "{'name': 'One', 'entities': {'Edited': {}}}");
    seam_entity_spawn(stage->world, &(seam_entity_desc){.name = "Later"});
    const char *path = test_scratch_path("save.json");
    assert_true(seam_loader_save(stage->loader, path, &(seam_save_desc){.game = true}));
    assert_non_null(seam_loader_load(stage->loader, path));
    assert_non_null(seam_loader_instantiate(stage->loader, "One", NULL));
    assert_non_null(seam_loader_restart(stage->loader));
    assert_int_equal(seam_world_entity_count(stage->world), 1);
    stage_entity(stage, "Edited");

    assert_non_null(seam_loader_restore(stage->loader, path));
    assert_non_null(stage_reload(stage, "{'name': 'One', 'entities': {'Edited': {}, 'New': {}}}"));
    stage_entity(stage, "New");
    assert_int_equal(seam_world_entity_count(stage->world), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(authored_data_ends_as_a_fresh_load_has_it),
        STAGE_TEST(what_the_edit_did_not_touch_keeps_its_live_state),
        STAGE_TEST(what_the_game_destroyed_stays_gone_unless_it_is_edited),
        STAGE_TEST(a_parent_and_child_may_swap_places),
        STAGE_TEST(a_broken_version_changes_nothing),
        STAGE_TEST(the_disabled_key_is_applied),
        STAGE_TEST(a_saved_game_does_not_become_the_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

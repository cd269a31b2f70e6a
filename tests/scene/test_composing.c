// Scenes that are made of several files, and entities that have children.
#include "scene/internal.h"
#include "stage.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char *write_file(const char *name, const char *text)
{
    return test_write_file(name, quoted(text));
}

static const seam_instance *play_file(test_stage *stage, const char *name)
{
    const seam_instance *instance = seam_loader_reload(stage->loader, test_scratch_path(name));
    assert_string_equal(stage->probe.log, "");
    return instance;
}

static const char *target_of(const test_stage *stage, const char *name)
{
    const camera *lens = stage_get(stage, name, &camera_type);
    return seam_entity_name(stage->world, lens->target);
}

static void assert_refused(test_stage *stage, const char *text, const char *part)
{
    stage_clear_log(stage);
    assert_null(seam_loader_load(stage->loader, write_file("bad.json", text)));
    assert_contains(stage->probe.log, part);
    assert_int_equal(stage->probe.errors, 1);
}

// ---- Includes ----

static void write_project(void)
{
    mkdir(test_scratch_path("parts"), 0700);
    write_file("parts/base.json",
               "\xef\xbb\xbf{'gameTitle': 'Base', 'name': 'base', 'prefabs': {\r\n"
               "'Rock': {'components': {'Mesh': {'src': 'rock.glb'}}},\r\n"
               "'Look': {'components': {'Health': {'hp': 1}}}}}");
    write_file("parts/hero é.json",
               "{'include': ['base.json'], 'sceneTitle': 'Hero', 'entities': {\n"
               "'Hero': {'tags': ['player'], 'components': {'Mesh': {'src': 'hero.glb'},\n"
               " 'MeshPrimitive': {'height': 2, 'material': {'albedoTexture': '/skin.png'}}},\n"
               " 'children': {'Eye': {'components': {'ArcCamera': {'target': 'Goal'}}}}}}}");
    write_file("level.json",
               "{'include': ['parts/hero é.json', 'parts/base.json'], 'sceneTitle': 'One',\n"
               "'prefabs': {'Look': {'components': {'Marker': {}}}},\n"
               "'entities': {'Goal': {'prefab': 'Rock'}, 'Thing': {'prefab': 'Look'},\n"
               "'Hero': {'tags': ['big'], 'components': {'MeshPrimitive': {'segments': 5}}}}}");
}

static void a_file_lies_over_those_that_it_includes(void **state)
{
    test_stage *stage = *state;
    write_project();
    const seam_instance *instance = play_file(stage, "level.json");
    const char *const order[] = {"Hero", "Hero/Eye", "Goal", "Thing"};
    assert_int_equal(instance->entity_count, SEAM_COUNT(order));
    for (uint32_t i = 0; i < SEAM_COUNT(order); i++) {
        assert_string_equal(seam_entity_name(stage->world, instance->entities[i]), order[i]);
    }
    const seam_scene_info *info = seam_scene_get_info(instance->scene);
    assert_string_equal(info->game_title, "Base");
    assert_string_equal(info->scene_title, "One");
    assert_null(info->name);

    const shape *body = stage_get(stage, "Hero", &shape_type);
    assert_true(body->height == 2 && body->segments == 5);
    assert_true(seam_entity_has_tag(stage->world, instance->entities[0], "player") &&
                seam_entity_has_tag(stage->world, instance->entities[0], "big"));
    assert_string_equal(target_of(stage, "Hero/Eye"), "Goal");
    assert_false(seam_entity_has(stage->world, stage_entity(stage, "Thing"), &health_type));
}

static void assert_rock_spawns(test_stage *stage)
{
    const seam_entity rock = seam_loader_spawn(stage->loader, "Rock", NULL);
    assert_string_equal(SEAM_GET(stage->world, rock, model)->source,
                        test_scratch_path("parts/rock.glb"));
}

static void paths_resolve_from_the_file_that_wrote_them(void **state)
{
    test_stage *stage = *state;
    write_project();
    play_file(stage, "level.json");
    const model *hero = stage_get(stage, "Hero", &model_type);
    const model *goal = stage_get(stage, "Goal", &model_type);
    const shape *body = stage_get(stage, "Hero", &shape_type);
    assert_string_equal(hero->source, test_scratch_path("parts/hero.glb"));
    assert_string_equal(goal->source, test_scratch_path("parts/rock.glb"));
    assert_string_equal(body->material.texture, test_scratch_path("skin.png"));
    assert_rock_spawns(stage);

    char *dump = stage_save(stage, test_scratch_path("parts/dump.json"));
    assert_null(strstr(dump, "include"));
    test_write_file("parts/dump.json", dump);
    free(dump);
    assert_non_null(seam_loader_restore(stage->loader, test_scratch_path("parts/dump.json")));
    assert_rock_spawns(stage);
}

static void a_mistake_is_told_once_at_its_own_file(void **state)
{
    test_stage *stage = *state;
    write_file("part.json", "{'prefabs': {'P': {'components': {'Health': {'hpp': 1}}}},\n"
                            "'entities': {'A': {'prefab': 'P', 'parent': 'Nobody'}}}");
    assert_false(seam_loader_check(
        stage->loader,
        write_file("whole.json",
                   "{'include': ['part.json'], 'entities': {'B': {'prefab': 'P'}}}")));
    assert_contains(stage->probe.log, "part.json:1:46: prefab \"P\": Health: unknown field");
    assert_contains(stage->probe.log, "part.json:2:45: entity \"A\": parent: no entity");
    assert_int_equal(stage->probe.warnings + stage->probe.errors, 2);

    write_file("part.json", "{\n 'entities' {}}");
    assert_refused(stage, "{'include': ['part.json']}", "part.json:2:13: expected ':'");
    write_file("part.json", "{'include': ['./bad.json']}");
    assert_refused(stage, "{'include': ['part.json']}",
                   "part.json:1:14: include: the file would include itself: bad.json > part.json "
                   "> ./bad.json");
    write_file("part.json", "{'savedGame': {}, 'entities': {}}");
    assert_refused(stage, "{'include': ['part.json']}", "can neither include nor be included");
    write_file("part.json", "{'version': 99}");
    assert_refused(stage, "{'include': ['part.json']}", "part.json:1:13: the scene has version 99");
    assert_refused(stage, "{'include': ['gone.json']}", "bad.json:1:14: include: ");
    assert_refused(stage, "{'include': 'part.json'}", "expected a [ ] list");
    assert_refused(stage, "{'include': [null]}", "names no file");
    assert_refused(stage, "{'include': ['https://example.invalid/a.json']}", "--allow-net");
}

static void too_many_files_are_refused(void **state)
{
    for (int i = 0; i <= SEAM_MAX_INCLUDES; i++) {
        char name[32];
        char text[64];
        snprintf(name, sizeof name, "%d.json", i);
        snprintf(text, sizeof text, "{'include': ['%d.json']}", i + 1);
        write_file(name, text);
    }
    assert_refused(*state, "{'include': ['0.json']}", "past the limit of 256");
}

static void an_edit_is_written_where_the_entity_is_highest(void **state)
{
    test_stage *stage = *state;
    write_file("crew.json", "{'prefabs': {'Ship': {'children': {'Gun': {}}}},\n"
                            "'entities': {'A': {'prefab': 'Ship'}, 'B': {}}}");
    write_file("voyage.json", "{'include': ['crew.json'], 'entities': {'B': {}}}");
    play_file(stage, "voyage.json");
    const seam_field_path range = {&lamp_type, {seam_type_find_field(&lamp_type, "range")}};
    assert_true(seam_loader_write_back(stage->loader, "A/Gun", &range, "3"));
    assert_true(seam_loader_write_back(stage->loader, "B", &range, "4"));
    const char *const expected[][2] = {
        {"crew.json", "'A': {'children': {'Gun': {'components': {'PointLight': {'range': 3}}}}, "
                      "'prefab': 'Ship'}, 'B': {}"},
        {"voyage.json", "'B': {'components': {'PointLight': {'range': 4}}}"}};
    for (uint32_t i = 0; i < SEAM_COUNT(expected); i++) {
        seam_bytes text;
        assert_true(seam_file_read(test_scratch_path(expected[i][0]), NULL, &text, NULL));
        assert_contains(text.data, quoted(expected[i][1]));
        seam_free(NULL, text.data);
    }
    const seam_entity gun = stage_entity(stage, "A/Gun");
    play_file(stage, "voyage.json");
    assert_true(SEAM_GET(stage->world, gun, lamp)->range == 3);
}

// ---- Children ----

#define LOOKS_AT(name) "{'components': {'ArcCamera': {'target': '" name "'}}}"
#define CARS                                                                                       \
    "'prefabs': {'Wheel': {'children': {'Cap': " LOOKS_AT(                                         \
        "Body") "}},"                                                                              \
                "'Car': {'components': {'ArcCamera': {'target': 'Front/Cap'}, 'Health': {'hp': "   \
                "3}},"                                                                             \
                " 'children': {'Front': {'prefab': 'Wheel'}, 'Body': " LOOKS_AT(                   \
                    "Car") ","                                                                     \
                           "  'Back': {'prefab': 'Wheel', 'disabled': ['Marker'], 'components': "  \
                           "{'Marker': {}}}}}}"

static void references_stay_inside_each_instance(void **state)
{
    test_stage *stage = *state;
    stage_play(stage, "{" CARS ", 'entities': {'Body': {}, 'A': {'prefab': 'Car'},"
                      "'B': {'prefab': 'Car', 'children': {'Roof': " LOOKS_AT(
                          "A/Body") ","
                                    " 'Front': {'children': {'Cap': {'components': {'ArcCamera': "
                                    "{'distance': 9}}}}}}}, 'Spare': {'prefab': 'Wheel'}}}");
    assert_string_equal(stage->probe.log, "");
    assert_string_equal(stage_children(stage, "B"), "B/Front B/Body B/Back B/Roof ");
    const char *const targets[][2] = {
        {"A", "A/Front/Cap"},      {"B", "B/Front/Cap"}, {"A/Body", "A"},      {"B/Body", "B"},
        {"B/Front/Cap", "B/Body"}, {"B/Roof", "A/Body"}, {"Spare/Cap", "Body"}};
    for (uint32_t i = 0; i < SEAM_COUNT(targets); i++) {
        assert_string_equal(target_of(stage, targets[i][0]), targets[i][1]);
    }
    assert_true(((camera *)stage_get(stage, "B/Front/Cap", &camera_type))->distance == 9);
    assert_true(((camera *)stage_get(stage, "A/Front/Cap", &camera_type))->distance != 9);
    stage_check_round_trip(stage);
}

static void spawning_and_pools_take_the_whole_tree(void **state)
{
    test_stage *stage = *state;
    seam_world *world = stage->world;
    stage_play(stage, "{" CARS ", 'entities': {}}");
    const seam_field_path most = {&health_type, {&health_type.fields[1]}};
    const seam_spawn_desc desc = {
        {SEAM_COMPONENTS(SEAM_VALUE(health, &(health){1, 8})), .name = "Taxi"}, true, &most, 1};
    const seam_entity taxi = seam_loader_spawn_with(stage->loader, "Car", &desc);
    assert_true(SEAM_GET(world, taxi, health)->points == 3);
    assert_true(SEAM_GET(world, taxi, health)->maximum == 8);
    assert_string_equal(stage_children(stage, "Taxi"), "Taxi/Front Taxi/Body Taxi/Back ");
    assert_string_equal(target_of(stage, "Taxi/Back/Cap"), "Taxi/Body");
    assert_false(seam_entity_is_enabled(world, stage_entity(stage, "Taxi/Back"), &marker_type));

    const seam_entity unnamed = seam_loader_spawn(stage->loader, "Car", NULL);
    const seam_entity front = seam_entity_first_child(world, unnamed);
    assert_int_equal(SEAM_GET(world, unnamed, camera)->target.id,
                     seam_entity_first_child(world, front).id);
    assert_int_equal(seam_world_entity_count(world), 12);

    assert_int_not_equal(seam_pool_create(world, &(seam_pool_desc){"cab", 1, .original = taxi}).id,
                         0);
    assert_string_equal(target_of(stage, "cab-0/Front/Cap"), "cab-0/Body");
}

static void children_sleep_and_wake_with_their_parent(void **state)
{
    test_stage *stage = *state;
    seam_world *world = stage->world;
    stage_play(stage, "{'entities': {'Menu': {'active': false, 'children': {"
                      "'Row': {'children': {'Button': null}},"
                      "'Help': {'active': false, 'children': {'Page': {}}}}}}}");
    const char *const names[] = {"Menu", "Menu/Row/Button", "Menu/Help", "Menu/Help/Page"};
    for (int round = 0; round < 4; round++) {
        for (uint32_t i = 0; i < SEAM_COUNT(names); i++) {
            assert_int_equal(seam_entity_is_active(world, stage_entity(stage, names[i])),
                             round % 2 == 1 && i < 2);
        }
        assert_true(
            seam_entity_set_tree_active(world, stage_entity(stage, "Menu"), round % 2 == 0));
    }
}

static void a_family_that_cannot_be_is_refused(void **state)
{
    test_stage *stage = *state;
    assert_refused(stage,
                   "{'prefabs': {'A': {'children': {'x': {'prefab': 'B'}}}, 'B': {'prefab': 'C'},"
                   "'C': {'children': {'y': {'children': {'z': {'prefab': 'A'}}}}}}}",
                   "prefab \"A\" has itself among its children: A > B > C > A");
    assert_refused(stage, "{'entities': {'A': {'children': {'b': {}}}, 'A/b': {}}}",
                   "a child is changed under its parent's");
    assert_refused(stage, "{'entities': {'A': {'children': {'b': {}, 'b': {}}}}}",
                   "duplicate entity name \"A/b\"");
    assert_refused(stage, "{'entities': {'A': {'children': ['b']}}}", "object of children by name");
    assert_refused(stage, "{'entities': {'A': {'parent': 'A/b', 'children': {'b': {}}}}}",
                   "its own ancestor");

    FILE *stream = test_text_open();
    fprintf(stream, "{'entities': {'E': {'prefab': '0'}}, 'prefabs': {'40': {}");
    for (int i = 0; i < 40; i++) {
        fprintf(stream, ", '%d': {'children': {'a': {'prefab': '%d'}, 'b': {'prefab': '%d'}}}", i,
                i + 1, i + 1);
    }
    fprintf(stream, "}}");
    char *bomb = test_text_close(stream);
    const size_t allocations = stage->probe.allocations;
    assert_refused(stage, bomb, "with its prefabs written out");
    assert_in_range(stage->probe.allocations - allocations, 1, 100);
    free(bomb);
}

/// Prefab `n` may build on a later one, and has up to three children, which may be of later ones.
typedef struct model_prefab {
    int base, children[3], points; ///< -1 is none; a child of 0 is plain.
} model_prefab;

/// Returns how many entities there are from this one down. A higher prefab's child wins.
static uint32_t compare_tree(test_stage *stage, const model_prefab *prefabs, const char *name,
                             int prefab)
{
    int points = -1;
    int children[3] = {-1, -1, -1};
    for (int at = prefab; at > 0; at = prefabs[at].base) {
        points = points < 0 ? prefabs[at].points : points;
        for (int i = 0; i < 3; i++) {
            children[i] = children[i] <= 0 && prefabs[at].children[i] >= 0 ? prefabs[at].children[i]
                                                                           : children[i];
        }
    }
    const health *value = SEAM_GET(stage->world, stage_entity(stage, name), health);
    assert_int_equal(value != NULL ? (int)value->points : -1, points);
    uint32_t count = 1;
    for (int i = 0; i < 3; i++) {
        char child[128];
        snprintf(child, sizeof child, "%.100s/%d", name, i);
        count += children[i] >= 0 ? compare_tree(stage, prefabs, child, children[i]) : 0;
    }
    return count;
}

enum {
    MODEL_PREFABS = 7
};

static int pick_later(seam_random *random, int prefab)
{
    const int picked = prefab + 1 + (int)seam_random_below(random, MODEL_PREFABS);
    return picked < MODEL_PREFABS ? picked : 0;
}

static void print_prefab(FILE *stream, seam_random *random, int index, model_prefab *prefab)
{
    *prefab =
        (model_prefab){pick_later(random, index), .points = (int)seam_random_below(random, 4) - 1};
    fprintf(stream, "'%d': {", index);
    fprintf(stream, prefab->base > 0 ? "'prefab': '%d'," : "'siblingIndex': %d,", prefab->base);
    if (prefab->points >= 0) {
        fprintf(stream, "'components': {'Health': {'hp': %d}},", prefab->points);
    }
    fprintf(stream, "'children': {");
    for (int i = 0; i < 3; i++) {
        prefab->children[i] = seam_random_below(random, 3) == 0 ? -1 : pick_later(random, index);
        if (prefab->children[i] >= 0) {
            fprintf(stream, "'%d': {'%s': ", i,
                    prefab->children[i] > 0 ? "prefab" : "siblingIndex");
            fprintf(stream, prefab->children[i] > 0 ? "'%d'}," : "%d},", prefab->children[i]);
        }
    }
    fprintf(stream, "}},");
}

static void random_prefabs_come_to_what_a_model_says(void **state)
{
    test_stage *stage = *state;
    seam_random random = {7};
    for (int round = 0; round < 100; round++) {
        model_prefab prefabs[MODEL_PREFABS];
        FILE *stream = test_text_open();
        fprintf(stream, "{'entities': {'E': {'prefab': '1'}}, 'prefabs': {");
        for (int i = 1; i < MODEL_PREFABS; i++) {
            print_prefab(stream, &random, i, &prefabs[i]);
        }
        fprintf(stream, "}}");
        char *text = test_text_close(stream);
        stage_play(stage, text);
        free(text);
        seam_loader_spawn(stage->loader, "1", &(seam_entity_desc){.name = "S"});
        assert_int_equal(compare_tree(stage, prefabs, "E", 1) +
                             compare_tree(stage, prefabs, "S", 1),
                         seam_world_entity_count(stage->world));
    }
}

static void each_allocation_may_fail(void **state)
{
    write_project();
    write_file("cars.json", "{'include': ['level.json'], " CARS "}");
    bool failed = true;
    for (size_t nth = 1; failed; nth++) {
        test_stage stage;
        stage_open(&stage, NULL);
        stage.probe.fail_at = stage.probe.allocations + nth;
        const bool loaded =
            seam_loader_reload(stage.loader, test_scratch_path("cars.json")) != NULL;
        const uint32_t before = seam_world_entity_count(stage.world);
        const bool spawned =
            loaded &&
            seam_loader_spawn(stage.loader, "Car", &(seam_entity_desc){.name = "C"}).id != 0;
        failed = test_probe_failed(&stage.probe);
        assert_true(before == 0 || before == 4);
        assert_int_equal(seam_world_entity_count(stage.world), before + (spawned ? 6 : 0));
        assert_true(spawned || stage.probe.errors > 0);
        stage_close(&stage);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_file_lies_over_those_that_it_includes),
        STAGE_TEST(paths_resolve_from_the_file_that_wrote_them),
        STAGE_TEST(a_mistake_is_told_once_at_its_own_file),
        STAGE_TEST(too_many_files_are_refused),
        STAGE_TEST(an_edit_is_written_where_the_entity_is_highest),
        STAGE_TEST(references_stay_inside_each_instance),
        STAGE_TEST(spawning_and_pools_take_the_whole_tree),
        STAGE_TEST(children_sleep_and_wake_with_their_parent),
        STAGE_TEST(a_family_that_cannot_be_is_refused),
        STAGE_TEST(random_prefabs_come_to_what_a_model_says),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

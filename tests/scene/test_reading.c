// Files as people save them, and what is said about their mistakes.
#include "stage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char clean[] =
    "{'entities': {'猫': {'components': {'MeshPrimitive':"
    " {'segments': 8, 'height': 2.5, 'position': [1, 2, 3], 'color': [1, 0, 0.2]}}}}}";

static void check_reads_like_clean(test_stage *stage, const char *text, size_t size)
{
    stage_play(stage, clean);
    char *expected = stage_save(stage, NULL);
    const seam_scene *scene = seam_loader_load_text(stage->loader, "scene.json", text, size);
    assert_string_equal(stage->probe.log, "");
    seam_loader_instantiate(stage->loader, seam_scene_name(scene),
                            &(seam_instantiate_desc){.replace = true});
    char *actual = stage_save(stage, NULL);
    assert_string_equal(actual, expected);
    free(actual);
    free(expected);
}

static void habits_of_people_and_editors_change_nothing(void **state)
{
    static const char *const variants[] = {
        "\xEF\xBB\xBF{'entities': {'猫': {'components': {'MeshPrimitive':\r\n"
        " {'segments': 8, 'height': 2.5, 'position': [1, 2, 3], 'color': [1, 0, 0.2]}}}}}\r\n",

        "// A note\n{'entities': {'\\u732b': {'components': {'MeshPrimitive': /* here */\n"
        " {'segments': 8, 'height': 2.5, 'position': [1, 2, 3,], 'color': [1, 0, 0.2],},},},},}",

        "{'entities': {'猫': {'components': {'MeshPrimitive': {'segments': 8.0, 'height': '2.5',"
        " 'position': {'z': 3, 'x': 1, 'y': '2'}, 'color': '#FF0033'}}}}}",

        "{'Entities': {'猫': {'COMPONENTS': {'meshprimitive': {'Segments': 8, 'HEIGHT': 25e-1,"
        " 'position': [1, 2, 3], 'color': '#f03', 'primitive': 'Box', 'rotation': null}}}}}",
    };
    for (uint32_t i = 0; i < SEAM_COUNT(variants); i++) {
        char *text = strdup(quoted(variants[i]));
        check_reads_like_clean(*state, text, strlen(text));
        free(text);
    }
}

static void utf16_reads_in_either_byte_order_and_needs_its_mark(void **state)
{
    const char *source = quoted(clean);
    uint16_t units[sizeof clean] = {0xFEFF};
    size_t count = 1;
    for (const char *byte = source; *byte != '\0'; byte += *byte & 0x80 ? 3 : 1) {
        units[count++] = *byte & 0x80 ? 0x732B : (uint16_t)*byte;
    }
    for (size_t low = 0; low < 2; low++) {
        uint8_t bytes[2 * sizeof clean];
        for (size_t i = 0; i < count; i++) {
            bytes[2 * i + low] = (uint8_t)units[i];
            bytes[2 * i + 1 - low] = (uint8_t)(units[i] >> 8);
        }
        test_stage *stage = *state;
        stage->probe.log[0] = '\0';
        check_reads_like_clean(stage, (const char *)bytes, 2 * count);
        assert_null(seam_loader_load_text(stage->loader, "wide.json", (const char *)bytes + 2,
                                          2 * count - 2));
        assert_contains(stage->probe.log, "wide.json");
        assert_contains(stage->probe.log, "has no byte order mark for UTF-16; save it as UTF-8");
    }
}

static void each_mistake_is_placed_and_its_cause_named(void **state)
{
    test_stage *stage = *state;
    static const char *const cases[][3] = {
        {"", "scene.json:1:1: ", "empty"},
        {"\xEF\xBB\xBF{\r\n  'entities': {}\r\n  'name': 'x'}", "scene.json:3:3: ", "comma"},
        {"{'entities': {'é': {}, 'é': {}}}", "scene.json:1:24: ", "duplicate entity name"},
        {"{\xE2\x80\x9C"
         "entities\xE2\x80\x9D: {}}",
         "scene.json:1:2: ", "urly quotes"},
        {"{'entities': {'E': {'parent': 'E'}}}", "scene.json:1:31: ", "its own ancestor"},
        {"{'entities': {'E': {'prefab': 'P'}}}", "scene.json:1:31: ", "no prefab is named"},
        {"{'version': 99, 'entities': {}}", "scene.json:1:13: ", "version 99"},
        {"{'name': 'x'}", "scene.json:1:1: ", "needs an \"entities\" key"},
        {ONE_ENTITY("'Health': {'hp': 1,5}"), "scene.json:1:", "decimal comma"},
        {ONE_ENTITY("'Health': {'hp': '1,5'}"), "Health.hp: ", "decimal comma"},
        {ONE_ENTITY("'Health': {'hp': true}"), "entity \"E\": Health.hp: ", "expected a number"},
        {ONE_ENTITY("'Health': {'hp': 1e999}"), "Health.hp: ", "out of range"},
        {ONE_ENTITY("'MeshPrimitive': {'segments': 8.5}"), "segments: ", "whole number"},
        {ONE_ENTITY("'MeshPrimitive': {'segments': 1}"), "segments: ", "from 3 to 512"},
        {ONE_ENTITY("'MeshPrimitive': {'position': [1,5, 2, 3]}"), "position: ", "a list of 4"},
        {ONE_ENTITY("'MeshPrimitive': {'primitive': 'spere'}"), "primitive: ", "\"sphere\""},
        {ONE_ENTITY("'Sundries': {'route': [{}, {'at': 1}]}"),
         "Sundries.route[1].at: ", "expected"},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        stage_clear_log(stage);
        assert_null(stage_load(stage, cases[i][0]));
        assert_contains(stage->probe.log, cases[i][1]);
        assert_contains(stage->probe.log, cases[i][2]);
    }
}

static void what_might_be_misread_gets_a_warning(void **state)
{
    test_stage *stage = *state;
    static const char *const cases[][2] = {
        {ONE_ENTITY("'ArcCamera': {'distanse': 1}"), "did you mean \"distance\"?"},
        {ONE_ENTITY("'ArcCamera': {'distance': 1, 'radius': 2}"), "\"radius\" is ignored"},
        {ONE_ENTITY("'ArcCamera': {'distance': 1, 'distance': 2}"), "given twice"},
        {ONE_ENTITY("'ArcCamera': {'target': 'e'}"), "no entity is named \"e\""},
        {ONE_ENTITY("'MeshPrimitive': {'color': [255, 128, 0]}"), "not to 255"},
        {"{'entities': {'E': {'Health': {}}}}", "\"components\""},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        stage_clear_log(stage);
        stage_check(stage, cases[i][0]);
        assert_contains(stage->probe.log, cases[i][1]);
    }
}

static void a_check_reports_every_problem_in_one_go(void **state)
{
    test_stage *stage = *state;
    assert_false(stage_check(stage, "{'entities': {\n"
                                    " 'A': {'components': {'Health': {'hp': [], 'mxHp': 1}}},\n"
                                    " 'B': {'parent': 'Z', 'components': {'Mash': {}}},\n"
                                    " 'A': {'active': 'maybe'}}}"));
    assert_int_equal(stage->probe.errors, 4);
    assert_int_equal(stage->probe.warnings, 2);
    assert_contains(stage->probe.log, "scene.json:2:44: entity \"A\": Health: unknown field");
    assert_null(seam_loader_find(stage->loader, "scene.json"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(habits_of_people_and_editors_change_nothing),
        STAGE_TEST(utf16_reads_in_either_byte_order_and_needs_its_mark),
        STAGE_TEST(each_mistake_is_placed_and_its_cause_named),
        STAGE_TEST(what_might_be_misread_gets_a_warning),
        STAGE_TEST(a_check_reports_every_problem_in_one_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

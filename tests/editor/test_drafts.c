// Edits as changes to the text of a scene's files. Scenes are written with ' for ".
#include "arcade/arena.h"

#include "scene/edit/drafts.h"

#include <stdlib.h>
#include <string.h>

typedef struct desk {
    test_arena arena;
    seam_loader *loader;
    seam_drafts *drafts;
    char path[4096];
    seam_entity_label name;
} desk;

static desk bench;

static const char *write_quoted(const char *name, const char *text)
{
    char *copy = arena_quote(seam_string_copy(NULL, text));
    const char *path = test_write_file(name, copy);
    seam_free(NULL, copy);
    return path;
}

static void open_desk(const char *scene)
{
    arena_open(&bench.arena, NULL);
    (void)snprintf(bench.path, sizeof bench.path, "%s", write_quoted("level.json", scene));
    bench.loader = seam_game_loader(bench.arena.game);
    bench.drafts = seam_drafts_create(bench.loader);
    seam_drafts_serve(bench.drafts, true);
    assert_true(seam_game_load(bench.arena.game, bench.path));
}

static void close_desk(void)
{
    seam_drafts_destroy(bench.drafts);
    arena_close(&bench.arena);
}

static void assert_file(const char *name, const char *expected)
{
    char *quoted = arena_quote(seam_string_copy(NULL, expected));
    seam_bytes written;
    assert_true(seam_file_read(test_scratch_path(name), NULL, &written, NULL));
    assert_string_equal(written.data, quoted);
    seam_free(NULL, written.data);
    seam_free(NULL, quoted);
}

/// The edit must have been made, must load without a warning, and must be saved as this.
static void finish(bool was_made, const char *expected)
{
    assert_true(was_made);
    assert_non_null(seam_loader_reload(bench.loader, bench.path));
    assert_true(seam_drafts_end_step(bench.drafts) && seam_drafts_save(bench.drafts));
    assert_string_equal(bench.arena.probe.log, "");
    assert_file("level.json", expected);
    close_desk();
}

#define ENTITIES(members) "{'entities': {" members "}}"

static void a_new_entity_is_the_last_and_is_laid_out_like_the_others(void **state)
{
    static const char *const cases[][2] = {
        {ENTITIES(""), ENTITIES("'A': {}")},
        {ENTITIES(" 'A': {}, 'A2': {} "), ENTITIES(" 'A': {}, 'A2': {}, 'A3': {} ")},
        {ENTITIES("\r\n\t'B': {} // b\r\n\t// end\r\n"),
         ENTITIES("\r\n\t'B': {}, // b\r\n\t'A': {}\r\n\t// end\r\n")},
        {ENTITIES("\n  'B': {},\n"), ENTITIES("\n  'B': {},\n  'A': {},\n")},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        open_desk(cases[i][0]);
        finish(seam_drafts_add(bench.drafts, "A", "{}", &bench.name), cases[i][1]);
    }
}

static void deleting_takes_its_line_and_its_descendants(void **state)
{
    static const char *const cases[][2] = {
        {ENTITIES("'A': {}"), ENTITIES("")},
        {ENTITIES(" 'A': {}, 'B': {} "), ENTITIES(" 'B': {} ")},
        {ENTITIES(" 'B': {}, 'A': {}, 'C': {'parent': 'A'} "), ENTITIES(" 'B': {} ")},
        {ENTITIES("\n // kept\n 'A': {\n }, // gone\n 'B': {}\n"),
         ENTITIES("\n // kept\n 'B': {}\n")},
        {ENTITIES("\n 'B': {}, // b\n 'A': {}"), ENTITIES("\n 'B': {} // b\n ")},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        open_desk(cases[i][0]);
        finish(seam_drafts_delete(bench.drafts, "A"), cases[i][1]);
    }
}

#define FOLLOWER(name) "{'components': {'CameraFollow': {'target': '" name "'}}}"
#define NAMED(name)                                                                                \
    ENTITIES("'" name "': {'children': {'Hat': {}}, 'components': {'Label': {'text': 'A'}}},"      \
             "'B': {'parent': '" name "/Hat', 'components': {'Score': {'scores': {'" name          \
             "': 1}}}}")

static void references_follow_a_new_name_in_every_file(void **state)
{
    write_quoted("part.json", ENTITIES("'A': {}, 'Eye': " FOLLOWER("A")));
    open_desk("{'include': ['part.json'], 'entities': {'A': {'tags': ['A']}}}");
    finish(seam_drafts_rename(bench.drafts, "A", "Hero", &bench.name),
           "{'include': ['part.json'], 'entities': {'Hero': {'tags': ['A']}}}");
    assert_file("part.json", ENTITIES("'Hero': {}, 'Eye': " FOLLOWER("Hero")));
    open_desk(NAMED("A"));
    finish(seam_drafts_rename(bench.drafts, "A", "Hé", &bench.name), NAMED("Hé"));
    open_desk(ENTITIES("'A': {'children': {'Hat': {}, 'Eye': " FOLLOWER("Hat") "}}"));
    finish(seam_drafts_rename(bench.drafts, "A/Hat", "Cap", &bench.name),
           ENTITIES("'A': {'children': {'Cap': {}, 'Eye': " FOLLOWER("Cap") "}}"));
    assert_string_equal(bench.name.text, "A/Cap");
}

#define RULED(name)                                                                                \
    ENTITIES("'" name "': {'components': {'Health': {}, 'Score': {}, 'CameraFollow': {}, "         \
             "'Label': {'format': 'Mr.A: {Score.scores." name                                      \
             ":1} {Score.scores.AB}'}, 'Reactions': {'rules': ["                                   \
             "{'on': 'health.died', 'do': [{'set': 'CameraFollow.target', 'to': '" name            \
             "'}, {'set': 'Label.text', 'to': 'A'}, "                                              \
             "{'emit': 'score.add', 'payload': {'ownerEntity': '" name "'}}, "                     \
             "{'emit': 'health.damage', 'payload': {'source': '" name "'}}]}]}}}")

static void references_in_rules_and_formats_follow_too(void **state)
{
    open_desk(RULED("A"));
    finish(seam_drafts_rename(bench.drafts, "A", "Hero", &bench.name), RULED("Hero"));
    open_desk(ENTITIES("'A': {'children': {'Hat': {}, 'Eye': " FOLLOWER("Hat") "}}"));
    finish(seam_drafts_reparent(bench.drafts, "A/Eye", NULL, &bench.name),
           ENTITIES("'A': {'children': {'Hat': {}}}, 'Eye': " FOLLOWER("A/Hat")));
}

static void a_copy_has_copies_of_its_descendants(void **state)
{
    open_desk(ENTITIES("'A': {/* a */}, 'B1': {'parent': 'A'}, 'B2': {'parent': 'A'}"));
    finish(
        seam_drafts_duplicate(bench.drafts, "A", &bench.name),
        ENTITIES("'A': {/* a */}, 'B1': {'parent': 'A'}, 'B2': {'parent': 'A'}, 'A2': {/* a */}, "
                 "'B3': {'parent': 'A2'}, 'B4': {'parent': 'A2'}"));
}

static void a_child_that_gets_another_parent_leaves_the_first(void **state)
{
    open_desk(ENTITIES("'A': {'children': {'Hat': {}}}, 'Eye': " FOLLOWER("A/Hat")));
    finish(seam_drafts_reparent(bench.drafts, "A/Hat", "Eye", &bench.name),
           ENTITIES("'A': {'children': {}}, 'Eye': " FOLLOWER("Hat") ", 'Hat': {'parent': 'Eye'}"));
}

static void what_cannot_be_done_is_refused_by_name(void **state)
{
    open_desk("{'prefabs': {'P': {'children': {'Bulb': {}}}}, 'entities': {'A': {'prefab': 'P'}, "
              "'B': {}}}");
    const seam_field_path position = {&seam_transform_type, {&seam_transform_type.fields[0]}};
    assert_false(seam_drafts_delete(bench.drafts, "A/Bulb"));
    assert_contains(bench.arena.probe.log, "\"A/Bulb\" comes with a prefab");
    assert_false(seam_drafts_reparent(bench.drafts, "A", "A/Bulb", &bench.name));
    assert_false(seam_drafts_rename(bench.drafts, "A", "B", &bench.name));
    assert_false(seam_drafts_set_field(bench.drafts, "B", &position, "1, \"scale\": 2"));
    assert_false(seam_drafts_set_field(bench.drafts, "B", &position, "[1, 2, 3] // }"));
    assert_false(seam_drafts_are_dirty(bench.drafts));
    close_desk();
}

static void an_outside_edit_is_never_written_over(void **state)
{
    open_desk(ENTITIES("'A': {}"));
    write_quoted("level.json", ENTITIES("'B': {}"));
    assert_non_null(seam_loader_reload(bench.loader, bench.path));
    assert_true(seam_drafts_add(bench.drafts, "C", "{}", &bench.name) &&
                seam_drafts_end_step(bench.drafts));
    write_quoted("level.json", ENTITIES("'D': {}"));
    assert_false(seam_drafts_save(bench.drafts));
    assert_int_equal(seam_loader_error(bench.loader)->code, SEAM_ERROR_STALE);
    assert_true(seam_drafts_set_aside(bench.drafts));
    assert_file("level.json", ENTITIES("'D': {}"));
    assert_file("level.json.edited-1", ENTITIES("'B': {}, 'C': {}"));
    assert_non_null(seam_loader_reload(bench.loader, bench.path));
    assert_int_not_equal(seam_entity_find(bench.arena.world, "D").id, 0);
    close_desk();
}

// ---- Any edits ----

static const char part[] =
    "// Shared.\n{'prefabs': {'Lamp': {'children': {'Bulb': {'components': "
    "{'PointLight': {}}}}}},\n 'entities': {'Hero': {'components': {'Spin': {}}},}}";
static const char level[] =
    "\xef\xbb\xbf{ // é\r\n\t'include': ['part.json'],\r\n\t'entities': {\r\n"
    "\t\t// The hero.\r\n\t\t'Hero': {'components': {'MeshPrimitive': {'position': [1, 0, 0]}}}, "
    "// h\r\n"
    "\t\t'Lamp': {'prefab': 'Lamp'}, 'Eye': " FOLLOWER(
        "Hero") ",\r\n"
                "\t\t'Cart': {'children': {\r\n\t\t\t'Wheel': {} /* w */ ,\r\n\t\t\t'Axle': "
                "{'children': {'Pin': {}}} // a\r\n\t\t}}\r\n\t}\r\n}";

static const char *random_name(seam_random *random)
{
    const seam_scene *scene = seam_loader_level(bench.loader);
    return scene->record_count > 0
               ? scene->records[seam_random_below(random, scene->record_count)].name
               : "Nobody";
}

static bool make_random_edit(seam_random *random)
{
    const seam_field_path pose = {&seam_transform_type,
                                  {&seam_transform_type.fields[seam_random_below(random, 3)]}};
    const char *entity = random_name(random);
    char text[64];
    (void)snprintf(text, sizeof text, "[%u, 1, 1]", seam_random_below(random, 50));
    switch (seam_random_below(random, 9)) {
    case 0:
        return seam_drafts_add(bench.drafts, "Lamp", "{\"prefab\": \"Lamp\"}", &bench.name);
    case 1:
        return seam_drafts_delete(bench.drafts, entity);
    case 2:
        return seam_drafts_duplicate(bench.drafts, entity, &bench.name);
    case 3:
        return seam_drafts_rename(bench.drafts, entity, text, &bench.name);
    case 4:
        return seam_drafts_reparent(bench.drafts, entity,
                                    seam_random_below(random, 3) ? random_name(random) : NULL,
                                    &bench.name);
    case 5:
        return seam_drafts_add_component(bench.drafts, entity, &seam_spin_type);
    case 6:
        return seam_drafts_remove_component(bench.drafts, entity, &seam_spin_type);
    default:
        return seam_drafts_set_field(bench.drafts, entity, &pose, text);
    }
}

static char *copy_drafts(void)
{
    FILE *text = test_text_open();
    for (uint32_t i = 0; i < bench.drafts->file_count; i++) {
        (void)fputs(bench.drafts->files[i]->text.data, text);
    }
    return test_text_close(text);
}

static void assert_drafts(const char *expected)
{
    char *actual = copy_drafts();
    assert_string_equal(actual, expected);
    free(actual);
}

/// The model is a list of all the texts so far.
static void any_edits_and_as_many_undos_give_the_first_bytes(void **state)
{
    enum {
        EDITS = 30
    };
    for (seam_random random = {1}, round = {0}; round.state < test_rounds(12, 1000);
         round.state++) {
        char *versions[EDITS + 1];
        uint32_t count = 0;
        write_quoted("part.json", part);
        open_desk(level);
        versions[0] = copy_drafts();
        for (uint32_t i = 0; i < EDITS; i++) {
            if (!make_random_edit(&random)) {
                assert_true(seam_drafts_cancel_step(bench.drafts));
            }
            // An edit that was not refused leaves a scene that loads.
            assert_non_null(seam_loader_reload(bench.loader, bench.path));
            assert_true(seam_drafts_end_step(bench.drafts));
            assert_true(seam_random_below(&random, 8) != 0 || seam_drafts_save(bench.drafts));
            versions[count + 1] = copy_drafts();
            if (strcmp(versions[count + 1], versions[count]) != 0) {
                count++;
            } else {
                free(versions[count + 1]);
            }
        }
        assert_true(count > EDITS / 3);
        for (uint32_t left = count; left > 0; left--) {
            assert_true(seam_drafts_travel(bench.drafts, false) &&
                        seam_drafts_travel(bench.drafts, true));
            assert_drafts(versions[left]);
            assert_true(seam_drafts_travel(bench.drafts, false));
            free(versions[left]);
        }
        free(versions[0]);
        assert_false(seam_drafts_can_travel(bench.drafts, false));
        assert_true(seam_drafts_save(bench.drafts));
        assert_file("level.json", level);
        assert_file("part.json", part);
        close_desk();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_entity_is_the_last_and_is_laid_out_like_the_others),
        cmocka_unit_test(deleting_takes_its_line_and_its_descendants),
        cmocka_unit_test(references_follow_a_new_name_in_every_file),
        cmocka_unit_test(references_in_rules_and_formats_follow_too),
        cmocka_unit_test(a_copy_has_copies_of_its_descendants),
        cmocka_unit_test(a_child_that_gets_another_parent_leaves_the_first),
        cmocka_unit_test(what_cannot_be_done_is_refused_by_name),
        cmocka_unit_test(an_outside_edit_is_never_written_over),
        cmocka_unit_test(any_edits_and_as_many_undos_give_the_first_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

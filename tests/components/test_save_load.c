#include "arcade/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HERO "'Hero': {'components': {'MeshPrimitive': {}, 'KeyboardMover': {'speed': 6}}}"

static char folder[4096];
static char listed[512];

static int set_up(void **state)
{
    static uint32_t count;
    snprintf(folder, sizeof folder, "%s-%u/deep", test_scratch_path("saves"), count++);
    *state = test_malloc(sizeof(test_arena));
    arena_open(*state, &(seam_game_desc){.saves = folder});
    return 0;
}

#define SLOT_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, arena_tear_down)

static void add_to_list(void *user, const seam_slot_info *slot)
{
    const size_t used = strlen(listed);
    snprintf(listed + used, sizeof listed - used, "%s%s ", slot->name,
             slot->metadata != NULL ? slot->metadata : "");
}

static const char *list_slots(const test_arena *arena)
{
    listed[0] = '\0';
    assert_true(seam_slot_list(arena->world, add_to_list, NULL));
    return listed;
}

static void assert_refused(test_arena *arena, bool succeeded, const char *cause)
{
    assert_false(succeeded);
    assert_int_equal(arena_heard(arena, "saveload.error"), 1);
    assert_contains(arena->probe.log, cause);
    arena->probe.log[0] = '\0';
    arena_forget(arena);
}

static void every_save_of_a_step_is_made(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, HERO);
    static const char *const names[] = {"checkpoint", "quick", "checkpoint"};
    for (uint32_t i = 0; i < SEAM_COUNT(names); i++) {
        arena_emit(arena, "saveload.save", NULL, &(seam_slot_payload){names[i]});
    }
    arena_run(arena, 1);
    assert_int_equal(arena_heard(arena, "saveload.saved"), 2);
    assert_contains(list_slots(arena), "checkpoint");
    assert_contains(list_slots(arena), "quick");
}

static void an_event_with_no_slot_means_the_automatic_one(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, HERO ", 'Saves': {'components': {'SaveLoad': {'autoSaveSlot': 'mine'}}}");
    arena_emit(arena, "saveload.save", NULL, NULL);
    arena_emit(arena, "saveload.load", NULL, NULL);
    arena_run(arena, 1);
    assert_int_equal(arena_heard(arena, "saveload.loaded"), 1);
    assert_contains(list_slots(arena), "mine");
}

static void events_save_and_load_at_the_end_of_the_step(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, HERO ", 'Saves': {'components': {'SaveLoad': {}}}");
    arena_input(arena, "0 down KeyW");
    arena_run(arena, 9);
    arena_emit(arena, "saveload.save", NULL, &(seam_slot_payload){"quick"});
    arena_run(arena, 21);
    assert_contains(arena->heard, "saveload.saving saveload.saved saveload.slot.created ");

    seam_save_load *settings = arena_edit(arena, "Saves", &seam_save_load_type);
    settings->max_slots = 3;
    arena_emit(arena, "saveload.load", NULL, &(seam_slot_payload){"quick"});
    arena_run(arena, 1);
    assert_int_equal(arena_heard(arena, "saveload.loaded"), 1);
    assert_int_equal(seam_world_clock(arena->world)->step, 10);
    assert_vec3_near(arena_position(arena, "Hero"), 0, 0, -1, 1e-5);
    assert_near(arena_frame(arena)->matrices[0].m[14], -1, 1e-5);
    assert_int_equal(seam_renderer_stats(arena->renderer).meshes, 1);
    settings = arena_edit(arena, "Saves", &seam_save_load_type);
    assert_int_equal(settings->max_slots, 3);
}

static void it_saves_by_itself_even_while_paused(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'Saves': {'components': {'SaveLoad':"
                      "    {'autoSaveEnabled': true, 'autoSaveInterval': 0.5}}}");
    seam_world_set_paused(arena->world, true);
    arena_run(arena, 70);
    assert_int_equal(arena_heard(arena, "saveload.autosave"), 2);
    assert_string_equal(list_slots(arena), "autosave{\"autoSave\":true} ");
}

static void only_a_new_slot_counts_against_the_most(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'Saves': {'components': {'SaveLoad': {'maxSlots': 1}}}");
    assert_true(seam_slot_save(arena->world, "a", NULL));
    assert_true(seam_slot_save(arena->world, "a", NULL));
    assert_refused(arena, seam_slot_save(arena->world, "b", NULL), "maxSlots is 1");
    assert_true(seam_slot_delete(arena->world, "a"));
    assert_true(seam_slot_save(arena->world, "b", NULL));
    assert_refused(arena, seam_slot_delete(arena->world, "a"), "No such file");
}

static void a_name_cannot_leave_its_folder(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, "'Saves': {'components': {'SaveLoad': {'storageKey': '..'}}}");
    assert_true(seam_slot_save(arena->world, "../../猫 50%", NULL));
    assert_string_equal(list_slots(arena), "../../猫 50% ");
    char path[8192];
    snprintf(path, sizeof path, "%s/%s", folder, "%2E%2E/%2E%2E%2F%2E%2E%2F猫%2050%25.json");
    assert_int_equal(access(path, F_OK), 0);

    char long_name[200] = {0};
    memset(long_name, 'a', sizeof long_name - 1);
    assert_refused(arena, seam_slot_save(arena->world, long_name, NULL), "1 to 80 bytes");
    assert_refused(arena, seam_slot_load(arena->world, NULL), "1 to 80 bytes");
}

static bool import_text(const test_arena *arena, const char *name, const char *text)
{
    return seam_slot_import(arena->world, name, text, strlen(text));
}

static void an_exported_slot_loads_under_a_new_name(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, HERO);
    assert_true(seam_slot_save(arena->world, "mine", NULL));
    seam_bytes text;
    assert_true(seam_slot_export(arena->world, "mine", &text));
    assert_true(seam_slot_delete(arena->world, "mine"));
    assert_true(import_text(arena, "yours", text.data));
    seam_free(&seam_world_context(arena->world)->allocator, text.data);

    arena_load(arena, "");
    assert_true(seam_slot_load(arena->world, "yours"));
    arena_entity(arena, "Hero");

    assert_true(import_text(arena, "b", "{\"savedGame\": {\"timestamp\": 9}, \"entities\": {}}"));
    assert_true(import_text(arena, "a", "{\"savedGame\": {\"timestamp\": 5}, \"entities\": {}}"));
    assert_string_equal(list_slots(arena), "yours b a ");
    assert_refused(arena, import_text(arena, "yours", "{\"entities\": ["), "yours.json:1:");
    assert_true(seam_slot_load(arena->world, "yours"));
}

static void a_failure_is_reported_and_loses_nothing(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, HERO);
    const seam_entity hero = arena_entity(arena, "Hero");
    assert_refused(arena, seam_slot_load(arena->world, "none"), "none.json");
    assert_true(seam_entity_is_alive(arena->world, hero));

    snprintf(folder, sizeof folder, "%s", test_write_file("not-a-folder", ""));
    const bool saved = seam_slot_save(arena->world, "a", NULL);
    assert_int_equal(arena_heard(arena, "saveload.saved"), 0);
    assert_refused(arena, saved, "Not a directory");
}

static void loading_remakes_each_node_once_where_it_was_saved(void **state)
{
    test_arena *arena = *state;
    arena_load(arena, HERO ", 'Hat': {'parent': 'Hero', 'components': {'MeshPrimitive': {}}},"
                           "'Saves': {'components': {'SaveLoad': {}}}");
    arena_emit(arena, "saveload.save", NULL, &(seam_slot_payload){"start"});
    arena_run(arena, 2);
    ((seam_transform *)arena_edit(arena, "Hero", &seam_transform_type))->position.x = 9;
    arena_run(arena, 1);

    arena_forget(arena);
    arena_emit(arena, "saveload.load", NULL, &(seam_slot_payload){"start"});
    arena_run(arena, 3);
    assert_int_equal(arena_calls(arena, "seam_mesh_destroy"), 2);
    assert_int_equal(arena_calls(arena, "seam_mesh_create"), 2);
    const seam_mesh hat = seam_entity_mesh(arena->world, arena_entity(arena, "Hat"));
    seam_vec3 drawn;
    assert_true(seam_mesh_get_world_position(arena->renderer, hat, &drawn));
    assert_vec3_near(drawn, 0, 0, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SLOT_TEST(every_save_of_a_step_is_made),
        SLOT_TEST(an_event_with_no_slot_means_the_automatic_one),
        SLOT_TEST(events_save_and_load_at_the_end_of_the_step),
        SLOT_TEST(loading_remakes_each_node_once_where_it_was_saved),
        SLOT_TEST(it_saves_by_itself_even_while_paused),
        SLOT_TEST(only_a_new_slot_counts_against_the_most),
        SLOT_TEST(a_name_cannot_leave_its_folder),
        SLOT_TEST(an_exported_slot_loads_under_a_new_name),
        SLOT_TEST(a_failure_is_reported_and_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

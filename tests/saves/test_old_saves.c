// Slots that version 1.0 wrote, from the scenes beside them in 1.0/, with the game in `v1`.
#include "home.h"

#include <sys/time.h>

#define OLD SOURCE_FOLDER "/tests/saves/1.0/"
#define UNTITLED_SLOT "data/seam/game/saveload/autosave.json"
#define CAVE_SLOT "data/seam/Moved/saveload/autosave.json"

static void an_untitled_game_takes_its_own_and_no_other(void **state)
{
    home_copy(OLD "chess-save.json", UNTITLED_SLOT);
    home_copy(OLD "chess.json", "v1/chess.json");
    home_write("v1/racer.json", "{'entities': {'Car': {}, 'Saves': {}}}");
    home_play("v1/racer.json");
    assert_string_equal(home_slots(), "");
    home_save("autosave");
    assert_true(seam_slot_delete(home.world, "autosave"));

    home_play("v1/chess.json");
    assert_string_equal(home_slots(), "autosave ");
    seam_bytes text;
    assert_true(seam_slot_export(home.world, "autosave", &text));
    assert_string_equal(text.data, home_read(UNTITLED_SLOT));
    seam_free(&seam_world_context(home.world)->allocator, text.data);
    home_load("autosave");
    assert_int_equal(seam_world_clock(home.world)->step, 60);
}

static void a_newer_save_wins_and_a_deleted_one_stays_away(void **state)
{
    home_copy(OLD "chess-save.json", UNTITLED_SLOT);
    home_copy(OLD "chess.json", "v1/chess.json");
    home_play("v1/chess.json");
    arena_run(&home, 5);
    home_save("autosave");
    home_play("v1/chess.json");
    home_load("autosave");
    assert_int_equal(seam_world_clock(home.world)->step, 5);
    assert_true(seam_slot_delete(home.world, "autosave"));
    home_play("v1/chess.json");
    assert_string_equal(home_slots(), "");
}

static void a_later_level_of_a_moved_game_opens_whole(void **state)
{
    home_copy(OLD "cave-save.json", CAVE_SLOT);
    home_copy(OLD "cave.json", "v2/levels/cave.json");
    home_add_art("v2");
    home_write("v2/menu.json", "{'gameTitle': 'Moved', 'entities': {'Menu': {}}}");
    home_play("v2/menu.json");
    home_load("autosave");
    arena_run(&home, 1);
    const seam_mesh_model *rock = arena_edit(&home, "Rock", &seam_mesh_model_type);
    assert_string_equal(rock->src, home_path("v2/art/model.gltf"));

    home_save("again");
    assert_contains(home_read(home_slot_file("again")), "\"src\": \"art/badge.png\"");
    assert_contains(home_read(home_slot_file("again")), "\"level\": \"levels/cave.json\"");
    arena_emit(&home, "round.restart", NULL, NULL);
    arena_run(&home, 1);
    assert_near(((seam_round *)arena_edit(&home, "Rules", &seam_round_type))->seconds, 0, 0);
}

static void assets_are_found_beside_the_root_and_among_those_of_the_game(void **state)
{
    home_copy(OLD "cave-save.json", CAVE_SLOT);
    home_copy(OLD "cave.json", "v2/levels/cave.json");
    home_add_art("v2");
    home_play("v2/levels/cave.json");
    home_load("autosave");
    const seam_mesh_model *rock = arena_edit(&home, "Rock", &seam_mesh_model_type);
    assert_string_equal(rock->src, home_path("v2/art/model.gltf"));

    home_move("v2/art", "far/off");
    home_write("v2/levels/cave.json",
               "{'name': 'Cave', 'gameTitle': 'Moved', 'entities': {" ENTITY(
                   "Rock", "'Mesh': {'src': '../../far/off/model.gltf'}")
                   ENTITY("Intro", "'Sound': {'src': '../../far/off/chime.wav'}") "}}");
    home_play("v2/levels/cave.json");
    home_load("autosave");
    rock = arena_edit(&home, "Rock", &seam_mesh_model_type);
    assert_string_equal(rock->src, home_path("far/off/model.gltf"));
}

static void a_game_that_only_shares_the_title_does_not_take_them(void **state)
{
    home_copy(OLD "chess-save.json", CAVE_SLOT);
    home_write("scene.json", "{'gameTitle': 'Moved', 'entities': {'Car': {}, 'Saves': {}}}");
    home_play("scene.json");
    assert_string_equal(home_slots(), "");
}

static void a_place_is_kept(void **state)
{
    home_copy(OLD "chess-save.json", UNTITLED_SLOT);
    home_write("data/seam/game/places/eye.json", "{'x': 3, 'z': 4, 'yaw': 0}");
    home_write("scene.json",
               "{'entities': {" ENTITY("Eye", "'FirstPersonCamera': {'persistKey': 'eye'}") "}}");
    home_play("scene.json");
    assert_near(arena_position(&home, "Eye").x, 3, 0);
    assert_near(arena_position(&home, "Eye").z, 4, 0);
    assert_string_equal(home_slots(), "");
}

static void set_age(const char *path, long seconds_since_1970)
{
    const struct timeval times[2] = {{seconds_since_1970}, {seconds_since_1970}};
    assert_int_equal(utimes(home_path(path), times), 0);
}

static void a_new_project_does_not_take_an_old_ones(void **state)
{
    home_copy(OLD "chess-save.json", "data/seam/My%20game/saveload/a.json");
    set_age("data/seam/My%20game/saveload/a.json", 2000);
    home_write("new/scene.json",
               "{'gameTitle': 'My game', 'gameId': '1', 'entities': {'King': {}}}");
    home_play("new/scene.json");
    assert_string_equal(home_slots(), "");

    home_write("old/scene.json",
               "{'gameTitle': 'My game', 'gameId': '2', 'entities': {'King': {}}}");
    home_write("old/main.c", "");
    set_age("old/main.c", 1000);
    home_play("old/scene.json");
    assert_string_equal(home_slots(), "a ");
}

static void a_folder_that_is_given_is_that_very_folder(void **state)
{
    home_copy(OLD "chess-save.json", UNTITLED_SLOT);
    home_copy(OLD "chess-save.json", "mine/saveload/here.json");
    home_copy(OLD "chess.json", "chess.json");
    static char folder[4096];
    snprintf(folder, sizeof folder, "%s", home_path("mine"));
    home_play_with("chess.json", (seam_game_desc){.saves = folder});
    assert_string_equal(home_slots(), "here ");
    home_save("new");
    assert_true(home_has("mine/saveload/new.json"));
}

static void ignore_slot(void *user, const seam_slot_info *slot)
{
}

static void running_out_of_memory_loses_no_save(void **state)
{
    size_t allocation = 1;
    for (bool failed = true; failed; allocation += test_rounds(7, 1)) {
        home_set_up(state);
        home_copy(OLD "cave-save.json", CAVE_SLOT);
        home_copy(OLD "cave.json", "v2/levels/cave.json");
        home_add_art("v2");
        home_write("v2/menu.json", "{'gameTitle': 'Moved', 'entities': {'Menu': {}}}");
        home_play("v2/menu.json");
        home.probe.fail_at = home.probe.allocations + allocation;
        seam_slot_list(home.world, ignore_slot, NULL);
        seam_slot_load(home.world, "autosave");
        seam_slot_save(home.world, "other", NULL);
        failed = test_probe_failed(&home.probe);
        home.probe.fail_at = 0;
        home.probe.log[0] = '\0';
        home_play("v2/menu.json");
        home_load("autosave");
        arena_entity(&home, "Rock");
    }
    assert_true(allocation > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(an_untitled_game_takes_its_own_and_no_other),
        HOME_TEST(a_newer_save_wins_and_a_deleted_one_stays_away),
        HOME_TEST(a_later_level_of_a_moved_game_opens_whole),
        HOME_TEST(assets_are_found_beside_the_root_and_among_those_of_the_game),
        HOME_TEST(a_game_that_only_shares_the_title_does_not_take_them),
        HOME_TEST(a_place_is_kept),
        HOME_TEST(a_new_project_does_not_take_an_old_ones),
        HOME_TEST(a_folder_that_is_given_is_that_very_folder),
        HOME_TEST(running_out_of_memory_loses_no_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

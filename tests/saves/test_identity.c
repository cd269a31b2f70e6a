// Which saves a game finds.
#include "home.h"

#include "scene/internal.h"

#include <string.h>

#define SCENE(keys, entities) "{" keys " 'entities': {" entities "}}"
#define CHESS "'King': {}, 'Queen': {}, 'Saves': {}"
#define RACER "'Car': {}, 'Track': {}, 'Saves': {}"
#define HOP "'gameTitle': 'Hop',"

static void play(const char *path, const char *text)
{
    home_write(path, text);
    home_play(path);
}

static void assert_finds(const char *path, const char *slots)
{
    home_play(path);
    assert_string_equal(home_slots(), slots);
}

static void assert_apart(const char *a, const char *a_text, const char *b, const char *b_text)
{
    play(a, a_text);
    home_save("a");
    play(b, b_text);
    assert_string_equal(home_slots(), "");
    home_save("b");
    assert_finds(a, "a ");
    assert_finds(b, "b ");
}

static void different_games_never_share(void **state)
{
    assert_apart("1/chess.json", SCENE("", CHESS), "1/racer.json", SCENE("", RACER));
    assert_apart("2/scene.json", SCENE(HOP, CHESS), "3/scene.json", SCENE(HOP, RACER));
    assert_apart("4/scene.json", SCENE(HOP, CHESS), "5/scene.json", SCENE(HOP, CHESS));
    assert_apart("6/scene.json", SCENE("'gameId': 'A',", CHESS), "7/scene.json",
                 SCENE("'gameId': 'a',", CHESS));
}

static void another_game_does_not_inherit_from_one_that_is_gone(void **state)
{
    play("chess/scene.json", SCENE(HOP, CHESS));
    home_save("a");
    play("chess/scene.json", SCENE("'gameTitle': 'Race',", RACER));
    assert_string_equal(home_slots(), "");
    home_move("chess", "bin");
    play("racer/scene.json", SCENE(HOP, RACER));
    assert_string_equal(home_slots(), "");
    play("new/scene.json", SCENE(HOP "'gameId': 'new',", CHESS));
    assert_string_equal(home_slots(), "");
    play("back/scene.json", SCENE(HOP, CHESS));
    assert_string_equal(home_slots(), "a ");
}

static void a_title_or_an_id_may_have_any_length_and_script(void **state)
{
    static char names[2][2000];
    for (uint32_t i = 0; i < 2; i++) {
        for (size_t j = 0; j < 600; j++) {
            memcpy(names[i] + 3 * j, j == 599 && i == 1 ? "犬" : "猫", 3);
        }
    }
    for (uint32_t turn = 0; turn < 8; turn++) {
        const char *name = names[turn % 2];
        home_play_with(NULL, turn < 4 ? (seam_game_desc){.title = name}
                                      : (seam_game_desc){.game_id = name});
        assert_string_equal(home_slots(), turn % 4 < 2 ? "" : turn % 2 == 0 ? "cat " : "dog ");
        home_save(turn % 2 == 0 ? "cat" : "dog");
        assert_int_equal(strlen(home_folder()), strlen("data/seam/game.") + 16);
    }
    home_play_with(NULL, (seam_game_desc){.title = "CON"});
    assert_contains(home_folder(), "/game.");
}

static void saves_follow_a_game_through_its_life(void **state)
{
    play("v1/scene.json", SCENE(HOP, CHESS));
    home_save("a");
    assert_contains(home_folder(), "data/seam/hop.");
    home_move("v1", "deeper/v2");
    play("deeper/v2/scene.json", SCENE(HOP, CHESS ", 'Rook': {}"));
    assert_string_equal(home_slots(), "a ");
    play("deeper/v2/scene.json", SCENE(HOP, RACER));
    assert_string_equal(home_slots(), "a ");
    play("deeper/v2/scene.json", SCENE("'gameTitle': 'Skip',", RACER));
    assert_string_equal(home_slots(), "a ");
    play("deeper/v2/scene.json", SCENE("'gameTitle': 'Skip', 'gameId': 'skip',", RACER));
    assert_string_equal(home_slots(), "a ");
    play("far/other.json", SCENE("'gameId': 'skip',", ""));
    assert_string_equal(home_slots(), "a ");

    play("v1/scene.json", SCENE(HOP, CHESS));
    assert_string_equal(home_slots(), "");
}

static void twins_that_move_together_keep_their_own(void **state)
{
    assert_apart("old/a/scene.json", SCENE(HOP, CHESS), "old/b/scene.json", SCENE(HOP, CHESS));
    home_move("old", "new");
    assert_finds("new/b/scene.json", "b ");
    assert_finds("new/a/scene.json", "a ");
}

static void two_copies_of_a_moved_game_do_not_both_take_its_folder(void **state)
{
    play("v1/scene.json", SCENE(HOP, CHESS));
    home_save("a");
    home_move("v1", "v2");
    play("v3/scene.json", SCENE(HOP, CHESS));
    static test_arena other;
    arena_open(&other, &(seam_game_desc){.scene = home_path("v2/scene.json")});
    assert_true(seam_slot_load(other.world, "a"));
    arena_close(&other);
    assert_string_equal(home_slots(), "");
}

static void the_id_of_the_descriptor_wins(void **state)
{
    home_write("scene.json", SCENE("'gameId': 'scene',", CHESS));
    home_play_with("scene.json", (seam_game_desc){.game_id = "Code"});
    home_save("a");
    // Every later release must give this id this folder.
    assert_string_equal(home_folder(), "data/seam/code.1d2475a9f1760f13");
    assert_finds("scene.json", "");
}

static void a_titled_program_finds_its_saves_before_any_scene(void **state)
{
    home_write("v1/1.json", SCENE("", CHESS));
    home_play_with(NULL, (seam_game_desc){.title = "Hop"});
    assert_true(seam_game_load(home.game, home_path("v1/1.json")));
    home_save("a");
    home_play_with(NULL, (seam_game_desc){.title = "Hop"});
    home_load("a");
    assert_string_equal(seam_scene_origin(seam_loader_restart(seam_game_loader(home.game))->scene),
                        home_path("v1/1.json"));
}

static void a_damaged_marker_loses_nothing(void **state)
{
    play("scene.json", SCENE(HOP, CHESS));
    home_save("a");
    char marker[256];
    snprintf(marker, sizeof marker, "%s/.game.json", home_folder());
    home_write(marker, "{'locat");
    assert_finds("scene.json", "a ");
    assert_contains(home_read(marker), "scene.json");
}

static void a_game_that_never_saves_writes_nothing(void **state)
{
    play("scene.json", SCENE(HOP, ENTITY("Eye", "'FirstPersonCamera': {'persistKey': 'eye'}")));
    arena_run(&home, 70);
    assert_string_equal(home_slots(), "");
    assert_false(home_has("data"));
}

static void fingerprints_estimate_what_sets_share(void **state)
{
    seam_random random = {3};
    for (uint32_t turn = 0; turn < 40; turn++) {
        const uint32_t size = 1 + seam_random_below(&random, turn % 2 == 0 ? 100 : 5000);
        const uint32_t shift = seam_random_below(&random, size + 1);
        seam_fingerprint prints[2] = {0};
        for (uint32_t i = 0; i < 4 * size; i++) {
            char name[32];
            snprintf(name, sizeof name, "%u-%u", turn, i / 4 + i % 2 * shift);
            seam_fingerprint_add(&prints[i % 2], name);
        }
        const seam_likeness likeness = seam_fingerprint_compare(&prints[0], &prints[1]);
        const double tolerance = size < SEAM_FINGERPRINT_SIZE ? 1e-6 : 0.15;
        assert_near(likeness.similarity, (double)(size - shift) / (size + shift), tolerance);
        assert_near(likeness.overlap, (double)(size - shift) / size, tolerance);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(different_games_never_share),
        HOME_TEST(another_game_does_not_inherit_from_one_that_is_gone),
        HOME_TEST(a_title_or_an_id_may_have_any_length_and_script),
        HOME_TEST(saves_follow_a_game_through_its_life),
        HOME_TEST(twins_that_move_together_keep_their_own),
        HOME_TEST(two_copies_of_a_moved_game_do_not_both_take_its_folder),
        HOME_TEST(the_id_of_the_descriptor_wins),
        HOME_TEST(a_titled_program_finds_its_saves_before_any_scene),
        HOME_TEST(a_damaged_marker_loses_nothing),
        HOME_TEST(a_game_that_never_saves_writes_nothing),
        cmocka_unit_test(fingerprints_estimate_what_sets_share),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

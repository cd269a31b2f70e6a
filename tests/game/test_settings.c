// Settings from one run to the next, and what becomes of a file that is wrong.
#include "arcade/arena.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static test_arena arena;
static char folder[1024], path[1100];

static void open_with(seam_game_desc desc)
{
    desc.saves = folder;
    arena_open(&arena, &desc);
    arena_run(&arena, 1);
}

static void close_game(void)
{
    arena.probe.log[0] = '\0';
    arena_close(&arena);
}

static void reopen(void)
{
    close_game();
    open_with((seam_game_desc){0});
}

static int set_up(void **state)
{
    static uint32_t count;
    (void)snprintf(folder, sizeof folder, "%s-%u", test_scratch_path("saves"), count++);
    (void)snprintf(path, sizeof path, "%s/settings.json", folder);
    assert_int_equal(mkdir(folder, 0700), 0);
    open_with((seam_game_desc){0});
    return 0;
}

static int tear_down(void **state)
{
    close_game();
    return 0;
}

#define SETTINGS_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

static void reopen_with_file(const char *text)
{
    close_game();
    assert_true(seam_file_write(path, text, strlen(text), NULL));
    open_with((seam_game_desc){0});
}

/// Valid until the next call.
static const char *text_of(const char *file)
{
    static char text[1024];
    seam_bytes bytes;
    assert_true(seam_file_read(file, NULL, &bytes, NULL));
    (void)snprintf(text, sizeof text, "%s", bytes.data);
    seam_free(NULL, bytes.data);
    return text;
}

static float music(void)
{
    return seam_audio_get_bus_volume(seam_world_audio(arena.world), SEAM_AUDIO_BUS_MUSIC);
}

static const char *first_control(const char *action)
{
    return seam_input_binding(seam_world_input(arena.world), action, 0);
}

static void volumes_bindings_and_values_come_back(void **state)
{
    const char *scene = ENTITY("Controls", "'InputMap': {'actions': {'dash': ['KeyX']}}");
    arena_load(&arena, scene);
    arena_run(&arena, 30);
    assert_int_not_equal(access(path, F_OK), 0);
    arena_emit(&arena, "sound.bus.set", NULL,
               &(seam_sound_bus_payload){SEAM_AUDIO_BUS_MUSIC, 0.3F});
    seam_input_rebind(seam_world_input(arena.world), "dash", (const char *[]){"PadEast"}, 1);
    seam_settings_set_text(arena.game, "name", "Zoë \"Z\"\n");
    arena_run(&arena, 1);
    assert_contains(text_of(path), "\"music\": 0.3");
    seam_settings_set_json(arena.game, "subtitles", "true");

    reopen();
    assert_near(music(), 0.3F, 0);
    assert_string_equal(seam_settings_get_text(arena.game, "name", ""), "Zoë \"Z\"\n");
    assert_near(seam_settings_get_number(arena.game, "subtitles", 0), 1, 0);
    assert_near(seam_settings_get_number(arena.game, "name", 7), 7, 0);
    assert_null(first_control("dash"));
    arena_load(&arena, scene);
    assert_string_equal(first_control("dash"), "PadEast");
    seam_input_reset_bindings(seam_world_input(arena.world), NULL);

    reopen();
    arena_load(&arena, scene);
    assert_string_equal(first_control("dash"), "KeyX");
    assert_string_equal(arena.probe.log, "");
}

static bool set_defaults(seam_game *game, void *lives)
{
    *(double *)lives = seam_settings_get_number(game, "lives", 3);
    return seam_audio_set_bus_volume(seam_world_audio(seam_game_world(game)), SEAM_AUDIO_BUS_MUSIC,
                                     0.5F);
}

static void what_setup_sets_gives_way_to_the_player(void **state)
{
    double lives = 0;
    close_game();
    open_with((seam_game_desc){.setup = set_defaults, .user = &lives});
    assert_near(music(), 0.5, 0);
    assert_int_not_equal(access(path, F_OK), 0);
    reopen_with_file(
        "\xEF\xBB\xBF{\"volumes\": {\"music\": 0.25},\r\n\"values\": {\"lives\": 5,}}");
    close_game();
    open_with((seam_game_desc){.setup = set_defaults, .user = &lives});
    assert_near(music(), 0.25, 0);
    assert_near(lives, 5, 0);
}

static void a_wrong_entry_is_named_and_stays(void **state)
{
    reopen_with_file("{\"volumes\": {\"music\": 0.5, \"master\": \"loud\"}, \"later\": [1],\n"
                     "\"bindings\": {\"jump\": [\"Spcae\"], \"attack\": [\"KeyX\"]}}");
    assert_int_equal(arena.probe.warnings, 2);
    assert_contains(arena.probe.log, "settings.json:2:22: this setting is not used: no control");
    assert_near(music(), 0.5, 0);
    assert_string_equal(first_control("jump"), "Space");
    assert_string_equal(first_control("attack"), "KeyX");
    seam_settings_set_number(arena.game, "lives", 2);
    assert_true(seam_settings_save(arena.game));
    static const char *const kept[] = {"\"loud\"", "\"later\": [1]", "Spcae", "\"lives\": 2"};
    for (uint32_t i = 0; i < SEAM_COUNT(kept); i++) {
        assert_contains(text_of(path), kept[i]);
    }
}

static void a_damaged_file_is_kept_beside_the_new_one(void **state)
{
    static const char *const damaged[] = {"{\"values\": {\"lives\"", "", "[]", "{\"values\": 3}"};
    for (uint32_t i = 0; i < SEAM_COUNT(damaged); i++) {
        reopen_with_file(damaged[i]);
        assert_contains(arena.probe.log, "the settings are not used");
        assert_string_equal(text_of(path), damaged[i]);
        seam_settings_set_number(arena.game, "lives", i);
        reopen();
        assert_near(seam_settings_get_number(arena.game, "lives", -1), i, 0);
    }
    for (uint32_t i = 0; i < SEAM_COUNT(damaged); i++) {
        char aside[1200];
        (void)snprintf(aside, sizeof aside, "%s.damaged-%u", path, i + 1);
        assert_string_equal(text_of(aside), damaged[i]);
    }
}

static void a_newer_file_is_never_replaced(void **state)
{
    const char *newer = "{\"version\": 2, \"values\": []}";
    reopen_with_file(newer);
    assert_contains(arena.probe.log, "newer version");
    seam_settings_set_number(arena.game, "lives", 2);
    arena_run(&arena, 700);
    assert_int_equal(arena.probe.warnings, 2);
    assert_near(seam_settings_get_number(arena.game, "lives", 0), 2, 0);
    reopen();
    assert_string_equal(text_of(path), newer);
}

static void a_value_that_cannot_be_written_is_refused(void **state)
{
    char deep[2 * 127 + 1] = "";
    memset(deep, '[', 127);
    memset(deep + 127, ']', 127);
    assert_true(seam_settings_set_number(arena.game, "lives", 2));
    assert_false(seam_settings_set_number(arena.game, "lives", NAN));
    assert_false(seam_settings_set_json(arena.game, "lives", "{"));
    assert_false(seam_settings_set_json(arena.game, "lives", deep));
    assert_false(seam_settings_set_text(arena.game, NULL, "x"));
    assert_int_equal(arena.probe.errors, 4);
    reopen();
    assert_string_equal(seam_settings_get_json(arena.game, "lives"), "2");
}

static void two_copies_keep_each_other_s_changes(void **state)
{
    enum {
        NAMES = 6
    };
    seam_game *other =
        seam_game_create(&(seam_game_desc){.renderer = seam_mock_adapter(), .saves = folder}, NULL);
    seam_game *games[] = {arena.game, other};
    seam_random random = {4};
    double model[NAMES] = {0};
    for (uint32_t turn = 1; turn <= 30; turn++) {
        const uint32_t name = seam_random_below(&random, NAMES);
        const char text[] = {(char)('a' + name), '\0'};
        seam_game *game = games[name % 2];
        model[name] = seam_random_below(&random, 4) == 0 ? 0 : turn / 7.0;
        assert_true(model[name] != 0 ? seam_settings_set_number(game, text, model[name])
                                     : seam_settings_set_json(game, text, NULL));
        assert_true(seam_settings_save(game));
    }
    seam_game_destroy(other);
    reopen();
    for (uint32_t name = 0; name < NAMES; name++) {
        const char text[] = {(char)('a' + name), '\0'};
        assert_near(seam_settings_get_number(arena.game, text, 0), model[name], 0);
    }
}

static void no_failed_allocation_harms_the_file(void **state)
{
    bool has_failed = true;
    for (size_t number = 1; has_failed; number++) {
        reopen_with_file("{\"values\": {\"lives\": 5}}");
        arena.probe.fail_at = arena.probe.allocations + number;
        const bool is_saved =
            seam_settings_set_text(arena.game, "name", "Bob") && seam_settings_save(arena.game);
        has_failed = test_probe_failed(&arena.probe);
        arena.probe.fail_at = 0;
        assert_contains(text_of(path), "\"lives\": 5");
        assert_int_equal(strstr(text_of(path), "Bob") != NULL, is_saved);
    }
}

static bool count_a_life(seam_game *game, void *lives)
{
    *(double *)lives = seam_settings_get_number(game, "lives", 0);
    return seam_settings_set_number(game, "lives", *(double *)lives + 1);
}

/// Returns the value that the run started with.
static double run_program(char *option, char *recording)
{
    double lives = 0;
    char *words[] = {"game", "--frames", "2", "--saves", folder, option, recording};
    const seam_game_desc desc = {seam_mock_adapter(), .setup = count_a_life, .user = &lives};
    assert_int_equal(seam_game_main(&desc, SEAM_COUNT(words), words), 0);
    return lives;
}

static void a_replay_has_the_settings_of_its_recording_and_changes_none(void **state)
{
    char recording[1100];
    (void)snprintf(recording, sizeof recording, "%s", test_scratch_path("played.txt"));
    reopen_with_file(
        "{\"values\": {\"lives\": 5, \"tag\": \"a #1\"}, \"bindings\": {\"jump\": []}}");
    assert_near(run_program("--record", recording), 5, 0);
    assert_string_equal(text_of(recording),
                        "version 2\nseed 1\nsettings {\"values\":{\"lives\":5,\"tag\":\"a #1\"}}\n"
                        "0 bind jump\n");
    assert_contains(text_of(path), "\"lives\": 6");
    const char *later = "{\"values\": {\"lives\": 9}}";
    reopen_with_file(later);
    assert_near(run_program("--input", recording), 5, 0);
    assert_string_equal(text_of(path), later);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SETTINGS_TEST(volumes_bindings_and_values_come_back),
        SETTINGS_TEST(what_setup_sets_gives_way_to_the_player),
        SETTINGS_TEST(a_wrong_entry_is_named_and_stays),
        SETTINGS_TEST(a_damaged_file_is_kept_beside_the_new_one),
        SETTINGS_TEST(a_newer_file_is_never_replaced),
        SETTINGS_TEST(a_value_that_cannot_be_written_is_refused),
        SETTINGS_TEST(two_copies_keep_each_other_s_changes),
        SETTINGS_TEST(no_failed_allocation_harms_the_file),
        SETTINGS_TEST(a_replay_has_the_settings_of_its_recording_and_changes_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

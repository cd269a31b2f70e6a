// seam_game_main in a game of one's own: its exit status, and the files that it comes to read.
#include "arcade/arena.h"

#include <string.h>

static test_probe probe;
static seam_game *game;
static uint32_t frame;
/// What the game does before each frame, counted from 0.
static void (*script)(void);

static bool keep_game(seam_game *made, void *user)
{
    game = made;
    return true;
}

static bool follow_script(void *user)
{
    script();
    frame++;
    return false;
}

/// Plays first.json for 40 frames, with one or two more arguments, or none for NULL.
static int play(void (*chosen)(void), const char *option, const char *value)
{
    char scene[4096];
    char saves[4096];
    snprintf(scene, sizeof scene, "%s", test_scratch_path("first.json"));
    snprintf(saves, sizeof saves, "%s", test_scratch_path("saves"));
    char *value_copy = seam_string_copy(NULL, value);
    probe = (test_probe){0};
    frame = 0;
    script = chosen;
    const seam_game_desc desc = {seam_mock_adapter(),
                                 .setup = keep_game,
                                 .scene = scene,
                                 .should_quit = follow_script,
                                 .threads = 1,
                                 .saves = saves,
                                 .context = test_context(&probe)};
    char *arguments[] = {"game", "--frames=40", (char *)option, value_copy};
    const int status = seam_game_main(&desc, 2 + (option != NULL) + (value != NULL), arguments);
    seam_free(NULL, value_copy);
    assert_int_equal(probe.live_bytes, 0);
    return status;
}

#define EMPTY "{\"entities\": {}}"
#define NOISY                                                                                      \
    "{\"entities\": {}, \"prefabs\": {\"P\": {\"components\": {\"Sound\": {\"src\": "              \
    "\"a.wav\"}}}}}"

static int start_empty(void **state)
{
    test_write_file("first.json", EMPTY);
    return 0;
}

// ---- Losses ----

static void spawn_what_is_missing(void)
{
    if (frame == 1) {
        seam_loader_spawn(seam_game_loader(game), "Boss", NULL);
    }
}

static void load_second_level(void)
{
    if (frame == 1) {
        seam_game_load(game, test_scratch_path("second.json"));
    }
}

static void an_error_that_loses_something_fails_the_run_but_does_not_end_it(void **state)
{
    assert_int_equal(play(spawn_what_is_missing, NULL, NULL), 1);
    assert_int_equal(frame, 40);
    test_write_file("second.json", "{");
    assert_int_equal(play(load_second_level, NULL, NULL), 1);
    test_write_file("second.json", EMPTY);
    assert_int_equal(play(load_second_level, NULL, NULL), 0);
}

static void use_a_stale_handle(void)
{
    seam_mesh_set_visible(seam_world_renderer(seam_game_world(game)), (seam_mesh){0}, true);
}

static void load_slot(void)
{
    if (frame == 1) {
        assert_false(seam_slot_load(seam_game_world(game), "quick"));
    }
}

static void lift_unmarked(void)
{
    seam_world *world = seam_game_world(game);
    seam_entity_spawn(world, &(seam_entity_desc){SEAM_COMPONENTS({&seam_transform_type})});
    seam_loop *loop = seam_world_loop(world, &(seam_query_desc){{{&seam_transform_type}}});
    while (seam_loop_next_entity(loop)) {
        ((seam_transform *)loop->values[0])->position.y++;
    }
}

static void both_checking_options_find_an_unmarked_write(void **state)
{
    assert_int_equal(play(lift_unmarked, NULL, NULL), 0);
    assert_int_equal(probe.errors, 0);
    assert_int_equal(play(lift_unmarked, "--strict", NULL), 1);
    assert_contains(probe.log, "term 0 (Transform) was written, but it lacks SEAM_WRITE");
    probe.log[0] = '\0';
    play(lift_unmarked, "--detect-races", NULL);
    assert_contains(probe.log, "term 0 (Transform) was written, but it lacks SEAM_WRITE");
}

static void what_loses_nothing_fails_only_a_strict_run(void **state)
{
    assert_int_equal(play(use_a_stale_handle, NULL, NULL), 0);
    assert_int_not_equal(probe.errors, 0);
    assert_int_equal(play(use_a_stale_handle, "--strict", NULL), 1);
    assert_int_equal(play(load_slot, NULL, NULL), 0);
    assert_contains(probe.log, "there is no slot \"quick\"");
    assert_int_equal(play(load_slot, "--strict", NULL), 1);
}

/// Each is saved 10 frames after the one before; NULL saves nothing.
static const char *const *versions;
static const char *const *sounds;

static void save_versions(void)
{
    const uint32_t turn = frame / 10;
    if (frame % 10 == 1 && versions[turn] != NULL) {
        test_write_file("first.json", versions[turn]);
    }
    if (frame % 10 == 1 && sounds != NULL && sounds[turn] != NULL) {
        test_write_file("a.wav", sounds[turn]);
    }
    if (frame == 0 && sounds != NULL) {
        seam_error error;
        seam_error_set(&error, SEAM_ERROR_FORMAT, "this sound is lost");
        seam_error_locate(&error, test_scratch_path("a.wav"), 0, 0);
        seam_log_error(&seam_world_context(seam_game_world(game))->logger, &error);
    }
}

static void a_watched_file_that_is_mended_is_no_loss(void **state)
{
    static const struct {
        const char *first, *versions[4];
        bool loses_sound;
        const char *sounds[4];
        int status;
    } cases[] = {
        {EMPTY, {"{", EMPTY}, .status = 0},
        {"{", {"[", EMPTY}, .status = 0},
        {"{", .status = 1},
        {EMPTY, {"{", EMPTY, "["}, .status = 1},
        {NOISY, {NULL}, true, {"mended"}, .status = 0},
        {NOISY, {EMPTY}, true, .status = 0},
        {NOISY, {NOISY " "}, true, .status = 1},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        test_write_file("first.json", cases[i].first);
        versions = cases[i].versions;
        sounds = cases[i].loses_sound ? cases[i].sounds : NULL;
        assert_int_equal(play(save_versions, "--watch", NULL), cases[i].status);
        assert_int_not_equal(probe.errors, 0);
    }
}

// ---- Inputs that come later ----

static void assert_holds(const char *name, const char *text)
{
    seam_bytes bytes;
    assert_true(seam_file_read(test_scratch_path(name), NULL, &bytes, NULL));
    assert_string_equal(bytes.data, text);
    seam_free(NULL, bytes.data);
}

static void no_output_replaces_a_later_level_or_its_assets(void **state)
{
    static const char *const options[] = {"--record", "--dump", "--schema", "--trace"};
    test_write_file("second.json", NOISY);
    test_write_file("a.wav", "a sound");
    for (uint32_t i = 0; i < 2 * SEAM_COUNT(options); i++) {
        const char *input = test_scratch_path(i % 2 == 0 ? "second.json" : "a.wav");
        assert_int_equal(play(load_second_level, options[i / 2], input), 1);
        assert_int_equal(frame, 2);
        assert_int_equal(probe.errors, 1);
        assert_contains(probe.log, "one of the run's inputs");
        assert_holds("second.json", NOISY);
        assert_holds("a.wav", "a sound");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(an_error_that_loses_something_fails_the_run_but_does_not_end_it,
                               start_empty),
        cmocka_unit_test_setup(both_checking_options_find_an_unmarked_write, start_empty),
        cmocka_unit_test_setup(what_loses_nothing_fails_only_a_strict_run, start_empty),
        cmocka_unit_test_setup(a_watched_file_that_is_mended_is_no_loss, start_empty),
        cmocka_unit_test_setup(no_output_replaces_a_later_level_or_its_assets, start_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "play.h"

#include "storm.h"

#include <seam/adapters/bullet.h>
#include <seam/adapters/gl.h>
#include <seam/adapters/mock.h>
#include <seam/adapters/soft.h>
#include <seam/components/authoring.h>

#include <stdio.h>
#include <string.h>

enum {
    LONGEST_ROUND = 3600
};

static void play_file(test_play *play, const char *path)
{
    seam_bytes text;
    assert_true(seam_file_read(path, NULL, &text, NULL));
    assert_true(seam_input_play(seam_world_input(play->world), path, text.data, text.size, NULL));
    seam_free(NULL, text.data);
}

void play_open(test_play *play, const char *game, const seam_render_adapter *renderer)
{
    static char scene[4096];
    char input[4096];
    (void)snprintf(scene, sizeof scene, SOURCE_FOLDER "/examples/%s/scene.json", game);
    (void)snprintf(input, sizeof input, SOURCE_FOLDER "/examples/%s/win.txt", game);
    memset(play, 0, sizeof *play);
    const seam_game_desc desc = {renderer,
                                 .setup = storm_setup,
                                 .scene = scene,
                                 .physics = seam_bullet_adapter(),
                                 .width = 96,
                                 .height = 54,
                                 .waits_for_assets = true,
                                 .strict = true,
                                 .context = test_context(&play->probe)};
    play->game = seam_game_create(&desc, NULL);
    assert_string_equal(play->probe.log, "");
    play->world = seam_game_world(play->game);
    play_file(play, input);
}

void play_close(test_play *play)
{
    seam_game_destroy(play->game);
    assert_string_equal(play->probe.log, "");
    assert_int_equal(play->probe.live_bytes, 0);
}

seam_round_state play_state(const test_play *play)
{
    const seam_round *round =
        seam_entity_get(play->world, seam_entity_find(play->world, "Rules"), &seam_round_type);
    assert_non_null(round);
    return round->state;
}

void play_until(test_play *play, uint64_t step, uint32_t steps_a_frame)
{
    const seam_clock *clock = seam_world_clock(play->world);
    while (clock->step < step && play_state(play) == SEAM_ROUND_PLAYING) {
        if ((clock->step + 1) % steps_a_frame == 0) {
            assert_true(seam_game_frame(play->game, 1.0 / 60));
        } else {
            assert_true(seam_world_step(play->world));
        }
    }
}

// ---- What every game must do ----

static const char *game_name;
static seam_bytes won_dump; ///< Under the mock.
static uint64_t won_step;

static seam_bytes finish(test_play *play, uint32_t steps_a_frame)
{
    play_until(play, LONGEST_ROUND, steps_a_frame);
    assert_int_equal(play_state(play), SEAM_ROUND_WON);
    seam_bytes dump;
    assert_true(seam_loader_save_text(seam_game_loader(play->game), NULL, NULL, &dump));
    const seam_bytes copy = {seam_string_copy(NULL, dump.data), dump.size};
    seam_free(&seam_world_context(play->world)->allocator, dump.data);
    return copy;
}

static void assert_ends_as_under_the_mock(test_play *play, uint32_t steps_a_frame)
{
    const seam_bytes dump = finish(play, steps_a_frame);
    size_t same = 0;
    while (dump.data[same] == won_dump.data[same] && same < dump.size) {
        same++;
    }
    if (same != dump.size || same != won_dump.size) {
        const size_t from = same > 200 ? same - 200 : 0;
        fail_msg("%.300s\n-- is not --\n%.300s", dump.data + from, won_dump.data + from);
    }
    seam_free(NULL, dump.data);
    play_close(play);
}

static void the_recording_wins_and_a_key_restarts(void **state)
{
    test_play play;
    play_open(&play, game_name, seam_mock_adapter());
    won_dump = finish(&play, 1);
    won_step = seam_world_clock(play.world)->step;
    play_file(&play, test_write_file("again.txt", "0 down KeyR"));
    assert_true(seam_game_frame(play.game, 1.0 / 60));
    assert_int_equal(play_state(&play), SEAM_ROUND_PLAYING);
    assert_near(seam_world_score(play.world, NULL), 0, 0);
    play_close(&play);
}

static void play_text(test_play *play, const char *recording, uint32_t frames)
{
    play_file(play, test_write_file("pad.txt", recording));
    play_until(play, seam_world_clock(play->world)->step + frames, 10);
}

static float x_of_player(const test_play *play)
{
    return seam_entity_world_pose(play->world, seam_world_oldest_tagged(play->world, "player"))
        .position.x;
}

static void a_pad_alone_starts_plays_and_restarts_it(void **state)
{
    test_play play;
    play_open(&play, game_name, seam_mock_adapter());
    const seam_clock *clock = seam_world_clock(play.world);
    play_text(&play, "0 pad-axis 0 0 1\n9 pad-axis 0 0 0", 10);
    assert_true(clock->paused);
    assert_near(x_of_player(&play), 0, 0);
    play_text(&play, "0 pad-down 0 0\n1 pad-up 0 0\n2 pad-axis 0 0 1\n29 pad-axis 0 0 0", 30);
    assert_true(x_of_player(&play) > 2);
    play_text(&play, "0 pad-down 0 9\n1 pad-up 0 9\n2 pad-down 0 13\n3 pad-up 0 13", 5);
    assert_true(clock->paused && x_of_player(&play) > 2);
    play_text(&play, "0 pad-down 0 0\n1 pad-up 0 0", 5);
    assert_false(clock->paused);
    assert_near(x_of_player(&play), 0, 0.001);
    play_close(&play);
}

// Drawing only some of the steps is quicker, and shows that the frame rate does not matter either.

static void it_ends_alike_under_soft(void **state)
{
    test_play play;
    play_open(&play, game_name, seam_soft_adapter());
    assert_ends_as_under_the_mock(&play, 30);
}

static void it_ends_alike_under_gl(void **state)
{
    test_play play;
    play_open(&play, game_name, seam_gl_adapter());
    assert_ends_as_under_the_mock(&play, 45);
}

static void saving_and_loading_halfway_changes_nothing(void **state)
{
    test_play play;
    play_open(&play, game_name, seam_mock_adapter());
    play_until(&play, won_step / 2, 10);
    seam_loader *loader = seam_game_loader(play.game);
    const char *path = test_scratch_path("halfway.json");
    assert_true(seam_loader_save(loader, path, &(seam_save_desc){.game = true}));
    assert_non_null(seam_loader_restore(loader, path));
    assert_ends_as_under_the_mock(&play, 10);
}

static void a_steady_frame_allocates_nothing(void **state)
{
    test_play play;
    play_open(&play, game_name, seam_soft_adapter());
    // Only a new peak allocates, such as more sparks at once than ever. So most of a round comes
    // first.
    play_until(&play, won_step - 400, 10);
    play_until(&play, won_step - 130, 1);
    const size_t before = play.probe.allocations;
    play_until(&play, won_step - 10, 1);
    assert_int_equal(play.probe.allocations - before, 0);
    play_close(&play);
}

int play_run_tests(const char *game)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_recording_wins_and_a_key_restarts),
        cmocka_unit_test(a_pad_alone_starts_plays_and_restarts_it),
        cmocka_unit_test(it_ends_alike_under_soft),
        cmocka_unit_test(it_ends_alike_under_gl),
        cmocka_unit_test(saving_and_loading_halfway_changes_nothing),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
    };
    game_name = game;
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    seam_free(NULL, won_dump.data);
    return failures;
}

// Fullscreen as a setting, in a window that grants whatever it is asked.
#include "arcade/arena.h"

#include <seam/adapters/soft.h>

static bool is_fullscreen;

static bool show_pixels(void *user, const uint8_t *pixels, uint32_t width, uint32_t height,
                        size_t stride)
{
    return true;
}

static seam_surface surface = {.show_pixels = show_pixels};

static void *open_window(const seam_window_desc *desc, seam_error *error)
{
    is_fullscreen = desc->fullscreen;
    return &surface;
}

static void do_nothing(void *window)
{
}

static const seam_surface *get_surface(void *window)
{
    return window;
}

static seam_window_state poll_window(void *window, seam_input_sink sink, void *user)
{
    return (seam_window_state){
        .width = 8, .height = 8, .pixel_width = 8, .pixel_height = 8, .fullscreen = is_fullscreen};
}

static void set_fullscreen(void *window, bool fullscreen)
{
    is_fullscreen = fullscreen;
}

static const seam_host host = {
    .version = SEAM_HOST_VERSION,
    .name = "test",
    .open = open_window,
    .close = do_nothing,
    .get_surface = get_surface,
    .poll = poll_window,
    .wait_for_frame = do_nothing,
    .set_fullscreen = set_fullscreen,
};

static seam_game_desc describe(bool fullscreen)
{
    return (seam_game_desc){seam_soft_adapter(), &host,       .fullscreen = fullscreen,
                            .width = 8,          .height = 8, .saves = test_scratch_path("saves")};
}

/// Returns whether the game started in fullscreen.
static bool play_and_switch(bool fullscreen_by_default)
{
    const seam_game_desc desc = describe(fullscreen_by_default);
    seam_game *game = seam_game_create(&desc, NULL);
    assert_true(seam_game_frame(game, 0));
    const bool was_fullscreen = is_fullscreen;
    seam_game_set_fullscreen(game, !was_fullscreen);
    assert_true(seam_game_frame(game, 0));
    seam_game_destroy(game);
    return was_fullscreen;
}

static bool set_up_nothing(seam_game *game, void *user)
{
    return true;
}

static void the_player_wins_over_the_game_and_the_option_over_both(void **state)
{
    assert_false(play_and_switch(false));
    assert_true(play_and_switch(false));

    seam_game_desc desc = describe(false);
    desc.setup = set_up_nothing;
    char *words[] = {"game", "--frames", "2", "--fullscreen"};
    assert_int_equal(seam_game_main(&desc, SEAM_COUNT(words), words), 0);
    assert_true(is_fullscreen);
    assert_false(play_and_switch(true));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_player_wins_over_the_game_and_the_option_over_both),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Real keys, a real pointer and real requests to close, in a window under Xvfb.
#include "desktop.h"

#include <SDL.h>

#include <signal.h>

// Usages from the keyboard page of the USB HID tables.
enum {
    KEY_A = 0x04,
    KEY_W = 0x1a,
    KEY_SPACE = 0x2c,
    KEY_LEFT = 0x50,
    KEY_LEFT_SHIFT = 0xe1,
};

static desktop_window game;

static int open_game(void **state)
{
    desktop_open(&game, "game", SEAM_SURFACE_PIXELS);
    desktop_act("windowfocus --sync %lu", game.id);
    return 0;
}

static int close_game(void **state)
{
    seam_sdl_host()->close(game.window);
    return 0;
}

static void keys_arrive_as_hid_usages(void **state)
{
    desktop_act("key w space Left Shift_L");
    const uint32_t expected[] = {KEY_W, KEY_SPACE, KEY_LEFT, KEY_LEFT_SHIFT};
    for (uint32_t i = 0; i < SEAM_COUNT(expected); i++) {
        assert_int_equal(desktop_next_event(&game, SEAM_INPUT_KEY_DOWN).key.id, expected[i]);
        assert_int_equal(desktop_next_event(&game, SEAM_INPUT_KEY_UP).key.id, expected[i]);
    }
}

static void a_held_key_does_not_repeat(void **state)
{
    // The server starts repeating after 0.66 seconds.
    desktop_act("keydown w sleep 0.9 keyup w key a");
    assert_int_equal(desktop_next_event(&game, SEAM_INPUT_KEY_DOWN).key.id, KEY_W);
    assert_int_equal(desktop_next_event(&game, SEAM_INPUT_KEY_DOWN).key.id, KEY_A);
}

/// Xvfb has no touch screen, so these go straight into SDL's queue.
static seam_input_event touch(uint32_t type, SDL_FingerID id, seam_input_kind expected)
{
    while (SDL_GetKeyboardFocus() == NULL) {
        desktop_poll(&game);
    }
    SDL_Event event = {.tfinger = {type, .touchId = 7, .fingerId = id, .x = 0.25F, .y = 0.5F,
                                   .windowID = SDL_GetWindowID(SDL_GetKeyboardFocus())}};
    assert_int_equal(SDL_PushEvent(&event), 1);
    return desktop_next_event(&game, expected);
}

static void a_finger_keeps_the_lowest_number_that_was_free(void **state)
{
    assert_int_equal(touch(SDL_FINGERDOWN, 900, SEAM_INPUT_TOUCH_DOWN).finger, 0);
    assert_int_equal(touch(SDL_FINGERDOWN, 5, SEAM_INPUT_TOUCH_DOWN).finger, 1);
    assert_int_equal(touch(SDL_FINGERUP, 900, SEAM_INPUT_TOUCH_UP).finger, 0);
    const seam_input_event move = touch(SDL_FINGERMOTION, 5, SEAM_INPUT_TOUCH_MOVE);
    assert_int_equal(move.finger, 1);
    assert_true(move.position.x == 16 && move.position.y == 24);
    assert_int_equal(touch(SDL_FINGERDOWN, 901, SEAM_INPUT_TOUCH_DOWN).finger, 0);
}

static seam_input_event move_pointer_to(int x, int y)
{
    desktop_act("mousemove --window %lu %d %d", game.id, x, y);
    for (;;) {
        const seam_input_event move = desktop_next_event(&game, SEAM_INPUT_POINTER_MOVE);
        if (move.position.x == (float)x && move.position.y == (float)y) {
            return move;
        }
    }
}

static void the_pointer_moves_clicks_and_scrolls(void **state)
{
    move_pointer_to(10, 20);
    const seam_input_event move = move_pointer_to(15, 17);
    assert_near(move.motion.x, 5, 0);
    assert_near(move.motion.y, -3, 0);

    // X numbers the buttons left, middle, right, wheel away, wheel towards; 8 is a side button.
    desktop_act("click 8 click 1 click 2 click 3 click 4 click 5");
    const seam_button expected[] = {SEAM_BUTTON_LEFT, SEAM_BUTTON_MIDDLE, SEAM_BUTTON_RIGHT};
    for (uint32_t i = 0; i < SEAM_COUNT(expected); i++) {
        assert_int_equal(desktop_next_event(&game, SEAM_INPUT_BUTTON_DOWN).button, expected[i]);
        assert_int_equal(desktop_next_event(&game, SEAM_INPUT_BUTTON_UP).button, expected[i]);
    }
    assert_near(desktop_next_event(&game, SEAM_INPUT_WHEEL).wheel, 1, 0);
    assert_near(desktop_next_event(&game, SEAM_INPUT_WHEEL).wheel, -1, 0);
}

static void text_arrives_as_characters_once_it_is_asked_for(void **state)
{
    desktop_act("key a");
    desktop_next_event(&game, SEAM_INPUT_KEY_UP);
    seam_sdl_host()->set_text_input(game.window, true);
    desktop_act("key W");
    assert_int_equal(desktop_next_event(&game, SEAM_INPUT_TEXT).character, 'W');

    // The server's keyboard has no such letters, so they come as from an input method.
    SDL_Event typed = {.text = {.type = SDL_TEXTINPUT, .text = u8"\u00e9\u20ac\U0001f600!"}};
    typed.text.windowID = SDL_GetWindowID(SDL_GetKeyboardFocus());
    SDL_PushEvent(&typed);
    const uint32_t expected[] = {0xe9, 0x20ac, 0x1f600, '!'};
    for (uint32_t i = 0; i < SEAM_COUNT(expected); i++) {
        assert_int_equal(desktop_next_event(&game, SEAM_INPUT_TEXT).character, expected[i]);
    }
}

static void a_locked_pointer_moves_past_the_edge_of_the_screen(void **state)
{
    move_pointer_to(30, 20);
    seam_sdl_host()->set_pointer_lock(game.window, true);
    desktop_next_event(&game, SEAM_INPUT_POINTER_LOCKED);
    assert_true(game.state.pointer_locked);
    float travelled = 0;
    for (int push = 1; push <= 4; push++) {
        desktop_act("mousemove_relative 300 0");
        while (travelled < 300.0F * push) {
            travelled += desktop_next_event(&game, SEAM_INPUT_POINTER_MOVE).motion.x;
        }
    }
    seam_sdl_host()->set_pointer_lock(game.window, false);
    desktop_next_event(&game, SEAM_INPUT_POINTER_UNLOCKED);
    assert_false(game.state.pointer_locked);
}

static void losing_the_focus_releases_the_keys_and_the_pointer(void **state)
{
    seam_sdl_host()->set_pointer_lock(game.window, true);
    desktop_next_event(&game, SEAM_INPUT_POINTER_LOCKED);
    desktop_act("keydown w");
    desktop_next_event(&game, SEAM_INPUT_KEY_DOWN);
    static desktop_window other;
    desktop_open(&other, "other", SEAM_SURFACE_PIXELS);
    desktop_act("windowfocus --sync %lu", other.id);
    assert_int_equal(desktop_next_event(&game, SEAM_INPUT_KEY_UP).key.id, KEY_W);
    desktop_next_event(&game, SEAM_INPUT_POINTER_UNLOCKED);
    desktop_poll(&other);
    assert_false(other.state.pointer_locked);

    desktop_act("keyup w windowfocus --sync %lu", game.id);
    desktop_next_event(&game, SEAM_INPUT_POINTER_LOCKED);
    seam_sdl_host()->close(other.window);
}

static void each_window_gets_its_own_events(void **state)
{
    desktop_act("key w");
    assert_int_equal(desktop_next_event(&game, SEAM_INPUT_KEY_DOWN).key.id, KEY_W);
    static desktop_window other;
    desktop_open(&other, "other", SEAM_SURFACE_PIXELS);
    desktop_act("windowfocus --sync %lu key a", other.id);
    desktop_next_event(&game, SEAM_INPUT_FOCUS_LOST);
    assert_int_equal(desktop_next_event(&other, SEAM_INPUT_KEY_DOWN).key.id, KEY_A);
    for (uint32_t i = 0; i < game.event_count; i++) {
        assert_int_not_equal(game.events[i].key.id, KEY_A);
    }

    desktop_press_close(&other);
    desktop_await_close_request(&other);
    seam_sdl_host()->close(other.window);
    desktop_poll(&game);
    assert_false(game.state.close_requested);
}

static void the_close_button_asks_to_close(void **state)
{
    assert_false(game.state.close_requested);
    desktop_press_close(&game);
    desktop_await_close_request(&game);
}

static void signals_ask_every_window_to_close(void **state)
{
    const int signals[] = {SIGINT, SIGTERM};
    for (uint32_t i = 0; i < SEAM_COUNT(signals); i++) {
        // A shell starts a background job with SIGINT ignored.
        signal(signals[i], SIG_DFL);
        static desktop_window windows[2];
        desktop_open(&windows[0], "first", SEAM_SURFACE_PIXELS);
        desktop_open(&windows[1], "second", SEAM_SURFACE_NONE);
        assert_false(windows[0].state.close_requested);
        raise(signals[i]);
        for (uint32_t j = 0; j < SEAM_COUNT(windows); j++) {
            desktop_await_close_request(&windows[j]);
            seam_sdl_host()->close(windows[j].window);
        }
        assert_true(signal(signals[i], SIG_DFL) == SIG_DFL);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(keys_arrive_as_hid_usages, open_game, close_game),
        cmocka_unit_test_setup_teardown(a_held_key_does_not_repeat, open_game, close_game),
        cmocka_unit_test_setup_teardown(a_finger_keeps_the_lowest_number_that_was_free, open_game,
                                        close_game),
        cmocka_unit_test_setup_teardown(the_pointer_moves_clicks_and_scrolls, open_game,
                                        close_game),
        cmocka_unit_test_setup_teardown(text_arrives_as_characters_once_it_is_asked_for, open_game,
                                        close_game),
        cmocka_unit_test_setup_teardown(a_locked_pointer_moves_past_the_edge_of_the_screen,
                                        open_game, close_game),
        cmocka_unit_test_setup_teardown(losing_the_focus_releases_the_keys_and_the_pointer,
                                        open_game, close_game),
        cmocka_unit_test_setup_teardown(each_window_gets_its_own_events, open_game, close_game),
        cmocka_unit_test_setup_teardown(the_close_button_asks_to_close, open_game, close_game),
        cmocka_unit_test(signals_ask_every_window_to_close),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}

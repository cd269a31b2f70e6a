// SDL's virtual joysticks, plugged into a window of its dummy driver.
#include "desktop.h"

#include <SDL.h>

#include <stdlib.h>

static desktop_window game;

static int open_game(void **state)
{
    setenv("SDL_VIDEODRIVER", "dummy", true);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", true);
    setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", true);
    // Real pads stay out of it: only those with no vendor pass, as the virtual ones are.
    setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000", true);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", true);
    game = (desktop_window){.window =
                                seam_sdl_host()->open(&(seam_window_desc){.title = "Pads"}, NULL)};
    return game.window != NULL ? 0 : -1;
}

static int close_game(void **state)
{
    seam_sdl_host()->close(game.window);
    return 0;
}

static SDL_Joystick *plug(void)
{
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    assert_non_null(pad);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    return pad;
}

static void unplug(SDL_Joystick *pad)
{
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(pad)) {
            SDL_JoystickDetachVirtual(device);
        }
    }
    SDL_JoystickClose(pad);
}

static void pads_keep_their_numbers_as_others_come_and_go(void **state)
{
    SDL_Joystick *first = plug();
    SDL_Joystick *second = plug();
    assert_int_equal(desktop_next_event(&game, SEAM_INPUT_PAD_CONNECTED).pad, 0);
    assert_int_equal(desktop_next_event(&game, SEAM_INPUT_PAD_CONNECTED).pad, 1);
    unplug(first);
    assert_int_equal(desktop_next_event(&game, SEAM_INPUT_PAD_DISCONNECTED).pad, 0);
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    assert_int_equal(desktop_next_event(&game, SEAM_INPUT_PAD_DOWN).pad, 1);
    SDL_Joystick *third = plug();
    assert_int_equal(desktop_next_event(&game, SEAM_INPUT_PAD_CONNECTED).pad, 0);
    unplug(second);
    unplug(third);
}

static void buttons_have_their_standard_numbers_and_no_tap_is_lost(void **state)
{
    // In SDL's order: A, B, X, Y, back, guide, start, sticks, shoulders, up, down, left, right.
    const uint32_t standard[] = {0, 1, 2, 3, 8, 16, 9, 10, 11, 4, 5, 12, 13, 14, 15};
    SDL_Joystick *pad = plug();
    desktop_next_event(&game, SEAM_INPUT_PAD_CONNECTED);
    for (int button = 0; button < (int)SEAM_COUNT(standard); button++) {
        SDL_JoystickSetVirtualButton(pad, button, SDL_PRESSED);
        SDL_JoystickUpdate();
        SDL_JoystickSetVirtualButton(pad, button, SDL_RELEASED);
        assert_int_equal(desktop_next_event(&game, SEAM_INPUT_PAD_DOWN).pad_button,
                         standard[button]);
        assert_int_equal(desktop_next_event(&game, SEAM_INPUT_PAD_UP).pad_button, standard[button]);
    }
    unplug(pad);
}

static void sticks_are_axes_and_triggers_are_buttons(void **state)
{
    SDL_Joystick *pad = plug();
    desktop_next_event(&game, SEAM_INPUT_PAD_CONNECTED);
    desktop_poll(&game);
    const int16_t raw[] = {32767, -32768, 16384, -8192};
    const float expected[] = {1, -1, 0.5F, -0.25F};
    for (int axis = 0; axis < SEAM_PAD_AXES; axis++) {
        SDL_JoystickSetVirtualAxis(pad, axis, raw[axis]);
        const seam_input_event moved = desktop_next_event(&game, SEAM_INPUT_PAD_AXIS);
        assert_int_equal(moved.pad_axis, axis);
        assert_near(moved.axis_value, expected[axis], 2e-5);
    }
    for (int side = 0; side < 2; side++) {
        const int trigger = SDL_CONTROLLER_AXIS_TRIGGERLEFT + side;
        SDL_JoystickSetVirtualAxis(pad, trigger, SDL_JOYSTICK_AXIS_MAX);
        assert_int_equal(desktop_next_event(&game, SEAM_INPUT_PAD_DOWN).pad_button, 6 + side);
        SDL_JoystickSetVirtualAxis(pad, trigger, SDL_JOYSTICK_AXIS_MIN);
        assert_int_equal(desktop_next_event(&game, SEAM_INPUT_PAD_UP).pad_button, 6 + side);
    }
    unplug(pad);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(pads_keep_their_numbers_as_others_come_and_go, open_game,
                                        close_game),
        cmocka_unit_test_setup_teardown(buttons_have_their_standard_numbers_and_no_tap_is_lost,
                                        open_game, close_game),
        cmocka_unit_test_setup_teardown(sticks_are_axes_and_triggers_are_buttons, open_game,
                                        close_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

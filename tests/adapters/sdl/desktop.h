// An X server of the test's own, and a user sitting at it.
#ifndef TESTS_SDL_DESKTOP_H
#define TESTS_SDL_DESKTOP_H

#include "support/support.h"

#include <seam/adapters/sdl.h>

/// Starts Xvfb and points DISPLAY at it; as cmocka's group setup and teardown.
int desktop_start(void **state);
int desktop_stop(void **state);

/// A window of the host, and all that polling it has reported.
typedef struct desktop_window {
    void *window;
    unsigned long id; ///< X's name for it.
    seam_window_state state;
    seam_input_event events[256];
    uint32_t event_count;
    uint32_t events_seen; ///< By desktop_next_event.
} desktop_window;

/// Opens a window of 64 x 48. Its title must be the only one of its name.
void desktop_open(desktop_window *window, const char *title, seam_surface_kind kind);
void desktop_poll(desktop_window *window);

// Those that wait fail the test when several seconds bring nothing.

/// Waits for the next event of this kind, passing over the others.
seam_input_event desktop_next_event(desktop_window *window, seam_input_kind kind);
void desktop_await_size(desktop_window *window, uint32_t width, uint32_t height);
void desktop_await_close_request(desktop_window *window);

/// Waits until the screen shows this 0xRRGGBB at a place in the window.
void desktop_await_color(desktop_window *window, int x, int y, unsigned long color);

/// Runs xdotool with these arguments.
void desktop_act(const char *format, ...) SEAM_PRINTF(1);

/// The id of the window with this title, or 0.
unsigned long desktop_find(const char *title);

/// Waits until another program shows a window with this title, and returns its id.
unsigned long desktop_await_window(const char *title);

/// Sends what a window manager sends for a click on the close button.
void desktop_press_close(const desktop_window *window);

#endif

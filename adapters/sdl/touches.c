// SDL's fingers, each of which gets the lowest number that is free.
#include "sdl/window.h"

/// SEAM_MAX_FINGERS for one that has no number.
static uint32_t number_of(const sdl_window *window, const SDL_TouchFingerEvent *event)
{
    const bool lands = event->type == SDL_FINGERDOWN;
    for (uint32_t i = 0; i < SEAM_MAX_FINGERS; i++) {
        const sdl_finger *finger = &window->fingers[i];
        if (finger->is_down && finger->device == event->touchId && finger->id == event->fingerId) {
            return i;
        }
    }
    for (uint32_t i = 0; lands && i < SEAM_MAX_FINGERS; i++) {
        if (!window->fingers[i].is_down) {
            return i;
        }
    }
    return SEAM_MAX_FINGERS;
}

/// A trackpad's fingers have no place in the window, and SDL may be set to make one of the mouse.
static bool is_on_screen(const SDL_TouchFingerEvent *event)
{
    return event->touchId != SDL_MOUSE_TOUCHID &&
           SDL_GetTouchDeviceType(event->touchId) <= SDL_TOUCH_DEVICE_DIRECT;
}

void seam_sdl_touches_take(const sdl_poller *poll, const SDL_TouchFingerEvent *event)
{
    const uint32_t number = number_of(poll->window, event);
    if (number == SEAM_MAX_FINGERS || !is_on_screen(event)) {
        return;
    }
    poll->window->fingers[number] =
        (sdl_finger){event->type != SDL_FINGERUP, event->touchId, event->fingerId};
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(poll->window->handle, &width, &height);
    const seam_input_event input = {
        .kind = event->type == SDL_FINGERDOWN ? SEAM_INPUT_TOUCH_DOWN
                : event->type == SDL_FINGERUP ? SEAM_INPUT_TOUCH_UP
                                              : SEAM_INPUT_TOUCH_MOVE,
        .position = {event->x * (float)width, event->y * (float)height},
        .finger = number,
    };
    poll->sink(poll->user, &input);
}

// What the host keeps for each window.
#ifndef SEAM_SDL_WINDOW_H
#define SEAM_SDL_WINDOW_H

#include <seam/host.h>

#include <SDL.h>

/// A gamepad, and what has been reported of it.
typedef struct sdl_pad {
    SDL_GameController *controller; ///< NULL in a free place.
    bool buttons[SEAM_PAD_BUTTONS];
    float axes[SEAM_PAD_AXES];
} sdl_pad;

typedef struct sdl_finger {
    bool is_down;
    SDL_TouchID device;
    SDL_FingerID id;
} sdl_finger;

typedef struct sdl_window {
    seam_allocator allocator;
    SDL_Window *handle;
    seam_surface_kind surface_kind;
    seam_surface surface;
    SDL_GLContext gl_context;
    bool vsync;
    bool wants_pointer_lock;
    bool wants_text;
    bool swap_waits; ///< The driver agreed to wait for the display when swapping.
    bool close_requested;
    double frame_due;    ///< By seam_seconds().
    bool pointer_locked; ///< As last reported.
    bool has_pad_system;
    sdl_pad pads[SEAM_MAX_PADS];
    sdl_finger fingers[SEAM_MAX_FINGERS];
} sdl_window;

/// One poll of one window.
typedef struct sdl_poller {
    sdl_window *window;
    seam_input_sink sink;
    void *user;
} sdl_poller;

/// Makes the settings that the window's kind of surface needs before the window exists, and returns
/// the flags to create it with.
uint32_t seam_sdl_surface_prepare(seam_surface_kind kind);

/// Fills `window->surface`.
bool seam_sdl_surface_open(sdl_window *window, seam_error *error);

/// Tells the OpenGL driver, if there is one, whether to wait for the display.
void seam_sdl_surface_apply_vsync(sdl_window *window);

/// The size of the frame that fills the window.
void seam_sdl_surface_get_size(const sdl_window *window, int *width, int *height);

/// Starts and stops noticing the signals that ask every window to close.
void seam_sdl_events_open(sdl_window *window);
void seam_sdl_events_close(sdl_window *window);

/// SDL has one pointer lock and one text mode for all windows. Sets both as this one wants them,
/// unless another has the focus.
void seam_sdl_events_apply_modes(const sdl_window *window);

/// Takes this window's events from SDL's queue and leaves those of other windows there.
void seam_sdl_events_poll(sdl_window *window, seam_input_sink sink, void *user);

void seam_sdl_touches_take(const sdl_poller *poll, const SDL_TouchFingerEvent *event);

/// A window works without gamepads when SDL cannot offer them.
void seam_sdl_pads_open(sdl_window *window);
void seam_sdl_pads_close(sdl_window *window);

/// Reports a button from SDL's queue, which keeps a tap that came and went between two polls.
void seam_sdl_pads_take_button(const sdl_poller *poll, const SDL_ControllerButtonEvent *event);

/// Reports the pads that came and went, and whatever else differs from the last poll.
void seam_sdl_pads_poll(const sdl_poller *poll);

#endif

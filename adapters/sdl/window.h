// What the host keeps for each window.
#ifndef SEAM_SDL_WINDOW_H
#define SEAM_SDL_WINDOW_H

#include <seam/host.h>

#include <SDL.h>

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
    double frame_due; ///< By seam_seconds().
} sdl_window;

/// Makes the settings that the window's kind of surface needs before the window exists, and returns
/// the flags to create it with.
uint32_t seam_sdl_surface_prepare(seam_surface_kind kind);

/// Fills `window->surface`.
bool seam_sdl_surface_open(sdl_window *window, seam_error *error);

/// Tells the OpenGL driver, if there is one, whether to wait for the display.
void seam_sdl_surface_apply_vsync(sdl_window *window);

/// The size of the picture that fills the window.
void seam_sdl_surface_get_size(const sdl_window *window, int *width, int *height);

/// Starts and stops noticing the signals that ask every window to close.
void seam_sdl_events_open(sdl_window *window);
void seam_sdl_events_close(sdl_window *window);

/// SDL has one pointer lock and one text mode for all windows. Sets both as this one wants them,
/// unless another has the focus.
void seam_sdl_events_apply_modes(const sdl_window *window);

/// Takes this window's events from SDL's queue and leaves those of other windows there.
void seam_sdl_events_poll(sdl_window *window, seam_input_sink sink, void *user);

#endif

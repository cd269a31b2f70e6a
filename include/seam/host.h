// What a platform must do to give a game a window. Games never call it themselves.
#ifndef SEAM_HOST_H
#define SEAM_HOST_H

#include <seam/input.h>
#include <seam/layers.h>

SEAM_BEGIN_DECLARATIONS

/// Raised whenever a struct or rule in this header changes. Other versions are refused.
#define SEAM_HOST_VERSION 1

typedef struct seam_window_desc {
    seam_context context;
    const char *title;
    uint32_t width, height; ///< In window units, which on a dense display are several pixels.
    seam_surface_kind surface_kind;
    bool fullscreen; ///< Covers the display; `width` and `height` wait until that is switched off.
    bool no_vsync;   ///< Frames follow each other as fast as they are drawn.
} seam_window_desc;

typedef struct seam_window_state {
    uint32_t pixel_width, pixel_height; ///< 0 while minimised.
    bool close_requested; ///< Since the last poll. A game may ask its user, and go on.
    /// In window units, as the pointer's position is. `pixel_width / width` is the display's
    /// density. 0 while minimised.
    uint32_t width, height;
    bool fullscreen;
    bool pointer_locked; ///< Asked for, granted, and the window has the focus.
} seam_window_state;

typedef void (*seam_input_sink)(void *user, const seam_input_event *event);

/// A game as a host that owns the loop gets it.
typedef struct seam_host_loop {
    struct seam_game *game;
    void *user;
    /// Plays one frame. False means that the game is over, and its last frame stays.
    bool (*turn)(void *user);
    /// Destroys the game, and with it the window. It may come before the game is over.
    void (*stop)(void *user);
} seam_host_loop;

/// `window` is what `open` returned. Every function but the last two is required.
typedef struct seam_host {
    uint32_t version; ///< SEAM_HOST_VERSION.
    const char *name;

    /// On failure returns NULL and fills `error`, which is never NULL.
    void *(*open)(const seam_window_desc *desc, seam_error *error);
    void (*close)(void *window);
    /// Valid until the window closes.
    const seam_surface *(*get_surface)(void *window);
    void (*set_title)(void *window, const char *title);
    /// Passes on the input since the last poll, without key repeats, and never blocks.
    seam_window_state (*poll)(void *window, seam_input_sink sink, void *user);
    /// Sleeps until the display wants the next frame, unless presenting has waited already.
    /// Without vsync it returns at once, unless the window is minimised.
    void (*wait_for_frame)(void *window);

    // These are requests, which a platform may grant late, refuse or take back. `poll` tells.

    /// Covers the display at its own resolution, or returns to the size from before.
    void (*set_fullscreen)(void *window, bool fullscreen);
    void (*set_vsync)(void *window, bool vsync);
    /// Hides the pointer and holds it in the window, so that its motion meets no edge.
    void (*set_pointer_lock)(void *window, bool locked);
    /// Turns typed text on, as for a text field. It starts off, because an input method or an
    /// on-screen keyboard gets in the way of play. Keys are reported either way.
    void (*set_text_input)(void *window, bool enabled);

    /// For a platform that stacks layers itself. `targets` gives each surface a target of the
    /// renderer's device. Both tables last until the window closes.
    const seam_layer_host *(*get_layer_host)(void *window, const seam_layer_host *targets);
    /// For a platform on which nothing may block. It does not return, and leaves its caller's stack
    /// as it is.
    void (*run)(void *window, const seam_host_loop *loop);
} seam_host;

SEAM_END_DECLARATIONS

#endif

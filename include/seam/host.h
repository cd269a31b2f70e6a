// What a platform must do to give a game a window. Games never call it themselves.
#ifndef SEAM_HOST_H
#define SEAM_HOST_H

#include <seam/input.h>
#include <seam/render_adapter.h>

SEAM_BEGIN_DECLARATIONS

/// Raised whenever a struct or rule in this header changes. Other versions are refused.
#define SEAM_HOST_VERSION 1

typedef struct seam_window_desc {
    seam_context context;
    const char *title;
    uint32_t width, height; ///< In window units, which on a dense display are several pixels.
    seam_surface_kind surface_kind;
} seam_window_desc;

typedef struct seam_window_state {
    uint32_t pixel_width, pixel_height; ///< 0 while minimised.
    bool close_requested;
} seam_window_state;

typedef void (*seam_input_sink)(void *user, const seam_input_event *event);

/// `window` is what `open` returned. Every function is required.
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
    void (*wait_for_frame)(void *window);
} seam_host;

SEAM_END_DECLARATIONS

#endif

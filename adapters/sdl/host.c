// The host's table: opening and closing windows, and pacing their frames.
#include <seam/adapters/sdl.h>

#include "sdl/window.h"

#include <string.h>

enum {
    USUAL_REFRESH_RATE = 60
};

// ---- The video system ----

static bool is_set(const char *variable)
{
    const char *value = SDL_getenv(variable);
    return value != NULL && value[0] != '\0';
}

static bool shows_nothing(const char *driver)
{
    return strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0 ||
           strcmp(driver, "evdev") == 0;
}

/// SDL counts the starts, so each window has one of its own.
static void stop_video(void)
{
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    if (SDL_WasInit(0) == 0) {
        SDL_Quit();
    }
}

static bool start_video(seam_error *error)
{
    const bool driver_named = is_set("SDL_VIDEODRIVER");
#ifdef __linux__
    // Asked first, because SDL's search for a display makes Wayland print errors of its own.
    if (!driver_named && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) {
        return seam_error_set(error, SEAM_ERROR_UNAVAILABLE,
                              "there is no display for a window: neither DISPLAY nor "
                              "WAYLAND_DISPLAY is set");
    }
#endif
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        return seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "there is no display for a window: %s",
                              SDL_GetError());
    }
    if (!driver_named && shows_nothing(SDL_GetCurrentVideoDriver())) {
        stop_video();
        return seam_error_set(error, SEAM_ERROR_UNAVAILABLE,
                              "there is no display for a window: none answers at DISPLAY or "
                              "WAYLAND_DISPLAY");
    }
    // A window among others has no reason to switch the desktop's compositor off.
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0", SDL_HINT_DEFAULT);
    return true;
}

// ---- Windows ----

static void close_window(void *self)
{
    sdl_window *window = self;
    seam_sdl_pads_close(window);
    seam_sdl_events_close(window);
    if (window->gl_context != NULL) {
        SDL_GL_DeleteContext(window->gl_context);
    }
    if (window->handle != NULL) {
        SDL_DestroyWindow(window->handle);
    }
    stop_video();
    const seam_allocator allocator = window->allocator;
    seam_free(&allocator, window);
}

static bool create_handle(sdl_window *window, const seam_window_desc *desc, seam_error *error)
{
    const bool has_size = desc->width != 0 && desc->height != 0;
    const int width = has_size ? (int)desc->width : 1280;
    const int height = has_size ? (int)desc->height : 720;
    const uint32_t flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                           (desc->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) |
                           seam_sdl_surface_prepare(desc->surface_kind);
    window->handle =
        SDL_CreateWindow(desc->title != NULL ? desc->title : "Seam", SDL_WINDOWPOS_UNDEFINED,
                         SDL_WINDOWPOS_UNDEFINED, width, height, flags);
    return window->handle != NULL || seam_error_set(error, SEAM_ERROR_UNAVAILABLE,
                                                    "cannot open a window: %s", SDL_GetError());
}

static void *open_window(const seam_window_desc *desc, seam_error *error)
{
    if (desc->width > SEAM_MAX_TARGET_SIDE || desc->height > SEAM_MAX_TARGET_SIDE) {
        seam_error_set(error, SEAM_ERROR_LIMIT, "a window of %ux%u is past the limit of %d a side",
                       desc->width, desc->height, SEAM_MAX_TARGET_SIDE);
        return NULL;
    }
    sdl_window *window = seam_allocate(&desc->context.allocator, 1, sizeof *window);
    if (window == NULL) {
        seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for a window");
        return NULL;
    }
    if (!start_video(error)) {
        seam_free(&desc->context.allocator, window);
        return NULL;
    }
    window->allocator = desc->context.allocator;
    window->surface_kind = desc->surface_kind;
    window->vsync = !desc->no_vsync;
    seam_sdl_events_open(window);
    seam_sdl_pads_open(window);
    if (!create_handle(window, desc, error) || !seam_sdl_surface_open(window, error)) {
        close_window(window);
        return NULL;
    }
    window->frame_due = seam_seconds();
    return window;
}

static const seam_surface *get_surface(void *self)
{
    const sdl_window *window = self;
    return &window->surface;
}

static void set_title(void *self, const char *title)
{
    const sdl_window *window = self;
    SDL_SetWindowTitle(window->handle, title);
}

static bool has_flag(const sdl_window *window, uint32_t flag)
{
    return (SDL_GetWindowFlags(window->handle) & flag) != 0;
}

static void measure(const sdl_window *window, seam_window_state *state)
{
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window->handle, &width, &height);
    state->width = (uint32_t)width;
    state->height = (uint32_t)height;
    seam_sdl_surface_get_size(window, &width, &height);
    state->pixel_width = (uint32_t)width;
    state->pixel_height = (uint32_t)height;
}

static seam_window_state poll_window(void *self, seam_input_sink sink, void *user)
{
    sdl_window *window = self;
    seam_sdl_events_poll(window, sink, user);
    seam_window_state state = {
        .close_requested = window->close_requested,
        .fullscreen = has_flag(window, SDL_WINDOW_FULLSCREEN),
        .pointer_locked = window->pointer_locked,
    };
    window->close_requested = false;
    if (!has_flag(window, SDL_WINDOW_MINIMIZED)) {
        measure(window, &state);
    }
    return state;
}

// ---- Modes ----

static void set_fullscreen(void *self, bool fullscreen)
{
    const sdl_window *window = self;
    SDL_SetWindowFullscreen(window->handle, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

static void set_vsync(void *self, bool vsync)
{
    sdl_window *window = self;
    window->vsync = vsync;
    seam_sdl_surface_apply_vsync(window);
}

static void set_pointer_lock(void *self, bool locked)
{
    sdl_window *window = self;
    window->wants_pointer_lock = locked;
    seam_sdl_events_apply_modes(window);
}

static void set_text_input(void *self, bool enabled)
{
    sdl_window *window = self;
    window->wants_text = enabled;
    seam_sdl_events_apply_modes(window);
}

// ---- Pacing ----

static double frame_period(const sdl_window *window)
{
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode);
    const int rate = mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_REFRESH_RATE;
    // A driver that agreed to wait may not, as when the window is hidden, so frames are still
    // limited; but to a little more than the rounded rate, which never holds back one that does.
    const int headroom = window->swap_waits ? 2 : 0;
    return 1.0 / (rate + headroom);
}

static void wait_for_frame(void *self)
{
    sdl_window *window = self;
    const double now = seam_seconds();
    window->frame_due += frame_period(window);
    const bool is_paced = window->vsync || has_flag(window, SDL_WINDOW_MINIMIZED);
    if (is_paced && window->frame_due > now) {
        SDL_Delay((uint32_t)((window->frame_due - now) * 1000));
    } else {
        // Time that was lost is not made up with a burst of frames.
        window->frame_due = now;
    }
}

const seam_host *seam_sdl_host(void)
{
    static const seam_host host = {
        .version = SEAM_HOST_VERSION,
        .name = "sdl",
        .open = open_window,
        .close = close_window,
        .get_surface = get_surface,
        .set_title = set_title,
        .poll = poll_window,
        .wait_for_frame = wait_for_frame,
        .set_fullscreen = set_fullscreen,
        .set_vsync = set_vsync,
        .set_pointer_lock = set_pointer_lock,
        .set_text_input = set_text_input,
    };
    return &host;
}

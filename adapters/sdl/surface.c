// The two ways for a frame to reach a window: as memory, or through an OpenGL context.
#include "sdl/window.h"

#include <string.h>

// ---- Memory ----

/// From bytes of R, G, B, A to nearly every display's 0xRRGGBB. Unlike SDL's general conversion,
/// this loop becomes vector code.
static void convert_row(uint32_t *restrict to, const uint8_t *restrict from, int width)
{
    for (int x = 0; x < width; x++) {
        uint32_t pixel = 0;
        memcpy(&pixel, from + (size_t)x * 4, sizeof pixel);
        pixel = SDL_SwapLE32(pixel);
        to[x] = 0xff000000 | (pixel & 0xff) << 16 | (pixel & 0xff00) | (pixel >> 16 & 0xff);
    }
}

static bool copy_to_screen(SDL_Surface *screen, const uint8_t *pixels, int width, int height,
                           size_t stride)
{
    const uint32_t format = screen->format->format;
    if (format != SDL_PIXELFORMAT_RGB888 && format != SDL_PIXELFORMAT_ARGB8888) {
        return SDL_ConvertPixels(width, height, SDL_PIXELFORMAT_RGBA32, pixels, (int)stride, format,
                                 screen->pixels, screen->pitch) == 0;
    }
    for (int y = 0; y < height; y++) {
        void *row = (char *)screen->pixels + (size_t)y * screen->pitch;
        convert_row(row, pixels + y * stride, width);
    }
    return true;
}

static bool show_pixels(void *user, const uint8_t *pixels, uint32_t width, uint32_t height,
                        size_t stride)
{
    const sdl_window *window = user;
    SDL_Surface *screen = SDL_GetWindowSurface(window->handle);
    if (screen == NULL) {
        return false;
    }
    // The window may have shrunk since the frame was begun.
    const int shown_width = SDL_min((int)width, screen->w);
    const int shown_height = SDL_min((int)height, screen->h);
    return copy_to_screen(screen, pixels, shown_width, shown_height, stride) &&
           SDL_UpdateWindowSurface(window->handle) == 0;
}

static bool open_pixels(sdl_window *window, seam_error *error)
{
    window->surface.show_pixels = show_pixels;
    return SDL_GetWindowSurface(window->handle) != NULL ||
           seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "the window cannot show pixels: %s",
                          SDL_GetError());
}

// ---- OpenGL ----

static bool make_current(void *user)
{
    const sdl_window *window = user;
    return SDL_GL_MakeCurrent(window->handle, window->gl_context) == 0;
}

static void swap(void *user)
{
    const sdl_window *window = user;
    SDL_GL_SwapWindow(window->handle);
}

void seam_sdl_surface_apply_vsync(sdl_window *window)
{
    if (window->gl_context != NULL && make_current(window)) {
        window->swap_waits = SDL_GL_SetSwapInterval(window->vsync) == 0 && window->vsync;
    }
}

static bool open_gpu(sdl_window *window, seam_error *error)
{
    window->gl_context = SDL_GL_CreateContext(window->handle);
    if (window->gl_context == NULL) {
        return seam_error_set(error, SEAM_ERROR_UNAVAILABLE,
                              "the window cannot have an OpenGL 3.3 context: %s", SDL_GetError());
    }
    seam_sdl_surface_apply_vsync(window);
    window->surface.make_current = make_current;
    window->surface.swap = swap;
    return true;
}

// ---- Either ----

uint32_t seam_sdl_surface_prepare(seam_surface_kind kind)
{
    if (kind != SEAM_SURFACE_GPU) {
        // SDL would send the pixels through an OpenGL texture, though X11 takes them as shared
        // memory. On Wayland it has no other way.
        if (strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0) {
            SDL_SetHintWithPriority(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0", SDL_HINT_DEFAULT);
        }
        return 0;
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    // Adapters draw into targets of their own, and the window only receives the result.
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    return SDL_WINDOW_OPENGL;
}

bool seam_sdl_surface_open(sdl_window *window, seam_error *error)
{
    window->surface.user = window;
    switch (window->surface_kind) {
    case SEAM_SURFACE_PIXELS:
        return open_pixels(window, error);
    case SEAM_SURFACE_GPU:
        return open_gpu(window, error);
    default:
        return true;
    }
}

void seam_sdl_surface_get_size(const sdl_window *window, int *width, int *height)
{
    const SDL_Surface *screen =
        window->surface_kind == SEAM_SURFACE_PIXELS ? SDL_GetWindowSurface(window->handle) : NULL;
    if (screen != NULL) {
        *width = screen->w;
        *height = screen->h;
    } else {
        SDL_GL_GetDrawableSize(window->handle, width, height);
    }
}

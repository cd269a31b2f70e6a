// The OpenGL context that an adapter draws in: a window's, or its own with no window.
#ifndef SEAM_GL_CONTEXT_H
#define SEAM_GL_CONTEXT_H

#include <seam/render_adapter.h>

#include <epoxy/gl.h>

/// What was current on the thread, through either of the two APIs that can make it so.
typedef struct gl_binding {
    bool through_glx;
    void *display;
    void *context; ///< NULL when nothing was.
    union {
        void *surface;
        unsigned long drawable;
    } draw, read;
} gl_binding;

typedef struct gl_context {
    const seam_surface *window; ///< When NULL, the members below are in use.
    void *egl_display;
    void *egl_context;
    bool has_glx;
    gl_binding displaced; ///< Between entering and leaving.
} gl_context;

/// Opens the window's context, or makes one when `window` is NULL, and checks that it is
/// OpenGL 3.3.
bool seam_gl_context_open(gl_context *context, const seam_surface *window, seam_error *error);

/// Makes a context on a GPU, and never tries a software driver.
bool seam_gl_context_open_gpu(gl_context *context);

void seam_gl_context_close(gl_context *context);

/// Every OpenGL call lies between these two, so that adapters can take turns on a thread.
bool seam_gl_context_enter(gl_context *context, seam_error *error);
void seam_gl_context_leave(gl_context *context);

/// The name of what draws in the entered context.
const char *seam_gl_device_name(void);

/// Whether a device of that name is a GPU rather than a driver that draws on the CPU.
bool seam_gl_names_hardware(const char *device_name);

/// Fails, saying that it could not `action`, when OpenGL has recorded an error since the last
/// check.
bool seam_gl_check(const char *action, seam_error *error);

// ---- Contexts with no window ----

/// Tries each GPU and then, unless `gpu_only`, whichever driver needs no device.
bool seam_gl_headless_open(gl_context *context, bool gpu_only, seam_error *error);
void seam_gl_headless_close(gl_context *context);
bool seam_gl_headless_enter(gl_context *context);
void seam_gl_headless_leave(gl_context *context);

#endif

// In place of headless.c where libepoxy lacks EGL or GLX, as on macOS. There OpenGL needs a window.
#include "gl/context.h"

bool seam_gl_headless_open(gl_context *context, bool gpu_only, seam_error *error)
{
    (void)context, (void)gpu_only;
    return seam_error_set(error, SEAM_ERROR_UNAVAILABLE,
                          "OpenGL with no window needs a libepoxy that has EGL and GLX");
}

void seam_gl_headless_close(gl_context *context)
{
    (void)context;
}

bool seam_gl_headless_enter(gl_context *context)
{
    (void)context;
    return false;
}

void seam_gl_headless_leave(gl_context *context)
{
    (void)context;
}

#include "gl/context.h"

#include <dlfcn.h>
#include <string.h>

/// The library stays loaded for good, as libepoxy would leave it.
static bool load_library(const char *name)
{
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
    if (library != NULL) {
        dlclose(library);
    }
    return library != NULL;
}

/// libepoxy aborts when the first OpenGL call finds no library, so that is looked for first.
static bool load_opengl(gl_context *context, seam_error *error)
{
#ifdef __APPLE__
    (void)context;
    return load_library("/System/Library/Frameworks/OpenGL.framework/Versions/Current/OpenGL") ||
           seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "the OpenGL framework does not load");
#else
    context->has_glx = load_library("libGL.so.1");
    return context->has_glx || load_library("libOpenGL.so.0") ||
           seam_error_set(error, SEAM_ERROR_UNAVAILABLE,
                          "OpenGL is not installed: neither libGL.so.1 nor libOpenGL.so.0 loads");
#endif
}

/// libepoxy also aborts on a function that the context lacks; all that are used are in 3.3.
static bool check_version(seam_error *error)
{
    const char *version = (const char *)glGetString(GL_VERSION);
    const bool recent = version != NULL && epoxy_is_desktop_gl() && epoxy_gl_version() >= 33;
    return recent || seam_error_set(error, SEAM_ERROR_UNAVAILABLE,
                                    "OpenGL 3.3 is needed, and the context has %s",
                                    version != NULL ? version : "none");
}

/// Mesa's drivers leak when they are unloaded with the last window, which a leak checker would
/// blame on the game. The driver is the library that holds the vendor's name.
static void keep_driver_loaded(void)
{
    Dl_info driver;
    if (dladdr(glGetString(GL_VENDOR), &driver) != 0) {
        load_library(driver.dli_fname);
    }
}

static bool adopt_window(gl_context *context, seam_error *error)
{
    if (!seam_gl_context_enter(context, error)) {
        return false;
    }
    keep_driver_loaded();
    const bool usable = check_version(error);
    seam_gl_context_leave(context);
    return usable;
}

bool seam_gl_context_open(gl_context *context, const seam_surface *window, seam_error *error)
{
    *context = (gl_context){.window = window};
    if (window != NULL && (window->make_current == NULL || window->swap == NULL)) {
        return seam_error_set(error, SEAM_ERROR_ARGUMENT,
                              "the window has no OpenGL context: open it with SEAM_SURFACE_GPU");
    }
    if (!load_opengl(context, error)) {
        return false;
    }
    return window != NULL ? adopt_window(context, error)
                          : seam_gl_headless_open(context, false, error);
}

bool seam_gl_context_open_gpu(gl_context *context)
{
    *context = (gl_context){0};
    return load_opengl(context, NULL) && seam_gl_headless_open(context, true, NULL);
}

void seam_gl_context_close(gl_context *context)
{
    if (context->window == NULL) {
        seam_gl_headless_close(context);
    }
}

bool seam_gl_context_enter(gl_context *context, seam_error *error)
{
    const seam_surface *window = context->window;
    const bool entered =
        window != NULL ? window->make_current(window->user) : seam_gl_headless_enter(context);
    return entered || seam_error_set(error, SEAM_ERROR_UNAVAILABLE,
                                     "the OpenGL context cannot be made current");
}

void seam_gl_context_leave(gl_context *context)
{
    if (context->window == NULL) {
        seam_gl_headless_leave(context);
    }
}

const char *seam_gl_device_name(void)
{
    const char *name = (const char *)glGetString(GL_RENDERER);
    return name != NULL ? name : "";
}

bool seam_gl_names_hardware(const char *device_name)
{
    static const char *const software[] = {
        "llvmpipe", "softpipe", "swrast", "Software Rasterizer", "SwiftShader", "Basic Render",
    };
    for (uint32_t i = 0; i < SEAM_COUNT(software); i++) {
        if (strstr(device_name, software[i]) != NULL) {
            return false;
        }
    }
    return true;
}

bool seam_gl_check(const char *action, seam_error *error)
{
    const GLenum failure = glGetError();
    if (failure == GL_NO_ERROR) {
        return true;
    }
    // A driver may hold one error of each kind, and a lost context reports itself for ever.
    const int kinds_of_error = 8;
    for (int i = 0; i < kinds_of_error && glGetError() != GL_NO_ERROR; i++) {
    }
    if (failure == GL_OUT_OF_MEMORY) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "OpenGL is out of memory to %s", action);
    }
    return seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "OpenGL could not %s (error 0x%04x)",
                          action, failure);
}

// Contexts with no window, through EGL.
//
// An EGL display belongs to the whole process and its uses are not counted, so none is ever
// terminated: that would end the contexts of other adapters too.
#include "gl/context.h"

#include <epoxy/egl.h>
#include <epoxy/glx.h>

#include <unistd.h>

#ifndef EGL_DRM_RENDER_NODE_FILE_EXT
#define EGL_DRM_RENDER_NODE_FILE_EXT 0x3377
#endif

enum {
    MOST_DEVICES = 32
};

// ---- Taking turns with other contexts ----

/// A thread has one current context, and EGL cannot replace one of GLX's, so that is released.
static gl_binding displace_current(bool has_glx)
{
    if (has_glx && glXGetCurrentContext() != NULL) {
        const gl_binding binding = {
            .through_glx = true,
            .display = glXGetCurrentDisplay(),
            .context = glXGetCurrentContext(),
            .draw.drawable = glXGetCurrentDrawable(),
            .read.drawable = glXGetCurrentReadDrawable(),
        };
        glXMakeContextCurrent(binding.display, None, None, NULL);
        return binding;
    }
    return (gl_binding){
        .display = eglGetCurrentDisplay(),
        .context = eglGetCurrentContext(),
        .draw.surface = eglGetCurrentSurface(EGL_DRAW),
        .read.surface = eglGetCurrentSurface(EGL_READ),
    };
}

static void restore(const gl_binding *binding)
{
    if (binding->through_glx) {
        glXMakeContextCurrent(binding->display, binding->draw.drawable, binding->read.drawable,
                              binding->context);
    } else if (binding->context != NULL) {
        eglMakeCurrent(binding->display, binding->draw.surface, binding->read.surface,
                       binding->context);
    }
}

bool seam_gl_headless_enter(gl_context *context)
{
    context->displaced = displace_current(context->has_glx);
    eglBindAPI(EGL_OPENGL_API);
    if (eglMakeCurrent(context->egl_display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                       context->egl_context)) {
        return true;
    }
    restore(&context->displaced);
    return false;
}

void seam_gl_headless_leave(gl_context *context)
{
    eglMakeCurrent(context->egl_display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    restore(&context->displaced);
}

// ---- Finding a driver ----

static bool lists(const char *extensions, const char *name)
{
    return extensions != NULL && epoxy_extension_in_string(extensions, name);
}

/// libepoxy looks for these among the current display's extensions, where they never are, and
/// aborts. So they are fetched from EGL itself. Each is NULL when it is missing.
typedef struct client_functions {
    PFNEGLGETPLATFORMDISPLAYEXTPROC get_display;
    PFNEGLQUERYDEVICESEXTPROC list_devices;
    PFNEGLQUERYDEVICESTRINGEXTPROC describe_device;
    bool has_surfaceless;
} client_functions;

static client_functions find_client_functions(void)
{
    client_functions client = {0};
    const char *extensions = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    if (!lists(extensions, "EGL_EXT_platform_base")) {
        return client;
    }
    client.get_display =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)eglGetProcAddress("eglGetPlatformDisplayEXT");
    client.has_surfaceless =
        client.get_display != NULL && lists(extensions, "EGL_MESA_platform_surfaceless");
    if (lists(extensions, "EGL_EXT_platform_device")) {
        client.list_devices = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
        client.describe_device =
            (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    }
    return client;
}

static bool open_on_display(gl_context *context, EGLDisplay display)
{
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL) ||
        !eglBindAPI(EGL_OPENGL_API)) {
        return false;
    }
    const EGLint wanted_config[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE,
    };
    EGLConfig config = NULL;
    EGLint config_count = 0;
    if (!eglChooseConfig(display, wanted_config, &config, 1, &config_count) || config_count == 0) {
        return false;
    }
    // clang-format off
    const EGLint wanted_context[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3,
        EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE,
    };
    // clang-format on
    context->egl_display = display;
    context->egl_context = eglCreateContext(display, config, EGL_NO_CONTEXT, wanted_context);
    return context->egl_context != EGL_NO_CONTEXT;
}

/// Rules out what can be without loading a driver, which is slow, and which prints a warning when
/// the user may not open the device.
static bool may_be_usable_gpu(const client_functions *client, EGLDeviceEXT device)
{
    const char *extensions = client->describe_device(device, EGL_EXTENSIONS);
    if (lists(extensions, "EGL_MESA_device_software")) {
        return false;
    }
    // NVIDIA's driver has device files of its own.
    if (lists(extensions, "EGL_NV_device_cuda") ||
        !lists(extensions, "EGL_EXT_device_drm_render_node")) {
        return true;
    }
    const char *node = client->describe_device(device, EGL_DRM_RENDER_NODE_FILE_EXT);
    return node != NULL && access(node, R_OK | W_OK) == 0;
}

/// A virtual machine's display device is often served by a software driver.
static bool draws_on_hardware(gl_context *context)
{
    if (!seam_gl_headless_enter(context)) {
        return false;
    }
    const bool hardware = seam_gl_names_hardware(seam_gl_device_name());
    seam_gl_headless_leave(context);
    return hardware;
}

static bool open_on_gpu(gl_context *context, const client_functions *client)
{
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (client->get_display == NULL || client->list_devices == NULL ||
        client->describe_device == NULL || !client->list_devices(MOST_DEVICES, devices, &count)) {
        return false;
    }
    for (EGLint i = 0; i < count; i++) {
        if (!may_be_usable_gpu(client, devices[i])) {
            continue;
        }
        EGLDisplay display = client->get_display(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
        if (open_on_display(context, display) && draws_on_hardware(context)) {
            return true;
        }
        seam_gl_headless_close(context);
    }
    return false;
}

static bool open_surfaceless(gl_context *context, const client_functions *client)
{
    return client->has_surfaceless &&
           open_on_display(context, client->get_display(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL));
}

bool seam_gl_headless_open(gl_context *context, bool gpu_only, seam_error *error)
{
    if (!epoxy_has_egl()) {
        return seam_error_set(error, SEAM_ERROR_UNAVAILABLE,
                              "OpenGL with no window needs EGL, and libEGL.so.1 does not load");
    }
    const client_functions client = find_client_functions();
    return open_on_gpu(context, &client) || (!gpu_only && open_surfaceless(context, &client)) ||
           seam_error_set(error, SEAM_ERROR_UNAVAILABLE,
                          "no EGL driver here offers OpenGL 3.3 with no window");
}

void seam_gl_headless_close(gl_context *context)
{
    if (context->egl_context != EGL_NO_CONTEXT) {
        eglDestroyContext(context->egl_display, context->egl_context);
        context->egl_context = EGL_NO_CONTEXT;
    }
}

// The adapter's table. Each entry enters the context, does its work and leaves again.
#include <seam/adapters/gl.h>

#include "gl/device.h"

#include <stdio.h>

static bool enter(gl_device *device, seam_error *error)
{
    return seam_gl_context_enter(&device->context, error);
}

/// Passes `result` on, so that an entry can read `enter(...) && leave(device, work(...))`.
static bool leave(gl_device *device, bool result)
{
    seam_gl_context_leave(&device->context);
    return result;
}

static void destroy(void *self)
{
    gl_device *device = self;
    if (enter(device, NULL)) {
        seam_gl_delete_all(device);
        leave(device, true);
    }
    seam_gl_context_close(&device->context);
    const seam_allocator allocator = device->allocator;
    seam_free(&allocator, device->geometries);
    seam_free(&allocator, device->materials);
    seam_free(&allocator, device->textures);
    seam_free(&allocator, device->targets);
    seam_free(&allocator, device->shaders);
    seam_free(&allocator, device->programs.items);
    seam_free(&allocator, device);
}

static bool start(gl_device *device, seam_error *error)
{
    snprintf(device->name, sizeof device->name, "%s", seam_gl_device_name());
    device->counts_lights = seam_gl_names_hardware(device->name);
    glGetIntegerv(GL_MAX_SAMPLES, &device->max_samples);
    glGenVertexArrays(1, &device->no_vertices);
    glGenBuffers(1, &device->frame_block);
    glGenBuffers(1, &device->instance_matrices);
    glGenBuffers(1, &device->instance_colors);
    glGenBuffers(1, &device->instance_windows);
    glGenBuffers(1, &device->shader_instances);
    glGenBuffers(1, &device->uniform_rows);
    glGenTextures(1, &device->uniform_rows_texture);
    return seam_gl_check("start", error);
}

static void *create(const seam_render_adapter_setup *setup, seam_error *error)
{
    const seam_allocator *allocator = &setup->context.allocator;
    gl_device *device = seam_allocate(allocator, 1, sizeof *device);
    if (device == NULL) {
        seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for the OpenGL adapter");
        return NULL;
    }
    device->allocator = *allocator;
    if (!seam_gl_context_open(&device->context, setup->surface, error)) {
        seam_free(allocator, device);
        return NULL;
    }
    if (!enter(device, error) || !leave(device, start(device, error))) {
        destroy(device);
        return NULL;
    }
    return device;
}

static void get_capabilities(void *self, seam_render_capabilities *capabilities)
{
    const gl_device *device = self;
    *capabilities = (seam_render_capabilities){
        .pixels = true,
        .shadows = true,
        .blending = true,
        .hardware = seam_gl_names_hardware(device->name),
        .textures = true,
        .vertex_colors = true,
        .metallic_roughness = true,
        .lines = true,
        .local_lights = true,
        .sky = true,
        .fog = true,
        .tone_mapping = true,
        .glow = true,
        .layers = true,
        .max_samples = (uint32_t)device->max_samples,
        .shaders = true,
        .environment = true,
    };
    snprintf(capabilities->device, sizeof capabilities->device, "%s", device->name);
}

static bool set_geometry(void *self, seam_resource id, const seam_geometry_data *data,
                         seam_error *error)
{
    return enter(self, error) && leave(self, seam_gl_set_geometry(self, id, data, error));
}

static bool move_vertices(void *self, seam_resource id, const seam_vertex_data *data,
                          seam_error *error)
{
    gl_device *device = self;
    if (!enter(device, error)) {
        return false;
    }
    seam_gl_move_vertices(&device->geometries[id], data);
    return leave(device, true);
}

static void free_geometry(void *self, seam_resource id)
{
    gl_device *device = self;
    if (enter(device, NULL)) {
        seam_gl_delete_geometry(&device->geometries[id]);
        leave(device, true);
    }
}

static bool set_texture(void *self, seam_resource id, const seam_texture_data *data,
                        seam_error *error)
{
    return enter(self, error) && leave(self, seam_gl_set_texture(self, id, data, error));
}

static bool update_texture(void *self, seam_resource id, seam_pixel_rect area,
                           const uint8_t *pixels, size_t stride, seam_error *error)
{
    gl_device *device = self;
    return enter(device, error) &&
           leave(device, seam_gl_update_texture(device->textures[id], area, pixels, stride, error));
}

static void free_texture(void *self, seam_resource id)
{
    gl_device *device = self;
    if (enter(device, NULL)) {
        seam_gl_delete_texture(&device->textures[id]);
        leave(device, true);
    }
}

static bool set_material(void *self, seam_resource id, const seam_material_data *data,
                         seam_error *error)
{
    return enter(self, error) && leave(self, seam_gl_set_material(self, id, data, error));
}

static void free_material(void *self, seam_resource id)
{
    gl_device *device = self;
    if (enter(device, NULL)) {
        seam_gl_delete_material(&device->materials[id]);
        leave(device, true);
    }
}

static bool set_shader(void *self, seam_resource id, const seam_shader_program *program,
                       seam_error *error)
{
    return enter(self, error) && leave(self, seam_gl_set_shader(self, id, program, error));
}

static void free_shader(void *self, seam_resource id)
{
    if (enter(self, NULL)) {
        seam_gl_delete_shader(self, id);
        leave(self, true);
    }
}

static bool set_target(void *self, seam_resource id, uint32_t width, uint32_t height,
                       seam_error *error)
{
    return enter(self, error) && leave(self, seam_gl_set_target(self, id, width, height, error));
}

static void free_target(void *self, seam_resource id)
{
    gl_device *device = self;
    if (enter(device, NULL)) {
        seam_gl_delete_target(&device->targets[id]);
        leave(device, true);
    }
}

static bool draw(void *self, const seam_frame *frame, seam_error *error)
{
    return enter(self, error) && leave(self, seam_gl_draw(self, frame, error));
}

static bool composite(void *self, seam_resource target, const seam_resource *sources,
                      uint32_t source_count, seam_error *error)
{
    return enter(self, error) &&
           leave(self, seam_gl_composite(self, target, sources, source_count, error));
}

static void finish(void *self)
{
    if (enter(self, NULL)) {
        glFinish();
        leave(self, true);
    }
}

static bool show_in_window(const gl_image *target, const seam_surface *window, seam_error *error)
{
    const GLint width = (GLint)target->width;
    const GLint height = (GLint)target->height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glDisable(GL_SCISSOR_TEST);
    // Mesa notices that a window was resized when the viewport is set.
    glViewport(0, 0, width, height);
    glBlitFramebuffer(0, 0, width, height, 0, height, width, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    if (!seam_gl_check("show a frame", error)) {
        return false;
    }
    window->swap(window->user);
    return true;
}

static bool present(void *self, seam_resource target, seam_error *error)
{
    gl_device *device = self;
    return enter(device, error) && leave(device, show_in_window(&device->targets[target].color,
                                                                device->context.window, error));
}

static bool copy_pixels(const gl_image *target, uint8_t *pixels, seam_error *error)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glReadPixels(0, 0, (GLsizei)target->width, (GLsizei)target->height, GL_RGBA, GL_UNSIGNED_BYTE,
                 pixels);
    return seam_gl_check("read pixels", error);
}

static bool read_pixels(void *self, seam_resource target, uint8_t *pixels, seam_error *error)
{
    gl_device *device = self;
    return enter(device, error) &&
           leave(device, copy_pixels(&device->targets[target].color, pixels, error));
}

const seam_render_adapter *seam_gl_adapter(void)
{
    static const seam_render_adapter adapter = {
        .version = SEAM_RENDER_ADAPTER_VERSION,
        .name = "gl",
        .surface_kind = SEAM_SURFACE_GPU,
        .create = create,
        .destroy = destroy,
        .get_capabilities = get_capabilities,
        .set_geometry = set_geometry,
        .free_geometry = free_geometry,
        .set_material = set_material,
        .free_material = free_material,
        .set_target = set_target,
        .free_target = free_target,
        .draw = draw,
        .finish = finish,
        .present = present,
        .read_pixels = read_pixels,
        .move_vertices = move_vertices,
        .set_texture = set_texture,
        .update_texture = update_texture,
        .free_texture = free_texture,
        .composite = composite,
        .set_shader = set_shader,
        .free_shader = free_shader,
    };
    return &adapter;
}

bool seam_gl_has_hardware(void)
{
    gl_context context;
    if (!seam_gl_context_open_gpu(&context)) {
        return false;
    }
    seam_gl_context_close(&context);
    return true;
}

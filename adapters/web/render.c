// Three.js, Babylon.js and any other adapter in a script: web/src/render/port.ts.
#include <seam/adapters/web.h>

SEAM_IMPORT(render, create) void *seam_page_render_create(const char *engine, seam_error *error);
SEAM_IMPORT(render, destroy) void seam_page_render_destroy(void *self);
SEAM_IMPORT(render, getCapabilities)
void seam_page_render_get_capabilities(void *self, seam_render_capabilities *capabilities);
SEAM_IMPORT(render, setGeometry)
bool seam_page_render_set_geometry(void *self, seam_resource id, const seam_geometry_data *data,
                                   seam_error *error);
SEAM_IMPORT(render, freeGeometry) void seam_page_render_free_geometry(void *self, seam_resource id);
SEAM_IMPORT(render, moveVertices)
bool seam_page_render_move_vertices(void *self, seam_resource id, const seam_vertex_data *data,
                                    seam_error *error);
SEAM_IMPORT(render, setMaterial)
bool seam_page_render_set_material(void *self, seam_resource id, const seam_material_data *data,
                                   seam_error *error);
SEAM_IMPORT(render, freeMaterial) void seam_page_render_free_material(void *self, seam_resource id);
SEAM_IMPORT(render, setShader)
bool seam_page_render_set_shader(void *self, seam_resource id, const seam_shader_program *program,
                                 seam_error *error);
SEAM_IMPORT(render, freeShader) void seam_page_render_free_shader(void *self, seam_resource id);
SEAM_IMPORT(render, setTarget)
bool seam_page_render_set_target(void *self, seam_resource id, uint32_t width, uint32_t height,
                                 seam_error *error);
SEAM_IMPORT(render, freeTarget) void seam_page_render_free_target(void *self, seam_resource id);
SEAM_IMPORT(render, setTexture)
bool seam_page_render_set_texture(void *self, seam_resource id, const seam_texture_data *data,
                                  seam_error *error);
SEAM_IMPORT(render, updateTexture)
bool seam_page_render_update_texture(void *self, seam_resource id, seam_pixel_rect area,
                                     const uint8_t *pixels, size_t stride, seam_error *error);
SEAM_IMPORT(render, freeTexture) void seam_page_render_free_texture(void *self, seam_resource id);
SEAM_IMPORT(render, draw)
bool seam_page_render_draw(void *self, const seam_frame *frame, seam_error *error);
SEAM_IMPORT(render, finish) void seam_page_render_finish(void *self);
SEAM_IMPORT(render, readPixels)
bool seam_page_render_read_pixels(void *self, seam_resource id, uint8_t *pixels, seam_error *error);
SEAM_IMPORT(render, composite)
bool seam_page_render_composite(void *self, seam_resource id, const seam_resource *sources,
                                uint32_t count, seam_error *error);

/// A page has no one window to fill. Its layer host has each layer shown in its own element.
static bool present(void *self, seam_resource id, seam_error *error)
{
    (void)self;
    (void)id;
    (void)error;
    return true;
}

#define ENGINE(engine, creator)                                                                    \
    {                                                                                              \
        SEAM_RENDER_ADAPTER_VERSION, engine, SEAM_SURFACE_GPU, creator,                            \
            .destroy = seam_page_render_destroy,                                                   \
            .get_capabilities = seam_page_render_get_capabilities,                                 \
            .set_geometry = seam_page_render_set_geometry,                                         \
            .free_geometry = seam_page_render_free_geometry,                                       \
            .move_vertices = seam_page_render_move_vertices,                                       \
            .set_material = seam_page_render_set_material,                                         \
            .free_material = seam_page_render_free_material,                                       \
            .set_target = seam_page_render_set_target,                                             \
            .free_target = seam_page_render_free_target,                                           \
            .set_texture = seam_page_render_set_texture,                                           \
            .update_texture = seam_page_render_update_texture,                                     \
            .free_texture = seam_page_render_free_texture, .draw = seam_page_render_draw,          \
            .finish = seam_page_render_finish, .present = present,                                 \
            .read_pixels = seam_page_render_read_pixels, .composite = seam_page_render_composite,  \
            .set_shader = seam_page_render_set_shader,                                             \
            .free_shader = seam_page_render_free_shader,                                           \
    }

static void *create_three(const seam_render_adapter_setup *setup, seam_error *error)
{
    (void)setup;
    return seam_page_render_create("three", error);
}

static void *create_babylon(const seam_render_adapter_setup *setup, seam_error *error)
{
    (void)setup;
    return seam_page_render_create("babylon", error);
}

const seam_render_adapter *seam_three_adapter(void)
{
    static const seam_render_adapter adapter = ENGINE("three", create_three);
    return &adapter;
}

const seam_render_adapter *seam_babylon_adapter(void)
{
    static const seam_render_adapter adapter = ENGINE("babylon", create_babylon);
    return &adapter;
}

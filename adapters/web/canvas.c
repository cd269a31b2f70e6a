// PixiJS: web/src/canvas/port.ts.
#include <seam/adapters/web.h>

SEAM_IMPORT(canvas, create)
void *seam_page_canvas_create(const seam_canvas_adapter_setup *setup, seam_error *error);
SEAM_IMPORT(canvas, destroy) void seam_page_canvas_destroy(void *self);
SEAM_IMPORT(canvas, setTexture)
bool seam_page_canvas_set_texture(void *self, seam_resource id, const seam_texture_data *data,
                                  seam_error *error);
SEAM_IMPORT(canvas, updateTexture)
bool seam_page_canvas_update_texture(void *self, seam_resource id, seam_pixel_rect area,
                                     const uint8_t *pixels, size_t stride, seam_error *error);
SEAM_IMPORT(canvas, freeTexture) void seam_page_canvas_free_texture(void *self, seam_resource id);
SEAM_IMPORT(canvas, draw)
bool seam_page_canvas_draw(void *self, const seam_canvas_frame *frame, uint32_t *draw_calls,
                           seam_error *error);
SEAM_IMPORT(canvas, setShader)
bool seam_page_canvas_set_shader(void *self, seam_resource id, const seam_shader_program *program,
                                 seam_error *error);
SEAM_IMPORT(canvas, freeShader) void seam_page_canvas_free_shader(void *self, seam_resource id);

const seam_canvas_adapter *seam_pixi_adapter(void)
{
    static const seam_canvas_adapter adapter = {
        SEAM_CANVAS_ADAPTER_VERSION,
        "pixi",
        seam_page_canvas_create,
        .destroy = seam_page_canvas_destroy,
        .set_texture = seam_page_canvas_set_texture,
        .update_texture = seam_page_canvas_update_texture,
        .free_texture = seam_page_canvas_free_texture,
        .draw = seam_page_canvas_draw,
        .set_shader = seam_page_canvas_set_shader,
        .free_shader = seam_page_canvas_free_shader,
    };
    return &adapter;
}

// The canvas as a layer service.
#include "canvas/canvas.h"

static bool mount(void *self, const seam_layer_surface *surfaces, seam_error *error)
{
    (void)error;
    seam_canvas *canvas = self;
    for (uint32_t i = 0; i < canvas->service.layer_count; i++) {
        canvas->layers[i].surface = surfaces[i];
    }
    return true;
}

static void unmount(void *self)
{
    seam_canvas *canvas = self;
    for (uint32_t i = 0; i < canvas->service.layer_count; i++) {
        canvas->layers[i].surface = (seam_layer_surface){0};
    }
}

static bool resize(void *self, const seam_layer_size *size, seam_error *error)
{
    (void)error;
    seam_canvas *canvas = self;
    canvas->size = *size;
    SEAM_FOR_EACH_LIVE (seam_canvas_record, record, &canvas->records) {
        seam_canvas_place(canvas, record);
    }
    for (uint32_t i = 0; i < canvas->service.layer_count; i++) {
        canvas->layers[i].is_dirty = true;
    }
    return true;
}

static seam_layer_surface get_surface(void *self, const char *layer)
{
    const seam_canvas *canvas = self;
    for (uint32_t i = 0; i < canvas->service.layer_count; i++) {
        if (strcmp(canvas->layer_descs[i].name, layer) == 0) {
            return canvas->layers[i].surface;
        }
    }
    return (seam_layer_surface){0};
}

static bool upload_atlas(seam_canvas *canvas, seam_error *error)
{
    seam_atlas *atlas = &canvas->atlas;
    const seam_atlas_rect dirty = atlas->dirty;
    bool uploaded = true;
    if (atlas->resized) {
        const seam_texture_data data = {atlas->side, atlas->side, 1, {atlas->pixels}};
        uploaded = canvas->adapter->set_texture(canvas->engine, SEAM_ATLAS_TEXTURE, &data, error);
    } else if (dirty.width != 0) {
        const seam_pixel_rect area = {dirty.x, dirty.y, dirty.width, dirty.height};
        uploaded = canvas->adapter->update_texture(canvas->engine, SEAM_ATLAS_TEXTURE, area,
                                                   seam_atlas_texel(atlas, area.x, area.y),
                                                   (size_t)atlas->side * 4, error);
    }
    if (uploaded) {
        atlas->resized = false;
        atlas->dirty = (seam_atlas_rect){0};
    }
    return uploaded;
}

static bool redraw(seam_canvas *canvas, uint32_t index, seam_error *error)
{
    seam_canvas_layer *layer = &canvas->layers[index];
    if (!seam_canvas_list_layer(canvas, index, error) || !upload_atlas(canvas, error)) {
        return false;
    }
    const seam_canvas_frame frame = {
        .surface = layer->surface,
        .width = canvas->size.pixel_width,
        .height = canvas->size.pixel_height,
        .background = layer->background,
        .quads = canvas->list.quads,
        .quad_count = canvas->list.quad_count,
        .batches = canvas->list.batches,
        .batch_count = canvas->list.batch_count,
        .shadings = canvas->list.shadings,
        .shading_count = canvas->list.shading_count,
        .time = canvas->time,
    };
    seam_layer_report *report = &layer->last_report;
    *report = (seam_layer_report){
        .empty = frame.quad_count == 0 && frame.background.a == 0,
        .opaque = frame.background.a == 1,
        .entities = canvas->list.node_count,
    };
    return report->empty ||
           canvas->adapter->draw(canvas->engine, &frame, &report->draw_calls, error);
}

static bool draw(void *self, uint32_t index, seam_layer_report *report, seam_error *error)
{
    seam_canvas *canvas = self;
    seam_canvas_layer *layer = &canvas->layers[index];
    seam_canvas_follow_fonts(canvas);
    const bool was_dirty = layer->is_dirty;
    if (was_dirty && !redraw(canvas, index, error)) {
        return false;
    }
    layer->is_dirty = false;
    *report = layer->last_report;
    report->unchanged = !was_dirty;
    report->draw_calls = was_dirty ? report->draw_calls : 0;
    return true;
}

static bool takes_pointer(void *self, uint32_t layer, seam_vec2 point)
{
    return seam_canvas_pick_in(self, layer, point).id != 0;
}

void seam_canvas_fill_service(seam_canvas *canvas)
{
    canvas->service = (seam_layer_service){
        .version = SEAM_LAYER_CONTRACT_VERSION,
        .name = canvas->service.name,
        .layers = canvas->layer_descs,
        .layer_count = canvas->service.layer_count,
        .self = canvas,
        .mount = mount,
        .unmount = unmount,
        .resize = resize,
        .get_surface = get_surface,
        .draw = draw,
        .takes_pointer = takes_pointer,
    };
}

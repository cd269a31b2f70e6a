// The renderer as a layer service.
#include "render/renderer.h"

#include <string.h>

static const seam_layer_desc scene_layer = {"scene", SEAM_ORDER_SCENE, SEAM_LAYER_WORLD};

static bool mount(void *self, const seam_layer_surface *surfaces, seam_error *error)
{
    (void)error;
    seam_renderer *renderer = self;
    seam_renderer_drop_target(renderer);
    renderer->surface = surfaces[0];
    renderer->target = seam_compositor_target(surfaces[0]);
    return true;
}

static void unmount(void *self)
{
    seam_renderer *renderer = self;
    seam_renderer_drop_target(renderer);
    renderer->surface = (seam_layer_surface){0};
}

static bool resize(void *self, const seam_layer_size *size, seam_error *error)
{
    (void)error;
    seam_renderer *renderer = self;
    renderer->width = size->pixel_width;
    renderer->height = size->pixel_height;
    renderer->has_picture = false;
    return true;
}

static seam_layer_surface get_surface(void *self, const char *layer)
{
    const seam_renderer *renderer = self;
    return strcmp(layer, scene_layer.name) == 0 ? renderer->surface : (seam_layer_surface){0};
}

static bool draw(void *self, uint32_t layer, seam_layer_report *report, seam_error *error)
{
    (void)layer;
    seam_renderer *renderer = self;
    if (!seam_renderer_draw(renderer)) {
        *error = renderer->error;
        return false;
    }
    report->opaque = renderer->clear_color.a >= 1;
    report->entities = renderer->stats.instances;
    report->draw_calls = renderer->stats.batches;
    return true;
}

const seam_layer_service *seam_renderer_as_service(seam_renderer *renderer)
{
    renderer->service = (seam_layer_service){
        .version = SEAM_LAYER_CONTRACT_VERSION,
        .name = "renderer:3d",
        .layers = &scene_layer,
        .layer_count = 1,
        .self = renderer,
        .mount = mount,
        .unmount = unmount,
        .resize = resize,
        .get_surface = get_surface,
        .draw = draw,
    };
    return &renderer->service;
}

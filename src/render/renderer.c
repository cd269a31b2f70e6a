// The renderer's life, its size, and its frames.
#include "render/renderer.h"

#include "assets/internal.h"
#include "layers/internal.h"
#include "render/effects/atmosphere.h"
#include "render/effects/instances.h"
#include "render/effects/particles.h"
#include "render/frame/draw_list.h"
#include "render/objects/cameras.h"
#include "render/objects/labels.h"
#include "render/objects/lights.h"
#include "render/objects/lines.h"
#include "render/objects/mesh/bindings.h"
#include "render/objects/model/models.h"
#include "render/objects/resources/resources.h"
#include "render/objects/resources/shaders.h"
#include "render/objects/resources/sharing.h"
#include "render/objects/resources/textures.h"

#include <string.h>

enum {
    DEFAULT_WIDTH = 1280,
    DEFAULT_HEIGHT = 720,
};

/// The renderer and all that it points to, in one allocation.
typedef struct renderer_block {
    seam_renderer renderer;
    seam_render_resources resources;
    seam_lights lights;
    seam_cameras cameras;
    seam_atmosphere atmosphere;
    seam_lines lines;
    seam_labels labels;
    seam_particles particles;
    seam_models models;
    seam_draw_list draw_list;
    seam_bindings bindings;
} renderer_block;

static bool has_area(const seam_renderer *renderer)
{
    return renderer->width != 0 && renderer->height != 0;
}

/// Frees the renderer's own target, and leaves it without a size.
static void drop_target(seam_renderer *renderer)
{
    if (has_area(renderer) && renderer->surface.id == 0) {
        seam_device_remove(renderer->device, SEAM_RESOURCE_TARGET, renderer->target);
    }
    renderer->width = 0;
    renderer->height = 0;
    renderer->has_frame = false;
}

static bool set_target(seam_renderer *renderer, uint32_t width, uint32_t height, seam_error *error)
{
    if (!has_area(renderer)) {
        return seam_device_add_target(renderer->device, width, height, &renderer->target, error);
    }
    return renderer->adapter->set_target(renderer->engine, renderer->target, width, height,
                                         seam_adapter_error(error));
}

static bool set_size(seam_renderer *renderer, uint32_t width, uint32_t height, seam_error *error)
{
    if (renderer->surface.id != 0) {
        return seam_error_set(error, SEAM_ERROR_ARGUMENT,
                              "the renderer is a layer; call seam_layers_resize");
    }
    if (width > SEAM_MAX_TARGET_SIDE || height > SEAM_MAX_TARGET_SIDE) {
        return seam_error_set(error, SEAM_ERROR_LIMIT,
                              "%u x %u passes the limit of %d pixels a side", width, height,
                              SEAM_MAX_TARGET_SIDE);
    }
    if (width == renderer->width && height == renderer->height) {
        return true;
    }
    if (width == 0 || height == 0) {
        drop_target(renderer);
    } else if (!set_target(renderer, width, height, error)) {
        return false;
    }
    renderer->width = width;
    renderer->height = height;
    renderer->has_frame = false;
    return true;
}

static bool start_engine(seam_renderer *renderer, const seam_renderer_desc *desc, seam_error *error)
{
    const seam_device_desc own = {desc->adapter, desc->context, desc->jobs, desc->surface};
    renderer->owns_device = desc->device == NULL;
    renderer->device = renderer->owns_device ? seam_device_create(&own, error) : desc->device;
    if (renderer->device == NULL) {
        return false;
    }
    renderer->adapter = seam_device_adapter(renderer->device);
    renderer->engine = seam_device_engine(renderer->device);
    renderer->capabilities = *seam_device_capabilities(renderer->device);
    const bool is_unsized = desc->width == 0 && desc->height == 0;
    return set_size(renderer, is_unsized ? DEFAULT_WIDTH : desc->width,
                    is_unsized ? DEFAULT_HEIGHT : desc->height, error);
}

#define POOL(kind, type) seam_handles_make(SEAM_HANDLE_##kind, sizeof(type))

static void lay_out(renderer_block *block, const seam_renderer_desc *desc)
{
    const seam_orbit first_view = seam_orbit_defaults();
    block->renderer = (seam_renderer){
        .nodes = {.pool = POOL(MESH, seam_mesh_node), .viewer = seam_orbit_axes(&first_view)},
        .context = desc->context,
        .clear_color = {0.2F, 0.2F, 0.3F, 1},
        .resources = &block->resources,
        .lights = &block->lights,
        .cameras = &block->cameras,
        .atmosphere = &block->atmosphere,
        .lines = &block->lines,
        .labels = &block->labels,
        .particles = &block->particles,
        .models = &block->models,
        .draw_list = &block->draw_list,
        .bindings = &block->bindings,
        .textures = seam_textures_make(&block->renderer),
        .shaders = seam_shaders_make(&block->renderer),
        .instance_sets = POOL(THIN_FIELD, seam_instance_set),
    };
    block->resources = seam_resources_make();
    block->bindings.pool = POOL(INTERNAL, seam_binding);
    block->lights.pool = POOL(LIGHT, seam_light_record);
    block->lights.casters = POOL(SHADOW_CASTER, seam_caster_record);
    block->cameras.pool = POOL(CAMERA, seam_camera_record);
    seam_cameras_reframe(&block->cameras);
    block->atmosphere.skyboxes = POOL(SKYBOX, seam_skybox_record);
    block->lines = (seam_lines){.pool = POOL(LINE, seam_line_record), .debug_mesh = SEAM_NO_SLOT};
    block->labels = seam_labels_make(&block->renderer, desc->fonts);
    block->particles.emitters = POOL(EMITTER, seam_emitter_record);
    block->models.pool = POOL(MODEL, seam_model_record);
    block->models.templates = seam_shares_make(sizeof(seam_template), sizeof(seam_model_file *));
}

static seam_renderer *make_renderer(const seam_renderer_desc *desc, seam_error *error)
{
    renderer_block *block = seam_allocate(&desc->context.allocator, 1, sizeof *block);
    if (block == NULL) {
        seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for a renderer");
        return NULL;
    }
    lay_out(block, desc);
    seam_renderer *renderer = &block->renderer;
    if (!start_engine(renderer, desc, error)) {
        seam_renderer_destroy(renderer);
        return NULL;
    }
    return renderer;
}

seam_renderer *seam_renderer_create(const seam_renderer_desc *desc, seam_error *error)
{
    const seam_renderer_desc chosen = desc != NULL ? *desc : (seam_renderer_desc){0};
    seam_error failure;
    seam_renderer *renderer = make_renderer(&chosen, &failure);
    if (renderer == NULL) {
        seam_error_deliver(&failure, error, &chosen.context.logger);
    }
    return renderer;
}

void seam_renderer_destroy(seam_renderer *renderer)
{
    if (renderer == NULL) {
        return;
    }
    seam_models_release(renderer);
    seam_resources_free_all(renderer);
    seam_labels_release(renderer->labels, &renderer->context.allocator);
    seam_asset_cache_release(&renderer->textures);
    seam_asset_cache_release(&renderer->shaders);
    seam_environment_release(renderer);
    drop_target(renderer);
    if (renderer->owns_device) {
        seam_device_destroy(renderer->device);
    }
    const seam_allocator allocator = renderer->context.allocator;
    seam_particles_release(renderer->particles, &allocator);
    seam_lines_release(renderer->lines, &allocator);
    seam_instance_sets_release(&renderer->instance_sets, &allocator);
    seam_bindings_release(renderer->bindings, &allocator);
    seam_draw_list_release(renderer->draw_list, &allocator);
    seam_handles_release(&renderer->atmosphere->skyboxes, &allocator);
    seam_handles_release(&renderer->cameras->pool, &allocator);
    seam_handles_release(&renderer->lights->casters, &allocator);
    seam_handles_release(&renderer->lights->pool, &allocator);
    seam_nodes_release(&renderer->nodes, &allocator);
    seam_resources_release(renderer->resources, &allocator);
    seam_free(&allocator, renderer->observers);
    seam_free(&allocator, renderer);
}

const seam_error *seam_renderer_error(const seam_renderer *renderer)
{
    return &renderer->error;
}

const char *seam_renderer_name(const seam_renderer *renderer)
{
    return renderer->adapter->name;
}

void *seam_renderer_engine(const seam_renderer *renderer, const seam_render_adapter *adapter)
{
    return renderer->adapter == adapter ? renderer->engine : NULL;
}

seam_render_capabilities seam_renderer_capabilities(const seam_renderer *renderer)
{
    return renderer->capabilities;
}

seam_render_stats seam_renderer_stats(const seam_renderer *renderer)
{
    seam_render_stats stats = renderer->stats;
    stats.meshes = renderer->nodes.pool.live_count;
    return stats;
}

bool seam_renderer_resize(seam_renderer *renderer, uint32_t width, uint32_t height)
{
    const seam_vec2 size = {(float)width, (float)height};
    const seam_api_call call = SEAM_CALL_WITH(renderer, 0, &size);
    seam_error cause;
    return seam_call_end(&call, set_size(renderer, width, height, &cause) ||
                                    seam_call_pass_on(&call, &cause));
}

void seam_renderer_get_size(const seam_renderer *renderer, uint32_t *width, uint32_t *height)
{
    if (width != NULL) {
        *width = renderer->width;
    }
    if (height != NULL) {
        *height = renderer->height;
    }
}

bool seam_renderer_set_clear_color(seam_renderer *renderer, seam_rgba color)
{
    const seam_api_call call = SEAM_CALL_WITH(renderer, 0, &color);
    const bool accepted = seam_call_check_numbers(&call);
    if (accepted) {
        renderer->clear_color = seam_rgba_clamp(color);
    }
    return seam_call_end(&call, accepted);
}

bool seam_renderer_set_samples(seam_renderer *renderer, uint32_t samples)
{
    const float count = (float)samples;
    const uint32_t most = renderer->capabilities.max_samples;
    if (samples > 1) {
        seam_renderer_ask_for(renderer, SEAM_FEATURE_ANTIALIASING);
    }
    renderer->samples = samples < most ? samples : most;
    return seam_call_end(&SEAM_CALL_WITH(renderer, 0, &count), true);
}

// ---- Frames ----

static seam_device_frame last_frame(const seam_renderer *renderer)
{
    return (seam_device_frame){renderer->device, renderer->has_frame, renderer->target,
                               renderer->width, renderer->height};
}

bool seam_renderer_present(seam_renderer *renderer)
{
    const seam_api_call call = SEAM_CALL(renderer, 0);
    seam_error cause;
    return seam_call_end(&call, seam_device_present(last_frame(renderer), &cause) ||
                                    seam_call_pass_on(&call, &cause));
}

void seam_renderer_finish(seam_renderer *renderer)
{
    renderer->adapter->finish(renderer->engine);
}

bool seam_renderer_read_pixels(seam_renderer *renderer, uint8_t *pixels, size_t size)
{
    seam_error cause;
    return seam_device_read_pixels(last_frame(renderer), pixels, size, &cause) ||
           seam_call_pass_on(&SEAM_CALL(renderer, 0), &cause);
}

bool seam_renderer_save_png(seam_renderer *renderer, const char *path)
{
    seam_error cause;
    return seam_device_save_png(last_frame(renderer), path, &cause) ||
           seam_call_pass_on(&SEAM_CALL(renderer, 0), &cause);
}

// ---- As a layer service ----

static const seam_layer_desc scene_layer = {"scene", SEAM_ORDER_SCENE, SEAM_LAYER_WORLD};

static bool mount(void *self, const seam_layer_surface *surfaces, seam_error *error)
{
    (void)error;
    seam_renderer *renderer = self;
    drop_target(renderer);
    renderer->surface = surfaces[0];
    renderer->target = seam_compositor_target(surfaces[0]);
    return true;
}

static void unmount(void *self)
{
    seam_renderer *renderer = self;
    drop_target(renderer);
    renderer->surface = (seam_layer_surface){0};
}

static bool resize(void *self, const seam_layer_size *size, seam_error *error)
{
    (void)error;
    seam_renderer *renderer = self;
    renderer->width = size->pixel_width;
    renderer->height = size->pixel_height;
    renderer->has_frame = false;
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

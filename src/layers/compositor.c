// The native layer host. A surface is a target of the device, plus one so that zero stays null.
#include <seam/layers.h>

#include "base/internal.h"
#include "layers/internal.h"

struct seam_compositor {
    seam_context context;
    seam_error error;
    seam_layer_host host;
    seam_device *device;
    uint32_t width, height; ///< Of every target; 1 x 1 while the window is minimised.

    seam_resource *targets; ///< Of the surfaces.
    seam_resource *sources; ///< With room for them all.
    uint32_t target_count, target_capacity;

    /// Where several layers are blended. It is made when first needed.
    bool has_blend_target;
    seam_resource blend_target;

    bool has_image;
    seam_resource image;
};

static bool size_target(const seam_compositor *compositor, seam_resource target, seam_error *error)
{
    return seam_device_adapter(compositor->device)
        ->set_target(seam_device_engine(compositor->device), target, compositor->width,
                     compositor->height, error);
}

static bool create_target(seam_compositor *compositor, seam_resource *target, seam_error *error)
{
    return seam_device_add_target(compositor->device, compositor->width, compositor->height, target,
                                  error);
}

static void destroy_target(seam_compositor *compositor, seam_resource target)
{
    seam_device_remove(compositor->device, SEAM_RESOURCE_TARGET, target);
    compositor->has_image = compositor->has_image && compositor->image != target;
}

// ---- The host's table ----

static bool resize(void *self, const seam_layer_size *size, seam_error *error)
{
    seam_compositor *compositor = self;
    const bool is_minimised = size->pixel_width == 0 || size->pixel_height == 0;
    compositor->width = is_minimised ? 1 : size->pixel_width;
    compositor->height = is_minimised ? 1 : size->pixel_height;
    compositor->has_image = false;
    for (uint32_t i = 0; i < compositor->target_count; i++) {
        if (!size_target(compositor, compositor->targets[i], error)) {
            return false;
        }
    }
    return !compositor->has_blend_target ||
           size_target(compositor, compositor->blend_target, error);
}

static seam_layer_surface create_surface(void *self, const seam_layer *layer, seam_error *error)
{
    (void)layer;
    seam_compositor *compositor = self;
    const seam_parallel_array arrays[] = {SEAM_PARALLEL(compositor->targets),
                                          SEAM_PARALLEL(compositor->sources)};
    if (!seam_reserve_parallel(arrays, SEAM_COUNT(arrays), &compositor->target_capacity,
                               (size_t)compositor->target_count + 1,
                               &compositor->context.allocator)) {
        seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
        return (seam_layer_surface){0};
    }
    seam_resource target = 0;
    if (!create_target(compositor, &target, error)) {
        return (seam_layer_surface){0};
    }
    compositor->targets[compositor->target_count++] = target;
    return (seam_layer_surface){(uint64_t)target + 1};
}

static void destroy_surface(void *self, seam_layer_surface surface)
{
    seam_compositor *compositor = self;
    const seam_resource target = seam_compositor_target(surface);
    for (uint32_t i = 0; i < compositor->target_count; i++) {
        if (compositor->targets[i] == target) {
            compositor->targets[i] = compositor->targets[--compositor->target_count];
            destroy_target(compositor, target);
            return;
        }
    }
}

/// Lists the targets that can be seen, back to front, and returns how many there are.
static uint32_t choose_sources(seam_compositor *compositor, const seam_layer *layers,
                               uint32_t count)
{
    uint32_t source_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (layers[i].report.empty) {
            continue;
        }
        if (layers[i].report.opaque) {
            source_count = 0;
        }
        compositor->sources[source_count++] = seam_compositor_target(layers[i].surface);
    }
    return source_count;
}

static bool blend(seam_compositor *compositor, uint32_t source_count, seam_error *error)
{
    const seam_render_adapter *adapter = seam_device_adapter(compositor->device);
    if (!seam_device_capabilities(compositor->device)->layers) {
        return seam_error_set(error, SEAM_ERROR_UNAVAILABLE,
                              "the \"%s\" renderer cannot blend layers, so exactly one may have "
                              "anything in it",
                              adapter->name);
    }
    if (!compositor->has_blend_target) {
        compositor->has_blend_target = create_target(compositor, &compositor->blend_target, error);
    }
    return compositor->has_blend_target &&
           adapter->composite(seam_device_engine(compositor->device), compositor->blend_target,
                              compositor->sources, source_count, error);
}

static bool compose(void *self, const seam_layer *layers, uint32_t count, bool changed,
                    seam_error *error)
{
    seam_compositor *compositor = self;
    if (compositor->has_image && !changed) {
        return true;
    }
    const uint32_t source_count = choose_sources(compositor, layers, count);
    compositor->has_image = source_count == 1 || blend(compositor, source_count, error);
    compositor->image = source_count == 1 ? compositor->sources[0] : compositor->blend_target;
    return compositor->has_image;
}

// ---- The compositor ----

seam_compositor *seam_compositor_create(seam_device *device, const seam_context *context,
                                        seam_error *error)
{
    const seam_context given = context != NULL ? *context : (seam_context){0};
    seam_compositor *compositor =
        device != NULL ? seam_allocate(&given.allocator, 1, sizeof *compositor) : NULL;
    if (compositor == NULL) {
        seam_error failure;
        if (device == NULL) {
            seam_error_set(&failure, SEAM_ERROR_ARGUMENT, "a compositor needs a device");
        } else {
            seam_error_set(&failure, SEAM_ERROR_MEMORY, "out of memory for a compositor");
        }
        seam_error_deliver(&failure, error, &given.logger);
        return NULL;
    }
    compositor->context = given;
    compositor->device = device;
    compositor->host = (seam_layer_host){
        .version = SEAM_LAYER_CONTRACT_VERSION,
        .self = compositor,
        .resize = resize,
        .create_surface = create_surface,
        .destroy_surface = destroy_surface,
        .compose = compose,
    };
    return compositor;
}

void seam_compositor_destroy(seam_compositor *compositor)
{
    if (compositor == NULL) {
        return;
    }
    if (compositor->has_blend_target) {
        destroy_target(compositor, compositor->blend_target);
    }
    const seam_allocator allocator = compositor->context.allocator;
    seam_free(&allocator, compositor->targets);
    seam_free(&allocator, compositor->sources);
    seam_free(&allocator, compositor);
}

const seam_error *seam_compositor_error(const seam_compositor *compositor)
{
    return &compositor->error;
}

const seam_layer_host *seam_compositor_host(const seam_compositor *compositor)
{
    return &compositor->host;
}

seam_resource seam_compositor_target(seam_layer_surface surface)
{
    return (seam_resource)(surface.id - 1);
}

static bool report(seam_compositor *compositor, const seam_error *failure)
{
    compositor->error = *failure;
    seam_log_error(&compositor->context.logger, failure);
    return false;
}

static seam_device_frame last_frame(const seam_compositor *compositor)
{
    return (seam_device_frame){compositor->device, compositor->has_image, compositor->image,
                               compositor->width, compositor->height};
}

bool seam_compositor_present(seam_compositor *compositor)
{
    seam_error failure;
    return seam_device_present(last_frame(compositor), &failure) || report(compositor, &failure);
}

bool seam_compositor_read_pixels(seam_compositor *compositor, uint8_t *pixels, size_t size)
{
    seam_error failure;
    return seam_device_read_pixels(last_frame(compositor), pixels, size, &failure) ||
           report(compositor, &failure);
}

bool seam_compositor_save_png(seam_compositor *compositor, const char *path)
{
    seam_error failure;
    return seam_device_save_png(last_frame(compositor), path, &failure) ||
           report(compositor, &failure);
}

#include <seam/device.h>

#include "assets/internal.h"
#include "base/internal.h"
#include "layers/internal.h"

/// The stack has room for every id ever given out, so that returning one cannot fail.
typedef struct id_source {
    seam_resource *returned;
    uint32_t returned_count;
    uint32_t capacity;
    uint32_t next;
} id_source;

struct seam_device {
    seam_context context;
    const seam_render_adapter *adapter;
    void *engine;
    seam_jobs *jobs;
    seam_render_capabilities capabilities;
    bool has_window;
    id_source ids[SEAM_RESOURCE_KINDS];
};

static bool check_adapter(const seam_render_adapter *adapter, seam_error *error)
{
    if (adapter == NULL) {
        return seam_error_set(error, SEAM_ERROR_ARGUMENT, "drawing needs an adapter");
    }
    if (adapter->version != SEAM_RENDER_ADAPTER_VERSION) {
        return seam_error_set(error, SEAM_ERROR_VERSION,
                              "the adapter was made for version %u of the table, not %d",
                              adapter->version, SEAM_RENDER_ADAPTER_VERSION);
    }
    const seam_table_member members[] = {
        SEAM_REQUIRED(adapter, name),          SEAM_REQUIRED(adapter, create),
        SEAM_REQUIRED(adapter, destroy),       SEAM_REQUIRED(adapter, get_capabilities),
        SEAM_REQUIRED(adapter, set_geometry),  SEAM_REQUIRED(adapter, free_geometry),
        SEAM_REQUIRED(adapter, set_material),  SEAM_REQUIRED(adapter, free_material),
        SEAM_REQUIRED(adapter, set_target),    SEAM_REQUIRED(adapter, free_target),
        SEAM_REQUIRED(adapter, draw),          SEAM_REQUIRED(adapter, finish),
        SEAM_REQUIRED(adapter, present),       SEAM_REQUIRED(adapter, read_pixels),
        SEAM_REQUIRED(adapter, move_vertices),
    };
    return seam_adapter_check(members, SEAM_COUNT(members), error);
}

static bool check_claims(const seam_device *device, seam_error *error)
{
    const seam_render_adapter *adapter = device->adapter;
    const seam_render_capabilities *claims = &device->capabilities;
    const seam_table_member members[] = {
        {"set_texture", !claims->textures || adapter->set_texture != NULL},
        {"update_texture", !claims->textures || adapter->update_texture != NULL},
        {"free_texture", !claims->textures || adapter->free_texture != NULL},
        {"composite", !claims->layers || adapter->composite != NULL},
        {"set_shader", !claims->shaders || adapter->set_shader != NULL},
        {"free_shader", !claims->shaders || adapter->free_shader != NULL},
    };
    return seam_adapter_check(members, SEAM_COUNT(members), error);
}

static bool start_engine(seam_device *device, const seam_device_desc *desc, seam_error *error)
{
    const seam_render_adapter_setup setup = {desc->context, desc->jobs, desc->surface};
    device->jobs = desc->jobs;
    device->engine = desc->adapter->create(&setup, seam_adapter_error(error));
    if (device->engine == NULL) {
        return false;
    }
    desc->adapter->get_capabilities(device->engine, &device->capabilities);
    return check_claims(device, error);
}

static seam_device *make_device(const seam_device_desc *desc, seam_error *error)
{
    if (!check_adapter(desc->adapter, error)) {
        return NULL;
    }
    seam_device *device = seam_allocate(&desc->context.allocator, 1, sizeof *device);
    if (device == NULL) {
        seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for a device");
        return NULL;
    }
    device->context = desc->context;
    device->adapter = desc->adapter;
    device->has_window = desc->surface != NULL;
    if (!start_engine(device, desc, error)) {
        seam_device_destroy(device);
        return NULL;
    }
    return device;
}

seam_device *seam_device_create(const seam_device_desc *desc, seam_error *error)
{
    const seam_device_desc chosen = desc != NULL ? *desc : (seam_device_desc){0};
    seam_error failure;
    seam_device *device = make_device(&chosen, &failure);
    if (device == NULL) {
        seam_error_deliver(&failure, error, &chosen.context.logger);
    }
    return device;
}

void seam_device_destroy(seam_device *device)
{
    if (device == NULL) {
        return;
    }
    if (device->engine != NULL) {
        device->adapter->destroy(device->engine);
    }
    const seam_allocator allocator = device->context.allocator;
    for (uint32_t kind = 0; kind < SEAM_RESOURCE_KINDS; kind++) {
        seam_free(&allocator, device->ids[kind].returned);
    }
    seam_free(&allocator, device);
}

const seam_render_adapter *seam_device_adapter(const seam_device *device)
{
    return device->adapter;
}

seam_jobs *seam_device_jobs(const seam_device *device)
{
    return device->jobs;
}

void *seam_device_engine(const seam_device *device)
{
    return device->engine;
}

const seam_render_capabilities *seam_device_capabilities(const seam_device *device)
{
    return &device->capabilities;
}

bool seam_device_take_id(seam_device *device, seam_resource_kind kind, seam_resource *id)
{
    id_source *ids = &device->ids[kind];
    if (ids->returned_count > 0) {
        *id = ids->returned[--ids->returned_count];
        return true;
    }
    if (!seam_reserve(&device->context.allocator, &ids->returned, &ids->capacity,
                      (size_t)ids->next + 1, sizeof *ids->returned)) {
        return false;
    }
    *id = ids->next++;
    return true;
}

void seam_device_return_id(seam_device *device, seam_resource_kind kind, seam_resource id)
{
    id_source *ids = &device->ids[kind];
    ids->returned[ids->returned_count++] = id;
}

// ---- Resources ----

static bool begin(seam_device *device, seam_resource_kind kind, seam_resource *id,
                  seam_error *error)
{
    seam_adapter_error(error);
    return seam_device_take_id(device, kind, id) ||
           seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
}

static bool end(seam_device *device, seam_resource_kind kind, seam_resource id, bool was_made)
{
    if (!was_made) {
        seam_device_return_id(device, kind, id);
    }
    return was_made;
}

bool seam_device_add_geometry(seam_device *device, const seam_geometry_data *data,
                              seam_resource *id, seam_error *error)
{
    const seam_resource_kind kind = SEAM_RESOURCE_GEOMETRY;
    return begin(device, kind, id, error) &&
           end(device, kind, *id, device->adapter->set_geometry(device->engine, *id, data, error));
}

bool seam_device_add_material(seam_device *device, const seam_material_data *data,
                              seam_resource *id, seam_error *error)
{
    const seam_resource_kind kind = SEAM_RESOURCE_MATERIAL;
    return begin(device, kind, id, error) &&
           end(device, kind, *id, device->adapter->set_material(device->engine, *id, data, error));
}

bool seam_device_add_texture(seam_device *device, const seam_texture_data *data, seam_resource *id,
                             seam_error *error)
{
    const seam_resource_kind kind = SEAM_RESOURCE_TEXTURE;
    return begin(device, kind, id, error) &&
           end(device, kind, *id, device->adapter->set_texture(device->engine, *id, data, error));
}

bool seam_device_add_shader(seam_device *device, const seam_shader_program *program,
                            seam_resource *id, seam_error *error)
{
    const seam_resource_kind kind = SEAM_RESOURCE_SHADER;
    return begin(device, kind, id, error) &&
           end(device, kind, *id, device->adapter->set_shader(device->engine, *id, program, error));
}

bool seam_device_add_target(seam_device *device, uint32_t width, uint32_t height, seam_resource *id,
                            seam_error *error)
{
    const seam_resource_kind kind = SEAM_RESOURCE_TARGET;
    return begin(device, kind, id, error) &&
           end(device, kind, *id,
               device->adapter->set_target(device->engine, *id, width, height, error));
}

void seam_device_remove(seam_device *device, seam_resource_kind kind, seam_resource id)
{
    void (*const frees[SEAM_RESOURCE_KINDS])(void *, seam_resource) = {
        [SEAM_RESOURCE_GEOMETRY] = device->adapter->free_geometry,
        [SEAM_RESOURCE_TEXTURE] = device->adapter->free_texture,
        [SEAM_RESOURCE_MATERIAL] = device->adapter->free_material,
        [SEAM_RESOURCE_TARGET] = device->adapter->free_target,
        [SEAM_RESOURCE_SHADER] = device->adapter->free_shader,
    };
    frees[kind](device->engine, id);
    seam_device_return_id(device, kind, id);
}

// ---- Frames ----

bool seam_device_present(seam_device_frame frame, seam_error *error)
{
    const seam_device *device = frame.device;
    return !frame.is_drawn || !device->has_window ||
           device->adapter->present(device->engine, frame.target, seam_adapter_error(error));
}

static size_t size_of(seam_device_frame frame)
{
    return (size_t)frame.width * frame.height * 4;
}

static bool check_readable(seam_device_frame frame, const void *destination, seam_error *error)
{
    if (!frame.device->capabilities.pixels) {
        return seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "the %s renderer makes no pixels",
                              frame.device->adapter->name);
    }
    if (!frame.is_drawn) {
        return seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "no frame has been drawn at %u x %u",
                              frame.width, frame.height);
    }
    return destination != NULL ||
           seam_error_set(error, SEAM_ERROR_ARGUMENT, "a required pointer is NULL");
}

bool seam_device_read_pixels(seam_device_frame frame, uint8_t *pixels, size_t size,
                             seam_error *error)
{
    const seam_device *device = frame.device;
    if (!check_readable(frame, pixels, error)) {
        return false;
    }
    if (size < size_of(frame)) {
        return seam_error_set(error, SEAM_ERROR_ARGUMENT, "%u x %u pixels need %zu bytes, not %zu",
                              frame.width, frame.height, size_of(frame), size);
    }
    return device->adapter->read_pixels(device->engine, frame.target, pixels,
                                        seam_adapter_error(error));
}

bool seam_device_save_png(seam_device_frame frame, const char *path, seam_error *error)
{
    const seam_allocator *allocator = &frame.device->context.allocator;
    if (!check_readable(frame, path, error)) {
        return false;
    }
    uint8_t *pixels = seam_reallocate(allocator, NULL, size_of(frame), 1);
    if (pixels == NULL) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for an image of %u x %u",
                              frame.width, frame.height);
    }
    seam_bytes png = {0};
    const bool saved =
        seam_device_read_pixels(frame, pixels, size_of(frame), error) &&
        (seam_png_encode(pixels, frame.width, frame.height, allocator, &png, error) ||
         seam_error_locate(error, path, 0, 0)) &&
        seam_file_write(path, png.data, png.size, error);
    seam_free(allocator, png.data);
    seam_free(allocator, pixels);
    return saved;
}

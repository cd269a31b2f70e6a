#include <seam/device.h>

#include "assets/png.h"
#include "layers/adapter_error.h"
#include "layers/device.h"

#include <string.h>

enum {
    BYTES_PER_PIXEL = 4
};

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

seam_error *seam_adapter_error(seam_error *error)
{
    static const char message[] = "the adapter failed and did not say why";
    error->code = SEAM_ERROR_UNAVAILABLE;
    error->line = 0;
    error->column = 0;
    error->file[0] = '\0';
    memcpy(error->message, message, sizeof message);
    return error;
}

typedef struct table_member {
    const char *name;
    bool is_sound;
} table_member;

static bool check_members(const table_member *members, uint32_t count, seam_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!members[i].is_sound) {
            return seam_error_set(error, SEAM_ERROR_ARGUMENT, "the adapter's table lacks `%s`",
                                  members[i].name);
        }
    }
    return true;
}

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
    const table_member members[] = {
        {"name", adapter->name != NULL},
        {"create", adapter->create != NULL},
        {"destroy", adapter->destroy != NULL},
        {"get_capabilities", adapter->get_capabilities != NULL},
        {"set_geometry", adapter->set_geometry != NULL},
        {"free_geometry", adapter->free_geometry != NULL},
        {"set_material", adapter->set_material != NULL},
        {"free_material", adapter->free_material != NULL},
        {"set_target", adapter->set_target != NULL},
        {"free_target", adapter->free_target != NULL},
        {"draw", adapter->draw != NULL},
        {"finish", adapter->finish != NULL},
        {"present", adapter->present != NULL},
        {"read_pixels", adapter->read_pixels != NULL},
    };
    return check_members(members, SEAM_COUNT(members), error);
}

static bool check_claims(const seam_device *device, seam_error *error)
{
    const seam_render_adapter *adapter = device->adapter;
    const seam_render_capabilities *claims = &device->capabilities;
    const table_member members[] = {
        {"set_texture", !claims->textures || adapter->set_texture != NULL},
        {"update_texture", !claims->textures || adapter->update_texture != NULL},
        {"free_texture", !claims->textures || adapter->free_texture != NULL},
        {"composite", !claims->layers || adapter->composite != NULL},
    };
    return check_members(members, SEAM_COUNT(members), error);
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

bool seam_device_present(seam_device *device, seam_resource target, seam_error *error)
{
    seam_error failure;
    if (device->has_window &&
        !device->adapter->present(device->engine, target, seam_adapter_error(&failure))) {
        seam_error_deliver(&failure, error, &device->context.logger);
        return false;
    }
    return true;
}

static bool save_png(seam_device *device, seam_resource target, uint32_t width, uint32_t height,
                     const char *path, seam_error *error)
{
    if (!device->capabilities.pixels) {
        return seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "the %s renderer makes no pixels",
                              device->adapter->name);
    }
    const seam_allocator *allocator = &device->context.allocator;
    uint8_t *pixels = seam_reallocate(allocator, NULL, (size_t)width * height, BYTES_PER_PIXEL);
    if (pixels == NULL) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for a picture of %u x %u",
                              width, height);
    }
    const bool saved =
        device->adapter->read_pixels(device->engine, target, pixels, seam_adapter_error(error)) &&
        seam_png_write(path, pixels, width, height, error);
    seam_free(allocator, pixels);
    return saved;
}

bool seam_device_save_png(seam_device *device, seam_resource target, uint32_t width,
                          uint32_t height, const char *path, seam_error *error)
{
    seam_error failure;
    if (!save_png(device, target, width, height, path, &failure)) {
        seam_error_deliver(&failure, error, &device->context.logger);
        return false;
    }
    return true;
}

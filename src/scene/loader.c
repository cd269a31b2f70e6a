// The loader's life, its failures and its events.
#include "scene/loader.h"

#include "base/internal.h"
#include "files/internal.h"
#include "scene/live/live.h"

static const seam_field scene_payload_fields[] = {
    {SEAM_FIELD(seam_scene_payload, url, "url", SEAM_KIND_STRING)},
    {SEAM_FIELD(seam_scene_payload, name, "name", SEAM_KIND_STRING)},
    {SEAM_FIELD(seam_scene_payload, error, "error", SEAM_KIND_STRING)},
    {SEAM_FIELD(seam_scene_payload, entity_count, "entityCount", SEAM_KIND_INT)},
};
const seam_type seam_scene_payload_type = {
    SEAM_TYPE(seam_scene_payload, "ScenePayload", scene_payload_fields)};

static const seam_field part_payload_fields[] = {
    {SEAM_FIELD(seam_scene_part_payload, entity_name, "entityName", SEAM_KIND_STRING)},
    {SEAM_FIELD(seam_scene_part_payload, component_type, "componentType", SEAM_KIND_STRING)},
    {SEAM_FIELD(seam_scene_part_payload, system_name, "systemName", SEAM_KIND_STRING)},
    {SEAM_FIELD(seam_scene_part_payload, component_count, "componentCount", SEAM_KIND_INT)},
};
const seam_type seam_scene_part_payload_type = {
    SEAM_TYPE(seam_scene_part_payload, "ScenePartPayload", part_payload_fields)};

static const seam_event_info event_infos[SEAM_LOADER_EVENT_COUNT] = {
    [SEAM_SCENE_LOADING] = {"sceneloader.loading", &seam_scene_payload_type},
    [SEAM_SCENE_LOADED] = {"sceneloader.loaded", &seam_scene_payload_type},
    [SEAM_SCENE_FAILED] = {"sceneloader.error", &seam_scene_payload_type},
    [SEAM_SCENE_SYSTEM_CREATED] = {"sceneloader.system.created", &seam_scene_part_payload_type},
    [SEAM_SCENE_COMPONENT_LOADED] = {"sceneloader.component.loaded", &seam_scene_part_payload_type},
    [SEAM_SCENE_ENTITY_CREATED] = {"sceneloader.entity.created", &seam_scene_part_payload_type},
};

static bool keep_assets_root(seam_loader *loader)
{
    const seam_allocator *allocator = &loader->context.allocator;
    seam_files *files = &loader->desc.files;
    if (files->assets_root == NULL) {
        return true;
    }
    seam_error ignored;
    loader->root = seam_location_join(files, "", "/", allocator, &ignored);
    files->assets_root = seam_string_copy(allocator, files->assets_root);
    return loader->root != NULL && files->assets_root != NULL;
}

static bool set_up(seam_loader *loader, seam_error *error)
{
    const seam_allocator *allocator = &loader->context.allocator;
    if (!keep_assets_root(loader) ||
        !seam_reserve(allocator, &loader->registrations, &loader->registration_capacity, 1,
                      sizeof *loader->registrations)) {
        return false;
    }
    loader->registrations[loader->registration_count++] = (seam_registration){
        &seam_transform_type, .area = "pose",
        .example = SEAM_JSON({"Transform": {"position": [0, 1, 0], "rotation": [0, 1.57, 0]}})};

    seam_bus *bus = seam_world_bus(loader->world);
    for (uint32_t i = 0; i < SEAM_LOADER_EVENT_COUNT; i++) {
        loader->events[i] = seam_bus_define(bus, event_infos[i].name, event_infos[i].payload);
        if (loader->events[i].id == 0) {
            *error = *seam_bus_error(bus);
            return false;
        }
    }
    return true;
}

seam_loader *seam_loader_create(seam_world *world, const seam_loader_desc *desc, seam_error *error)
{
    const seam_context *context = seam_world_context(world);
    seam_error failure;
    seam_error_set(&failure, SEAM_ERROR_MEMORY, "out of memory for a scene loader");
    seam_loader *loader = seam_allocate(&context->allocator, 1, sizeof *loader);
    if (loader != NULL) {
        loader->world = world;
        loader->context = *context;
        loader->desc = desc != NULL ? *desc : (seam_loader_desc){0};
        if (set_up(loader, &failure)) {
            return loader;
        }
    }
    seam_loader_destroy(loader);
    seam_error_deliver(&failure, error, &context->logger);
    return NULL;
}

void seam_loader_destroy(seam_loader *loader)
{
    if (loader == NULL) {
        return;
    }
    for (uint32_t i = 0; i < loader->live_count; i++) {
        seam_live_destroy(loader, loader->live[i]);
    }
    for (uint32_t i = 0; i < loader->scene_count; i++) {
        seam_scene_release(loader->scenes[i]);
    }
    seam_scene_release(loader->level);
    const seam_allocator allocator = loader->context.allocator;
    seam_free(&allocator, loader->desc.files.assets_root);
    seam_free(&allocator, loader->root);
    seam_free(&allocator, loader->arrival);
    seam_free(&allocator, loader->registrations);
    seam_free(&allocator, loader->scenes);
    seam_index_map_release(&loader->scenes_by_name, &allocator);
    seam_free(&allocator, loader->live);
    seam_free(&allocator, loader->systems);
    seam_free(&allocator, loader);
}

const seam_error *seam_loader_error(const seam_loader *loader)
{
    return &loader->error;
}

const seam_files *seam_loader_files(const seam_loader *loader)
{
    return &loader->desc.files;
}

void seam_loader_check_assets_with(seam_loader *loader, seam_asset_check check)
{
    loader->check_asset = check;
}

uint32_t seam_loader_edition(const seam_loader *loader)
{
    return loader->edition;
}

void seam_loader_observe_includes(seam_loader *loader, seam_file_observer observer)
{
    loader->include_observer = observer;
}

bool seam_loader_report(seam_loader *loader)
{
    seam_log_error(&loader->context.logger, &loader->error);
    return false;
}

bool seam_loader_fail(seam_loader *loader, seam_error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    seam_error_format(&loader->error, code, format, arguments);
    va_end(arguments);
    return seam_loader_report(loader);
}

bool seam_loader_out_of_memory(seam_loader *loader)
{
    seam_loader_fail(loader, SEAM_ERROR_MEMORY, "the scene loader is out of memory");
    return false;
}

bool seam_loader_world_failed(seam_loader *loader)
{
    loader->error = *seam_world_error(loader->world);
    return false;
}

void seam_loader_emit(seam_loader *loader, seam_loader_event event, seam_entity entity,
                      const void *payload)
{
    seam_bus_emit(seam_world_bus(loader->world), loader->events[event], entity, payload);
}

#include "scene/live/live.h"

#include "ecs/internal.h"
#include "events/internal.h"
#include "reflect/internal.h"

seam_live_scene *seam_live_create(seam_loader *loader, seam_scene *scene)
{
    const seam_allocator *allocator = &loader->context.allocator;
    const size_t target_count = (size_t)scene->record_count + scene->outsider_count + 1;
    seam_live_scene *live = seam_allocate(allocator, 1, sizeof *live);
    seam_entity *targets = seam_allocate(allocator, target_count, sizeof *targets);
    if (live == NULL || targets == NULL ||
        !seam_reserve(allocator, &loader->live, &loader->live_capacity, loader->live_count + 1,
                      sizeof *loader->live)) {
        seam_free(allocator, live);
        seam_free(allocator, targets);
        seam_loader_out_of_memory(loader);
        return NULL;
    }
    *live = (seam_live_scene){{scene, targets + 1, scene->record_count}, scene, targets};
    scene->holders++;
    if (!seam_systems_list(loader, live)) {
        seam_live_destroy(loader, live);
        return NULL;
    }
    return live;
}

void seam_live_destroy(seam_loader *loader, seam_live_scene *live)
{
    if (live != NULL) {
        seam_scene_release(live->scene);
        seam_free(&loader->context.allocator, live->targets);
        seam_free(&loader->context.allocator, live->systems);
        seam_free(&loader->context.allocator, live);
    }
}

seam_entity seam_instance_entity(const seam_instance *instance, const char *name)
{
    const uint32_t target = name != NULL ? seam_scene_find_record(instance->scene, name) : 0;
    return target != 0 ? instance->entities[target - 1] : (seam_entity){0};
}

bool seam_live_enter(seam_loader *loader)
{
    if (loader->is_changing_world) {
        return seam_loader_fail(loader, SEAM_ERROR_ARGUMENT,
                                "a scene cannot be instantiated or reloaded while another is");
    }
    loader->is_changing_world = true;
    return true;
}

bool seam_live_set_outsider(seam_loader *loader, seam_live_scene *live, uint32_t index,
                            seam_entity entity)
{
    live->targets[live->scene->record_count + 1 + index] = entity;
    return entity.id != 0 || seam_loader_report_outsider(loader, &live->scene->outsiders[index]);
}

bool seam_live_check_name(seam_loader *loader, const seam_live_scene *live, uint32_t index)
{
    const seam_scene_record *record = &live->scene->records[index];
    if (seam_details_of(record)->keys.anonymous ||
        seam_entity_find(loader->world, record->name).id == 0) {
        return true;
    }
    seam_error_set(&loader->error, SEAM_ERROR_DUPLICATE,
                   "the world already has an entity named \"%.80s\"", record->name);
    seam_error_locate(&loader->error, live->scene->origin, 0, 0);
    return seam_loader_report(loader);
}

/// A name that the entity has no component for is passed over, as an unknown component is.
static bool disable_components(seam_world *world, seam_entity entity, seam_list names)
{
    for (uint32_t i = 0; i < names.count; i++) {
        const seam_type *type = seam_component_find(world, ((const char *const *)names.items)[i]);
        if (seam_entity_has(world, entity, type) &&
            !seam_entity_set_enabled(world, entity, type, false)) {
            return false;
        }
    }
    return true;
}

bool seam_live_spawn_as(seam_loader *loader, seam_live_scene *live, uint32_t index,
                        const char *name, seam_entity parent)
{
    const seam_scene_record *record = &live->scene->records[index];
    const seam_entity_keys *keys = &seam_details_of(record)->keys;
    const seam_entity_desc desc = {
        .components = record->components,
        .component_count = record->component_count,
        .tags = keys->tags.items,
        .tag_count = keys->tags.count,
        .name = name,
        .parent = parent,
        .inactive = !keys->active,
    };
    seam_world *world = loader->world;
    const seam_entity entity =
        keys->has_slot && live->scene->keys.info.is_saved_game && seam_world_is_restoring(world)
            ? seam_world_spawn_at(world, (uint32_t)keys->slot, &desc)
            : seam_entity_spawn(world, &desc);
    live->targets[index + 1] = entity;
    return (entity.id != 0 && disable_components(world, entity, keys->disabled)) ||
           seam_loader_world_failed(loader);
}

bool seam_live_spawn(seam_loader *loader, seam_live_scene *live, uint32_t index)
{
    const seam_scene_record *record = &live->scene->records[index];
    const char *name = seam_details_of(record)->keys.anonymous ? NULL : record->name;
    return seam_live_spawn_as(loader, live, index, name, (seam_entity){0});
}

static void bind_item(void *user, const seam_field *field, void *item)
{
    const seam_live_scene *live = user;
    seam_entity *entity = item;
    if (field->kind == SEAM_KIND_ENTITY &&
        entity->id <= live->scene->record_count + live->scene->outsider_count) {
        *entity = live->targets[entity->id];
    }
}

void seam_live_bind(const seam_live_scene *live, const seam_type *type, void *value)
{
    seam_value_visit(type, value, bind_item, (void *)live);
}

bool seam_live_bind_record(seam_loader *loader, const seam_live_scene *live, uint32_t index)
{
    const seam_scene_record *record = &live->scene->records[index];
    if (record->details == NULL || !record->details->has_references) {
        return true;
    }
    for (uint32_t i = 0; i < record->component_count; i++) {
        const seam_type *type = record->components[i].type;
        void *value = seam_entity_edit(loader->world, live->targets[index + 1], type);
        if (value == NULL) {
            return seam_loader_world_failed(loader);
        }
        seam_live_bind(live, type, value);
    }
    return true;
}

seam_entity seam_live_parent(const seam_live_scene *live, uint32_t index)
{
    return live->targets[seam_details_of(&live->scene->records[index])->keys.parent.id];
}

bool seam_live_is_watched(const seam_loader *loader)
{
    const seam_bus *bus = seam_world_bus(loader->world);
    return seam_bus_is_heard(bus, loader->events[SEAM_SCENE_COMPONENT_LOADED]) ||
           seam_bus_is_heard(bus, loader->events[SEAM_SCENE_ENTITY_CREATED]);
}

void seam_live_announce(seam_loader *loader, const seam_live_scene *live, uint32_t index)
{
    const seam_scene_record *record = &live->scene->records[index];
    const seam_entity entity = live->targets[index + 1];
    for (uint32_t i = 0; i < record->component_count; i++) {
        const seam_scene_part_payload loaded = {record->name, record->components[i].type->name};
        seam_loader_emit(loader, SEAM_SCENE_COMPONENT_LOADED, entity, &loaded);
    }
    const seam_scene_part_payload created = {record->name,
                                             .component_count = (int32_t)record->written_count};
    seam_loader_emit(loader, SEAM_SCENE_ENTITY_CREATED, entity, &created);
}

static const char LEAVING_TAG[] = "seam.leaving";

bool seam_live_mark_leaving(seam_world *world, seam_entity entity)
{
    return seam_entity_add_tag(world, entity, LEAVING_TAG);
}

bool seam_live_unmark_leaving(seam_world *world, seam_entity entity)
{
    seam_entity_remove_tag(world, entity, LEAVING_TAG);
    return true;
}

bool seam_live_is_leaving(const seam_world *world, seam_entity entity)
{
    return seam_entity_has_tag(world, entity, LEAVING_TAG);
}

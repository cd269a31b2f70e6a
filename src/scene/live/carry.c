#include "scene/live/carry.h"

#include "ecs/internal.h"
#include "files/internal.h"
#include "scene/fields.h"
#include "scene/live/merge.h"
#include "scene/read/relocate.h"
#include "scene/rebase.h"

#include <string.h>

// ---- Choosing ----

bool seam_carry_has(const seam_carry *carry, seam_entity entity)
{
    return carry->count != 0 &&
           seam_index_map_get(&carry->numbers, (seam_index_key){entity.id}) != 0;
}

bool seam_carry_has_component(const seam_carry *carry, const char *name)
{
    const seam_type *type = seam_component_find(carry->loader->world, name);
    bool has_it = false;
    for (uint32_t i = 0; !has_it && i < carry->count; i++) {
        has_it = seam_entity_has(carry->loader->world, carry->entities[i], type);
    }
    return has_it;
}

bool seam_entity_serves_pool(const seam_world *world, seam_entity entity)
{
    seam_pool pool = seam_entity_pool(world, entity);
    bool serves = pool.id != 0;
    for (uint32_t cursor = 0; !serves && (pool = seam_world_next_pool(world, &cursor)).id != 0;) {
        serves = seam_pool_describe(world, pool)->original.id == entity.id;
    }
    return serves;
}

static bool add_tree(seam_carry *carry, seam_entity entity)
{
    const seam_world *world = carry->loader->world;
    if (seam_entity_serves_pool(world, entity)) {
        return true;
    }
    carry->entities[carry->count++] = entity;
    bool is_added = seam_index_map_put(&carry->numbers, (seam_index_key){entity.id}, carry->count,
                                       &carry->loader->context.allocator);
    for (seam_entity child = seam_entity_first_child(world, entity); is_added && child.id != 0;
         child = seam_entity_next_sibling(world, child)) {
        is_added = add_tree(carry, child);
    }
    return is_added;
}

static bool choose(seam_carry *carry, const seam_instantiate_desc *desc)
{
    const seam_world *world = carry->loader->world;
    const uint32_t count = seam_world_entity_count(world);
    carry->entities =
        seam_allocate(&carry->loader->context.allocator, count, 2 * sizeof *carry->entities);
    if (carry->entities == NULL) {
        return false;
    }
    seam_entity *all = carry->entities + count;
    seam_world_list_entities(world, all, count);
    for (uint32_t i = 0; i < count; i++) {
        if (seam_entity_parent(world, all[i]).id == 0 && desc->keep(desc->user, world, all[i]) &&
            !add_tree(carry, all[i])) {
            return false;
        }
    }
    return true;
}

bool seam_carry_begin(seam_carry *carry, const seam_instantiate_desc *desc, seam_live_scene *live)
{
    seam_loader *loader = carry->loader;
    if (!choose(carry, desc)) {
        return seam_loader_out_of_memory(loader);
    }
    carry->old_level = seam_scene_hold(loader->level);
    carry->old_base = seam_scene_hold(
        loader->live_count != 0 ? loader->live[loader->live_count - 1]->scene : NULL);
    for (uint32_t i = 0; carry->count != 0 && i < live->scene->record_count; i++) {
        const seam_entity namesake = seam_entity_find(loader->world, live->scene->records[i].name);
        if (seam_carry_has(carry, namesake)) {
            live->targets[i + 1] = namesake;
        } else if (namesake.id != 0 &&
                   !seam_index_map_put(&carry->heirs, (seam_index_key){namesake.id}, i + 1,
                                       &loader->context.allocator)) {
            return seam_loader_out_of_memory(loader);
        }
    }
    return true;
}

void seam_carry_release(seam_carry *carry)
{
    const seam_allocator *allocator = &carry->loader->context.allocator;
    seam_free(allocator, carry->entities);
    seam_index_map_release(&carry->numbers, allocator);
    seam_index_map_release(&carry->heirs, allocator);
    seam_scene_release(carry->old_level);
    seam_scene_release(carry->old_base);
}

// ---- Their references and paths ----

typedef struct arrival {
    const seam_carry *carry;
    seam_loader *loader;
    const seam_live_scene *live;
    const char *folder; ///< Of the new level.
    seam_json_writer json;
    bool has_failed;
} arrival;

static void put_path(void *user, seam_json path)
{
    arrival *work = user;
    const seam_allocator *allocator = &work->loader->context.allocator;
    seam_error error = {0};
    char *location =
        seam_scene_resolve(work->loader, work->carry->old_base, seam_json_string(path), &error);
    char *reference = location != NULL
                          ? seam_location_reference(&work->loader->desc.files, work->folder,
                                                    location, allocator, &error)
                          : NULL;
    work->json.text.failed |= error.code == SEAM_ERROR_MEMORY;
    seam_json_put_string(&work->json, reference != NULL ? reference : seam_json_string(path));
    seam_free(allocator, reference);
    seam_free(allocator, location);
}

static void rebase_text(arrival *work, const seam_field *field, const seam_field *shape,
                        const char **text)
{
    const seam_allocator *allocator = &work->loader->context.allocator;
    seam_json_document document;
    seam_error error = {0};
    seam_bytes rebased;
    if (seam_json_parse(&document, *text, strlen(*text), NULL, allocator, &error)) {
        seam_put_rebased(&(seam_rebase){&work->json, work->loader, put_path, work}, field, shape,
                         seam_json_root(&document));
        if (seam_json_finish(&work->json, &rebased, &error)) {
            seam_free(allocator, *text);
            *text = rebased.data;
        }
    }
    work->has_failed |= error.code == SEAM_ERROR_MEMORY;
    seam_json_release(&document);
}

static void fit_fields(arrival *work, const seam_type *type, void *value);

static void fit_item(arrival *work, const seam_field *field, const seam_field *shape, void *item)
{
    if (field->kind == SEAM_KIND_ENTITY) {
        seam_entity *entity = item;
        const uint32_t heir = seam_index_map_get(&work->carry->heirs, (seam_index_key){entity->id});
        *entity = heir != 0 ? work->live->targets[heir] : *entity;
    } else if (field->kind == SEAM_KIND_STRUCT) {
        fit_fields(work, field->type, item);
    } else if (field->kind == SEAM_KIND_LIST || field->kind == SEAM_KIND_MAP) {
        const seam_map *map = item;
        const seam_list list = field->kind == SEAM_KIND_LIST ? *(const seam_list *)item
                                                             : (seam_list){map->values, map->count};
        for (uint32_t i = 0; list.items != NULL && i < list.count; i++) {
            fit_item(work, field->element, shape,
                     (char *)list.items + (size_t)i * seam_field_size(field->element));
        }
    } else if (field->kind == SEAM_KIND_JSON && (shape != NULL || field->holds_components) &&
               *(const char **)item != NULL && work->carry->old_base != NULL) {
        rebase_text(work, field, shape, item);
    }
}

static void fit_fields(arrival *work, const seam_type *type, void *value)
{
    for (uint32_t i = 0; i < type->field_count; i++) {
        const seam_field *field = &type->fields[i];
        seam_field shape;
        const bool has_shape = seam_find_shape(work->loader, type, field, value, &shape);
        fit_item(work, field, has_shape ? &shape : NULL, (char *)value + field->offset);
    }
}

static bool fit_entities(const seam_carry *carry, const seam_live_scene *live)
{
    seam_loader *loader = carry->loader;
    const seam_allocator *allocator = &loader->context.allocator;
    char *folder = seam_location_folder(&loader->desc.files, live->scene->base, allocator, NULL);
    arrival work = {carry, loader, live, folder, {.text.allocator = *allocator, .compact = true}};
    for (uint32_t i = 0; folder != NULL && i < loader->registration_count; i++) {
        const seam_type *type = loader->registrations[i].type;
        for (uint32_t j = 0; j < carry->count; j++) {
            if (seam_entity_has(loader->world, carry->entities[j], type)) {
                fit_fields(&work, type, seam_entity_edit(loader->world, carry->entities[j], type));
            }
        }
    }
    seam_free(allocator, folder);
    return (folder != NULL && !work.has_failed) || seam_loader_out_of_memory(loader);
}

// ---- Taking the places of the level's own ----

/// The old level with the new one's entities as its targets, so that references compare by name.
static seam_live_scene *recall_old_level(const seam_carry *carry)
{
    seam_live_scene *old = seam_live_create(carry->loader, carry->old_level);
    const seam_scene *scene = carry->old_level;
    for (uint32_t i = 0; old != NULL && i < scene->record_count + scene->outsider_count; i++) {
        const char *name = i < scene->record_count ? scene->records[i].name
                                                   : scene->outsiders[i - scene->record_count].name;
        old->targets[i + 1] = seam_entity_find(carry->loader->world, name);
    }
    return old;
}

static void take_place(const seam_carry *carry, const seam_live_scene *live, uint32_t index)
{
    seam_world *world = carry->loader->world;
    const seam_entity entity = live->targets[index + 1];
    const seam_entity parent = seam_live_parent(live, index);
    const void *pose =
        seam_scene_record_component(&live->scene->records[index], &seam_transform_type);
    if (seam_entity_parent(world, entity).id != 0) {
        return;
    }
    if (parent.id != 0) {
        seam_entity_set_parent(world, entity, parent, SEAM_KEEP_LOCAL_POSE);
    }
    if (pose != NULL && seam_entity_set(world, entity, &seam_transform_type, pose)) {
        seam_entity_teleport(world, entity);
    }
}

void seam_carry_arrive(const seam_carry *carry, const seam_live_scene *live)
{
    if (carry->count == 0) {
        return;
    }
    fit_entities(carry, live);
    seam_live_scene *old = carry->old_level != NULL ? recall_old_level(carry) : NULL;
    seam_arena scratch = {carry->loader->context.allocator};
    for (uint32_t i = 0; i < live->scene->record_count; i++) {
        if (!seam_carry_has(carry, live->targets[i + 1])) {
            continue;
        }
        const uint32_t earlier =
            old != NULL ? seam_scene_find_record(old->scene, live->scene->records[i].name) : 0;
        if (earlier != 0) {
            seam_merge_apply(&(seam_merge){carry->loader, {old, earlier - 1}, {live, i}, &scratch});
        }
        take_place(carry, live, i);
    }
    seam_arena_release(&scratch);
    seam_live_destroy(carry->loader, old);
}

// ---- Progress ----

static bool is_carried(void *carry, const seam_world *world, seam_entity entity)
{
    (void)world;
    return seam_carry_has(carry, entity);
}

void seam_carry_remember(const seam_carry *carry)
{
    const seam_save_desc desc = {is_carried, (void *)carry, .game = true, .portable = true,
                                 .progress_only = true};
    seam_bytes text = {0};
    if (carry->count != 0) {
        seam_loader_save_text(carry->loader, NULL, &desc, &text);
    }
    seam_free(&carry->loader->context.allocator, carry->loader->arrival);
    carry->loader->arrival = text.data;
}

static bool is_no_placeholder(void *user, const seam_world *world, seam_entity entity)
{
    (void)user;
    return !seam_live_is_leaving(world, entity);
}

/// Each stands for an entity of the level that the save names, until that takes its place.
static bool spawn_placeholders(seam_loader *loader, const seam_scene *save)
{
    for (uint32_t i = 0; i < save->outsider_count; i++) {
        const seam_entity_desc desc = {.name = save->outsiders[i].name};
        if (seam_entity_find(loader->world, desc.name).id == 0 &&
            !seam_live_mark_leaving(loader->world, seam_entity_spawn(loader->world, &desc))) {
            return seam_loader_world_failed(loader);
        }
    }
    return true;
}

static seam_live_scene *fill_world(seam_loader *loader, seam_scene *save, seam_scene *level)
{
    const seam_live_scene *saved =
        spawn_placeholders(loader, save)
            ? seam_instantiate_entities(loader, save, &(seam_instantiate_desc){0})
            : NULL;
    if (saved == NULL || !seam_restore_singletons(loader, saved)) {
        return NULL;
    }
    // The saved entities have been fitted to this level before.
    seam_loader_set_level(loader, NULL);
    return seam_instantiate_entities(
        loader, level, &(seam_instantiate_desc){.replace = true, .keep = is_no_placeholder});
}

seam_live_scene *seam_resume_progress(seam_loader *loader, seam_scene *save, seam_scene *level)
{
    level = level != NULL ? seam_scene_hold(level) : seam_named_level(loader, save);
    if (level == NULL) {
        seam_error_set(&loader->error, SEAM_ERROR_NOT_FOUND,
                       "the level \"%.200s\" of this saved game cannot be loaded",
                       save->keys.game.level != NULL ? save->keys.game.level : "");
        seam_error_locate(&loader->error, save->origin, 0, 0);
        seam_loader_report(loader);
        return NULL;
    }
    const seam_instantiate_desc emptying = {.replace = true, .skip_entities = true};
    seam_live_scene *live = seam_instantiate_entities(loader, level, &emptying);
    if (live != NULL) {
        seam_world_set_paused(loader->world, false);
        // No hook sees the saved entities without their level.
        seam_world_begin_batch(loader->world);
        live = fill_world(loader, save, level);
        if (live == NULL) {
            seam_instantiate_entities(loader, level, &emptying);
        }
        seam_world_end_batch(loader->world);
        seam_loader_set_level(loader, level);
        loader->level_changes++;
    }
    seam_scene_release(level);
    return live;
}

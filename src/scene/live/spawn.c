// Making the entities of a prefab while the game plays.
#include "reflect/internal.h"
#include "scene/live/live.h"

#include <string.h>

/// "Parent/Child", or NULL when the parent has no name or another entity has that one.
static const char *name_child(const seam_world *world, seam_entity parent, const char *own,
                              seam_text_buffer *name)
{
    const char *above = seam_entity_name(world, parent);
    if (above == NULL) {
        return NULL;
    }
    seam_text_append(name, above);
    seam_text_append(name, "/");
    seam_text_append(name, own);
    return !name->failed && seam_entity_find(world, name->data).id == 0 ? name->data : NULL;
}

static bool spawn_child(seam_loader *loader, seam_live_scene *prefab, uint32_t index)
{
    const seam_scene_details *details = prefab->scene->records[index].details;
    const seam_entity parent = seam_live_parent(prefab, index);
    seam_text_buffer room = {loader->context.allocator};
    const char *name = details->keys.anonymous
                           ? NULL
                           : name_child(loader->world, parent, details->own_name, &room);
    const bool is_made = room.failed ? seam_loader_out_of_memory(loader)
                                     : seam_live_spawn_as(loader, prefab, index, name, parent);
    seam_text_release(&room);
    return is_made;
}

/// Takes one field from `source`, and sets the structs around it.
static bool merge_field(seam_world *world, void *value, const void *source,
                        const seam_field_path *path)
{
    uint32_t depth = 0;
    for (; depth + 1 < SEAM_MAX_FIELD_DEPTH && path->fields[depth + 1] != NULL; depth++) {
        seam_field_mark(path->fields[depth], value, true);
        value = (char *)value + path->fields[depth]->offset;
        source = (const char *)source + path->fields[depth]->offset;
    }
    const seam_field *field = path->fields[depth];
    if (path->part == 0 || field->kind == SEAM_KIND_ROTATION ||
        path->part > seam_vector_form_of(field->kind)->count) {
        return seam_field_assign(field, value, source, &seam_world_context(world)->allocator);
    }
    const size_t offset = field->offset + (path->part - 1) * sizeof(float);
    memcpy((char *)value + offset, (const char *)source + offset, sizeof(float));
    seam_field_mark(field, value, true);
    return true;
}

static bool give_component(seam_loader *loader, seam_entity entity, seam_component_value given,
                           const seam_spawn_desc *desc)
{
    seam_world *world = loader->world;
    if (!desc->merges || !seam_entity_has(world, entity, given.type)) {
        return seam_entity_set(world, entity, given.type, given.value) ||
               seam_loader_world_failed(loader);
    }
    void *value = seam_entity_edit(world, entity, given.type);
    for (uint32_t i = 0; given.value != NULL && i < desc->field_count; i++) {
        if (desc->fields[i].type == given.type && desc->fields[i].fields[0] != NULL &&
            !merge_field(world, value, given.value, &desc->fields[i])) {
            return seam_loader_out_of_memory(loader);
        }
    }
    return true;
}

static bool give_extras(seam_loader *loader, seam_entity root, const seam_spawn_desc *desc)
{
    const seam_entity_desc *extra = &desc->entity;
    for (uint32_t i = 0; i < extra->component_count; i++) {
        if (!give_component(loader, root, extra->components[i], desc)) {
            return false;
        }
    }
    bool is_whole = seam_entity_set_tree_active(loader->world, root, !extra->inactive);
    for (uint32_t i = 0; is_whole && i < extra->tag_count; i++) {
        is_whole = seam_entity_add_tag(loader->world, root, extra->tags[i]);
    }
    return is_whole || seam_loader_world_failed(loader);
}

static bool build(seam_loader *loader, seam_live_scene *prefab, const seam_spawn_desc *desc)
{
    const uint32_t count = prefab->scene->record_count;
    bool is_whole = seam_live_spawn_as(loader, prefab, 0, desc->entity.name, desc->entity.parent);
    for (uint32_t i = 1; is_whole && i < count; i++) {
        is_whole = spawn_child(loader, prefab, i);
    }
    // Attaching them again puts them in the order that any `siblingIndex` asks for.
    for (uint32_t i = 0; is_whole && i < prefab->scene->child_count; i++) {
        const uint32_t child = prefab->scene->children[i];
        is_whole = child == 0 ||
                   seam_entity_set_parent(loader->world, prefab->targets[child + 1],
                                          seam_live_parent(prefab, child), SEAM_KEEP_LOCAL_POSE) ||
                   seam_loader_world_failed(loader);
    }
    for (uint32_t i = 0; is_whole && i < count; i++) {
        is_whole = seam_live_bind_record(loader, prefab, i);
    }
    return is_whole && give_extras(loader, prefab->targets[1], desc);
}

seam_entity seam_prefab_spawn(seam_loader *loader, seam_live_scene *prefab,
                              const seam_spawn_desc *desc)
{
    seam_world_begin_batch(loader->world);
    const bool is_whole = build(loader, prefab, desc);
    if (!is_whole) {
        seam_entity_destroy(loader->world, prefab->targets[1]);
    }
    seam_world_end_batch(loader->world);
    return is_whole ? prefab->targets[1] : (seam_entity){0};
}

seam_entity seam_loader_spawn_with(seam_loader *loader, const char *prefab,
                                   const seam_spawn_desc *desc)
{
    seam_live_scene *read = seam_loader_read_prefab(loader, prefab, NULL);
    const seam_entity made =
        read != NULL ? seam_prefab_spawn(loader, read, desc != NULL ? desc : &(seam_spawn_desc){0})
                     : (seam_entity){0};
    seam_live_destroy(loader, read);
    return made;
}

seam_entity seam_loader_spawn(seam_loader *loader, const char *prefab,
                              const seam_entity_desc *extra)
{
    return seam_loader_spawn_with(
        loader, prefab, &(seam_spawn_desc){extra != NULL ? *extra : (seam_entity_desc){0}});
}

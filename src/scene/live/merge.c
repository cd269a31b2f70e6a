#include "scene/live/merge.h"

#include "scene/fields.h"

#include <string.h>

static const seam_scene_record *record_of(seam_version_of_record version)
{
    return &version.live->scene->records[version.index];
}

static const seam_entity_keys *keys_of(seam_version_of_record version)
{
    return &seam_details_of(record_of(version))->keys;
}

/// Sets `*value` to the version's component with live entities in it, or to NULL when it has none.
static bool find_value(const seam_merge *merge, seam_version_of_record version,
                       const seam_type *type, const void **value)
{
    *value = seam_scene_record_component(record_of(version), type);
    if (*value == NULL || !seam_details_of(record_of(version))->has_references) {
        return true;
    }
    const seam_allocator scratch = seam_arena_allocator(merge->scratch);
    void *copy = seam_allocate(&scratch, 1, type->size);
    if (copy == NULL || !seam_value_copy(type, copy, *value, &scratch)) {
        return seam_loader_out_of_memory(merge->loader);
    }
    seam_live_bind(version.live, type, copy);
    *value = copy;
    return true;
}

/// One component of the new version, beside the old version's if it had one.
typedef struct component_edit {
    const seam_type *type;
    const void *before, *after;
    bool is_edited;
} component_edit;

static bool compare_component(const seam_merge *merge, uint32_t index, component_edit *edit)
{
    seam_arena_reset(merge->scratch);
    edit->type = record_of(merge->after)->components[index].type;
    if (!find_value(merge, merge->before, edit->type, &edit->before) ||
        !find_value(merge, merge->after, edit->type, &edit->after)) {
        return false;
    }
    edit->is_edited =
        edit->before == NULL || !seam_value_equal(edit->type, edit->before, edit->after);
    return true;
}

static bool lists(const seam_list *list, const char *name, uint32_t likely_index)
{
    const char *const *names = list->items;
    for (uint32_t i = 0; i < list->count; i++) {
        if (strcmp(names[(likely_index + i) % list->count], name) == 0) {
            return true;
        }
    }
    return false;
}

bool seam_merge_compare(const seam_merge *merge, bool *edited)
{
    const seam_entity_keys *before = keys_of(merge->before);
    const seam_entity_keys *after = keys_of(merge->after);
    const uint32_t count = record_of(merge->after)->component_count;
    *edited = count != record_of(merge->before)->component_count ||
              before->active != after->active ||
              !seam_field_equal(&seam_entity_keys_type.fields[SEAM_KEY_TAGS], before, after) ||
              !seam_field_equal(&seam_entity_keys_type.fields[SEAM_KEY_DISABLED], before, after) ||
              seam_live_parent(merge->before.live, merge->before.index).id !=
                  seam_live_parent(merge->after.live, merge->after.index).id;
    for (uint32_t i = 0; i < count && !*edited; i++) {
        component_edit edit;
        if (!compare_component(merge, i, &edit)) {
            return false;
        }
        *edited = edit.is_edited;
    }
    return true;
}

// ---- Applying ----

static bool merge_fields(const seam_type *type, void *live, const void *before, const void *after,
                         const seam_allocator *allocator)
{
    for (uint32_t i = 0; i < type->field_count; i++) {
        const seam_field *field = &type->fields[i];
        if (seam_field_equal(field, before, after)) {
            continue;
        }
        const bool goes_deeper =
            field->kind == SEAM_KIND_STRUCT && seam_field_is_set(field, live) &&
            seam_field_is_set(field, before) && seam_field_is_set(field, after);
        const bool merged = goes_deeper
                                ? merge_fields(field->type, (char *)live + field->offset,
                                               (const char *)before + field->offset,
                                               (const char *)after + field->offset, allocator)
                                : seam_field_assign(field, live, after, allocator);
        if (!merged) {
            return false;
        }
    }
    return true;
}

static bool apply_component(seam_loader *loader, seam_entity entity, const component_edit *edit)
{
    if (edit->before == NULL || !seam_entity_has(loader->world, entity, edit->type)) {
        return seam_entity_set(loader->world, entity, edit->type, edit->after) ||
               seam_loader_world_failed(loader);
    }
    void *live = seam_entity_edit(loader->world, entity, edit->type);
    return merge_fields(edit->type, live, edit->before, edit->after, &loader->context.allocator) ||
           seam_loader_out_of_memory(loader);
}

static bool apply_components(const seam_merge *merge, seam_entity entity)
{
    const seam_scene_record *before = record_of(merge->before);
    const seam_scene_record *after = record_of(merge->after);
    for (uint32_t i = 0; i < before->component_count; i++) {
        if (seam_scene_record_component(after, before->components[i].type) == NULL) {
            seam_entity_remove(merge->loader->world, entity, before->components[i].type);
        }
    }
    for (uint32_t i = 0; i < after->component_count; i++) {
        component_edit edit;
        if (!compare_component(merge, i, &edit) ||
            (edit.is_edited && !apply_component(merge->loader, entity, &edit))) {
            return false;
        }
    }
    return true;
}

static bool apply_tags(seam_world *world, seam_entity entity, const seam_list *before,
                       const seam_list *after)
{
    for (uint32_t i = 0; i < before->count; i++) {
        const char *tag = ((const char *const *)before->items)[i];
        if (!lists(after, tag, i)) {
            seam_entity_remove_tag(world, entity, tag);
        }
    }
    for (uint32_t i = 0; i < after->count; i++) {
        const char *tag = ((const char *const *)after->items)[i];
        if (!lists(before, tag, i) && !seam_entity_add_tag(world, entity, tag)) {
            return false;
        }
    }
    return true;
}

static bool apply_disabled(const seam_merge *merge, seam_entity entity)
{
    seam_world *world = merge->loader->world;
    const seam_scene_record *record = record_of(merge->after);
    for (uint32_t i = 0; i < record->component_count; i++) {
        const seam_type *type = record->components[i].type;
        const bool was_off = lists(&keys_of(merge->before)->disabled, type->name, 0);
        const bool is_off = lists(&keys_of(merge->after)->disabled, type->name, 0);
        if (was_off != is_off && seam_entity_has(world, entity, type) &&
            !seam_entity_set_enabled(world, entity, type, !is_off)) {
            return seam_loader_world_failed(merge->loader);
        }
    }
    return true;
}

bool seam_merge_apply(const seam_merge *merge)
{
    seam_world *world = merge->loader->world;
    const seam_entity entity = merge->after.live->targets[merge->after.index + 1];
    const seam_entity_keys *before = keys_of(merge->before);
    const seam_entity_keys *after = keys_of(merge->after);
    const char *name = after->anonymous ? NULL : record_of(merge->after)->name;
    const bool keys_applied =
        apply_tags(world, entity, &before->tags, &after->tags) &&
        (before->active == after->active || seam_entity_set_active(world, entity, after->active)) &&
        (before->anonymous == after->anonymous || seam_entity_set_name(world, entity, name));
    return (keys_applied || seam_loader_world_failed(merge->loader)) &&
           apply_components(merge, entity) && apply_disabled(merge, entity);
}

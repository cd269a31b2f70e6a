// Kept copies of entity descriptors, and making an entity like one again.
#include "ecs/pools/pool.h"
#include "reflect/internal.h"

void *seam_arena_copy_value(seam_arena *arena, const seam_type *type, const void *value)
{
    const seam_allocator allocator = seam_arena_allocator(arena);
    void *copy = seam_arena_take(arena, type->size);
    return copy != NULL && seam_value_copy(type, copy, value, &allocator) ? copy : NULL;
}

static bool copy_text(seam_arena *arena, const char **text)
{
    const seam_allocator allocator = seam_arena_allocator(arena);
    const char *original = *text;
    *text = seam_string_copy(&allocator, original);
    return original == NULL || *text != NULL;
}

bool seam_blueprint_copy(seam_arena *arena, const seam_entity_desc *source, seam_entity_desc *copy)
{
    seam_component_value *components =
        seam_arena_take(arena, source->component_count * sizeof *components);
    const char **tags = seam_arena_take(arena, source->tag_count * sizeof *tags);
    *copy = *source;
    copy->components = components;
    copy->tags = tags;
    bool copied = components != NULL && tags != NULL && copy_text(arena, &copy->name);
    for (uint32_t i = 0; copied && i < source->component_count; i++) {
        // A missing type is kept as it is, for spawning to refuse.
        seam_component_value *component = &components[i];
        *component = source->components[i];
        if (component->type != NULL) {
            component->value = seam_arena_copy_value(arena, component->type, component->value);
            copied = component->value != NULL;
        }
    }
    for (uint32_t i = 0; copied && i < source->tag_count; i++) {
        tags[i] = source->tags[i];
        copied = copy_text(arena, &tags[i]);
    }
    return copied;
}

bool seam_blueprint_restore_component(seam_world *world, seam_entity entity,
                                      seam_component_value original)
{
    const seam_store *store = seam_world_find_store(world, original.type);
    const bool is_only_bytes =
        !store->owns_memory && store->desc.construct == NULL && store->desc.destruct == NULL;
    void *value = is_only_bytes || !seam_entity_has(world, entity, original.type)
                      ? NULL
                      : seam_entity_edit(world, entity, original.type);
    if (value == NULL) {
        return seam_entity_set(world, entity, original.type, original.value);
    }
    return seam_value_update(original.type, value, original.value, &world->context.allocator) ||
           seam_world_out_of_memory(world, store->name);
}

static bool lists_tag(const seam_entity_desc *blueprint, const char *tag)
{
    for (uint32_t i = 0; i < blueprint->tag_count; i++) {
        if (strcmp(blueprint->tags[i], tag) == 0) {
            return true;
        }
    }
    return false;
}

bool seam_blueprint_restore(seam_world *world, const seam_entity_desc *blueprint,
                            seam_entity entity)
{
    bool restored = true;
    for (uint32_t i = 0; restored && i < blueprint->component_count; i++) {
        const seam_component_value original = blueprint->components[i];
        restored = seam_blueprint_restore_component(world, entity, original) &&
                   seam_entity_set_enabled(world, entity, original.type, true);
    }
    const seam_column *column = NULL;
    while ((column = seam_world_next_column(world, entity, SEAM_STORE_TAG, column)) != NULL) {
        if (!lists_tag(blueprint, column->store->name)) {
            seam_entity_remove_tag(world, entity, column->store->name);
        }
    }
    for (uint32_t i = 0; restored && i < blueprint->tag_count; i++) {
        restored = seam_entity_add_tag(world, entity, blueprint->tags[i]);
    }
    return restored;
}

// Entity names.
#include "ecs/world.h"

#include <inttypes.h>
#include <stdio.h>

static char *name_at(seam_place place)
{
    return place.page != NULL && place.page->names != NULL ? place.page->names[place.row] : NULL;
}

const char *seam_entity_name(const seam_world *world, seam_entity entity)
{
    return name_at(seam_world_locate_readable(world, entity));
}

seam_entity seam_entity_find(const seam_world *world, const char *name)
{
    const uint32_t found =
        name != NULL ? seam_index_map_get(&world->slots_by_name, seam_text_key(name)) : 0;
    if (found == 0) {
        return (seam_entity){0};
    }
    // A pool slot keeps its name while it is between two ids.
    const seam_entity entity = seam_place_entity(seam_world_slot(world, found - 1));
    return seam_entity_is_alive(world, entity) ? entity : (seam_entity){0};
}

bool seam_world_reserve_names(seam_world *world, uint32_t count)
{
    return seam_index_map_reserve(&world->slots_by_name, world->slots_by_name.count + count,
                                  &world->context.allocator);
}

void seam_world_prefetch_name(const seam_world *world, const char *name)
{
    seam_index_map_prefetch(&world->slots_by_name, seam_text_key(name));
}

seam_entity_label seam_world_label(const seam_world *world, seam_entity entity)
{
    seam_entity_label label;
    const char *name = seam_entity_name(world, entity);
    if (name != NULL) {
        snprintf(label.text, sizeof label.text, "\"%.120s\"", name);
    } else {
        snprintf(label.text, sizeof label.text, "%#" PRIx64, entity.id);
    }
    return label;
}

void seam_world_retire_name(seam_world *world, seam_place place)
{
    const char *name = name_at(place);
    if (name != NULL) {
        seam_index_map_remove(&world->slots_by_name, seam_text_key(name));
    }
}

static void replace_name(seam_world *world, seam_place place, char *name)
{
    seam_world_retire_name(world, place);
    seam_free(&world->context.allocator, name_at(place));
    place.page->names[place.row] = name;
}

bool seam_entity_set_name(seam_world *world, seam_entity entity, const char *name)
{
    const seam_place place = seam_world_locate_to_change(world, entity, "set a name");
    if (place.page == NULL ||
        !seam_page_reserve_side(world, place.page, &place.page->names, sizeof(char *))) {
        return false;
    }
    if (name == NULL) {
        replace_name(world, place, NULL);
        return true;
    }
    seam_index_key key = seam_text_key(name);
    const uint32_t holder = seam_index_map_get(&world->slots_by_name, key);
    if (holder != 0) {
        return holder == seam_slot_of(entity) + 1 ||
               seam_world_fail(world, SEAM_ERROR_DUPLICATE, "an entity is already named \"%s\"",
                               name);
    }
    const seam_allocator *allocator = &world->context.allocator;
    char *copy = seam_string_copy(allocator, name);
    key.wide = (uintptr_t)copy;
    if (copy == NULL ||
        !seam_index_map_put(&world->slots_by_name, key, seam_slot_of(entity) + 1, allocator)) {
        seam_free(allocator, copy);
        return seam_world_out_of_memory(world, "an entity's name");
    }
    replace_name(world, place, copy);
    return true;
}

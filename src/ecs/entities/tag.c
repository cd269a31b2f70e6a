// What an entity either is or is not: tags, the active flag, and each component's enabled flag.
#include "ecs/systems/parallel.h"
#include "ecs/world.h"

static bool set_mark(seam_world *world, seam_place place, seam_store *store, bool wanted)
{
    if (seam_store_has(store, place) == wanted) {
        return true;
    }
    seam_world_hold(world);
    const bool done = wanted ? seam_world_attach(world, place, store, NULL)
                             : seam_world_detach(world, place, store);
    seam_world_let_go(world);
    return done;
}

bool seam_entity_add_tag(seam_world *world, seam_entity entity, const char *tag)
{
    if (world->recording) {
        return seam_record(world, &(seam_command){SEAM_COMMAND_ADD_TAG, entity, .text = tag});
    }
    const seam_place place = seam_world_locate_to_change(world, entity, "add a tag");
    seam_store *store = place.page != NULL ? seam_world_open_tag(world, tag) : NULL;
    return store != NULL && set_mark(world, place, store, true);
}

bool seam_entity_remove_tag(seam_world *world, seam_entity entity, const char *tag)
{
    const seam_place place = seam_world_locate(world, entity);
    if (place.page == NULL) {
        return false;
    }
    seam_store *store = seam_world_find_tag(world, tag);
    if (world->recording) {
        return seam_record(world, &(seam_command){SEAM_COMMAND_REMOVE_TAG, entity, .text = tag}) &&
               seam_store_has(store, place);
    }
    return seam_store_has(store, place) && seam_world_may_change(world, "remove a tag") &&
           set_mark(world, place, store, false);
}

bool seam_entity_clear_tags(seam_world *world, seam_entity entity)
{
    if (world->recording) {
        return seam_record(world, &(seam_command){SEAM_COMMAND_CLEAR_TAGS, entity});
    }
    const seam_place place = seam_world_locate_to_change(world, entity, "clear tags");
    if (place.page == NULL) {
        return false;
    }
    seam_world_hold(world);
    const seam_column *column = NULL;
    while ((column = seam_world_next_column(world, entity, SEAM_STORE_TAG, column)) != NULL) {
        seam_world_detach(world, place, column->store);
    }
    seam_world_let_go(world);
    return true;
}

bool seam_entity_has_tag(const seam_world *world, seam_entity entity, const char *tag)
{
    return seam_world_readable_column(world, entity, seam_world_find_tag(world, tag)) != NULL;
}

uint32_t seam_entity_list_tags(const seam_world *world, seam_entity entity, const char **tags,
                               uint32_t capacity)
{
    uint32_t count = 0;
    const seam_column *column = NULL;
    while ((column = seam_world_next_column(world, entity, SEAM_STORE_TAG, column)) != NULL) {
        if (count < capacity) {
            tags[count] = column->store->name;
        }
        count++;
    }
    return count;
}

bool seam_entity_set_active(seam_world *world, seam_entity entity, bool active)
{
    if (world->recording) {
        const seam_command_kind kind = active ? SEAM_COMMAND_ACTIVATE : SEAM_COMMAND_DEACTIVATE;
        return seam_record(world, &(seam_command){kind, entity});
    }
    const seam_place place = seam_world_locate_to_change(world, entity, "set the active flag");
    return place.page != NULL && set_mark(world, place, world->inactive, !active);
}

bool seam_entity_is_active(const seam_world *world, seam_entity entity)
{
    const seam_place place = seam_world_locate_readable(world, entity);
    return place.page != NULL && !seam_store_has(world->inactive, place);
}

static seam_store *open_disabled(seam_world *world, seam_store *store)
{
    if (store->disabled == NULL) {
        store->disabled = seam_world_add_store(world, SEAM_STORE_FLAG, store->name);
        // Removing the component must now clear its flag as well.
        seam_store_stop_being_plain(world, store);
    }
    return store->disabled;
}

bool seam_entity_set_enabled(seam_world *world, seam_entity entity, const seam_type *type,
                             bool enabled)
{
    const seam_place place = seam_world_locate_to_change(world, entity, "set an enabled flag");
    if (place.page == NULL) {
        return false;
    }
    seam_store *store = seam_world_find_store(world, type);
    if (!seam_store_has(store, place)) {
        return seam_world_fail(world, SEAM_ERROR_NOT_FOUND,
                               "entity %s lacks the component that was to be enabled or disabled",
                               seam_world_label(world, entity).text);
    }
    if (seam_store_has(store->disabled, place) != enabled) {
        return true;
    }
    seam_store *disabled = open_disabled(world, store);
    if (disabled == NULL) {
        return false;
    }
    // Hooks wait, since they may destroy the entity.
    seam_world_hold(world);
    const bool done = set_mark(world, place, disabled, !enabled);
    if (done) {
        seam_entity_edit(world, entity, type);
        seam_world_announce_switch(world, "component", store->name, entity, enabled);
    }
    seam_world_let_go(world);
    return done;
}

bool seam_entity_is_enabled(const seam_world *world, seam_entity entity, const seam_type *type)
{
    return seam_entity_get_enabled(world, entity, type) != NULL;
}

const void *seam_entity_get_enabled(const seam_world *world, seam_entity entity,
                                    const seam_type *type)
{
    const void *value = seam_entity_get(world, entity, type);
    const seam_store *disabled =
        value != NULL ? seam_world_find_store(world, type)->disabled : NULL;
    return disabled != NULL &&
                   seam_store_has(disabled, seam_world_slot(world, seam_slot_of(entity)))
               ? NULL
               : value;
}

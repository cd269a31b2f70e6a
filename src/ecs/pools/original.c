// Making a pool's slot like its original. A copy is told by its name, which a saved game keeps.
#include "ecs/pools/pool.h"
#include "reflect/internal.h"

#include <stdio.h>

typedef struct copying {
    seam_world *world;
    seam_entity original, slot;
} copying;

// ---- Which entity is the copy of which ----

/// What follows its parent's name in that of a copy: the part's name, without its own parent's in
/// front; or with none, its place among its siblings.
typedef struct part_name {
    const char *text;
    char number[12];
} part_name;

static void name_part(const seam_world *world, seam_entity part, uint32_t place, part_name *name)
{
    const char *above = seam_entity_name(world, seam_entity_parent(world, part));
    const size_t length = above != NULL ? strlen(above) : 0;
    name->text = seam_entity_name(world, part);
    if (name->text != NULL && length != 0 && strncmp(name->text, above, length) == 0 &&
        name->text[length] == '/') {
        name->text += length + 1;
    }
    if (name->text == NULL) {
        (void)snprintf(name->number, sizeof name->number, "%u", place);
        name->text = name->number;
    }
}

static uint32_t place_of(const seam_world *world, seam_entity part)
{
    uint32_t place = 0;
    for (seam_entity sibling = seam_entity_first_child(world, seam_entity_parent(world, part));
         sibling.id != part.id; sibling = seam_entity_next_sibling(world, sibling)) {
        place++;
    }
    return place;
}

static bool ends_in_part(const char *name, const char *part)
{
    const size_t length = name != NULL ? strlen(name) : 0;
    const size_t part_length = strlen(part);
    return length > part_length && name[length - part_length - 1] == '/' &&
           strcmp(name + length - part_length, part) == 0;
}

/// Null when `parent` has no such child. Copies lie in the order of their parts unless the game has
/// moved them, so the one after `previous`, which may be null, is tried first.
static seam_entity find_copy(const seam_world *world, seam_entity parent, const part_name *name,
                             seam_entity previous)
{
    seam_entity child = seam_entity_next_sibling(world, previous);
    if (ends_in_part(seam_entity_name(world, child), name->text)) {
        return child;
    }
    child = seam_entity_first_child(world, parent);
    while (child.id != 0 && !ends_in_part(seam_entity_name(world, child), name->text)) {
        child = seam_entity_next_sibling(world, child);
    }
    return child;
}

/// Null for an entity that is not the original or below it.
static seam_entity copy_of(const copying *work, seam_entity part)
{
    if (part.id == work->original.id || part.id == 0) {
        return part.id != 0 ? work->slot : part;
    }
    const seam_entity parent = copy_of(work, seam_entity_parent(work->world, part));
    if (parent.id == 0) {
        return parent;
    }
    part_name name;
    name_part(work->world, part, place_of(work->world, part), &name);
    return find_copy(work->world, parent, &name, (seam_entity){0});
}

// ---- Making the copies that are missing ----

static seam_entity spawn_copy(seam_world *world, seam_entity parent, const part_name *own)
{
    const char *above = seam_entity_name(world, parent);
    above = above != NULL ? above : "";
    const size_t size = strlen(above) + strlen(own->text) + sizeof "/";
    char *name = seam_allocate(&world->logging_allocator, size, 1);
    if (name == NULL) {
        return (seam_entity){0};
    }
    (void)snprintf(name, size, "%s/%s", above, own->text);
    // A copy that the game took away from the slot is the game's now, but the name is the slot's.
    const seam_entity taken = seam_entity_find(world, name);
    if (taken.id != 0) {
        seam_entity_set_name(world, taken, NULL);
    }
    const seam_entity copy =
        seam_entity_spawn(world, &(seam_entity_desc){.name = name, .parent = parent});
    seam_free(&world->logging_allocator, name);
    return copy;
}

static bool complete_tree(seam_world *world, seam_entity original, seam_entity copy)
{
    const bool is_bare = seam_entity_first_child(world, copy).id == 0;
    seam_entity child = {0};
    uint32_t place = 0;
    for (seam_entity part = seam_entity_first_child(world, original); part.id != 0;
         part = seam_entity_next_sibling(world, part)) {
        part_name name;
        name_part(world, part, place++, &name);
        child = is_bare ? (seam_entity){0} : find_copy(world, copy, &name, child);
        child = child.id != 0 ? child : spawn_copy(world, copy, &name);
        if (child.id == 0 || !complete_tree(world, part, child)) {
            return false;
        }
    }
    return true;
}

// ---- Filling them ----

static void redirect(void *user, const seam_field *field, void *item)
{
    seam_entity *reference = item;
    const seam_entity copy =
        field->kind == SEAM_KIND_ENTITY ? copy_of(user, *reference) : (seam_entity){0};
    if (copy.id != 0) {
        *reference = copy;
    }
}

/// The slot itself has its values from the blueprint already.
static bool copy_component(copying *work, seam_entity part, seam_entity copy, const seam_type *type)
{
    seam_world *world = work->world;
    const seam_component_value original = {type, seam_entity_get(world, part, type)};
    if (copy.id != work->slot.id && !seam_blueprint_restore_component(world, copy, original)) {
        return false;
    }
    if (!seam_entity_has(world, copy, type)) {
        return true;
    }
    seam_value_visit(type, seam_entity_edit(world, copy, type), redirect, work);
    return seam_entity_set_enabled(world, copy, type, seam_entity_is_enabled(world, part, type));
}

static bool copy_tags(seam_world *world, seam_entity part, seam_entity copy)
{
    const seam_column *column = NULL;
    while ((column = seam_world_next_column(world, copy, SEAM_STORE_TAG, column)) != NULL) {
        if (!seam_entity_has_tag(world, part, column->store->name)) {
            seam_entity_remove_tag(world, copy, column->store->name);
        }
    }
    bool copied = true;
    while (copied &&
           (column = seam_world_next_column(world, part, SEAM_STORE_TAG, column)) != NULL) {
        copied = seam_entity_add_tag(world, copy, column->store->name);
    }
    return copied;
}

static bool fill_tree(copying *work, seam_entity original, seam_entity copy)
{
    seam_world *world = work->world;
    bool filled = copy.id == work->slot.id || copy_tags(world, original, copy);
    const seam_column *column = NULL;
    while (filled && (column = seam_world_next_column(world, original, SEAM_STORE_COMPONENT,
                                                      column)) != NULL) {
        const seam_type *type = column->store->desc.type;
        filled = type->transient || copy_component(work, original, copy, type);
    }
    seam_entity child = {0};
    uint32_t place = 0;
    for (seam_entity part = seam_entity_first_child(world, original); filled && part.id != 0;
         part = seam_entity_next_sibling(world, part)) {
        part_name name;
        name_part(world, part, place++, &name);
        child = find_copy(world, copy, &name, child);
        filled = fill_tree(work, part, child);
    }
    return filled;
}

bool seam_pool_copy_original(seam_world *world, seam_entity original, seam_entity slot)
{
    // The whole tree comes first, so that a reference may lead anywhere in it.
    return !seam_entity_is_alive(world, original) ||
           (complete_tree(world, original, slot) &&
            fill_tree(&(copying){world, original, slot}, original, slot));
}

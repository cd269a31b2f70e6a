#include "scene/write/roster.h"

#include <stdio.h>

static seam_roster_entry *entry_of(const seam_roster *roster, seam_entity entity)
{
    const uint32_t number = seam_index_map_get(&roster->numbers, (seam_index_key){entity.id});
    return number != 0 ? &roster->entries[number - 1] : NULL;
}

static bool list_entities(seam_roster *roster)
{
    const seam_allocator *allocator = &roster->loader->context.allocator;
    const uint32_t count = seam_world_entity_count(roster->loader->world);
    roster->entities = seam_allocate(allocator, count, sizeof *roster->entities);
    roster->entries = seam_allocate(allocator, count, sizeof *roster->entries);
    if (roster->entities == NULL || roster->entries == NULL) {
        return false;
    }
    roster->count = seam_world_list_entities(roster->loader->world, roster->entities, count);
    for (uint32_t i = 0; i < count; i++) {
        const seam_index_key key = {roster->entities[i].id};
        if (!seam_index_map_put(&roster->numbers, key, i + 1, allocator)) {
            return false;
        }
    }
    return true;
}

static void leave_out(const seam_roster *roster, seam_entity entity)
{
    const seam_world *world = roster->loader->world;
    seam_roster_entry *entry = entry_of(roster, entity);
    if (entry->is_left_out) {
        return;
    }
    entry->is_left_out = true;
    for (seam_entity child = seam_entity_first_child(world, entity); child.id != 0;
         child = seam_entity_next_sibling(world, child)) {
        leave_out(roster, child);
    }
}

static const char *own_name(const seam_roster *roster, seam_entity entity)
{
    const char *name = seam_entity_name(roster->loader->world, entity);
    return name != NULL && name[0] != '\0' ? name : NULL;
}

static const char *spell_label(seam_roster *roster, uint32_t label)
{
    snprintf(roster->label, sizeof roster->label, "entity-%u", label);
    return roster->label;
}

/// Labels count up by age, so equal worlds get equal files whatever their ids.
static void label_unnamed(seam_roster *roster)
{
    uint32_t label = 0;
    for (uint32_t i = 0; i < roster->count; i++) {
        if (roster->entries[i].is_left_out || own_name(roster, roster->entities[i]) != NULL) {
            continue;
        }
        do {
            label++;
        } while (seam_entity_find(roster->loader->world, spell_label(roster, label)).id != 0);
        roster->entries[i].label = label;
    }
}

/// Loading attaches children in the file's order, so only a family in another order is numbered.
static void number_children(const seam_roster *roster, seam_entity parent)
{
    const seam_world *world = roster->loader->world;
    const seam_roster_entry *previous = roster->entries;
    bool is_by_age = true;
    int32_t count = 0;
    for (seam_entity child = seam_entity_first_child(world, parent); child.id != 0;
         child = seam_entity_next_sibling(world, child)) {
        seam_roster_entry *entry = entry_of(roster, child);
        if (!entry->is_left_out) {
            is_by_age &= entry >= previous;
            previous = entry;
            entry->sibling_index = ++count;
        }
    }
    for (seam_entity child = seam_entity_first_child(world, parent); is_by_age && child.id != 0;
         child = seam_entity_next_sibling(world, child)) {
        entry_of(roster, child)->sibling_index = 0;
    }
}

static void note_sources(const seam_roster *roster, const seam_live_scene *live)
{
    for (uint32_t i = 0; i < live->scene->record_count; i++) {
        const seam_scene_record *record = &live->scene->records[i];
        seam_roster_entry *entry = entry_of(roster, live->targets[i + 1]);
        if (entry != NULL) {
            entry->source = live;
            entry->record = record->details != NULL ? record : NULL;
        }
    }
}

bool seam_roster_make(seam_roster *roster, seam_loader *loader, const seam_save_desc *desc)
{
    *roster = (seam_roster){loader};
    if (!list_entities(roster)) {
        return seam_loader_out_of_memory(loader);
    }
    for (uint32_t i = 0; desc != NULL && desc->filter != NULL && i < roster->count; i++) {
        if (!desc->filter(desc->user, loader->world, roster->entities[i])) {
            leave_out(roster, roster->entities[i]);
        }
    }
    label_unnamed(roster);
    for (uint32_t i = 0; i < roster->count; i++) {
        number_children(roster, roster->entities[i]);
    }
    for (uint32_t i = 0; i < loader->live_count; i++) {
        note_sources(roster, loader->live[i]);
    }
    return true;
}

void seam_roster_release(seam_roster *roster)
{
    const seam_allocator *allocator = &roster->loader->context.allocator;
    seam_free(allocator, roster->entities);
    seam_free(allocator, roster->entries);
    seam_index_map_release(&roster->numbers, allocator);
}

bool seam_roster_holds(const seam_roster *roster, seam_entity entity)
{
    const seam_roster_entry *entry = entry_of(roster, entity);
    return entry != NULL && !entry->is_left_out;
}

const char *seam_roster_name(void *roster, seam_entity entity)
{
    const char *name = own_name(roster, entity);
    const seam_roster_entry *entry = name == NULL ? entry_of(roster, entity) : NULL;
    return entry != NULL && entry->label != 0 ? spell_label(roster, entry->label) : name;
}

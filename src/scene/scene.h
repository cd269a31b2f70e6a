// A scene after reading: every component is a finished value, ready to be copied into a world.
//
// An entity reference in those values is a "target": its id counts from 1 through the scene's
// records and then through its outsiders. Instantiating swaps targets for live entities.
#ifndef SEAM_SCENE_SCENE_H
#define SEAM_SCENE_SCENE_H

#include "base/internal.h"
#include "scene/keys.h"
#include "json/internal.h"

/// What few entities have.
typedef struct seam_scene_details {
    seam_entity_keys keys;
    const char *file;          ///< The included file with its highest definition, or NULL.
    const char *own_name;      ///< What its parent's `children` call it, or NULL.
    uint32_t previous_sibling; ///< A target, or 0.
    bool has_references;
    /// JSON objects of what the loader does not know, or NULL.
    const char *unknown_keys;
    const char *unknown_components;
} seam_scene_details;

/// One entity of the file.
typedef struct seam_scene_record {
    const char *name;
    seam_component_value *components;
    uint32_t component_count;
    uint32_t written_count : 31; ///< Components that the file names, known or not.
    uint32_t borrows_pose : 1;   ///< Its Transform came from the pose of another component.
    seam_scene_details *details; ///< NULL when all are the defaults and no value has a leftover.
} seam_scene_record;

/// A mention of an entity that the scene does not have, and that the world may.
typedef struct seam_outsider {
    const char *name;
    const char *complaint; ///< For when the world lacks it too.
    const char *file;
    seam_text_place place;
    bool is_parent;
} seam_outsider;

struct seam_scene {
    uint32_t holders; ///< The loader's cache, and each instance.
    seam_arena arena; ///< Holds all below that has no capacity.
    const char *name;
    const char *origin;
    const char *base; ///< The location that its paths resolve from.
    bool relocates;   ///< They are a saved game's: see seam_scene_join.
    seam_scene_keys keys;

    seam_scene_record *records;
    uint32_t record_count;
    uint32_t *name_slots; ///< A hash table of the records.
    uint32_t name_mask;
    uint32_t *children; ///< The records that have a parent, in the order they are attached.
    uint32_t child_count;

    seam_scene_record *blueprints; ///< One for each of the pools.
    seam_scene_record singletons;
    void **states; ///< Of a saved game: the saved state, or NULL, of each registration.
    uint32_t state_count;

    const char **assets;
    uint32_t asset_count;
    uint32_t asset_capacity;
    uint32_t *asset_kinds; ///< As seam_scene_asset_kinds gives them.
    uint32_t asset_kind_capacity;
    const char **events; ///< What its fields with `defines_event` say, each once.
    uint32_t event_count;
    uint32_t event_capacity;
    seam_outsider *outsiders;
    uint32_t outsider_count;
    uint32_t outsider_capacity;
    uint32_t *registrations; ///< Indices in the loader, in order of first mention.
    uint32_t registration_count;
    uint32_t registration_capacity;

    seam_index_map leftover_numbers;
    const char **leftovers;
    uint32_t leftover_capacity;
};

/// Makes an empty scene with one holder.
seam_scene *seam_scene_create(const seam_allocator *allocator);

/// Counts one more holder, and returns the scene. NULL is ignored.
seam_scene *seam_scene_hold(seam_scene *scene);

/// Frees the scene when its last holder lets go. NULL is ignored.
void seam_scene_release(seam_scene *scene);

/// Copies text into the scene; NULL when memory has run out.
const char *seam_scene_copy_text(seam_scene *scene, const char *text);

/// Makes room for `count` records and their names.
bool seam_scene_reserve_records(seam_scene *scene, uint32_t count);

/// Enters a record under its name. Returns the target that has that name already, or 0.
uint32_t seam_scene_index_record(seam_scene *scene, uint32_t index);

/// The target of the record with this name, or 0.
uint32_t seam_scene_find_record(const seam_scene *scene, const char *name);

/// Never NULL: a record without details has the defaults.
const seam_scene_details *seam_details_of(const seam_scene_record *record);

/// The record's value of a type, or NULL.
const void *seam_scene_record_component(const seam_scene_record *record, const seam_type *type);

/// A leftover is what the file said at some place in a value that the value cannot hold, kept for
/// saving: a struct's unknown fields as a JSON object, or an asset path that was refused. The place
/// is an address with the seam_type or seam_field that describes it. `text` is borrowed.
bool seam_scene_keep_leftover(seam_scene *scene, const void *address, const void *table,
                              const char *text);
const char *seam_scene_leftover(const seam_scene *scene, const void *address, const void *table);

#endif

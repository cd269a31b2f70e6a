// The keys of a scene file and of an entity in it, as field tables. A row added to
// seam_scene_keys_type is read, checked, saved and put in the schema with no other change.
#ifndef SEAM_SCENE_KEYS_H
#define SEAM_SCENE_KEYS_H

#include "scene/progress.h"

/// The versions of the format. They differ only in saved games, first in what paths resolve from.
enum {
    SEAM_VERSION_PLAIN = 1,    ///< The file.
    SEAM_VERSION_PORTABLE = 2, ///< The root of the game that reads it.
    SEAM_VERSION_PROGRESS = 3, ///< That too, and the game may hold only progress.
};

typedef struct seam_scene_keys {
    int32_t version;
    seam_scene_info info;
    /// JSON that is only kept for saving.
    const char *schema, *guide, *components, *systems, *config, *prefabs;
    const char *entities; ///< Stays NULL: they become records.
    seam_list include;    ///< Stays empty: the files become part of the scene.
    bool has_include;
    seam_list pools; ///< Of seam_saved_pool.
    bool has_pools;
    seam_saved_game game;
} seam_scene_keys;

typedef struct seam_entity_keys {
    const char *prefab, *components; ///< These stay NULL: they become the record's components.
    const char *children;            ///< Stays NULL: they become records.
    seam_entity parent;
    int32_t sibling_index;
    bool active;
    bool anonymous;
    seam_list tags;
    seam_list disabled; ///< The names of components.
    int32_t slot;
    bool has_slot;
} seam_entity_keys;

#define SEAM_ENTITY_KEYS_DEFAULTS                                                                  \
    {                                                                                              \
        .active = true                                                                             \
    }

/// The rows of seam_entity_keys_type.
enum {
    SEAM_KEY_COMPONENTS,
    SEAM_KEY_TAGS,
    SEAM_KEY_PREFAB,
    SEAM_KEY_CHILDREN,
    SEAM_KEY_PARENT,
    SEAM_KEY_SIBLING_INDEX,
    SEAM_KEY_ACTIVE,
    SEAM_KEY_ANONYMOUS,
    SEAM_KEY_DISABLED,
    SEAM_KEY_SLOT,
    SEAM_ENTITY_KEY_COUNT,
};

extern const seam_type seam_scene_keys_type;
extern const seam_type seam_entity_keys_type;

/// Whether a row of those tables is an object of definitions by name.
bool seam_key_holds_entities(const seam_field *field);

#endif

// The entities that a save holds, and what it must know about each before writing any.
#ifndef SEAM_SCENE_WRITE_ROSTER_H
#define SEAM_SCENE_WRITE_ROSTER_H

#include "scene/loader.h"

typedef struct seam_roster_entry {
    bool is_left_out;
    uint32_t label;        ///< The number in the name that stands in for a missing one, or 0.
    int32_t sibling_index; ///< 0 unless its family is not in order of age.
    /// Where it came from, when that may hold something that the entity does not; or NULL.
    const seam_live_scene *source;
    const seam_scene_record *record;
} seam_roster_entry;

typedef struct seam_roster {
    seam_loader *loader;
    seam_entity *entities; ///< Oldest first.
    seam_roster_entry *entries;
    uint32_t count;
    seam_index_map numbers; ///< From an id to 1 + its index.
    char label[24];
} seam_roster;

/// Release it whether or not this succeeds.
bool seam_roster_make(seam_roster *roster, seam_loader *loader, const seam_save_desc *desc);
void seam_roster_release(seam_roster *roster);

/// Whether the entity is alive and not left out.
bool seam_roster_holds(const seam_roster *roster, seam_entity entity);

/// What the file calls an entity, valid until the next call. NULL for one that is dead, or that has
/// no name and is left out.
const char *seam_roster_name(void *roster, seam_entity entity);

#endif

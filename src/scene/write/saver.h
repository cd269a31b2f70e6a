// What the two halves of saving share: entities in save.c, and progress in save_progress.c.
#ifndef SEAM_SCENE_WRITE_SAVER_H
#define SEAM_SCENE_WRITE_SAVER_H

#include "scene/write/roster.h"
#include "scene/write/writer.h"

typedef struct seam_saver {
    seam_writer writer;
    seam_roster roster;
    seam_world *world;
    seam_save_desc desc;
    /// Of the entity being written.
    const seam_type **types;
    uint32_t type_capacity;
    const char **tags;
    uint32_t tag_capacity;
    const char **disabled;
    uint32_t disabled_capacity;
} seam_saver;

/// Writes one member of a "components" object. `authored` may be NULL.
void seam_save_component(seam_writer *writer, const seam_type *type, const void *value,
                         const void *authored);

void seam_save_pools(seam_saver *save);
void seam_save_game(seam_saver *save);

#endif

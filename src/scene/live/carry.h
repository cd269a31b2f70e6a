// The entities that stay in the world while one level takes the place of another.
// Those that return a bool have set and logged `loader->error` when it is false.
#ifndef SEAM_SCENE_LIVE_CARRY_H
#define SEAM_SCENE_LIVE_CARRY_H

#include "scene/live/live.h"

/// Set `loader` and leave the rest zero, which carries nothing.
typedef struct seam_carry {
    seam_loader *loader;
    seam_entity *entities;
    uint32_t count;
    seam_index_map numbers; ///< By id: 1 + the index in those.
    seam_index_map heirs;   ///< By the id of one that leaves: the new level's target of its name.
    seam_scene *old_level;  ///< Held; or NULL.
    seam_scene *old_base;   ///< Held: the scene whose paths are in their JSON; or NULL.
} seam_carry;

/// Chooses the entities, and makes each the target of the record that has its name. It changes
/// nothing in the world.
bool seam_carry_begin(seam_carry *carry, const seam_instantiate_desc *desc, seam_live_scene *live);
void seam_carry_release(seam_carry *carry);

bool seam_carry_has(const seam_carry *carry, seam_entity entity);
bool seam_carry_has_component(const seam_carry *carry, const char *name);

/// Fits them into the new level, whose other entities have been made. After running out of memory
/// it has said so, and they are there all the same.
void seam_carry_arrive(const seam_carry *carry, const seam_live_scene *live);

/// Keeps them as they are now, for a restart.
void seam_carry_remember(const seam_carry *carry);

/// Replaces what is live with a level and the entities of a save that holds only progress. `level`
/// is NULL for the one that the save names.
seam_live_scene *seam_resume_progress(seam_loader *loader, seam_scene *save, seam_scene *level);

/// In level.c. A hold on the level that a saved game names, or NULL.
seam_scene *seam_named_level(seam_loader *loader, const seam_scene *save);

#endif

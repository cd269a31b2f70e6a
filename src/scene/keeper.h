// State that a system holds outside its components' fields, and that a saved game must bring back.
// It is written under savedGame.systems, so a plain scene never has it.
#ifndef SEAM_SCENE_KEEPER_H
#define SEAM_SCENE_KEEPER_H

#include "base/internal.h"

#include <seam/scene.h>

typedef struct seam_keeper {
    const seam_type *type; ///< Of the state. Its name is the key in the file.
    /// Fills a state that starts as zero, taking from `arena` what it points to. Fails for want of
    /// memory.
    bool (*capture)(seam_world *world, void *state, seam_arena *arena);
    /// Runs after the hooks of the loaded entities. `state` is NULL when the file has none. An
    /// entity in it is null if the file left that one out. Fails for want of memory.
    bool (*restore)(seam_world *world, const void *state);
} seam_keeper;

/// The list is borrowed, and ends with NULL.
void seam_loader_set_keepers(seam_loader *loader, const seam_keeper *const *keepers);

#endif

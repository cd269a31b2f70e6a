// A character's shape on its way through the world in one step.
#ifndef SEAM_PHYSICS_WALKER_H
#define SEAM_PHYSICS_WALKER_H

#include "physics/physics.h"

/// The shape that is cast is the character's core: smaller than its collider by a skin, and kept
/// that far from every surface. So no cast starts in contact, where engines disagree.
typedef struct seam_walker {
    seam_physics *physics;
    seam_engine_query query; ///< Its origin is the walker's centre.
    float skin;
    float radius, half_height; ///< Of the collider.
    float step_height;
    float least_rise; ///< The least Y of the normal of a surface that it can stand on.
    float floor_y;
    seam_footing footing;
} seam_walker;

seam_walker seam_walker_make(seam_physics *physics, const seam_character_record *record);

/// What stopped a move.
typedef struct seam_block {
    bool is_blocked;
    seam_touch touch;
} seam_block;

/// Looks for ground at most `reach` below, and goes down to it. `heading` is the way that it walks.
bool seam_walker_settle(seam_walker *walker, float reach, seam_vec3 heading);

/// Moves it in any direction, sliding along all that it meets.
void seam_walker_slide(seam_walker *walker, seam_vec3 motion);

/// Moves it along the ground: up slopes, along walls, and if it has a footing, over steps.
seam_block seam_walker_walk(seam_walker *walker, seam_vec3 motion);

/// Moves it up or down, and returns whether that was stopped: by a ceiling, or by a new footing.
bool seam_walker_fall(seam_walker *walker, float rise);

/// Notes its contacts, and takes it out of what it is in. Fails when memory has run out.
bool seam_walker_touch(seam_walker *walker);

#endif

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
    float seconds; ///< Of its step.
    bool is_flat;
    bool is_top_down; ///< It is flat, and nothing pulls it. All that it meets is a wall.
} seam_walker;

seam_walker seam_walker_make(seam_physics *physics, const seam_character_record *record,
                             float seconds);

/// What stopped a move.
typedef struct seam_block {
    bool is_blocked;
    seam_touch touch;
} seam_block;

/// Looks for ground at most `reach` below, and goes down to it. `heading` is the way that it walks.
bool seam_walker_settle(seam_walker *walker, float reach, seam_vec3 heading);

/// Moves it in any direction, sliding along all that it meets.
seam_block seam_walker_slide(seam_walker *walker, seam_vec3 motion);

/// Moves it along the ground: up slopes, along walls, and if it has a footing, over steps.
seam_block seam_walker_walk(seam_walker *walker, seam_vec3 motion);

/// Moves it up or down, and returns whether that was stopped: by a ceiling, or by a new footing.
bool seam_walker_fall(seam_walker *walker, float rise);

/// Puts it just below the one-way body that it stands on, and returns whether there is one.
bool seam_walker_drop(seam_walker *walker);

/// Notes its contacts, and takes it out of what it is in. Fails when memory has run out.
bool seam_walker_touch(seam_walker *walker);

#endif

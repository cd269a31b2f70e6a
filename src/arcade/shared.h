// What several of the arcade's components share.
#ifndef SEAM_ARCADE_SHARED_H
#define SEAM_ARCADE_SHARED_H

#include <seam/arcade.h>
#include <seam/components/authoring.h>

/// The name under which an entity scores: its own, or else "Player".
const char *seam_arcade_owner(const seam_world *world, seam_entity entity);

/// Keeps a point within half-sides about the origin; one of 0 sets no bound.
seam_vec3 seam_arcade_confine(seam_vec3 point, float half_width, float half_depth);

/// A small ball that shines in one colour, whatever the light.
seam_mesh_primitive seam_arcade_glowing_ball(float diameter, seam_rgb color);

/// Warns of each other component on the entity that walks it too.
void seam_check_one_mover(seam_check *check, const seam_type *own);

#endif

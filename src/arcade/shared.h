// What several of the arcade's components share.
#ifndef SEAM_ARCADE_SHARED_H
#define SEAM_ARCADE_SHARED_H

#include <seam/arcade.h>
#include <seam/components/authoring.h>

/// The name under which an entity scores: its own, or else "Player".
const char *seam_arcade_owner(const seam_world *world, seam_entity entity);

/// From one place to another, with no height.
static inline seam_vec3 seam_ground_way(seam_vec3 from, seam_vec3 to)
{
    return seam_vec3_make(to.x - from.x, 0, to.z - from.z);
}

/// Keeps a point within half-sides about the origin; one of 0 sets no bound.
seam_vec3 seam_arcade_confine(seam_vec3 point, float half_width, float half_depth);

/// Whether the entity is a dynamic body that gravity pulls.
bool seam_arcade_falls(seam_world *world, seam_entity entity);

/// The velocity in the world of an entity that walks at one along the ground. A flat one that
/// `falls` walks only along X, and as fast when it is also steered up or down.
seam_vec3 seam_arcade_velocity(const seam_world *world, seam_entity entity, seam_vec3 along_ground,
                               bool falls);

/// Has the entity's Character walk at such a velocity.
void seam_arcade_walk(seam_world *world, seam_entity entity, seam_character *character,
                      seam_vec3 along_ground);

/// The velocity for a dynamic body that is no Character. One that can fall keeps `rising`.
seam_vec3 seam_arcade_roll(seam_world *world, seam_entity entity, seam_vec3 along_ground,
                           float rising);

/// A small ball that shines in one colour, whatever the light.
seam_mesh_primitive seam_arcade_glowing_ball(float diameter, seam_rgb color);

/// Warns of each other component on the entity that walks it too.
void seam_check_one_mover(seam_check *check, const seam_type *own);

#endif

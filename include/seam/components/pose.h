// Where an entity is, which way it faces, and how much room it takes. Positions and rotations here
// are in the world, whatever the entity's parent. All of it is safe inside a loop or a listener.
#ifndef SEAM_COMPONENTS_POSE_H
#define SEAM_COMPONENTS_POSE_H

#include <seam/ecs.h>

SEAM_BEGIN_DECLARATIONS

// ---- Position and rotation ----

/// An entity with no Transform is at its parent's origin.
SEAM_API seam_vec3 seam_entity_world_position(const seam_world *world, seam_entity entity);

/// These three rewrite the entity's Transform, and do nothing to one that has none.
SEAM_API void seam_entity_set_world_position(seam_world *world, seam_entity entity,
                                             seam_vec3 position);
SEAM_API void seam_entity_set_world_rotation(seam_world *world, seam_entity entity,
                                             seam_quat rotation);
/// Turns its +Z towards a direction along the ground, by at most `angle`. Zero leaves it alone.
/// A flat entity is not turned: its Sprite, which faces right, is flipped to face left.
SEAM_API void seam_entity_turn_towards(seam_world *world, seam_entity entity, seam_vec3 direction,
                                       float angle);

/// A turn about Y, and the turn about Y at which a rotation's +Z points.
SEAM_API seam_quat seam_quat_from_yaw(float yaw);
SEAM_API float seam_quat_yaw(seam_quat rotation);

/// The angle from -pi to pi that leads from one angle to another.
SEAM_API float seam_shortest_turn(float from, float to);

// ---- The plane ----

/// Whether it plays in the plane of the canvas, along X and Y, with a z that only says what is in
/// front. That is so if it has a Sprite, a Text or a TileMap, and no mesh. One that shows nothing
/// follows its nearest ancestor that shows something, or else its first such child.
SEAM_API bool seam_entity_is_flat(const seam_world *world, seam_entity entity);

/// Its place on the ground, which for the spatial hash and for steering is XZ. That is its place in
/// the world, but a flat entity's (x, y) is (x, 0, -y). Setting it keeps such an entity's z.
SEAM_API seam_vec3 seam_entity_ground_position(const seam_world *world, seam_entity entity);
SEAM_API void seam_entity_set_ground_position(seam_world *world, seam_entity entity,
                                              seam_vec3 position);

// ---- Bounds ----

/// Whether it has a MeshPrimitive or a Mesh that is enabled.
SEAM_API bool seam_entity_has_mesh(const seam_world *world, seam_entity entity);

/// The box around its MeshPrimitive, or else its Mesh at rest, or else its Sprite or its MapObject,
/// which have no depth, or else a unit cube. It is in the entity's own space, and is the same under
/// every renderer.
SEAM_API seam_box3 seam_entity_bounds(const seam_world *world, seam_entity entity);

/// The box around another that a pose has placed. With seam_entity_world_pose, it takes the bounds
/// into the world.
SEAM_API seam_box3 seam_box3_place(seam_box3 box, const seam_transform *pose);

/// The radius of the circle that stands for it on the ground.
SEAM_API float seam_entity_radius(const seam_world *world, seam_entity entity);

/// The heights between which something lies.
typedef struct seam_heights {
    float low, high;
} seam_heights;

/// Those of an entity, were its origin at the height `y`. A flat one has no height.
SEAM_API seam_heights seam_entity_heights(const seam_world *world, seam_entity entity, float y);

/// How far one lies above or below the other; 0 when they overlap.
SEAM_API float seam_heights_gap(seam_heights a, seam_heights b);

SEAM_END_DECLARATIONS

#endif

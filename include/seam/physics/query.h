// Asking what lies along a ray, in the way of a shape, or inside one. <seam/physics.h> says how
// these calls fail. Finding nothing is no failure, and leaves `hit` alone.
#ifndef SEAM_PHYSICS_QUERY_H
#define SEAM_PHYSICS_QUERY_H

#include <seam/physics/body.h>

SEAM_BEGIN_DECLARATIONS

/// The kinds of body, as bits. A trigger, and else a one-way body, is of that kind alone.
enum {
    SEAM_BODIES_DYNAMIC = 1 << 0,
    SEAM_BODIES_STATIC = 1 << 1,
    SEAM_BODIES_KINEMATIC = 1 << 2,
    SEAM_BODIES_CHARACTER = 1 << 3,
    SEAM_BODIES_TRIGGER = 1 << 4,
    SEAM_BODIES_ONE_WAY = 1 << 5,
    SEAM_BODIES_SOLID = SEAM_BODIES_TRIGGER - 1,
};

typedef struct seam_physics_ray {
    seam_vec3 origin, direction;
    float length;
    uint32_t mask;  ///< The groups that it may hit. 0 means all.
    uint32_t kinds; ///< The SEAM_BODIES_ that it may hit. 0 means the solid ones.
} seam_physics_ray;

typedef struct seam_shape_query {
    seam_collider collider; ///< A sphere, box, capsule or cylinder.
    seam_vec3 origin;
    seam_quat rotation;
    seam_vec3 direction; ///< These two are only for a cast.
    float length;
    uint32_t mask, kinds; ///< As for a ray.
} seam_shape_query;

typedef struct seam_body_hit {
    seam_body body;
    uint64_t user;
    /// How far a cast went. For an overlap it is negative: how deep the shape is in the body.
    float distance;
    seam_vec3 point, normal; ///< On the body, and out of it.
} seam_body_hit;

/// The nearest hit on a body other than `ignored`, which may be null. A ray passes out of a body
/// that it starts in. A shape hits such a body, at 0, only by going deeper.
SEAM_API bool seam_physics_cast_ray(seam_physics *physics, const seam_physics_ray *ray,
                                    seam_body ignored, seam_body_hit *hit);
SEAM_API bool seam_physics_cast_shape(seam_physics *physics, const seam_shape_query *query,
                                      seam_body ignored, seam_body_hit *hit);

/// Each body that the shape is in, in the order of their ids; valid until the next overlap. A mesh
/// is hollow, so only its triangles count.
SEAM_API const seam_body_hit *seam_physics_overlap(seam_physics *physics,
                                                   const seam_shape_query *query, seam_body ignored,
                                                   uint32_t *count);

SEAM_END_DECLARATIONS

#endif

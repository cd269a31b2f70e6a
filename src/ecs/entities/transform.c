#include <seam/ecs/world.h>

static const seam_field fields[] = {
    {SEAM_FIELD(seam_transform, position, "position", SEAM_KIND_VEC3),
     .help = "Where the entity is, relative to its parent"},
    {SEAM_FIELD(seam_transform, rotation, "rotation", SEAM_KIND_ROTATION),
     .help = "A quaternion, or Euler angles in radians: roll (z), then pitch (x), then yaw (y)"},
    {SEAM_FIELD(seam_transform, scale, "scale", SEAM_KIND_VEC3),
     .help = "Size along each axis; negative mirrors"},
};

static const seam_transform defaults = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};

const seam_type seam_transform_type = {
    SEAM_TYPE(seam_transform, "Transform", fields),
    .defaults = &defaults,
    .help = "The entity's position, rotation and scale",
};

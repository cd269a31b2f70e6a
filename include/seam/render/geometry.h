// What meshes are made of: nine ready shapes.
#ifndef SEAM_RENDER_GEOMETRY_H
#define SEAM_RENDER_GEOMETRY_H

#include <seam/render/renderer.h>

SEAM_BEGIN_DECLARATIONS

/// Each shape is centred on the origin, except the tube.
typedef enum seam_primitive {
    SEAM_PRIMITIVE_BOX,      ///< width, height, depth.
    SEAM_PRIMITIVE_SPHERE,   ///< diameter.
    SEAM_PRIMITIVE_CYLINDER, ///< Along Y: height, diameter_top, diameter_bottom.
    SEAM_PRIMITIVE_CAPSULE,  ///< Along Y: radius, and height with both caps, at least 2 radii.
    SEAM_PRIMITIVE_PLANE,    ///< In XY, two-sided: width, height.
    SEAM_PRIMITIVE_GROUND,   ///< In XZ, facing up: width, depth.
    SEAM_PRIMITIVE_TORUS,    ///< In XZ: diameter of the centre line, thickness of the ring.
    SEAM_PRIMITIVE_DISC,     ///< In XZ, two-sided: radius.
    SEAM_PRIMITIVE_TUBE,     ///< Open, from y = 0 to height: outer diameter, wall thickness.
} seam_primitive;

/// Start from seam_shape_defaults(). A shape ignores the members that it does not name above, and
/// the signs of its sizes. One that needs over 16 million vertices is refused.
typedef struct seam_shape {
    seam_primitive primitive;
    float width, height, depth;
    float diameter, diameter_top, diameter_bottom;
    float radius;
    float thickness;
    /// Detail of a sphere, of the other round shapes, and of a ground. Small or distant meshes may
    /// be drawn with less.
    int32_t segments, tessellation, subdivisions;
    /// Puts the origin at the base of a box, sphere, cylinder or capsule.
    bool pivot_at_bottom;
} seam_shape;

/// Sizes 1, radius 0.5, thickness 0.3, and detail 32, 24 and 1.
SEAM_API seam_shape seam_shape_defaults(seam_primitive primitive);

/// A box along the axes. One that holds nothing has `low` above `high`.
typedef struct seam_box3 {
    seam_vec3 low, high;
} seam_box3;

SEAM_END_DECLARATIONS

#endif

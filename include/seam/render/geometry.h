// What meshes are made of: nine ready shapes, and geometry of your own.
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

/// Sizes 1, radius 0.5, thickness 0.3, and detail 32, 24 and 1. The macro is a box, for a static
/// initialiser.
// clang-format off
#define SEAM_DEFAULT_SHAPE {SEAM_PRIMITIVE_BOX, 1, 1, 1, 1, 1, 1, 0.5F, 0.3F, 32, 24, 1, false}
// clang-format on
SEAM_API seam_shape seam_shape_defaults(seam_primitive primitive);

/// Makes geometry that any number of meshes can show, and be drawn together with. Only positions
/// are required, and there may be none; the limit is 16 million.
/// - With no indices, the vertices are taken in order.
/// - With no normals, each vertex gets the mean of its triangles', so unshared ones look flat.
/// - With no tangents, they are made from the first uvs, if there are any.
SEAM_API seam_geometry seam_geometry_create(seam_renderer *renderer,
                                            const seam_geometry_data *data);

/// Meshes that show it go on showing it.
SEAM_API bool seam_geometry_destroy(seam_renderer *renderer, seam_geometry geometry);

/// Replaces it for every mesh that shows it. At no greater sizes this does not allocate.
SEAM_API bool seam_geometry_set(seam_renderer *renderer, seam_geometry geometry,
                                const seam_geometry_data *data);

/// Moves all its vertices, and so its bounds, without allocating. Normals and tangents that are
/// left NULL are made anew. Tangents are ignored if it has none.
SEAM_API bool seam_geometry_move_vertices(seam_renderer *renderer, seam_geometry geometry,
                                          const seam_vertex_data *data);

SEAM_API bool seam_geometry_get_bounds(seam_renderer *renderer, seam_geometry geometry,
                                       seam_box3 *bounds);

SEAM_END_DECLARATIONS

#endif

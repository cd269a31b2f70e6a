// Splits a shape into a unit geometry, which many meshes can share, and a size, which each keeps.
#ifndef SEAM_RENDER_INTERNAL_H
#define SEAM_RENDER_INTERNAL_H

#include "assets/internal.h"

#include <seam/render.h>

typedef struct seam_shape_fit {
    seam_geometry_key key;
    seam_vec3 size; ///< Scales the geometry. No axis is negative.
    float radius;   ///< Of a sphere about the origin that holds the shape.
    /// With n sides, the surface is within `curvature * (1 - cos(pi / n))` of the true one.
    /// 0 for a shape with no curves.
    float curvature;
    bool two_sided;
} seam_shape_fit;

/// Returns false when the primitive is none of the nine.
bool seam_shape_to_fit(const seam_shape *shape, seam_shape_fit *fit);

#endif

// What the components need of the renderer besides <seam/render.h>.
#ifndef SEAM_RENDER_INTERNAL_H
#define SEAM_RENDER_INTERNAL_H

#include "assets/internal.h"

#include <seam/render.h>

/// A shape, split into a unit geometry that many meshes can share, and a size that each keeps.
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

/// Sets poses until one needs more than copying, and returns how many that was. It reports nothing,
/// and several threads may call it at once for different meshes.
uint32_t seam_mesh_try_set_poses(seam_renderer *renderer, const seam_mesh *meshes,
                                 const seam_transform *poses, uint32_t count);

/// As seam_shader_create, for the bytes of a file. A mistake in them is not reported, but fills
/// `error`, whose code is otherwise SEAM_OK.
seam_shader seam_shader_load(seam_renderer *renderer, const char *source, size_t size,
                             seam_error *error);

/// Null for a mesh with none, and for a null or stale handle.
seam_shader seam_mesh_shader(const seam_renderer *renderer, seam_mesh mesh);

/// Valid while the shader lives. NULL for a null or stale handle.
const seam_shader_program *seam_shader_get_program(const seam_renderer *renderer,
                                                   seam_shader shader);

struct seam_panorama;

/// As seam_renderer_set_panorama, for one that is decoded. NULL takes it away.
bool seam_renderer_use_panorama(seam_renderer *renderer, const struct seam_panorama *panorama);

#endif

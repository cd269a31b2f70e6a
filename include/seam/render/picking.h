// Finding the mesh under a pixel or along a ray.
//
// Both test the triangles of visible meshes as they stand now, and only their fronts unless they
// are two-sided. Holes cut by a texture count as solid, and models are tested in their current
// pose. Lines and particles are never hit. A miss returns false without a report, and
// leaves `hit` alone. The first ray to come near a kind of shape allocates its triangles.
#ifndef SEAM_RENDER_PICKING_H
#define SEAM_RENDER_PICKING_H

#include <seam/render/camera.h>

SEAM_BEGIN_DECLARATIONS

typedef struct seam_hit {
    seam_mesh mesh;
    float distance;
    seam_vec3 point;
    seam_vec3 normal; ///< Of the triangle, on the side that was hit.
} seam_hit;

/// NULL, or the zero value, accepts every mesh.
typedef struct seam_pick_filter {
    /// Whether a mesh may be hit. It may read from the renderer but must not change it.
    bool (*accepts)(void *user, seam_mesh mesh);
    void *user;
    float max_distance; ///< 0: there is none.
} seam_pick_filter;

/// The nearest hit at a pixel, between the near and far distances of the view that shows there.
SEAM_API bool seam_renderer_pick(seam_renderer *renderer, seam_vec2 pixel,
                                 const seam_pick_filter *filter, seam_hit *hit);

/// The nearest hit along a ray, whose direction may have any length but 0.
SEAM_API bool seam_renderer_cast_ray(seam_renderer *renderer, seam_ray ray,
                                     const seam_pick_filter *filter, seam_hit *hit);

SEAM_END_DECLARATIONS

#endif

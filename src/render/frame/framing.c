// The view of a scene that has no camera.
#include "render/renderer.h"

#include <math.h>

static void widen_to_mesh(seam_renderer *renderer, uint32_t slot)
{
    const uint32_t flags = renderer->nodes.traits[slot].flags;
    if ((flags & (SEAM_NODE_DRAWABLE | SEAM_NODE_AT_INFINITY)) == SEAM_NODE_DRAWABLE) {
        seam_meshes_include_bounds(renderer, slot, &renderer->cameras.framed);
    }
}

static void widen_to_meshes(seam_renderer *renderer)
{
    const seam_nodes *nodes = &renderer->nodes;
    if (seam_box3_is_empty(&renderer->cameras.framed)) {
        for (uint32_t slot = 0; slot < nodes->pool.slot_count; slot++) {
            widen_to_mesh(renderer, slot);
        }
        return;
    }
    for (uint32_t slot = seam_nodes_next_touched(nodes, 0); slot != SEAM_NO_SLOT;
         slot = seam_nodes_next_touched(nodes, slot + 1)) {
        widen_to_mesh(renderer, slot);
    }
}

/// The least distance from which a box fits between the two sides of the view that lie along
/// `across`, and widen by `slope` for each unit of depth.
static float distance_to_fit(seam_vec3 half, seam_vec3 forward, seam_vec3 across, float slope)
{
    const seam_vec3 aside = seam_vec3_scale(across, 1 / slope);
    return fmaxf(seam_box3_reach(half, seam_vec3_add(forward, aside)),
                 seam_box3_reach(half, seam_vec3_subtract(forward, aside)));
}

seam_orbit seam_cameras_frame_meshes(seam_renderer *renderer)
{
    const seam_box3 *box = &renderer->cameras.framed;
    widen_to_meshes(renderer);
    seam_orbit orbit = seam_orbit_defaults();
    if (seam_box3_is_empty(box)) {
        return orbit;
    }
    orbit.target = seam_vec3_lerp(box->low, box->high, 0.5F);
    const seam_vec3 half = seam_vec3_subtract(box->high, orbit.target);
    const seam_camera_axes axes = seam_orbit_axes(&orbit);
    const float filled_share = 0.8F;
    const float slope = filled_share * seam_sin(orbit.fov / 2) / seam_cos(orbit.fov / 2);
    const float aspect = (float)renderer->width / (float)renderer->height;
    const float depth = seam_box3_reach(half, axes.forward);
    orbit.distance = fmaxf(fmaxf(distance_to_fit(half, axes.forward, axes.up, slope),
                                 distance_to_fit(half, axes.forward, axes.right, slope * aspect)),
                           depth / filled_share);
    orbit.near_distance = (orbit.distance - depth) / 2;
    orbit.far_distance = (orbit.distance + depth) * 2;
    return orbit;
}

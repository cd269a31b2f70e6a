// The view of a scene that has no camera.
#include "render/renderer.h"

#include <math.h>

/// How far a box with these half-sides reaches from its centre along a direction.
static float reach_along(seam_vec3 half, seam_vec3 direction)
{
    return fabsf(half.x * direction.x) + fabsf(half.y * direction.y) + fabsf(half.z * direction.z);
}

/// Grows `world` to hold a box that a matrix has placed.
static void include_placed(seam_box3 *world, const seam_box3 *box, const seam_mat4 *matrix)
{
    const float *m = matrix->m;
    const seam_vec3 middle = seam_vec3_lerp(box->low, box->high, 0.5F);
    const seam_vec3 half = seam_vec3_subtract(box->high, middle);
    const seam_vec4 placed = seam_mat4_apply(matrix, (seam_vec4){middle.x, middle.y, middle.z, 1});
    const seam_vec3 centre = {placed.x, placed.y, placed.z};
    const seam_vec3 reach = {
        reach_along(half, (seam_vec3){m[0], m[4], m[8]}),
        reach_along(half, (seam_vec3){m[1], m[5], m[9]}),
        reach_along(half, (seam_vec3){m[2], m[6], m[10]}),
    };
    seam_box3_include(world, seam_vec3_subtract(centre, reach));
    seam_box3_include(world, seam_vec3_add(centre, reach));
}

static void widen_to_mesh(seam_renderer *renderer, uint32_t slot)
{
    const seam_node_traits *traits = &renderer->nodes.traits[slot];
    if ((traits->flags & SEAM_NODE_DRAWABLE) == SEAM_NODE_DRAWABLE) {
        seam_mat4 matrix;
        seam_nodes_drawn_matrix(&renderer->nodes, slot, traits->flags, &matrix);
        include_placed(&renderer->cameras.framed,
                       &seam_resources_form(&renderer->resources, traits->form)->bounds, &matrix);
    }
}

static bool is_empty(const seam_box3 *box)
{
    return box->low.x > box->high.x;
}

static void widen_to_meshes(seam_renderer *renderer)
{
    const seam_nodes *nodes = &renderer->nodes;
    if (is_empty(&renderer->cameras.framed)) {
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
    return fmaxf(reach_along(half, seam_vec3_add(forward, aside)),
                 reach_along(half, seam_vec3_subtract(forward, aside)));
}

seam_orbit seam_cameras_frame_meshes(seam_renderer *renderer)
{
    const seam_box3 *box = &renderer->cameras.framed;
    widen_to_meshes(renderer);
    seam_orbit orbit = seam_orbit_defaults();
    if (is_empty(box)) {
        return orbit;
    }
    orbit.target = seam_vec3_lerp(box->low, box->high, 0.5F);
    const seam_vec3 half = seam_vec3_subtract(box->high, orbit.target);
    const seam_camera_axes axes = seam_orbit_axes(&orbit);
    const float filled_share = 0.8F;
    const float slope = filled_share * seam_sin(orbit.fov / 2) / seam_cos(orbit.fov / 2);
    const float aspect = (float)renderer->width / (float)renderer->height;
    const float depth = reach_along(half, axes.forward);
    orbit.distance = fmaxf(fmaxf(distance_to_fit(half, axes.forward, axes.up, slope),
                                 distance_to_fit(half, axes.forward, axes.right, slope * aspect)),
                           depth / filled_share);
    orbit.near_distance = (orbit.distance - depth) / 2;
    orbit.far_distance = (orbit.distance + depth) * 2;
    return orbit;
}

#include "render/renderer.h"

#include <math.h>

seam_crowd *seam_crowd_add(const seam_api_call *call, uint32_t mesh)
{
    seam_renderer *renderer = call->renderer;
    seam_crowd *crowd = seam_handles_add(&renderer->crowds, &renderer->context.allocator);
    if (crowd == NULL) {
        seam_call_out_of_memory(call);
        return NULL;
    }
    seam_mesh_node *node = seam_nodes_at(&renderer->nodes, mesh);
    seam_node_traits *traits = &renderer->nodes.traits[mesh];
    crowd->mesh = mesh;
    crowd->shaping = seam_mat4_from_transform(&(seam_transform){.scale = node->size});
    crowd->curvature = traits->curvature;
    node->size = (seam_vec3){1, 1, 1};
    traits->flags |= SEAM_NODE_CROWD;
    renderer->nodes.links[mesh].crowd = seam_handle_slot(crowd->id);
    seam_crowd_changed(renderer, crowd);
    return crowd;
}

static void release(const seam_crowd *crowd, const seam_allocator *allocator)
{
    seam_free(allocator, crowd->matrices);
    seam_free(allocator, crowd->colors);
}

void seam_crowd_remove(seam_renderer *renderer, seam_crowd *crowd)
{
    seam_meshes_remove(renderer, crowd->mesh);
    release(crowd, &renderer->context.allocator);
    seam_handles_remove(&renderer->crowds, seam_handle_slot(crowd->id));
}

void seam_crowds_release(seam_handle_pool *crowds, const seam_allocator *allocator)
{
    for (uint32_t slot = 0; slot < crowds->slot_count; slot++) {
        const seam_crowd *crowd = seam_handles_live(crowds, slot);
        if (crowd != NULL) {
            release(crowd, allocator);
        }
    }
    seam_handles_release(crowds, allocator);
}

bool seam_crowd_reserve(const seam_api_call *call, seam_crowd *crowd, uint32_t count)
{
    if (count > SEAM_MAX_THIN_INSTANCES) {
        return seam_call_fail(call, SEAM_ERROR_LIMIT, "%u instances pass the limit of 16 million",
                              count);
    }
    const seam_render_column columns[] = {{&crowd->matrices, sizeof *crowd->matrices},
                                          {&crowd->colors, sizeof *crowd->colors}};
    return seam_render_columns_reserve(columns, SEAM_COUNT(columns), &crowd->capacity, count,
                                       &call->renderer->context.allocator) ||
           seam_call_out_of_memory(call);
}

static seam_vec3 first_three(seam_lanes lanes)
{
    return (seam_vec3){lanes[0], lanes[1], lanes[2]};
}

/// Sets the crowd's bounds, and returns how far its largest instance reaches along any axis.
static float measure(seam_crowd *crowd, const seam_box3 *unit)
{
    const seam_vec3 middle = seam_vec3_lerp(unit->low, unit->high, 0.5F);
    const seam_vec3 half = seam_vec3_subtract(unit->high, middle);
    seam_lanes low = seam_lanes_repeat(INFINITY);
    seam_lanes high = seam_lanes_repeat(-INFINITY);
    seam_lanes largest = {0};
    for (uint32_t i = 0; i < crowd->count; i++) {
        const seam_lane_matrix m = seam_lane_matrix_load(&crowd->matrices[i]);
        const seam_lanes centre = m.x * middle.x + m.y * middle.y + m.z * middle.z + m.w;
        const seam_lanes reach = seam_lanes_abs(m.x) * half.x + seam_lanes_abs(m.y) * half.y +
                                 seam_lanes_abs(m.z) * half.z;
        low = seam_lanes_min(centre - reach, low);
        high = seam_lanes_max(centre + reach, high);
        largest = seam_lanes_max(reach, largest);
    }
    crowd->bounds = (seam_box3){first_three(low), first_three(high)};
    return fmaxf(fmaxf(largest[0], largest[1]), largest[2]);
}

void seam_crowd_changed(seam_renderer *renderer, seam_crowd *crowd)
{
    seam_node_traits *traits = &renderer->nodes.traits[crowd->mesh];
    const float reach =
        measure(crowd, &seam_resources_form(&renderer->resources, traits->form)->bounds);
    const float radius = seam_box3_radius(&crowd->bounds);
    traits->curvature = radius > 0 ? crowd->curvature * reach / radius : 0;
    seam_meshes_set_radius(renderer, crowd->mesh, radius);
    crowd->is_written = false;
    renderer->draw_list.is_reusable = false;
}

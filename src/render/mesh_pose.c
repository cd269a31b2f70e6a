// Placing meshes: poses, offsets and parents.
#include "base/compiler.h"
#include "render/renderer.h"

#include <math.h>

/// Close enough to length 1 that a matrix made of it keeps within the mesh's sphere. False for NaN.
static inline bool is_unit(const seam_quat *rotation)
{
    const seam_lanes q = seam_lanes_load(rotation);
    const seam_lanes squares = q * q;
    const seam_lanes pairs = squares + (seam_lanes){squares[2], squares[3], squares[2], squares[3]};
    return fabsf(pairs[0] + pairs[1] - 1) < 1e-5F;
}

static seam_transform with_unit_rotation(seam_transform pose)
{
    if (!is_unit(&pose.rotation)) {
        pose.rotation = seam_quat_normalize(pose.rotation);
    }
    return pose;
}

/// Whether a pose needs neither refusing nor mending.
static inline bool is_ordinary(const seam_transform *pose)
{
    // The first four floats hold the position, and the last four the scale.
    const seam_lanes first = seam_lanes_load(pose);
    const seam_lanes last = seam_lanes_load((const char *)(pose + 1) - sizeof last);
    const seam_lanes sizes = seam_lanes_abs(first) + seam_lanes_abs(last);
    return seam_lanes_bits(sizes < SEAM_LARGEST_LENGTH) == SEAM_ALL_LANES &&
           is_unit(&pose->rotation);
}

/// The common case, which has nothing to report and nobody to tell. Returns false for any other.
static inline bool set_pose_quickly(seam_renderer *renderer, seam_node *node,
                                    const seam_transform *pose)
{
    if (SEAM_UNLIKELY(renderer->observer_count != 0 || !is_ordinary(pose))) {
        return false;
    }
    seam_nodes *nodes = &renderer->nodes;
    const uint32_t slot = seam_handle_slot(node->id);
    const bool keeps_scale = seam_same_bytes(&node->pose.scale, &pose->scale, sizeof pose->scale);
    node->pose = *pose;
    if (keeps_scale && !(nodes->traits[slot].flags & SEAM_NODE_COMPOSED)) {
        nodes->spheres[slot].centre = pose->position;
        seam_nodes_touch(nodes, slot);
    } else {
        seam_nodes_moved(nodes, slot);
    }
    return true;
}

static SEAM_NOINLINE bool set_any_pose(seam_renderer *renderer, seam_mesh mesh,
                                       const seam_transform *pose)
{
    seam_api_call call = SEAM_CALL_WITH(renderer, mesh.id, pose);
    call.function = "seam_mesh_set_pose";
    seam_node *node = seam_call_begin(&call, &renderer->nodes.pool);
    if (node != NULL) {
        node->pose = with_unit_rotation(*pose);
        seam_nodes_moved(&renderer->nodes, seam_handle_slot(mesh.id));
    }
    return seam_call_end(&call, node != NULL);
}

bool seam_mesh_set_pose(seam_renderer *renderer, seam_mesh mesh, const seam_transform *pose)
{
    seam_node *node = seam_handles_find(&renderer->nodes.pool, mesh.id);
    if (SEAM_LIKELY(node != NULL && pose != NULL && set_pose_quickly(renderer, node, pose))) {
        return true;
    }
    return set_any_pose(renderer, mesh, pose);
}

bool seam_mesh_get_pose(seam_renderer *renderer, seam_mesh mesh, seam_transform *pose)
{
    const seam_node *node =
        seam_call_begin_read(&SEAM_CALL(renderer, mesh.id), &renderer->nodes.pool, pose);
    if (node != NULL) {
        *pose = node->pose;
    }
    return node != NULL;
}

bool seam_mesh_set_position(seam_renderer *renderer, seam_mesh mesh, seam_vec3 position)
{
    const seam_api_call call = SEAM_CALL_WITH(renderer, mesh.id, &position);
    seam_node *node = seam_call_begin(&call, &renderer->nodes.pool);
    if (node != NULL) {
        node->pose.position = position;
        seam_nodes_moved(&renderer->nodes, seam_handle_slot(mesh.id));
    }
    return seam_call_end(&call, node != NULL);
}

bool seam_mesh_get_world_position(seam_renderer *renderer, seam_mesh mesh, seam_vec3 *position)
{
    if (!seam_call_begin_read(&SEAM_CALL(renderer, mesh.id), &renderer->nodes.pool, position)) {
        return false;
    }
    *position = seam_nodes_world_position(&renderer->nodes, seam_handle_slot(mesh.id));
    return true;
}

bool seam_mesh_set_offset(seam_renderer *renderer, seam_mesh mesh, const seam_transform *offset)
{
    const seam_api_call call =
        offset != NULL ? SEAM_CALL_WITH(renderer, mesh.id, offset) : SEAM_CALL(renderer, mesh.id);
    const seam_node *node = seam_call_begin(&call, &renderer->nodes.pool);
    if (node != NULL) {
        const uint32_t slot = seam_handle_slot(mesh.id);
        uint32_t *flags = &renderer->nodes.traits[slot].flags;
        *flags = seam_flags_with(*flags, SEAM_NODE_HAS_OFFSET, offset != NULL);
        if (offset != NULL) {
            renderer->nodes.offsets[slot] = with_unit_rotation(*offset);
        }
        seam_nodes_moved(&renderer->nodes, slot);
    }
    return seam_call_end(&call, node != NULL);
}

static bool set_parent(const seam_api_call *call)
{
    seam_nodes *nodes = &call->renderer->nodes;
    if (seam_call_begin(call, &nodes->pool) == NULL ||
        (call->other != 0 && seam_call_find(call, &nodes->pool, call->other) == NULL)) {
        return false;
    }
    const uint32_t slot = seam_handle_slot(call->object);
    const uint32_t parent = call->other != 0 ? seam_handle_slot(call->other) : SEAM_NO_SLOT;
    if (seam_nodes_descends(nodes, parent, slot)) {
        return seam_call_fail(call, SEAM_ERROR_ARGUMENT,
                              "a mesh cannot be its own ancestor; that would make a loop");
    }
    seam_nodes_set_parent(nodes, slot, parent);
    return true;
}

bool seam_mesh_set_parent(seam_renderer *renderer, seam_mesh mesh, seam_mesh parent)
{
    seam_api_call call = SEAM_CALL(renderer, mesh.id);
    call.other = parent.id;
    return seam_call_end(&call, set_parent(&call));
}

bool seam_mesh_get_parent(seam_renderer *renderer, seam_mesh mesh, seam_mesh *parent)
{
    if (!seam_call_begin_read(&SEAM_CALL(renderer, mesh.id), &renderer->nodes.pool, parent)) {
        return false;
    }
    const uint32_t slot = renderer->nodes.links[seam_handle_slot(mesh.id)].parent;
    parent->id = slot != SEAM_NO_SLOT ? seam_nodes_at(&renderer->nodes, slot)->id : 0;
    return true;
}

// Placing meshes: poses, offsets and parents.
#include "base/compiler.h"
#include "render/renderer.h"

/// Close enough to length 1 that a matrix made of it keeps within the mesh's bounds. False for NaN.
static bool is_unit(seam_quat rotation)
{
    const float squared = (rotation.x * rotation.x + rotation.y * rotation.y) +
                          (rotation.z * rotation.z + rotation.w * rotation.w);
    return fabsf(squared - 1) < 1e-5F;
}

static seam_transform with_unit_rotation(seam_transform pose)
{
    if (!is_unit(pose.rotation)) {
        pose.rotation = seam_quat_normalize(pose.rotation);
    }
    return pose;
}

static void moved(seam_renderer *renderer, const seam_node *node)
{
    seam_nodes_moved(&renderer->nodes, seam_handle_slot(node->id));
    renderer->meshes_changed = true;
}

static SEAM_NOINLINE bool set_any_pose(seam_renderer *renderer, seam_mesh mesh,
                                       const seam_transform *pose)
{
    seam_api_call call = SEAM_CALL_WITH(renderer, mesh.id, pose);
    call.function = "seam_mesh_set_pose";
    seam_node *node = seam_call_begin(&call, &renderer->nodes.pool);
    if (node != NULL) {
        node->pose = with_unit_rotation(*pose);
        moved(renderer, node);
    }
    return seam_call_end(&call, node != NULL);
}

bool seam_mesh_set_pose(seam_renderer *renderer, seam_mesh mesh, const seam_transform *pose)
{
    // The common case makes no call: a good pose for a mesh that stands alone, with nobody
    // watching. The two tests of the pose fail for any number that is not finite.
    seam_node *node = seam_handles_find(&renderer->nodes.pool, mesh.id);
    if (SEAM_LIKELY(node != NULL && pose != NULL && renderer->observer_count == 0)) {
        seam_node_bounds *bounds = &renderer->nodes.bounds[seam_handle_slot(mesh.id)];
        if (SEAM_LIKELY(!(bounds->flags & SEAM_NODE_COMPOSED) && is_unit(pose->rotation) &&
                        seam_node_place(node, pose, bounds))) {
            node->pose = *pose;
            renderer->meshes_changed = true;
            return true;
        }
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
        moved(renderer, node);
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
        uint32_t *flags = &renderer->nodes.bounds[slot].flags;
        *flags = seam_flags_with(*flags, SEAM_NODE_HAS_OFFSET, offset != NULL);
        if (offset != NULL) {
            renderer->nodes.offsets[slot] = with_unit_rotation(*offset);
        }
        moved(renderer, node);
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
    call->renderer->meshes_changed = true;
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

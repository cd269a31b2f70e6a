// Placing meshes: poses, offsets and parents.
#include "base/compiler.h"
#include "render/renderer.h"

#include <math.h>

/// Close enough to length 1 that a matrix made of it keeps within the mesh's sphere. False for NaN.
static inline bool is_unit(seam_quat q)
{
    return fabsf((q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w) - 1) < 1e-5F;
}

static seam_transform with_unit_rotation(seam_transform pose)
{
    if (!is_unit(pose.rotation)) {
        pose.rotation = seam_quat_normalize(pose.rotation);
    }
    return pose;
}

/// False for NaN.
static inline bool is_modest(seam_vec3 vector)
{
    return seam_vec3_dot(vector, vector) < SEAM_LARGEST_LENGTH * SEAM_LARGEST_LENGTH;
}

/// Reads float by float. A caller has mostly just written its pose that way, and a wider read of
/// it would stall until those writes had reached the cache.
static inline seam_transform read_pose(const volatile seam_transform *pose)
{
    return (seam_transform){
        {pose->position.x, pose->position.y, pose->position.z},
        {pose->rotation.x, pose->rotation.y, pose->rotation.z, pose->rotation.w},
        {pose->scale.x, pose->scale.y, pose->scale.z},
    };
}

/// Takes a pose that needs neither refusing nor mending. Returns false for any other.
static inline bool set_ordinary_pose(seam_nodes *nodes, seam_mesh_node *node, seam_transform pose)
{
    if (SEAM_UNLIKELY(!is_unit(pose.rotation) || !is_modest(pose.position))) {
        return false;
    }
    const uint32_t slot = seam_handle_slot(node->id);
    const seam_vec3 growth = seam_vec3_subtract(pose.scale, node->pose.scale);
    if (fabsf(growth.x) + fabsf(growth.y) + fabsf(growth.z) <= 0 &&
        !(nodes->traits[slot].flags & SEAM_NODE_COMPOSED)) {
        node->pose.position = pose.position;
        node->pose.rotation = pose.rotation;
        nodes->spheres[slot].centre = pose.position;
        seam_nodes_touch(nodes, slot);
        return true;
    }
    if (SEAM_UNLIKELY(!is_modest(pose.scale))) {
        return false;
    }
    node->pose = pose;
    seam_nodes_moved(nodes, slot);
    return true;
}

static SEAM_NOINLINE bool set_any_pose(seam_renderer *renderer, seam_mesh mesh,
                                       const seam_transform *pose)
{
    seam_api_call call = SEAM_CALL_WITH(renderer, mesh.id, pose);
    call.function = "seam_mesh_set_pose";
    seam_mesh_node *node = seam_call_begin(&call, &renderer->nodes.pool);
    if (node != NULL) {
        node->pose = with_unit_rotation(*pose);
        seam_nodes_moved(&renderer->nodes, seam_handle_slot(mesh.id));
    }
    return seam_call_end(&call, node != NULL);
}

bool seam_mesh_set_pose(seam_renderer *renderer, seam_mesh mesh, const seam_transform *pose)
{
    seam_mesh_node *node = seam_handles_find(&renderer->nodes.pool, mesh.id);
    if (SEAM_LIKELY(node != NULL && pose != NULL && renderer->observer_count == 0 &&
                    set_ordinary_pose(&renderer->nodes, node, read_pose(pose)))) {
        return true;
    }
    return set_any_pose(renderer, mesh, pose);
}

bool seam_mesh_get_pose(seam_renderer *renderer, seam_mesh mesh, seam_transform *pose)
{
    const seam_mesh_node *node =
        seam_call_begin_read(&SEAM_CALL(renderer, mesh.id), &renderer->nodes.pool, pose);
    if (node != NULL) {
        *pose = node->pose;
    }
    return node != NULL;
}

bool seam_mesh_set_position(seam_renderer *renderer, seam_mesh mesh, seam_vec3 position)
{
    const seam_api_call call = SEAM_CALL_WITH(renderer, mesh.id, &position);
    seam_mesh_node *node = seam_call_begin(&call, &renderer->nodes.pool);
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

bool seam_mesh_get_world_matrix(seam_renderer *renderer, seam_mesh mesh, seam_mat4 *matrix)
{
    if (!seam_call_begin_read(&SEAM_CALL(renderer, mesh.id), &renderer->nodes.pool, matrix)) {
        return false;
    }
    *matrix = seam_mat4_identity();
    while (mesh.id != 0) {
        seam_transform pose;
        seam_mesh_get_pose(renderer, mesh, &pose);
        const seam_mat4 local = seam_mat4_from_transform(&pose);
        *matrix = seam_mat4_multiply(&local, matrix);
        seam_mesh_get_parent(renderer, mesh, &mesh);
    }
    return true;
}

bool seam_mesh_set_offset(seam_renderer *renderer, seam_mesh mesh, const seam_transform *offset)
{
    const seam_api_call call =
        offset != NULL ? SEAM_CALL_WITH(renderer, mesh.id, offset) : SEAM_CALL(renderer, mesh.id);
    const seam_mesh_node *node = seam_call_begin(&call, &renderer->nodes.pool);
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

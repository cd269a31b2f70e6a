// Placing meshes: poses, offsets, parents and bounds.
#include "math/internal.h"
#include "render/internal.h"
#include "render/objects/mesh/meshes.h"
#include "render/objects/model/models.h"
#include "render/renderer.h"

#include <math.h>
#include <string.h>

enum {
    FETCH_AHEAD = 8
};

/// Close enough to length 1 that a matrix made of it keeps within the mesh's sphere.
static const float UNIT_TOLERANCE = 1e-5F;

/// False for NaN.
static inline bool is_unit(seam_quat q)
{
    return fabsf((q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w) - 1) < UNIT_TOLERANCE;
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

/// Whether a pose needs no mending, and leaves a mesh's sphere the size that it has.
static inline bool only_moves(const seam_transform *pose, const seam_mesh_node *node)
{
    const seam_lanes rotation = seam_lanes_load(&pose->rotation);
    const seam_lanes squares = rotation * rotation;
    const seam_lanes pairs = squares + (seam_lanes){squares[2], squares[3], squares[0], squares[1]};
    const seam_lanes length = pairs + (seam_lanes){pairs[1], pairs[0], pairs[3], pairs[2]};
    // The fourth lane of the position is a part of the rotation, and so passes with it.
    const seam_int_lanes is_ordinary =
        (seam_lanes_abs(length - 1) < UNIT_TOLERANCE) &
        (seam_lanes_abs(seam_lanes_load(pose)) < SEAM_LARGEST_LENGTH / 2);
    return seam_lanes_bits(is_ordinary) == SEAM_ALL_LANES &&
           seam_same_bytes(&pose->scale, &node->pose.scale, sizeof pose->scale);
}

/// Starts fetching what a later mesh will need, of the `count` that are left. Slots that seem to
/// follow each other can be fetched from much further ahead than the list reaches.
static SEAM_ALWAYS_INLINE void prefetch_move(const seam_nodes *nodes, const seam_mesh *meshes,
                                             uint32_t count)
{
    const uint32_t slot = seam_handle_slot(meshes[0].id);
    const uint32_t later =
        count > FETCH_AHEAD ? seam_handle_slot(meshes[FETCH_AHEAD].id) : slot + FETCH_AHEAD;
    if (later == slot + FETCH_AHEAD) {
        seam_prefetch_ahead(seam_nodes_at(nodes, slot));
        seam_prefetch_ahead(&nodes->traits[slot]);
        seam_prefetch_ahead(&nodes->spheres[slot]);
    } else if (later < nodes->pool.slot_count) {
        __builtin_prefetch(seam_nodes_at(nodes, later));
        __builtin_prefetch(&seam_nodes_at(nodes, later)->pose.scale.z);
        __builtin_prefetch(&nodes->traits[later]);
        __builtin_prefetch(&nodes->spheres[later]);
        __builtin_prefetch(&nodes->touched[later]);
    }
}

/// Sets poses until one needs more than copying. Returns how many that was.
static SEAM_ALWAYS_INLINE uint32_t move_plainly(seam_nodes *shared, const seam_mesh *meshes,
                                                const seam_transform *poses, uint32_t count)
{
    // A copy, whose pointers stay in registers across the stores.
    seam_nodes nodes = {.pool = shared->pool,
                        .spheres = shared->spheres,
                        .traits = shared->traits,
                        .touched = shared->touched,
                        .touched_groups = shared->touched_groups};
    uint32_t done = 0;
    for (; done < count; done++) {
        const uint32_t slot = seam_handle_slot(meshes[done].id);
        if (slot >= nodes.pool.slot_count) {
            break;
        }
        seam_mesh_node *node = seam_nodes_at(&nodes, slot);
        if (node->id != meshes[done].id || (nodes.traits[slot].flags & SEAM_NODE_COMPOSED) ||
            !only_moves(&poses[done], node)) {
            break;
        }
        prefetch_move(&nodes, meshes + done, count - done);
        memcpy(&node->pose, &poses[done], offsetof(seam_transform, scale));
        nodes.spheres[slot].centre = poses[done].position;
        seam_nodes_touch(&nodes, slot);
    }
    seam_flag_set(&shared->is_framed, false);
    return done;
}

uint32_t seam_mesh_try_set_poses(seam_renderer *renderer, const seam_mesh *meshes,
                                 const seam_transform *poses, uint32_t count)
{
    return renderer->observer_count == 0 ? move_plainly(&renderer->nodes, meshes, poses, count) : 0;
}

bool seam_mesh_set_poses(seam_renderer *renderer, const seam_mesh *meshes,
                         const seam_transform *poses, uint32_t count)
{
    if (meshes == NULL || poses == NULL) {
        return count == 0 || seam_call_require(&SEAM_CALL(renderer, 0), NULL);
    }
    bool all_are_set = true;
    for (uint32_t done = 0; done < count; done++) {
        if (renderer->observer_count == 0) {
            done += move_plainly(&renderer->nodes, meshes + done, poses + done, count - done);
        }
        all_are_set &= done == count || seam_mesh_set_pose(renderer, meshes[done], &poses[done]);
    }
    return all_are_set;
}

bool seam_mesh_get_pose(seam_renderer *renderer, seam_mesh mesh, seam_transform *pose)
{
    return SEAM_CALL_GET(renderer, mesh.id, &renderer->nodes.pool, seam_mesh_node, pose, pose);
}

/// Replaces the part of a pose that starts at `offset`.
static bool set_part(const seam_api_call *call, size_t offset, const void *part, size_t size)
{
    seam_nodes *nodes = &call->renderer->nodes;
    seam_mesh_node *node = seam_call_begin(call, &nodes->pool);
    if (node != NULL) {
        memcpy((char *)&node->pose + offset, part, size);
        node->pose = with_unit_rotation(node->pose);
        seam_nodes_moved(nodes, seam_handle_slot(node->id));
    }
    return seam_call_end(call, node != NULL);
}

bool seam_mesh_set_position(seam_renderer *renderer, seam_mesh mesh, seam_vec3 position)
{
    return set_part(&SEAM_CALL_WITH(renderer, mesh.id, &position),
                    offsetof(seam_transform, position), &position, sizeof position);
}

bool seam_mesh_set_rotation(seam_renderer *renderer, seam_mesh mesh, seam_quat rotation)
{
    return set_part(&SEAM_CALL_WITH(renderer, mesh.id, &rotation),
                    offsetof(seam_transform, rotation), &rotation, sizeof rotation);
}

bool seam_mesh_set_euler(seam_renderer *renderer, seam_mesh mesh, seam_vec3 angles)
{
    const seam_quat rotation = seam_quat_from_euler(angles);
    return set_part(&SEAM_CALL_WITH(renderer, mesh.id, &angles), offsetof(seam_transform, rotation),
                    &rotation, sizeof rotation);
}

bool seam_mesh_set_scale(seam_renderer *renderer, seam_mesh mesh, seam_vec3 scale)
{
    return set_part(&SEAM_CALL_WITH(renderer, mesh.id, &scale), offsetof(seam_transform, scale),
                    &scale, sizeof scale);
}

bool seam_mesh_get_world_position(seam_renderer *renderer, seam_mesh mesh, seam_vec3 *position)
{
    const seam_api_call call = SEAM_CALL(renderer, mesh.id);
    if (!seam_call_begin_read(&call, &renderer->nodes.pool, position)) {
        return false;
    }
    seam_models_pose(renderer);
    *position = seam_nodes_world_position(&renderer->nodes, seam_handle_slot(mesh.id));
    return true;
}

bool seam_mesh_get_world_matrix(seam_renderer *renderer, seam_mesh mesh, seam_mat4 *matrix)
{
    const seam_api_call call = SEAM_CALL(renderer, mesh.id);
    if (!seam_call_begin_read(&call, &renderer->nodes.pool, matrix)) {
        return false;
    }
    seam_models_pose(renderer);
    *matrix = seam_nodes_world_matrix(&renderer->nodes, seam_handle_slot(mesh.id));
    return true;
}

bool seam_mesh_get_bounds(seam_renderer *renderer, seam_mesh mesh, seam_box3 *bounds)
{
    const seam_api_call call = SEAM_CALL(renderer, mesh.id);
    const seam_mesh_node *node = seam_call_begin_read(&call, &renderer->nodes.pool, bounds);
    if (node == NULL || !seam_models_deform(&call, true)) {
        return false;
    }
    *bounds = seam_meshes_unit_bounds(renderer, seam_handle_slot(mesh.id));
    if (!seam_box3_is_empty(bounds)) {
        bounds->low = seam_vec3_multiply(bounds->low, node->size);
        bounds->high = seam_vec3_multiply(bounds->high, node->size);
    }
    return true;
}

bool seam_mesh_get_world_bounds(seam_renderer *renderer, seam_mesh mesh, seam_box3 *bounds)
{
    const seam_api_call call = SEAM_CALL(renderer, mesh.id);
    if (!seam_call_begin_read(&call, &renderer->nodes.pool, bounds) ||
        !seam_models_deform(&call, true)) {
        return false;
    }
    *bounds = seam_box3_empty();
    const uint32_t top = seam_handle_slot(mesh.id);
    for (uint32_t slot = top; slot != SEAM_NO_SLOT;
         slot = seam_nodes_next_below(&renderer->nodes, top, slot)) {
        seam_nodes_refresh_one(&renderer->nodes, slot);
        seam_meshes_include_bounds(renderer, slot, bounds);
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
        const seam_transform none = seam_transform_defaults();
        const seam_transform given = offset != NULL ? with_unit_rotation(*offset) : none;
        // A mesh with no offset is several times cheaper to move.
        const bool has_offset = !seam_same_bytes(&given, &none, sizeof none);
        *flags = seam_flags_with(*flags, SEAM_NODE_HAS_OFFSET, has_offset);
        if (has_offset) {
            renderer->nodes.offsets[slot] = given;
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

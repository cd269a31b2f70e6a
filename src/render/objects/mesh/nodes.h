// Where meshes are: their poses, their tree, and the bounds and matrices that follow from them.
//
// A mesh is spread over parallel arrays, by how often each part is read. Most meshes have no
// parent, children or offset. Those keep no matrix: their sphere is set with their pose, and their
// matrix is computed straight into the frame. The others are "composed", lazily and parents first.
#ifndef SEAM_RENDER_OBJECTS_MESH_NODES_H
#define SEAM_RENDER_OBJECTS_MESH_NODES_H

#include "base/internal.h"
#include "math/internal.h"

#include <seam/render/camera.h>

/// Past this, products of lengths could overflow; below its inverse, vanish.
#define SEAM_LARGEST_LENGTH 1e12F

/// The slots that are passed over at once when none of them is touched.
#define SEAM_TOUCH_GROUP 64

enum {
    SEAM_NODE_MIRRORED = 1 << 0,
    SEAM_NODE_RECEIVES = 1 << 1,
    SEAM_NODE_INSTANCED = 1 << 2, ///< It stands for many instances: see instances.h.
    SEAM_NODE_CASTS = 1 << 3,
    SEAM_NODE_BLENDED = 1 << 4,
    SEAM_NODE_SHOWN = 1 << 5,    ///< Set by the game.
    SEAM_NODE_HAS_LOOK = 1 << 6, ///< It has a shape and an alpha above 0, and is not veiled.
    SEAM_NODE_HAS_SIZE = 1 << 7, ///< Its world matrix neither vanishes nor overflows.
    SEAM_NODE_HAS_OFFSET = 1 << 8,
    SEAM_NODE_COMPOSED = 1 << 9,
    /// Its matrices and sphere are out of date. So are those of all its descendants.
    SEAM_NODE_STALE = 1 << 10,
    SEAM_NODE_ON_TOP = 1 << 11,
    SEAM_NODE_FACES_VIEWER = 1 << 12,
    SEAM_NODE_TURNS_TO_VIEWER = 1 << 13,
    SEAM_NODE_AT_INFINITY = 1 << 14,
    SEAM_NODE_IGNORES_PICKING = 1 << 15,
    SEAM_NODE_OWNED = 1 << 16,     ///< By a label, a line set, an instance set or a model.
    SEAM_NODE_IN_MODEL = 1 << 17,  ///< As its root or one of its nodes.
    SEAM_NODE_VEILED = 1 << 18,    ///< A part of a model, below a node that is hidden.
    SEAM_NODE_DISPLACED = 1 << 19, ///< A shader moves its vertices, so it needs them all.

    SEAM_NODE_DRAWABLE = SEAM_NODE_SHOWN | SEAM_NODE_HAS_LOOK | SEAM_NODE_HAS_SIZE,
    SEAM_NODE_FOLLOWS_VIEWER =
        SEAM_NODE_FACES_VIEWER | SEAM_NODE_TURNS_TO_VIEWER | SEAM_NODE_AT_INFINITY,
};

/// Read when a mesh is moved or drawn.
typedef struct seam_mesh_node {
    uint64_t id;
    seam_transform pose;
    seam_vec3 size; ///< Scales the unit geometry.
    float radius;   ///< Of the shape, before the pose.
} seam_mesh_node;

/// In the world. It is all that is read of a mesh which is out of sight.
typedef struct seam_node_sphere {
    seam_vec3 centre;
    float radius;
} seam_node_sphere;

/// What decides a mesh's batch. A free slot has no flags.
typedef struct seam_node_traits {
    float curvature; ///< As a share of the radius.
    uint32_t flags;
    uint32_t geometry;
    uint32_t material;
} seam_node_traits;

/// Slots, or SEAM_NO_SLOT.
typedef struct seam_node_links {
    uint32_t parent;
    uint32_t first_child;
    uint32_t next, previous; ///< Siblings.
    uint32_t way_down;       ///< Scratch: the child through which a walk came up.
    uint32_t first_caster;
    uint32_t instance_set;
    uint32_t model; ///< Set for nodes in a model only.
    uint32_t binding;
} seam_node_links;

typedef struct seam_node_matrices {
    seam_mat4 world; ///< What children build on.
    seam_mat4 drawn; ///< With the offset and the size.
} seam_node_matrices;

typedef struct seam_nodes {
    seam_handle_pool pool; ///< Of seam_mesh_node.
    /// These two are padded with zeroes to a multiple of SEAM_LANES slots.
    seam_node_sphere *spheres;
    seam_node_traits *traits;
    seam_rgba *colors;
    uint32_t *instances; ///< Where the draw list last wrote each, if it did.
    seam_node_links *links;
    seam_node_matrices *matrices; ///< Set for composed nodes only.
    seam_transform *offsets;      ///< Set for nodes that have one only.
    uint32_t capacity;

    /// Whether its pose or colour has changed since the draw list was last updated. Each slot has a
    /// byte of its own, so that threads can move different meshes. Both are padded to whole groups.
    bool *touched;
    bool *recolored;      ///< It is touched, and its colour is among what changed.
    bool *touched_groups; ///< Some slot of the group is touched.
    uint32_t group_capacity;
    bool has_stale;
    bool is_framed; ///< The view of a scene with no camera has taken every touch in.

    seam_camera_axes viewer; ///< What billboards face.
    uint32_t follower_count; ///< Nodes that follow the viewer.
} seam_nodes;

void seam_nodes_release(seam_nodes *nodes, const seam_allocator *allocator);

/// A shown root at the origin with no geometry or material, or NULL when memory has run out.
seam_mesh_node *seam_nodes_add(seam_nodes *nodes, const seam_allocator *allocator);

/// Its children become roots.
void seam_nodes_remove(seam_nodes *nodes, uint32_t slot);

/// Whether `ancestor` is `slot` or above it.
bool seam_nodes_descends(const seam_nodes *nodes, uint32_t slot, uint32_t ancestor);
void seam_nodes_set_parent(seam_nodes *nodes, uint32_t slot, uint32_t parent);

/// Call after a node's pose, size, offset or place in the tree has changed.
void seam_nodes_moved(seam_nodes *nodes, uint32_t slot);

/// Brings every stale node up to date, or one and its ancestors.
void seam_nodes_refresh(seam_nodes *nodes);
void seam_nodes_refresh_one(seam_nodes *nodes, uint32_t slot);

/// Turns billboards to a view. No node is stale afterwards.
void seam_nodes_face(seam_nodes *nodes, const seam_camera_axes *viewer);

/// The node after `slot` in a walk over `top` and all below it, or SEAM_NO_SLOT.
uint32_t seam_nodes_next_below(const seam_nodes *nodes, uint32_t top, uint32_t slot);

seam_mat4 seam_nodes_world_matrix(seam_nodes *nodes, uint32_t slot);
seam_vec3 seam_nodes_world_position(seam_nodes *nodes, uint32_t slot);

uint32_t seam_nodes_count_touched(const seam_nodes *nodes);
void seam_nodes_forget_touches(seam_nodes *nodes);

/// The first touched slot from `slot` on, or SEAM_NO_SLOT.
uint32_t seam_nodes_next_touched(const seam_nodes *nodes, uint32_t slot);

/// A scale whose axes of 0 are made very thin instead, so that normals can still be turned.
seam_vec3 seam_scale_thicken(seam_vec3 scale);

static inline seam_vec3 seam_point_within_limits(seam_vec3 point)
{
    return seam_vec3_clamp(point, SEAM_LARGEST_LENGTH);
}

static inline seam_mesh_node *seam_nodes_at(const seam_nodes *nodes, uint32_t slot)
{
    return (seam_mesh_node *)nodes->pool.items + slot;
}

/// For a flag that several threads may give one value. Looking first keeps them from taking the
/// cache line from each other.
static inline void seam_flag_set(bool *flag, bool value)
{
    if (__atomic_load_n(flag, __ATOMIC_RELAXED) != value) {
        __atomic_store_n(flag, value, __ATOMIC_RELAXED);
    }
}

/// Safe on several threads at once, for different slots.
static inline void seam_nodes_touch(seam_nodes *nodes, uint32_t slot)
{
    nodes->touched[slot] = true;
    seam_flag_set(&nodes->touched_groups[slot / SEAM_TOUCH_GROUP], true);
    seam_flag_set(&nodes->is_framed, false);
}

static inline bool seam_nodes_is_touched(const seam_nodes *nodes, uint32_t slot)
{
    return nodes->touched[slot];
}

static inline void seam_nodes_prefetch(const seam_nodes *nodes, uint32_t slot)
{
    __builtin_prefetch(&seam_nodes_at(nodes, slot)->pose);
    __builtin_prefetch(&seam_nodes_at(nodes, slot)->size.z);
    __builtin_prefetch(&nodes->colors[slot]);
}

static inline uint32_t seam_flags_with(uint32_t flags, uint32_t flag, bool set)
{
    return set ? flags | flag : flags & ~flag;
}

/// The matrix that takes a node's unit geometry into the world. The node must not be stale.
static inline void seam_nodes_drawn_matrix(const seam_nodes *nodes, uint32_t slot, uint32_t flags,
                                           seam_mat4 *matrix)
{
    if (flags & SEAM_NODE_COMPOSED) {
        *matrix = nodes->matrices[slot].drawn;
        return;
    }
    const seam_mesh_node *node = seam_nodes_at(nodes, slot);
    const seam_vec3 scale = seam_vec3_multiply(node->pose.scale, node->size);
    seam_lane_matrix_store(seam_lane_matrix_make(node->pose.position, &node->pose.rotation, scale),
                           matrix);
}

#endif

// Where meshes are: their poses, their tree, and the bounds and matrices that follow from them.
//
// A mesh is spread over parallel arrays, by how often each part is read. Most meshes have no
// parent, children or offset. Those keep no matrix: their bounds are set with their pose, and their
// matrix is computed straight into the frame. The others are "composed", lazily and parents first.
#ifndef SEAM_RENDER_NODES_H
#define SEAM_RENDER_NODES_H

#include "render/handles.h"

#include <seam/math.h>

#include <math.h>

enum {
    SEAM_NODE_SHOWN = 1 << 0,    ///< Set by the game.
    SEAM_NODE_HAS_LOOK = 1 << 1, ///< It has a shape, and an alpha above 0.
    SEAM_NODE_HAS_SIZE = 1 << 2, ///< Its world matrix neither vanishes nor overflows.
    SEAM_NODE_BLENDED = 1 << 3,
    SEAM_NODE_CASTS = 1 << 4,
    SEAM_NODE_RECEIVES = 1 << 5,
    SEAM_NODE_MIRRORED = 1 << 6,
    SEAM_NODE_HAS_OFFSET = 1 << 7,
    SEAM_NODE_COMPOSED = 1 << 8,
    /// Its matrices and bounds are out of date. So are those of all its descendants.
    SEAM_NODE_STALE = 1 << 9,

    SEAM_NODE_DRAWABLE = SEAM_NODE_SHOWN | SEAM_NODE_HAS_LOOK | SEAM_NODE_HAS_SIZE,
};

/// Read when a mesh is moved or drawn.
typedef struct seam_node {
    uint64_t id;
    seam_transform pose;
    seam_vec3 size; ///< Scales the unit form.
    float radius;   ///< Of the shape, before the pose.
} seam_node;

/// Read for every mesh in every frame. A free slot has no flags.
typedef struct seam_node_bounds {
    seam_vec3 centre;
    float radius;
    float curvature; ///< As a share of the radius.
    uint32_t form;
    uint32_t material;
    uint32_t flags;
} seam_node_bounds;

/// Slots, or SEAM_NO_SLOT.
typedef struct seam_node_links {
    uint32_t parent;
    uint32_t first_child;
    uint32_t next, previous; ///< Siblings.
    uint32_t way_down;       ///< Scratch: the child through which a walk came up.
    uint32_t first_caster;
} seam_node_links;

typedef struct seam_node_matrices {
    seam_mat4 world; ///< What children build on.
    seam_mat4 drawn; ///< With the offset and the size.
} seam_node_matrices;

typedef struct seam_nodes {
    seam_handle_pool pool; ///< Of seam_node.
    seam_node_bounds *bounds;
    seam_rgba *colors;
    seam_node_links *links;
    seam_node_matrices *matrices; ///< Set for composed nodes only.
    seam_transform *offsets;      ///< Set for nodes that have one only.
    uint32_t capacity;
} seam_nodes;

void seam_nodes_release(seam_nodes *nodes, const seam_allocator *allocator);

/// A shown root at the origin with no form or material, or NULL when memory has run out.
seam_node *seam_nodes_add(seam_nodes *nodes, const seam_allocator *allocator);

/// Its children become roots.
void seam_nodes_remove(seam_nodes *nodes, uint32_t slot);

/// Whether `ancestor` is `slot` or above it.
bool seam_nodes_descends(const seam_nodes *nodes, uint32_t slot, uint32_t ancestor);
void seam_nodes_set_parent(seam_nodes *nodes, uint32_t slot, uint32_t parent);

/// Call after a node's pose, size, offset or place in the tree has changed.
void seam_nodes_moved(seam_nodes *nodes, uint32_t slot);

/// Brings a stale node up to date.
void seam_nodes_refresh(seam_nodes *nodes, uint32_t slot);

seam_vec3 seam_nodes_world_position(seam_nodes *nodes, uint32_t slot);

static inline seam_node *seam_nodes_at(const seam_nodes *nodes, uint32_t slot)
{
    return (seam_node *)nodes->pool.items + slot;
}

/// Brings the node in a slot up to date, and returns whether there is something to draw.
static inline bool seam_nodes_prepare(seam_nodes *nodes, uint32_t slot)
{
    if (nodes->bounds[slot].flags & SEAM_NODE_STALE) {
        seam_nodes_refresh(nodes, slot);
    }
    return (nodes->bounds[slot].flags & SEAM_NODE_DRAWABLE) == SEAM_NODE_DRAWABLE;
}

static inline uint32_t seam_flags_with(uint32_t flags, uint32_t flag, bool set)
{
    return set ? flags | flag : flags & ~flag;
}

/// Past this, sums and squares of lengths could overflow; below its inverse, vanish.
#define SEAM_LARGEST_LENGTH 1e12F

/// Sets the bounds of a node that is not composed. Returns false, having changed nothing, when its
/// scale has an axis of 0 or is extreme, which takes composing.
static inline bool seam_node_place(const seam_node *node, const seam_transform *pose,
                                   seam_node_bounds *bounds)
{
    const seam_vec3 scale = {fabsf(pose->scale.x), fabsf(pose->scale.y), fabsf(pose->scale.z)};
    const float larger = scale.x > scale.y ? scale.x : scale.y;
    const float radius = node->radius * (larger > scale.z ? larger : scale.z);
    const float volume = pose->scale.x * pose->scale.y * pose->scale.z;
    const float furthest =
        fabsf(pose->position.x) + fabsf(pose->position.y) + fabsf(pose->position.z) + radius;
    if (!(fabsf(volume) > 1 / SEAM_LARGEST_LENGTH && furthest < SEAM_LARGEST_LENGTH)) {
        return false;
    }
    bounds->centre = pose->position;
    bounds->radius = radius;
    bounds->flags = seam_flags_with(bounds->flags, SEAM_NODE_MIRRORED, volume < 0);
    return true;
}

/// The matrix that takes a node's unit form into the world. The node must not be stale.
static inline seam_mat4 seam_nodes_drawn_matrix(const seam_nodes *nodes, uint32_t slot,
                                                uint32_t flags)
{
    if (flags & SEAM_NODE_COMPOSED) {
        return nodes->matrices[slot].drawn;
    }
    const seam_node *node = seam_nodes_at(nodes, slot);
    const seam_transform sized = {node->pose.position, node->pose.rotation,
                                  seam_vec3_multiply(node->pose.scale, node->size)};
    return seam_mat4_from_transform(&sized);
}

/// A scale whose axes of 0 are made very thin instead, so that normals can still be turned.
seam_vec3 seam_scale_thicken(seam_vec3 scale);

#endif

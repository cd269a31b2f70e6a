// From meshes to a frame's instances and batches: cull, sort, write.
//
// A mesh is written once, and the camera's batches and the shadow's both index it. The instances of
// instance sets come first, where they stay while they rest.
#ifndef SEAM_RENDER_FRAME_DRAW_LIST_H
#define SEAM_RENDER_FRAME_DRAW_LIST_H

#include "render/frame/volumes.h"
#include "render/objects/mesh/nodes.h"
#include "render/objects/resources/resources.h"

/// The level of detail of a mesh in a pass that does not draw it.
#define SEAM_NOT_DRAWN 15

/// Meshes in neighbouring slots that are drawn alike, by at least one pass. A blended mesh or a
/// instance set is always alone.
typedef struct seam_draw_item {
    /// Opaque: equal for meshes that every pass draws alike. Blended: lower for those further away.
    uint64_t order;
    uint32_t slot, count;
    uint32_t first_instance; ///< Once it is sorted.
    uint16_t flags;          ///< Of each node.
    uint8_t view_level;
    uint8_t shadow_level;
} seam_draw_item;

typedef struct seam_draw_queue {
    seam_draw_item *items;
    uint32_t count;
} seam_draw_queue;

/// What culling finds.
typedef struct seam_draw_queues {
    seam_draw_queue opaque; ///< Also those that only cast.
    seam_draw_queue blended;
    seam_depth_range casters;
} seam_draw_queues;

typedef struct seam_batch_list {
    seam_batch *items;
    uint32_t count;
} seam_batch_list;

/// Every array has room for every mesh, so where the camera looks never makes a frame allocate.
typedef struct seam_draw_list {
    uint32_t capacity, instance_capacity;
    uint32_t set_instance_count;
    seam_volumes volumes;          ///< What it was built for.
    bool has_glow, emissive_glows; ///< See seam_glow.
    seam_draw_queues queues;       ///< Sorted.
    seam_draw_item *spare_items;

    seam_mat4 *matrices;
    seam_rgba *colors;
    uint32_t *slots; ///< Of the mesh that each instance was written for.
    uint32_t instance_count;
    uint32_t kept_count; ///< In an update: the instances that still hold what the last one wrote.
    seam_batch_list opaque, blended, shadow;
    seam_render_stats stats;
} seam_draw_list;

#define SEAM_MOST_SLICES 32

/// How many of `count` meshes one job takes: whole groups of lanes, and enough to be worth a
/// thread.
static inline uint32_t seam_slice_size(uint32_t count)
{
    const uint32_t least = 2048;
    return (count / (least * SEAM_MOST_SLICES) + 1) * least;
}

void seam_draw_list_release(seam_draw_list *list, const seam_allocator *allocator);

/// Brings the renderer's list up to date with its nodes, none of which may be stale, and forgets
/// their touches. Returns false when memory has run out.
bool seam_draw_list_update(seam_renderer *renderer, const seam_volumes *volumes);

/// Culls every mesh against the list's volumes, and sorts what is left.
void seam_draw_list_fill_queues(seam_draw_list *list, const seam_nodes *nodes,
                                const seam_render_resources *resources, seam_jobs *jobs);

/// Adds the meshes inside the volumes to the queues, from the slots `first` up to `end`. Both are
/// multiples of SEAM_LANES, unless `end` is the number of slots.
void seam_cull(const seam_volumes *volumes, const seam_nodes *nodes,
               const seam_render_resources *resources, uint32_t first, uint32_t end,
               seam_draw_queues *queues);

#endif

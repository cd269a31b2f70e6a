// From meshes to a frame's instances and batches: cull, sort, write.
//
// A mesh is written once, and the camera's batches and the shadow's both index it.
#ifndef SEAM_RENDER_DRAW_LIST_H
#define SEAM_RENDER_DRAW_LIST_H

#include "render/nodes.h"
#include "render/resources.h"
#include "render/volumes.h"

/// The level of detail of a mesh in a pass that does not draw it.
#define SEAM_NOT_DRAWN 15

/// A mesh that at least one pass draws.
typedef struct seam_draw_item {
    /// Opaque: equal for meshes that every pass draws alike. Blended: lower for those further away.
    uint64_t order;
    uint32_t slot;
    uint16_t flags; ///< The node's.
    uint8_t view_level;
    uint8_t shadow_level;
} seam_draw_item;

typedef struct seam_draw_queue {
    seam_draw_item *items;
    uint32_t count;
    uint64_t varying_bits; ///< Those that differ between any two orders.
} seam_draw_queue;

typedef struct seam_batch_list {
    seam_batch *items;
    uint32_t count;
} seam_batch_list;

/// Every array has room for every mesh, so where the camera looks never makes a frame allocate.
typedef struct seam_draw_list {
    uint32_t capacity;
    seam_volumes volumes; ///< What it was built for.
    seam_draw_queue opaque_queue, blended_queue;
    seam_draw_item *spare_items;
    seam_depth_range caster_depths;

    seam_mat4 *matrices;
    seam_rgba *colors;
    uint32_t instance_count;
    seam_batch_list opaque, blended, shadow;
    seam_render_stats stats;
} seam_draw_list;

void seam_draw_list_release(seam_draw_list *list, const seam_allocator *allocator);

/// Returns false when memory has run out.
bool seam_draw_list_reserve(seam_draw_list *list, uint32_t mesh_count,
                            const seam_allocator *allocator);

/// Fills the two queues with the meshes inside the list's volumes.
void seam_draw_list_cull(seam_draw_list *list, seam_nodes *nodes,
                         const seam_render_resources *resources);

/// Turns the queues into instances and batches.
void seam_draw_list_batch(seam_draw_list *list, const seam_nodes *nodes,
                          const seam_render_resources *resources);

#endif

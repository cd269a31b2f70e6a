// A crowd is a mesh that stands for many instances, as thin fields and particles do. The mesh is
// culled and sorted like any other; the instances have a stretch of their own in the draw list.
#ifndef SEAM_RENDER_EFFECTS_INSTANCES_H
#define SEAM_RENDER_EFFECTS_INSTANCES_H

#include "base/internal.h"
#include "render/call.h"
#include "render/objects/mesh/nodes.h"

typedef struct seam_crowd {
    uint64_t id;
    uint32_t mesh;
    seam_mat4 shaping; ///< Gives the mesh's unit form the size that an instance starts from.
    bool is_mirrored;  ///< By that.
    float curvature;   ///< Of one instance, as a share of the radius of the unit form.

    seam_mat4 *matrices; ///< From the unit form to the mesh.
    seam_rgba *colors;
    uint32_t count, capacity;
    seam_box3 bounds;

    uint32_t first_instance; ///< Where the draw list has them.
    bool is_written;
} seam_crowd;

/// Makes an empty crowd of a mesh that has its form. A failure is reported.
seam_crowd *seam_crowd_add(const seam_api_call *call, uint32_t mesh);

/// Its mesh goes with it.
void seam_crowd_remove(seam_renderer *renderer, seam_crowd *crowd);

bool seam_crowd_reserve(const seam_api_call *call, seam_crowd *crowd, uint32_t count);

/// Call after writing its instances.
void seam_crowd_changed(seam_renderer *renderer, seam_crowd *crowd);

/// Leaves their meshes alone.
void seam_crowds_release(seam_handle_pool *crowds, const seam_allocator *allocator);

static inline seam_crowd *seam_crowd_of(const seam_handle_pool *crowds, const seam_nodes *nodes,
                                        uint32_t mesh)
{
    return seam_handles_at(crowds, nodes->links[mesh].crowd);
}

#endif

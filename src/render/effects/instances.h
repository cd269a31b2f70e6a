// An instance set is a mesh that stands for many instances, as thin fields and particles do. The
// mesh is culled and sorted like any other; the instances have a stretch of their own in the draw
// list.
#ifndef SEAM_RENDER_EFFECTS_INSTANCES_H
#define SEAM_RENDER_EFFECTS_INSTANCES_H

#include "render/call.h"
#include "render/objects/mesh/nodes.h"

typedef struct seam_instance_set {
    uint64_t id;
    uint32_t mesh;
    seam_mat4 shaping; ///< Gives the mesh's unit geometry the size that an instance starts from.
    seam_vec3 size;    ///< That of its shape alone.
    bool is_mirrored;  ///< By that.
    float curvature;   ///< Of one instance, as a share of the radius of the unit geometry.

    seam_mat4 *matrices; ///< From the unit geometry to the mesh.
    seam_rgba *colors;
    uint32_t count, capacity;
    seam_box3 bounds;

    uint32_t first_instance; ///< Where the draw list has them.
    bool is_written;
} seam_instance_set;

/// Makes an empty instance set of a mesh that has its geometry. A failure is reported.
seam_instance_set *seam_instance_set_add(const seam_api_call *call, uint32_t mesh);

/// Removes a set, and its mesh.
void seam_instance_set_remove(seam_renderer *renderer, void *item);

bool seam_instance_set_reserve(const seam_api_call *call, seam_instance_set *set, uint32_t count);

/// Call after writing its instances.
void seam_instance_set_changed(seam_renderer *renderer, seam_instance_set *set);

/// Leaves their meshes alone.
void seam_instance_sets_release(seam_handle_pool *sets, const seam_allocator *allocator);

static inline seam_instance_set *seam_instance_set_of(const seam_handle_pool *sets,
                                                      const seam_nodes *nodes, uint32_t mesh)
{
    return seam_handles_at(sets, nodes->links[mesh].instance_set);
}

#endif

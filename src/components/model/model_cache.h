// The model files that a world's entities name, each read once and kept while any names it.
#ifndef SEAM_COMPONENTS_MODEL_MODEL_CACHE_H
#define SEAM_COMPONENTS_MODEL_MODEL_CACHE_H

#include "assets/internal.h"

#include <seam/components/authoring.h>

typedef struct seam_cached_model {
    seam_cached_asset cached;
    seam_model_file *file;
    /// Which of the cache's readings `file` is, once that has ended; 0 until then.
    uint32_t reading;
    seam_model_file *newer; ///< Being read, to take the place of `file`.
    seam_list clip_names;
    seam_box3 *primitive_bounds; ///< NULL when the file has failed.
    seam_gltf_pose
        pose; ///< Scratch, for what a step asks of nodes. It is there with `primitive_bounds`.
} seam_cached_model;

typedef struct seam_model_cache {
    seam_asset_cache models; ///< Of seam_cached_model.
    uint32_t readings;
} seam_model_cache;

seam_model_cache seam_model_cache_make(seam_world *world);

/// Reads a file again if it is in the cache. A version that is broken does not replace a good one.
void seam_model_cache_refresh(seam_model_cache *cache, const char *location);

/// Looks for readings that have ended, and warns of those that failed.
void seam_model_cache_poll(seam_model_cache *cache);

/// What an entity's Mesh has got so far, for drawing. There is no padding.
typedef struct seam_mesh_source {
    seam_cached_model *model; ///< NULL while it names none.
    uint32_t reading;         ///< The one that was last announced.
    float facing;             ///< Of a Mesh that follows by velocity.
    seam_box3 bounds;         ///< At rest, of what its `fit` keeps; empty when the file has failed.
} seam_mesh_source;

extern const seam_type seam_mesh_source_type;

/// For a Mesh that faces the way it travels.
typedef struct seam_mesh_trail {
    seam_vec3 last_position;
    bool has_last_position, is_locked;
} seam_mesh_trail;

extern const seam_type seam_mesh_trail_type;

extern const seam_type seam_mesh_skin_type;
extern const seam_sync_desc seam_mesh_model_sync;

// clips.c

typedef struct seam_weighted_clip {
    uint32_t clip;
    float time, weight;
    bool loops;
} seam_weighted_clip;

/// No clip is in it twice.
typedef struct seam_clip_mix {
    seam_weighted_clip clips[SEAM_GAITS + 1 + SEAM_MAX_FADING_CLIPS];
    uint32_t count;
} seam_clip_mix;

/// What an entity's animators make of its file. `lag` is the share of the last step to go back by.
seam_clip_mix seam_entity_mix_clips(const seam_world *world, seam_entity entity,
                                    const seam_model_file *file, float lag);

// model_pose.c

/// The pose of a model that has been read, below its entity's. `bounds` are those of the model.
/// Only a Mesh that follows needs `entity`.
seam_transform seam_mesh_source_place(const seam_mesh_source *source, const seam_mesh_model *mesh,
                                      const seam_transform *entity, const seam_box3 *bounds);

/// Where a part stands in its model at rest.
seam_mat4 seam_model_part_matrix(const seam_gltf *content, const seam_gltf_pose *pose,
                                 const seam_gltf_part *part);

/// Gives a model whose file is ready its `pose` and its `primitive_bounds`, unless memory runs out.
void seam_cached_model_measure(seam_cached_model *model, const seam_allocator *allocator);

/// As seam_entity_node_pose, for the index of a node that the entity's file has.
bool seam_entity_place_node(const seam_world *world, seam_entity entity, uint32_t node,
                            seam_transform *pose);

/// The parts of its file that a Mesh has.
seam_gltf_selection seam_mesh_model_select(const seam_mesh_model *mesh,
                                           const seam_model_file *file);

/// Leaves the model's `pose` at rest, and as the Mesh has it.
void seam_cached_model_rest(seam_cached_model *model, const seam_mesh_model *mesh);

seam_box3 seam_cached_model_bounds(seam_cached_model *model, const seam_mesh_model *mesh);

// level.c

/// Does nothing unless the file is there and has objects that are still to be made.
void seam_level_spawn_objects(seam_world *world, seam_entity level, const seam_mesh_model *mesh,
                              const seam_mesh_source *source);
void seam_level_remove_objects(seam_world *world, seam_entity level);

#endif

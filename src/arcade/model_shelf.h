// The model files that a world's entities name, each read once and kept while any names it.
#ifndef SEAM_ARCADE_MODEL_SHELF_H
#define SEAM_ARCADE_MODEL_SHELF_H

#include <seam/arcade.h>

typedef struct seam_shelved_model {
    struct seam_shelved_model *next;
    char *location;
    uint32_t users;
    seam_model_file *file;
    /// Which of the shelf's readings `file` is, once that has ended; 0 until then.
    uint32_t reading;
    seam_model_file *newer; ///< Being read, to take the place of `file`.
    seam_list clip_names;
    seam_box3 *part_bounds; ///< At rest; NULL when the file has failed.
} seam_shelved_model;

/// The zero value is empty.
typedef struct seam_model_shelf {
    seam_shelved_model *first;
    uint32_t readings;
} seam_model_shelf;

/// Counts a user, who later lowers `users`. NULL when memory has run out.
seam_shelved_model *seam_shelf_take(seam_model_shelf *shelf, const seam_world *world,
                                    const char *location);

/// Reads a file again if it is on the shelf. A version that is broken does not replace a good one.
void seam_shelf_refresh(seam_model_shelf *shelf, const seam_world *world, const char *location);

/// Looks for readings that have ended, and warns of those that failed.
void seam_shelf_poll(seam_model_shelf *shelf, const seam_world *world);

/// Frees the files that have no user and are not being read; or all.
void seam_shelf_sweep(seam_model_shelf *shelf, const seam_world *world, bool all);

/// What an entity's Mesh has got so far, for drawing. There is no padding.
typedef struct seam_mesh_source {
    seam_shelved_model *model; ///< NULL while it names none.
    uint32_t reading;          ///< The one that was last announced.
    float facing;              ///< Of a Mesh that follows by velocity.
    seam_box3 bounds; ///< At rest, of what its `fit` keeps; empty when the file has failed.
} seam_mesh_source;

extern const seam_type seam_mesh_source_type;

/// For a Mesh that faces the way it travels.
typedef struct seam_mesh_trail {
    seam_vec3 last_position;
    bool has_last_position, is_locked;
} seam_mesh_trail;

extern const seam_type seam_mesh_trail_type;

// model_pose.c

/// The pose of a model that has been read, below its entity's. `bounds` are those of the model.
seam_transform seam_mesh_source_place(const seam_mesh_source *source, const seam_mesh_model *mesh,
                                      const seam_transform *entity, const seam_box3 *bounds);

/// A box for each part of a file that is ready, which the caller frees; NULL for want of memory.
seam_box3 *seam_model_measure_parts(const seam_model_file *file, const seam_allocator *allocator);

seam_box3 seam_shelved_model_bounds(const seam_shelved_model *model, const char *name_filter);

#endif

// A model at one moment: its clips sampled and blended, and its vertices morphed and skinned.
#ifndef SEAM_ASSETS_GLTF_POSE_H
#define SEAM_ASSETS_GLTF_POSE_H

#include "assets/gltf/gltf.h"
#include "assets/primitives.h"

/// No number of a pose or of a moved vertex passes this.
#define SEAM_GLTF_LARGEST 1e9F

/// The weight that each path of a node has been given so far.
typedef struct seam_gltf_shares {
    float of[SEAM_GLTF_PATHS];
} seam_gltf_shares;

/// The first three have an item for each node.
typedef struct seam_gltf_pose {
    seam_transform *nodes;
    seam_gltf_shares *shares;
    seam_mat4 *matrices; ///< In the model's space.
    float *morphs;
    seam_mat4 *joints; ///< Scratch, for the largest skin.
} seam_gltf_pose;

bool seam_gltf_pose_create(const seam_gltf *model, const seam_allocator *allocator,
                           seam_gltf_pose *pose);
void seam_gltf_pose_release(seam_gltf_pose *pose, const seam_allocator *allocator);

/// Begin, add any clips, and end. Where weights add up to less than 1, the rest is the pose at
/// rest; where to more, they count in proportion.
void seam_gltf_pose_begin(const seam_gltf *model, seam_gltf_pose *pose);
void seam_gltf_pose_add(const seam_gltf *model, seam_gltf_pose *pose, const seam_gltf_clip *clip,
                        float time, float weight);
void seam_gltf_pose_end(const seam_gltf *model, seam_gltf_pose *pose, bool locks_root_motion);

/// A pose with a unit rotation, and small enough for its products to be finite.
seam_transform seam_gltf_mend_pose(seam_transform pose);

/// Writes the positions, normals and any tangents of a part (deform.c). A skinned part comes out
/// in the model's space. It only reads `pose`, but for its scratch.
void seam_gltf_deform(const seam_gltf *model, const seam_gltf_pose *pose,
                      const seam_gltf_part *part, const seam_triangles *vertices);

/// Whether the name of a part's node or mesh has this text in it. NULL is in every name.
bool seam_gltf_part_is_named(const seam_gltf *model, const seam_gltf_part *part, const char *text);

#endif

// What an entity collides as: one piece of what it shows, or for a compound several.
#ifndef SEAM_COMPONENTS_PHYSICS_PIECES_H
#define SEAM_COMPONENTS_PHYSICS_PIECES_H

#include <seam/components/authoring.h>

/// It has no padding, so that it can be hashed.
typedef struct seam_piece {
    seam_entity entity;
    seam_collider_kind kind;
    uint32_t reading;  ///< Of the entity's model, if the piece is that; or else 0.
    uint64_t geometry; ///< A hash of what else decides its triangles; 0 if it is only a box.
    seam_box3 box;     ///< In its own space.
    seam_mat4 matrix;  ///< From there to the body's entity, with the scale of that in the world.
} seam_piece;

typedef struct seam_subject {
    seam_world *world;
    seam_entity entity;
    const seam_rigid_body *given;
    seam_motion motion;
    seam_vec3 scale; ///< In the world.
} seam_subject;

/// Visits at least one piece, or returns false while a model is still being read.
bool seam_pieces_visit(const seam_subject *subject,
                       void (*visit)(void *user, const seam_piece *piece), void *user);

/// Makes a body of the subject's pieces. `desc` lacks only its collider, and has the entity's pose.
/// `centre` gets the body's place on the entity. Null after a failure, which is logged.
seam_body seam_pieces_make_body(const seam_subject *subject, seam_body_desc desc,
                                seam_joint_frame *centre);

#endif

// What an entity collides as: one piece of what it shows, or for a compound several.
#ifndef SEAM_COMPONENTS_PHYSICS_PIECES_H
#define SEAM_COMPONENTS_PHYSICS_PIECES_H

#include "components/tile_map/solids.h"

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
    bool is_flat;
    bool is_for_ledges; ///< Of a map, it is the one-way tiles and not the solid ones.
} seam_subject;

/// Visits at least one piece, or returns false while a model is still being read.
bool seam_pieces_visit(const seam_subject *subject,
                       void (*visit)(void *user, const seam_piece *piece), void *user);

/// Makes a body of the subject's pieces. `desc` lacks only its collider, and has the entity's pose.
/// `centre` gets the body's place on the entity. Null for a map with no such tiles, and after a
/// failure, which is logged.
seam_body seam_pieces_make_body(const seam_subject *subject, seam_body_desc desc,
                                seam_joint_frame *centre);

// ---- flat_pieces.c ----

/// The kind that follows a flat entity's Sprite: a box, unless that is a circle or an upright pill.
seam_collider_kind seam_flat_kind(const seam_world *world, seam_entity entity);

/// Of the corners of a MapObject that the entity collides as; 0 when there are none.
uint64_t seam_polygon_hash(const seam_world *world, seam_entity entity);

/// A sphere or a capsule of this size, or for any other kind a box.
seam_collider seam_flat_collider(seam_collider_kind kind, seam_vec2 size);

/// The outline of a flat piece, in its own space. As seam_map_trace_solids.
bool seam_piece_trace(const seam_subject *subject, const seam_piece *piece, seam_edges *edges);

#endif

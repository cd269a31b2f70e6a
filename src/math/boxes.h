// Boxes along the axes.
#ifndef SEAM_MATH_BOXES_H
#define SEAM_MATH_BOXES_H

#include <seam/render/geometry.h>

/// The box that holds nothing.
seam_box3 seam_box3_empty(void);

static inline bool seam_box3_is_empty(const seam_box3 *box)
{
    return box->low.x > box->high.x;
}

/// Grows a box to hold a point.
static inline void seam_box3_include(seam_box3 *box, seam_vec3 point)
{
    box->low.x = point.x < box->low.x ? point.x : box->low.x;
    box->low.y = point.y < box->low.y ? point.y : box->low.y;
    box->low.z = point.z < box->low.z ? point.z : box->low.z;
    box->high.x = point.x > box->high.x ? point.x : box->high.x;
    box->high.y = point.y > box->high.y ? point.y : box->high.y;
    box->high.z = point.z > box->high.z ? point.z : box->high.z;
}

/// Grows `outer` to hold a box that a matrix has placed.
void seam_box3_include_placed(seam_box3 *outer, const seam_box3 *box, const seam_mat4 *matrix);

/// How far a box with these half-sides reaches from its centre along a direction.
float seam_box3_reach(seam_vec3 half, seam_vec3 direction);

/// Of a sphere about the origin that holds the box; 0 for an empty one.
float seam_box3_radius(const seam_box3 *box);

#endif

#include "math/internal.h"

#include <math.h>

seam_box3 seam_box3_empty(void)
{
    return (seam_box3){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

float seam_box3_reach(seam_vec3 half, seam_vec3 direction)
{
    return fabsf(half.x * direction.x) + fabsf(half.y * direction.y) + fabsf(half.z * direction.z);
}

void seam_box3_include_placed(seam_box3 *outer, const seam_box3 *box, const seam_mat4 *matrix)
{
    if (seam_box3_is_empty(box)) {
        return;
    }
    const float *m = matrix->m;
    const seam_vec3 middle = seam_vec3_lerp(box->low, box->high, 0.5F);
    const seam_vec3 half = seam_vec3_subtract(box->high, middle);
    const seam_vec3 centre = seam_mat4_place(matrix, middle);
    const seam_vec3 reach = {
        seam_box3_reach(half, (seam_vec3){m[0], m[4], m[8]}),
        seam_box3_reach(half, (seam_vec3){m[1], m[5], m[9]}),
        seam_box3_reach(half, (seam_vec3){m[2], m[6], m[10]}),
    };
    seam_box3_include(outer, seam_vec3_subtract(centre, reach));
    seam_box3_include(outer, seam_vec3_add(centre, reach));
}

float seam_box3_radius(const seam_box3 *box)
{
    const seam_vec3 corner = {fmaxf(-box->low.x, box->high.x), fmaxf(-box->low.y, box->high.y),
                              fmaxf(-box->low.z, box->high.z)};
    return seam_box3_is_empty(box) ? 0 : seam_vec3_length(corner);
}

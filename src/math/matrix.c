#include "math/internal.h"

#include <seam/math.h>

#include <float.h>
#include <math.h>
#include <string.h>

extern inline seam_mat4 seam_mat4_from_transform(const seam_transform *pose);

seam_mat4 seam_mat4_identity(void)
{
    return (seam_mat4){{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
}

seam_mat4 seam_mat4_multiply(const seam_mat4 *second, const seam_mat4 *first)
{
    const float *a = second->m;
    seam_mat4 product;
    for (size_t column = 0; column < 4; column++) {
        const float *b = &first->m[column * 4];
        for (size_t row = 0; row < 4; row++) {
            product.m[column * 4 + row] =
                a[row] * b[0] + a[4 + row] * b[1] + a[8 + row] * b[2] + a[12 + row] * b[3];
        }
    }
    return product;
}

seam_vec4 seam_mat4_apply(const seam_mat4 *matrix, seam_vec4 vector)
{
    const float *m = matrix->m;
    return (seam_vec4){
        m[0] * vector.x + m[4] * vector.y + m[8] * vector.z + m[12] * vector.w,
        m[1] * vector.x + m[5] * vector.y + m[9] * vector.z + m[13] * vector.w,
        m[2] * vector.x + m[6] * vector.y + m[10] * vector.z + m[14] * vector.w,
        m[3] * vector.x + m[7] * vector.y + m[11] * vector.z + m[15] * vector.w,
    };
}

/// One step of Gauss-Jordan elimination on rows of [matrix | identity].
static bool eliminate(double rows[4][8], int column)
{
    int best = column;
    for (int row = column + 1; row < 4; row++) {
        if (fabs(rows[row][column]) > fabs(rows[best][column])) {
            best = row;
        }
    }
    const double pivot = rows[best][column];
    if (pivot == 0 || !isfinite(pivot)) {
        return false;
    }
    double pivot_row[8];
    for (int i = 0; i < 8; i++) {
        pivot_row[i] = rows[best][i] / pivot;
        rows[best][i] = rows[column][i];
    }
    for (int row = 0; row < 4; row++) {
        const double factor = rows[row][column];
        for (int i = 0; i < 8; i++) {
            rows[row][i] -= factor * pivot_row[i];
        }
    }
    memcpy(rows[column], pivot_row, sizeof pivot_row);
    return true;
}

bool seam_mat4_invert(const seam_mat4 *matrix, seam_mat4 *inverse)
{
    double rows[4][8];
    for (int i = 0; i < 16; i++) {
        rows[i % 4][i / 4] = matrix->m[i];
        rows[i % 4][4 + i / 4] = i % 4 == i / 4;
    }
    for (int column = 0; column < 4; column++) {
        if (!eliminate(rows, column)) {
            return false;
        }
    }
    seam_mat4 result;
    for (int i = 0; i < 16; i++) {
        const double value = rows[i % 4][4 + i / 4];
        if (!(fabs(value) <= FLT_MAX)) {
            return false;
        }
        result.m[i] = (float)value;
    }
    *inverse = result;
    return true;
}

static void set_view_row(seam_mat4 *view, int row, seam_vec3 axis, seam_vec3 eye)
{
    view->m[row] = axis.x;
    view->m[4 + row] = axis.y;
    view->m[8 + row] = axis.z;
    view->m[12 + row] = -seam_vec3_dot(axis, eye);
}

seam_mat4 seam_mat4_look(seam_vec3 eye, seam_vec3 forward, seam_vec3 up)
{
    const seam_vec3 back = seam_vec3_normalize(seam_vec3_scale(forward, -1), (seam_vec3){0, 0, 1});
    // Looking along `up` leaves the roll open, so any axis across the view will do.
    const seam_vec3 any_across =
        seam_vec3_normalize((seam_vec3){back.y, -back.x, 0}, (seam_vec3){1, 0, 0});
    const seam_vec3 right = seam_vec3_normalize(seam_vec3_cross(up, back), any_across);

    seam_mat4 view = seam_mat4_identity();
    set_view_row(&view, 0, right, eye);
    set_view_row(&view, 1, seam_vec3_cross(back, right), eye);
    set_view_row(&view, 2, back, eye);
    return view;
}

seam_mat4 seam_mat4_perspective(float vertical_fov, float aspect, float near_distance,
                                float far_distance)
{
    const float focal_length = seam_cos(vertical_fov / 2) / seam_sin(vertical_fov / 2);
    const float depth = far_distance - near_distance;
    return (seam_mat4){{
        [0] = focal_length / aspect,
        [5] = focal_length,
        [10] = -(far_distance + near_distance) / depth,
        [11] = -1,
        [14] = -2 * near_distance * (far_distance / depth),
    }};
}

seam_mat4 seam_mat4_orthographic(float half_width, float half_height, float near_distance,
                                 float far_distance)
{
    const float depth = far_distance - near_distance;
    return (seam_mat4){{
        [0] = 1 / half_width,
        [5] = 1 / half_height,
        [10] = -2 / depth,
        [14] = -(far_distance + near_distance) / depth,
        [15] = 1,
    }};
}

seam_vec3 seam_mat4_place(const seam_mat4 *matrix, seam_vec3 point)
{
    const seam_vec4 placed = seam_mat4_apply(matrix, (seam_vec4){point.x, point.y, point.z, 1});
    return (seam_vec3){placed.x, placed.y, placed.z};
}

/// Of three unit axes. Each candidate is the rotation times one of its own four members, so the
/// one with the largest such member loses least to rounding.
static seam_quat rotation_of(seam_vec3 x, seam_vec3 y, seam_vec3 z)
{
    if (x.x + y.y + z.z > 0) {
        return (seam_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
    }
    if (x.x > y.y && x.x > z.z) {
        return (seam_quat){1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y};
    }
    if (y.y > z.z) {
        return (seam_quat){y.x + x.y, 1 - x.x + y.y - z.z, z.y + y.z, z.x - x.z};
    }
    return (seam_quat){z.x + x.z, z.y + y.z, 1 - x.x - y.y + z.z, x.y - y.x};
}

seam_transform seam_transform_from_mat4(const seam_mat4 *matrix)
{
    const float *m = matrix->m;
    const seam_vec3 x = {m[0], m[1], m[2]};
    const seam_vec3 y = {m[4], m[5], m[6]};
    const seam_vec3 z = {m[8], m[9], m[10]};
    const float hand = seam_vec3_dot(seam_vec3_cross(x, y), z) < 0 ? -1 : 1;
    // An axis that was scaled to nothing still follows from the other two.
    const seam_vec3 none = {0, 0, 0};
    const seam_vec3 unit_x = seam_vec3_normalize(seam_vec3_scale(x, hand),
                                                 seam_vec3_normalize(seam_vec3_cross(y, z), none));
    const seam_vec3 unit_y =
        seam_vec3_normalize(y, seam_vec3_normalize(seam_vec3_cross(z, x), none));
    const seam_vec3 unit_z = seam_vec3_normalize(z, seam_vec3_cross(unit_x, unit_y));
    return (seam_transform){
        .position = {m[12], m[13], m[14]},
        .rotation = seam_quat_normalize(rotation_of(unit_x, unit_y, unit_z)),
        .scale = {hand * seam_vec3_length(x), seam_vec3_length(y), seam_vec3_length(z)},
    };
}

// ---- Boxes ----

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

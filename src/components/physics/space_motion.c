// Circles that move through the spatial index.
#include "components/physics/space.h"

#include <math.h>

enum {
    MOST_STRIDES = 64
};

/// Each of these gives the share of the way at which a point enters, or more than 1.
static float enter_circle(seam_vec3 from, seam_vec3 way, float radius)
{
    const float outside = seam_vec3_dot(from, from) - radius * radius;
    const float closing = -seam_vec3_dot(from, way);
    const float square = closing * closing - seam_vec3_dot(way, way) * outside;
    if (outside <= 0) {
        return 0;
    }
    return closing > 0 && square >= 0 ? outside / (closing + sqrtf(square)) : INFINITY;
}

static float enter_box(seam_vec3 from, seam_vec3 way, seam_vec2 half)
{
    const float axes[2][3] = {{from.x, way.x, half.x}, {from.z, way.z, half.y}};
    float enters = 0;
    float leaves = 1;
    for (uint32_t i = 0; i < 2; i++) {
        const float start = axes[i][0];
        const float step = axes[i][1];
        const float edge = copysignf(axes[i][2], step);
        if (step != 0) {
            enters = fmaxf(enters, (-edge - start) / step);
            leaves = fminf(leaves, (edge - start) / step);
        } else if (fabsf(start) > axes[i][2]) {
            return INFINITY;
        }
    }
    return enters <= leaves ? enters : INFINITY;
}

/// A grown box is taken to have square corners.
static float enter(const seam_footprint *footprint, seam_vec3 from, seam_vec3 way, float radius)
{
    const seam_vec3 start =
        seam_footprint_to_own(footprint, seam_vec3_subtract(from, footprint->center));
    way = seam_footprint_to_own(footprint, way);
    const float reach = radius + footprint->radius;
    const seam_vec2 half = footprint->half;
    return half.x > 0 || half.y > 0
               ? enter_box(start, way, (seam_vec2){half.x + reach, half.y + reach})
               : enter_circle(start, way, reach);
}

const seam_footprint *seam_space_sweep(const seam_space *space, seam_vec3 from, seam_vec3 to,
                                       float radius, uint32_t kinds,
                                       bool (*accepts)(void *user, const seam_footprint *),
                                       void *user)
{
    const seam_vec3 way = {to.x - from.x, 0, to.z - from.z};
    seam_space_search search = seam_space_near(space, seam_vec3_lerp(from, to, 0.5F),
                                               seam_vec3_length(way) / 2 + radius, kinds);
    const seam_footprint *first = NULL;
    float soonest = INFINITY;
    for (const seam_footprint *found; (found = seam_space_next(&search)) != NULL;) {
        const float share = enter(found, from, way, radius);
        if (share <= 1 && share < soonest && (accepts == NULL || accepts(user, found))) {
            soonest = share;
            first = found;
        }
    }
    return first;
}

/// A centre that is inside the box leaves by the nearest side.
static seam_vec3 push_out(const seam_footprint *obstacle, seam_vec3 point, float radius)
{
    const seam_vec3 offset = seam_footprint_offset(obstacle, point);
    const float distance = seam_vec3_length(offset);
    const float reach = radius + obstacle->radius;
    if (distance > 0) {
        return seam_vec3_add(point, seam_vec3_scale(offset, fmaxf(reach - distance, 0) / distance));
    }
    seam_vec3 own = seam_footprint_to_own(obstacle, seam_vec3_subtract(point, obstacle->center));
    if (obstacle->half.x - fabsf(own.x) < obstacle->half.y - fabsf(own.z)) {
        own.x = copysignf(obstacle->half.x + reach, own.x);
    } else {
        own.z = copysignf(obstacle->half.y + reach, own.z);
    }
    const seam_vec3 outside = seam_footprint_to_world(obstacle, own);
    return seam_vec3_make(obstacle->center.x + outside.x, point.y, obstacle->center.z + outside.z);
}

seam_vec3 seam_space_slide(const seam_space *space, seam_vec3 from, seam_vec3 motion, float radius)
{
    // Strides of half the radius cannot cross a wall, however thin.
    const uint32_t strides =
        (uint32_t)seam_clamp(ceilf(2 * seam_vec3_length(motion) / radius), 1, MOST_STRIDES);
    seam_vec3 point = from;
    for (uint32_t i = 0; i < strides; i++) {
        point = seam_vec3_add(point, seam_vec3_scale(motion, 1 / (float)strides));
        seam_space_search search = seam_space_near(space, point, radius, SEAM_SPACE_OBSTACLE);
        for (const seam_footprint *found; (found = seam_space_next(&search)) != NULL;) {
            point = push_out(found, point, radius);
        }
    }
    return point;
}

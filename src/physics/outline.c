// Colliders as lines.
#include "physics/physics.h"

enum {
    ARC_STEPS = 12 ///< To a half circle.
};

typedef struct pen {
    seam_joint_frame pose;
    void (*line)(void *user, seam_vec3 from, seam_vec3 to);
    void *user;
} pen;

static void draw(const pen *ink, seam_vec3 from, seam_vec3 to)
{
    ink->line(ink->user,
              seam_vec3_add(ink->pose.position, seam_quat_rotate(ink->pose.rotation, from)),
              seam_vec3_add(ink->pose.position, seam_quat_rotate(ink->pose.rotation, to)));
}

/// From `centre + start`, by way of `centre + bulge`, to `centre - start`.
static void draw_half_circle(const pen *ink, seam_vec3 centre, seam_vec3 start, seam_vec3 bulge)
{
    seam_vec3 last = seam_vec3_add(centre, start);
    for (uint32_t i = 1; i <= ARC_STEPS; i++) {
        const float angle = SEAM_PI * (float)i / ARC_STEPS;
        const seam_vec3 next =
            seam_vec3_add(centre, seam_vec3_add(seam_vec3_scale(start, seam_cos(angle)),
                                                seam_vec3_scale(bulge, seam_sin(angle))));
        draw(ink, last, next);
        last = next;
    }
}

static void draw_capsule(const pen *ink, float radius, float half_length)
{
    for (int32_t side = -1; side <= 1; side += 2) {
        const float reach = (float)side * radius;
        const seam_vec3 centre = {0, (float)side * half_length, 0};
        const seam_vec3 across[] = {{reach, 0, 0}, {0, 0, reach}};
        for (uint32_t i = 0; i < 2; i++) {
            draw_half_circle(ink, centre, across[i], seam_vec3_make(0, reach, 0));
            draw_half_circle(ink, centre, across[0], seam_vec3_scale(across[1], i == 0 ? 1 : -1));
            draw(ink, seam_vec3_add(across[i], centre), seam_vec3_subtract(across[i], centre));
        }
    }
}

static void draw_cylinder(const pen *ink, float radius, float half_length)
{
    for (int32_t side = -1; side <= 1; side += 2) {
        const seam_vec3 centre = {0, (float)side * half_length, 0};
        const seam_vec3 across[] = {{(float)side * radius, 0, 0}, {0, 0, (float)side * radius}};
        for (uint32_t i = 0; i < 2; i++) {
            draw_half_circle(ink, centre, across[0], seam_vec3_scale(across[1], i == 0 ? 1 : -1));
            draw(ink, seam_vec3_add(across[i], centre), seam_vec3_subtract(across[i], centre));
        }
    }
}

static void draw_box(const pen *ink, seam_box3 box)
{
    const seam_vec3 size = seam_vec3_subtract(box.high, box.low);
    const seam_vec3 centre = seam_vec3_lerp(box.low, box.high, 0.5F);
    for (uint32_t i = 0; i < 4; i++) {
        const float a = i & 1 ? 0.5F : -0.5F;
        const float b = i & 2 ? 0.5F : -0.5F;
        const seam_vec3 ends[][2] = {{{-0.5F, a, b}, {0.5F, a, b}},
                                     {{a, -0.5F, b}, {a, 0.5F, b}},
                                     {{a, b, -0.5F}, {a, b, 0.5F}}};
        for (uint32_t axis = 0; axis < 3; axis++) {
            draw(ink, seam_vec3_add(centre, seam_vec3_multiply(ends[axis][0], size)),
                 seam_vec3_add(centre, seam_vec3_multiply(ends[axis][1], size)));
        }
    }
}

static void draw_shape(const pen *ink, const seam_collider *collider, seam_box3 bounds)
{
    if (collider->index_count > 0) {
        for (uint32_t i = 0; i < collider->index_count; i++) {
            const uint32_t next = i - i % 3 + (i + 1) % 3;
            draw(ink, collider->positions[collider->indices[i]],
                 collider->positions[collider->indices[next]]);
        }
    } else if (collider->kind == SEAM_COLLIDER_SPHERE) {
        draw_capsule(ink, collider->radius, 0);
    } else if (collider->kind == SEAM_COLLIDER_CAPSULE) {
        draw_capsule(ink, collider->radius, collider->height / 2 - collider->radius);
    } else if (collider->kind == SEAM_COLLIDER_CYLINDER) {
        draw_cylinder(ink, collider->radius, collider->height / 2);
    } else {
        draw_box(ink, bounds);
    }
}

bool seam_body_outline(seam_physics *physics, seam_body body,
                       void (*line)(void *user, seam_vec3 from, seam_vec3 to), void *user)
{
    const seam_body_record *record = seam_physics_find(physics, __func__, body);
    if (record == NULL) {
        return false;
    }
    if (line == NULL) {
        return seam_physics_check(physics, __func__, NULL, 0);
    }
    const seam_body_state *state = &record->desc.state;
    if (record->character != 0) {
        draw_shape(&(pen){{state->position, seam_quat_identity()}, line, user},
                   &record->desc.collider, seam_box3_empty());
        return true;
    }
    for (uint32_t i = 0; i < record->collider.part_count; i++) {
        const seam_engine_part *part = &record->collider.parts[i];
        const seam_shape_record *shape = seam_handles_at(&physics->shapes, part->shape);
        const seam_joint_frame pose = {
            seam_vec3_add(state->position, seam_quat_rotate(state->rotation, part->position)),
            seam_quat_multiply(state->rotation, part->rotation)};
        draw_shape(&(pen){pose, line, user}, &shape->collider, shape->bounds);
    }
    return true;
}

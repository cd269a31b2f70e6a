// Where the solid bodies that are static or kinematic have changed.
#include "physics/physics.h"

#include <math.h>

static bool is_wall(const seam_body_desc *desc)
{
    return !desc->is_trigger &&
           (desc->motion == SEAM_MOTION_STATIC || desc->motion == SEAM_MOTION_KINEMATIC);
}

static float reach_of(const seam_collider *collider)
{
    float reach = 0;
    if (collider->kind == SEAM_COLLIDER_COMPOUND) {
        for (const seam_collider_part *part = collider->parts;
             part < collider->parts + collider->part_count; part++) {
            reach = fmaxf(reach, seam_vec3_length(part->position) + reach_of(&part->collider));
        }
        return reach;
    }
    if (collider->kind != SEAM_COLLIDER_MESH && collider->kind != SEAM_COLLIDER_HULL) {
        const seam_collider tamed = seam_collider_tame(collider);
        return seam_vec3_length(seam_collider_half_size(&tamed));
    }
    for (uint32_t i = 0; i < collider->vertex_count; i++) {
        reach = fmaxf(reach, seam_vec3_dot(collider->positions[i], collider->positions[i]));
    }
    return sqrtf(reach);
}

void seam_wall_measure(seam_body_record *body, const seam_collider *collider)
{
    body->reach = is_wall(&body->desc) ? reach_of(collider) : 0;
}

void seam_wall_note(seam_physics *physics, const seam_body_record *body)
{
    if (is_wall(&body->desc)) {
        const seam_vec3 centre = body->desc.state.position;
        const seam_vec3 half = {body->reach, body->reach, body->reach};
        physics->wall_changes[physics->wall_change_count++ % SEAM_COUNT(physics->wall_changes)] =
            (seam_box3){seam_vec3_subtract(centre, half), seam_vec3_add(centre, half)};
    }
}

void seam_wall_move(seam_physics *physics, seam_body_record *body, const seam_body_state *pose)
{
    seam_body_state *own = &body->desc.state;
    if (!seam_same_bytes(own, pose, offsetof(seam_body_state, velocity))) {
        seam_wall_note(physics, body);
        own->position = pose->position;
        own->rotation = pose->rotation;
        seam_wall_note(physics, body);
    }
}

bool seam_physics_next_wall_change(const seam_physics *physics, uint64_t *seen, seam_box3 *box)
{
    if (*seen == physics->wall_change_count) {
        return false;
    }
    if (physics->wall_change_count - *seen > SEAM_COUNT(physics->wall_changes)) {
        *box = (seam_box3){{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}};
        *seen = physics->wall_change_count;
    } else {
        *box = physics->wall_changes[(*seen)++ % SEAM_COUNT(physics->wall_changes)];
    }
    return true;
}

// How particles are born, fly and die.
#include "render/effects/particles.h"
#include "render/objects/mesh/nodes.h"

#include <math.h>

static const float SHORTEST_LIFE = 1e-4F;

/// Evenly over the cap of the sphere that lies within `spread` of a unit axis.
static seam_vec3 random_direction(seam_random *random, seam_vec3 axis, float spread)
{
    const float along = seam_random_between(random, seam_cos(spread), 1);
    const float turn = seam_random_between(random, 0, 2 * SEAM_PI);
    const seam_vec3 aside =
        seam_vec3_normalize(seam_vec3_cross(axis, (seam_vec3){0, 0, 1}), (seam_vec3){1, 0, 0});
    const seam_vec3 out =
        seam_vec3_add(seam_vec3_scale(aside, seam_cos(turn)),
                      seam_vec3_scale(seam_vec3_cross(axis, aside), seam_sin(turn)));
    return seam_vec3_add(seam_vec3_scale(axis, along),
                         seam_vec3_scale(out, sqrtf(fmaxf(1 - along * along, 0))));
}

/// The largest of three even draws is distributed as a ball's radii are.
static seam_vec3 random_in_ball(seam_random *random, float radius)
{
    float reach = 0;
    for (uint32_t i = 0; i < 3; i++) {
        reach = fmaxf(reach, seam_random_between(random, 0, radius));
    }
    return seam_vec3_scale(random_direction(random, (seam_vec3){0, 1, 0}, SEAM_PI), reach);
}

void seam_emitter_bear(seam_emitter_record *emitter, uint32_t count)
{
    const seam_particles_desc *desc = &emitter->desc;
    seam_random *random = &emitter->random;
    const seam_vec3 axis = seam_vec3_normalize(desc->direction, (seam_vec3){0, 1, 0});
    for (uint32_t i = 0; i < count && emitter->count < desc->count; i++) {
        const seam_vec3 place = seam_vec3_add(desc->position, random_in_ball(random, desc->radius));
        const seam_vec3 way = random_direction(random, axis, seam_clamp(desc->spread, 0, SEAM_PI));
        const float speed = seam_random_between(random, desc->min_speed, desc->max_speed);
        const float life = seam_random_between(random, desc->min_life, desc->max_life);
        emitter->particles[emitter->count++] = (seam_particle){
            .position = seam_point_within_limits(place),
            .velocity = seam_point_within_limits(seam_vec3_scale(way, speed)),
            .pace = 1 / fmaxf(life, SHORTEST_LIFE),
        };
    }
}

void seam_emitter_advance(seam_emitter_record *emitter, float seconds)
{
    const seam_particles_desc *desc = &emitter->desc;
    const seam_vec3 pull = seam_vec3_scale(desc->gravity, seconds);
    const float speed_kept = seam_exp(-fmaxf(desc->drag, 0) * seconds);
    uint32_t alive = 0;
    for (uint32_t i = 0; i < emitter->count; i++) {
        seam_particle particle = emitter->particles[i];
        particle.age += particle.pace * seconds;
        particle.velocity = seam_point_within_limits(
            seam_vec3_scale(seam_vec3_add(particle.velocity, pull), speed_kept));
        particle.position = seam_point_within_limits(
            seam_vec3_add(particle.position, seam_vec3_scale(particle.velocity, seconds)));
        emitter->particles[alive] = particle;
        alive += particle.age < 1;
    }
    emitter->count = alive;
    if (!emitter->is_burst) {
        const float due =
            seam_clamp(emitter->births_due + desc->rate * seconds, 0, SEAM_MAX_PARTICLES);
        emitter->births_due = due - floorf(due);
        seam_emitter_bear(emitter, (uint32_t)due);
    }
}

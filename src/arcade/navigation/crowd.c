// Walking among others.
#include "arcade/navigation/navigation.h"

#include <math.h>

/// The share of their overlap that two undo in a second, each.
static const float SEPARATION_RATE = 15;

/// In a denser crowd than this, each is pushed by only some of its neighbours.
static const uint32_t MOST_IN_A_CELL = 16;

static bool is_on_another_floor(const seam_world *world, seam_entity entity, float y,
                                const seam_footprint *other, float reach)
{
    return fabsf(other->center.y - y) > reach &&
           seam_heights_gap(seam_entity_heights(world, entity, y),
                            seam_entity_heights(world, other->entity, other->center.y)) > reach;
}

/// How far one that is `distance` away pushes in this step.
static float shove(seam_world *world, const seam_crowd_member *member, seam_entity other,
                   float distance, float dt)
{
    const float weight = member->weight_of != NULL ? member->weight_of(world, other) : 1;
    return (member->separation - distance) * fminf(SEPARATION_RATE * dt * weight, 1);
}

/// To anywhere on the ground within `reach`, evenly.
static seam_vec3 scatter(seam_random *random, float reach)
{
    const float yaw = seam_random_between(random, -SEAM_PI, SEAM_PI);
    return seam_vec3_scale(seam_vec3_make(seam_sin(yaw), 0, seam_cos(yaw)),
                           reach * sqrtf(seam_random_between(random, 0, 1)));
}

seam_vec3 seam_crowd_jostle(seam_world *world, const seam_crowd_member *member, seam_vec3 motion,
                            float dt)
{
    const seam_entity entity = member->entity;
    const seam_vec3 position = member->position;
    seam_vec3 push = {0, 0, 0};
    uint32_t neighbours = 0;
    uint32_t in_same_spot = 0;
    bool has_met_itself = false;
    seam_space_search search = seam_space_sample(
        seam_world_space(world), position, member->separation, SEAM_SPACE_CHASER, MOST_IN_A_CELL);
    for (const seam_footprint *other; (other = seam_space_next(&search)) != NULL;) {
        if (other->entity.id == entity.id) {
            has_met_itself = true;
            continue;
        }
        const seam_vec3 away = seam_ground_way(other->center, position);
        if (is_on_another_floor(world, entity, position.y, other, member->separation)) {
            continue;
        }
        // Of two in one spot, the one that the index gives first goes left.
        const seam_vec3 way =
            seam_vec3_normalize(away, seam_vec3_make(has_met_itself ? -1 : 1, 0, 0));
        const float distance = seam_vec3_length(away);
        neighbours++;
        in_same_spot += distance == 0;
        push = seam_vec3_add(
            push, seam_vec3_scale(way, shove(world, member, other->entity, distance, dt)));
    }
    if (has_met_itself || neighbours < MOST_IN_A_CELL / 2) {
        return seam_vec3_add(motion, push);
    }
    // One that the sample left out pushes nobody, so it must not press on into the crowd. All such
    // in one spot would be pushed alike, and stay together.
    return in_same_spot >= MOST_IN_A_CELL / 2
               ? scatter(seam_world_random(world), seam_vec3_length(push))
               : push;
}

bool seam_arcade_go_to(seam_world *world, seam_entity entity, seam_vec3 place, float dt)
{
    seam_character *character = seam_entity_character(world, entity);
    if (character == NULL) {
        seam_entity_set_ground_position(world, entity, place);
    } else if (dt > 0) {
        const seam_vec3 way = seam_ground_way(seam_entity_ground_position(world, entity), place);
        seam_arcade_walk(world, entity, character, seam_vec3_scale(way, 1 / dt));
    }
    return character != NULL;
}

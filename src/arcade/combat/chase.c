// How a living enemy moves and attacks.
#include "arcade/combat/chase.h"

#include <math.h>

static const float TURN_SPEED = 10;
static const float WANDER_SPREAD = 0.9F;

/// The share of their overlap that two enemies undo in a second, each.
static const float SEPARATION_RATE = 15;

typedef struct chase_state {
    seam_event events[SEAM_CHASE_EVENTS];
    seam_vec3 crowd_centre;
} chase_state;

seam_chaser *seam_chaser_of(seam_world *world, seam_entity entity)
{
    const seam_type *type = seam_entity_is_enabled(world, entity, &seam_twin_stick_enemy_type)
                                ? &seam_twin_stick_enemy_type
                                : &seam_enemy_type;
    const seam_chaser *chaser = seam_entity_get_enabled(world, entity, type);
    const bool acts = chaser != NULL && chaser->chases && seam_entity_is_alive(world, entity) &&
                      seam_arcade_has_mesh(world, entity);
    return acts ? seam_entity_edit(world, entity, type) : NULL;
}

static seam_vec3 flat_offset(seam_vec3 from, seam_vec3 to)
{
    return seam_vec3_make(to.x - from.x, 0, to.z - from.z);
}

// ---- Attacking ----

void seam_chase_strike(seam_system *system, seam_entity entity, const seam_chaser *chaser)
{
    const seam_entity target =
        seam_commons_oldest_tagged(seam_system_world(system), chaser->target_tag);
    if (target.id != 0) {
        seam_arcade_emit(system, SEAM_CHASE_DAMAGE, target,
                         &(seam_health_payload){chaser->contact_damage, .source = entity});
    }
}

static void attack(seam_system *system, seam_entity entity, seam_chaser *chaser, float distance)
{
    const bool was_attacking = chaser->is_attacking;
    const bool is_animated =
        !seam_arcade_same_text(chaser->walk_clip, NULL) &&
        seam_entity_is_enabled(seam_system_world(system), entity, &seam_skeleton_animator_type);
    chaser->is_attacking =
        distance <= chaser->contact_range * (was_attacking ? chaser->attack_range_hysteresis : 1);
    if (is_animated && !chaser->is_walking) {
        chaser->is_walking = true;
        seam_arcade_emit(system, SEAM_CHASE_SET_LOOP, entity,
                         &(seam_clip_payload){chaser->walk_clip});
    }
    if (chaser->is_attacking && !is_animated) {
        seam_chase_strike(system, entity, chaser);
    } else if (chaser->is_attacking && !was_attacking) {
        seam_arcade_emit(system, SEAM_CHASE_PLAY_ONCE, entity,
                         &(seam_clip_payload){chaser->attack_clip});
    }
}

// ---- Moving ----

static seam_vec3 wander(seam_system *system, seam_chaser *chaser, seam_vec3 position, float dt)
{
    const chase_state *state = seam_system_state(system);
    seam_random *random = seam_world_random(seam_system_world(system));
    chaser->wander_seconds -= dt;
    if (chaser->wander_seconds <= 0) {
        const seam_vec3 away = flat_offset(state->crowd_centre, position);
        const float spread = seam_vec3_length(away) > 0.01F ? WANDER_SPREAD : SEAM_PI;
        chaser->wander_yaw =
            seam_atan2(away.x, away.z) + seam_random_between(random, -spread, spread);
        chaser->wander_seconds = chaser->wander_interval;
    }
    return seam_vec3_scale(
        seam_vec3_make(seam_sin(chaser->wander_yaw), 0, seam_cos(chaser->wander_yaw)),
        chaser->wander_speed * dt);
}

static bool is_on_another_floor(const seam_world *world, seam_entity entity, float y,
                                const seam_footprint *other, float reach)
{
    return fabsf(other->center.y - y) > reach &&
           seam_arcade_height_gap(seam_arcade_heights(world, entity, y),
                                  seam_arcade_heights(world, other->entity, other->center.y)) >
               reach;
}

static seam_vec3 push_from_others(seam_world *world, seam_entity entity, const seam_chaser *chaser,
                                  seam_vec3 position, float dt)
{
    seam_vec3 push = {0, 0, 0};
    bool has_met_itself = false;
    seam_space_search search = seam_space_near(seam_world_space(world), position,
                                               chaser->separation_radius, SEAM_SPACE_CHASER);
    for (const seam_footprint *other; (other = seam_space_next(&search)) != NULL;) {
        if (other->entity.id == entity.id) {
            has_met_itself = true;
            continue;
        }
        const seam_vec3 away = flat_offset(other->center, position);
        if (is_on_another_floor(world, entity, position.y, other, chaser->separation_radius)) {
            continue;
        }
        // Of two in one spot, the one that the index gives first goes left.
        const seam_vec3 way =
            seam_vec3_normalize(away, seam_vec3_make(has_met_itself ? -1 : 1, 0, 0));
        const seam_chaser *corpse = seam_entity_has_tag(world, other->entity, "dying")
                                        ? seam_chaser_of(world, other->entity)
                                        : NULL;
        const float share =
            fminf(SEPARATION_RATE * dt * (corpse != NULL ? corpse->knockback_mass : 1), 1);
        push = seam_vec3_add(
            push,
            seam_vec3_scale(way, (chaser->separation_radius - seam_vec3_length(away)) * share));
    }
    return push;
}

/// Between the centres along the ground, and between the shapes in height.
static float distance_to_strike(const seam_world *world, seam_entity entity, seam_entity target)
{
    const seam_vec3 from = seam_arcade_position(world, entity);
    const seam_vec3 to = seam_arcade_position(world, target);
    seam_vec3 way = flat_offset(from, to);
    way.y = seam_arcade_height_gap(seam_arcade_heights(world, entity, from.y),
                                   seam_arcade_heights(world, target, to.y));
    return seam_vec3_length(way);
}

static void act(seam_system *system, seam_entity entity, seam_chaser *chaser, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_entity target = seam_commons_oldest_tagged(world, chaser->target_tag);
    const seam_vec3 position = seam_arcade_position(world, entity);
    const seam_vec3 offset =
        flat_offset(position, target.id != 0 ? seam_arcade_position(world, target) : position);
    const float distance = target.id != 0 ? seam_vec3_length(offset) : INFINITY;
    const bool is_near =
        distance <= chaser->contact_range * fmaxf(chaser->attack_range_hysteresis, 1);
    attack(system, entity, chaser, is_near ? distance_to_strike(world, entity, target) : distance);

    seam_vec3 motion = {0, 0, 0};
    if (!chaser->is_attacking) {
        motion = chaser->is_wandering
                     ? wander(system, chaser, position, dt)
                     : seam_vec3_scale(offset, fminf(chaser->speed * dt / distance, 1));
    }
    seam_arcade_turn_to(world, entity, chaser->is_attacking ? offset : motion, TURN_SPEED * dt);
    motion = seam_vec3_add(motion, push_from_others(world, entity, chaser, position, dt));
    const seam_vec3 moved = seam_space_slide(seam_world_space(world), position, motion,
                                             seam_arcade_radius(world, entity));
    seam_arcade_move_to(
        world, entity,
        seam_arcade_confine(moved, chaser->arena_half_width, chaser->arena_half_depth));
}

// ---- The systems ----

static void step(seam_system *system, const seam_loop *loop, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_entity entity = loop->entities[0];
    seam_chaser *chaser = seam_chaser_of(world, entity);
    if (chaser != NULL && seam_entity_has_tag(world, entity, "dying")) {
        seam_chase_decay(system, entity, chaser, dt);
    } else if (chaser != NULL) {
        act(system, entity, chaser, dt);
    }
}

static void find_crowd_centre(seam_system *system, float dt)
{
    (void)dt;
    seam_vec3 sum = {0, 0, 0};
    float count = 0;
    seam_space_search search = seam_space_near(seam_world_space(seam_system_world(system)), sum,
                                               SEAM_ARCADE_HUGE, SEAM_SPACE_CHASER);
    for (const seam_footprint *found; (found = seam_space_next(&search)) != NULL; count++) {
        sum = seam_vec3_add(sum, found->center);
    }
    ((chase_state *)seam_system_state(system))->crowd_centre =
        seam_vec3_scale(sum, 1 / fmaxf(count, 1));
}

static void add_footprint(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    const seam_entity entity = loop->entities[0];
    if (seam_chaser_of(world, entity) != NULL) {
        seam_space_add(
            seam_world_space(world),
            &(seam_footprint){entity, SEAM_SPACE_CHASER, seam_arcade_position(world, entity)});
    }
}

#define CHASERS                                                                                    \
    {                                                                                              \
        {{&seam_transform_type}}, .any_of = { &seam_twin_stick_enemy_type, &seam_enemy_type }      \
    }

const seam_system_desc seam_chase_footprint_system = {
    .name = "TwinStickEnemy.footprints",
    .query = CHASERS,
    .phase = SEAM_PHASE_BEFORE_STEP,
    .priority = SEAM_PRIORITY_FILL_SPACE,
    .each_entity = add_footprint,
};

const seam_system_desc seam_chase_system = {
    .name = "TwinStickEnemy",
    .query = CHASERS,
    .state_size = sizeof(chase_state),
    .initialize = seam_chase_initialize,
    .update = find_crowd_centre,
    .each_entity = step,
};

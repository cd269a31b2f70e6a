// How a living enemy attacks, chases and wanders.
#include "arcade/combat/enemy.h"
#include "arcade/navigation/navigation.h"

#include <math.h>

static const float WANDER_SPREAD = 0.9F;

// ---- Attacking ----

void seam_enemy_strike(seam_system *system, seam_entity entity, const seam_chaser *chaser)
{
    const seam_entity target =
        seam_world_oldest_tagged(seam_system_world(system), chaser->target_tag);
    if (target.id != 0) {
        SEAM_SYSTEM_EMIT(system, "health.damage", target, seam_health_payload,
                         &(seam_health_payload){chaser->contact_damage, .source = entity});
    }
}

static void attack(seam_system *system, seam_entity entity, seam_chaser *chaser, float distance)
{
    const bool was_attacking = chaser->is_attacking;
    const bool is_animated =
        !seam_same_text(chaser->walk_clip, NULL) &&
        seam_entity_is_enabled(seam_system_world(system), entity, &seam_skeleton_animator_type);
    chaser->is_attacking =
        distance <= chaser->contact_range * (was_attacking ? chaser->attack_range_hysteresis : 1);
    if (is_animated && !chaser->is_walking) {
        chaser->is_walking = true;
        SEAM_SYSTEM_EMIT(system, "skeletonAnimator.setLoop", entity, seam_clip_payload,
                         &(seam_clip_payload){chaser->walk_clip});
    }
    if (chaser->is_attacking && !is_animated) {
        seam_enemy_strike(system, entity, chaser);
    } else if (chaser->is_attacking && !was_attacking) {
        SEAM_SYSTEM_EMIT(system, "skeletonAnimator.playOnce", entity, seam_clip_payload,
                         &(seam_clip_payload){chaser->attack_clip});
    }
}

// ---- Moving ----

static seam_vec3 wander(seam_system *system, seam_chaser *chaser, seam_vec3 position, float dt)
{
    const seam_vec3 *group_centre = seam_system_state(system);
    seam_random *random = seam_world_random(seam_system_world(system));
    chaser->wander_seconds -= dt;
    if (chaser->wander_seconds <= 0) {
        const seam_vec3 away = seam_ground_way(*group_centre, position);
        const float spread = seam_vec3_length(away) > 0.01F ? WANDER_SPREAD : SEAM_PI;
        chaser->wander_yaw =
            seam_atan2(away.x, away.z) + seam_random_between(random, -spread, spread);
        chaser->wander_seconds = chaser->wander_interval;
    }
    return seam_vec3_scale(
        seam_vec3_make(seam_sin(chaser->wander_yaw), 0, seam_cos(chaser->wander_yaw)),
        chaser->wander_speed * dt);
}

/// Between the centres along the ground, and between the shapes in height.
static float distance_to_strike(const seam_world *world, seam_entity entity, seam_entity target)
{
    const seam_vec3 from = seam_entity_ground_position(world, entity);
    const seam_vec3 to = seam_entity_ground_position(world, target);
    seam_vec3 way = seam_ground_way(from, to);
    way.y = seam_heights_gap(seam_entity_heights(world, entity, from.y),
                             seam_entity_heights(world, target, to.y));
    return seam_vec3_length(way);
}

void seam_enemy_halt(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    const seam_type *const types[] = {&seam_twin_stick_enemy_type, &seam_enemy_type};
    for (uint32_t i = 0; i < SEAM_COUNT(types); i++) {
        // A component that is being removed can be read, and not edited.
        seam_chaser *chaser = (seam_chaser *)seam_entity_get(world, entity, types[i]);
        if (chaser != NULL && chaser->is_walking &&
            seam_entity_has(world, entity, &seam_character_type)) {
            chaser->is_walking = false;
            seam_stop_walking(system, entity);
        }
    }
}

static float weight_of(seam_world *world, seam_entity other)
{
    const seam_chaser *corpse =
        seam_entity_has_tag(world, other, "dying") ? seam_enemy_of(world, other) : NULL;
    return corpse != NULL ? corpse->knockback_mass : 1;
}

static seam_vec3 chase(seam_world *world, seam_entity entity, seam_chaser *chaser,
                       seam_entity target, float dt)
{
    if (target.id == 0) {
        return seam_vec3_make(0, 0, 0);
    }
    const seam_destination prey = {seam_entity_ground_position(world, target),
                                   chaser->contact_range, target};
    const seam_vec3 way = seam_route_follow(world, entity, &chaser->route, &prey, dt).way;
    return seam_vec3_scale(way, fminf(chaser->speed * dt / seam_vec3_length(way), 1));
}

static void walk(seam_system *system, seam_entity entity, seam_chaser *chaser, seam_entity target,
                 float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_vec3 position = seam_entity_ground_position(world, entity);
    seam_vec3 motion = {0, 0, 0};
    if (!chaser->is_attacking) {
        motion = chaser->is_wandering ? wander(system, chaser, position, dt)
                                      : chase(world, entity, chaser, target, dt);
        seam_entity_turn_towards(world, entity, motion, SEAM_WALKING_TURN_SPEED * dt);
    }
    if (dt > 0 && seam_entity_is_enabled(world, entity, &seam_animation_type)) {
        SEAM_SYSTEM_EMIT(system, "animation.speed.set", entity, seam_speed_payload,
                         &(seam_speed_payload){seam_vec3_length(motion) / dt});
    }
    motion = seam_crowd_jostle(
        world, &(seam_crowd_member){entity, position, chaser->separation_radius, weight_of}, motion,
        dt);
    const seam_vec3 moved = seam_space_slide(seam_world_space(world), position, motion,
                                             seam_entity_radius(world, entity));
    chaser->is_walking |= seam_arcade_go_to(
        world, entity,
        seam_arcade_confine(moved, chaser->arena_half_width, chaser->arena_half_depth), dt);
}

void seam_enemy_act(seam_system *system, seam_entity entity, seam_chaser *chaser, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_entity target = seam_world_oldest_tagged(world, chaser->target_tag);
    const seam_vec3 position = seam_entity_ground_position(world, entity);
    const seam_vec3 offset = seam_ground_way(
        position, target.id != 0 ? seam_entity_ground_position(world, target) : position);
    const float distance = target.id != 0 ? seam_vec3_length(offset) : INFINITY;
    const bool is_near =
        distance <= chaser->contact_range * fmaxf(chaser->attack_range_hysteresis, 1);
    attack(system, entity, chaser, is_near ? distance_to_strike(world, entity, target) : distance);
    if (chaser->is_attacking) {
        seam_entity_turn_towards(world, entity, offset, SEAM_WALKING_TURN_SPEED * dt);
    }
    if (!seam_entity_is_enabled(world, entity, &seam_nav_agent_type)) {
        walk(system, entity, chaser, target, dt);
    }
}

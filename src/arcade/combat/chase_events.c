// What an enemy hears, and how it dies.
#include "arcade/combat/chase.h"

const seam_event_info seam_chase_emits[SEAM_CHASE_EVENTS + 1] = {
    [SEAM_CHASE_DAMAGE] = {"health.damage", &seam_health_payload_type, "About its target"},
    [SEAM_CHASE_KILLED] = {"enemy.killed", &seam_spawn_payload_type, "It died"},
    [SEAM_CHASE_SCORE] = {"score.add", &seam_points_payload_type, "After that"},
    [SEAM_CHASE_RELEASE] = {"entityPool.release", NULL,
                            "At once, or after its clip and fade; one with no pool is destroyed"},
    [SEAM_CHASE_SET_LOOP] = {"skeletonAnimator.setLoop", &seam_clip_payload_type, "Its walkClip"},
    [SEAM_CHASE_PLAY_ONCE] = {"skeletonAnimator.playOnce", &seam_clip_payload_type,
                              "An attack or a death"},
};

// ---- Dying ----

static void leave(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    const bool is_pooled = seam_entity_pool(world, entity).id != 0;
    seam_arcade_emit(system, SEAM_CHASE_RELEASE, entity, NULL);
    if (!is_pooled) {
        seam_entity_destroy(world, entity);
    }
}

/// NULL when it has none to play.
static const char *choose_death_clip(seam_world *world, seam_entity entity,
                                     const seam_chaser *chaser)
{
    const seam_vec3 forward =
        seam_quat_rotate(seam_entity_world_pose(world, entity).rotation, seam_vec3_make(0, 0, 1));
    const bool is_from_front =
        forward.x * chaser->knockback.x + forward.z * chaser->knockback.y < 0;
    const seam_list falls = is_from_front ? chaser->fall_back_clips : chaser->fall_forward_clips;
    const seam_list clips = falls.count > 0 ? falls : chaser->death_clips;
    if (clips.count == 0 || !seam_entity_is_enabled(world, entity, &seam_skeleton_animator_type)) {
        return NULL;
    }
    return (
        (const char *const *)clips.items)[seam_random_below(seam_world_random(world), clips.count)];
}

static void announce_kill(seam_system *system, seam_entity entity, const seam_chaser *chaser)
{
    seam_world *world = seam_system_world(system);
    const seam_pool_slot *slot = seam_entity_get(world, entity, &seam_pool_slot_type);
    const seam_entity spawner =
        chaser->spawner_id.id == 0 && slot != NULL ? slot->spawner_id : chaser->spawner_id;
    const char *owner =
        chaser->score_owner != NULL
            ? chaser->score_owner
            : seam_arcade_owner(world, seam_commons_oldest_tagged(world, chaser->target_tag));
    seam_arcade_emit(system, SEAM_CHASE_KILLED, entity,
                     &(seam_spawn_payload){.spawner_id = spawner});
    seam_arcade_emit(system, SEAM_CHASE_SCORE, (seam_entity){0},
                     &(seam_points_payload){owner, chaser->points_on_kill, true});
}

/// The enemy that a message is about, unless it is dead already.
static seam_chaser *living(const seam_system *system, const seam_message *message)
{
    seam_world *world = seam_system_world(system);
    return seam_entity_has_tag(world, message->entity, "dying")
               ? NULL
               : seam_chaser_of(world, message->entity);
}

static void on_death(void *system, const seam_message *message)
{
    seam_world *world = seam_system_world(system);
    seam_chaser *chaser = living(system, message);
    if (chaser == NULL) {
        return;
    }
    announce_kill(system, message->entity, chaser);
    const char *clip = choose_death_clip(world, message->entity, chaser);
    if (clip == NULL) {
        leave(system, message->entity);
        return;
    }
    chaser->knockback = (seam_vec2){chaser->knockback.x * chaser->knockback_speed,
                                    chaser->knockback.y * chaser->knockback_speed};
    seam_arcade_emit(system, SEAM_CHASE_PLAY_ONCE, message->entity,
                     &(seam_clip_payload){clip, .hold = true});
    seam_entity_add_tag(world, message->entity, "dying");
}

void seam_chase_decay(seam_system *system, seam_entity entity, seam_chaser *chaser, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_vec3 motion = {chaser->knockback.x * dt, 0, chaser->knockback.y * dt};
    const seam_vec3 moved =
        seam_space_slide(seam_world_space(world), seam_arcade_position(world, entity), motion,
                         seam_arcade_radius(world, entity));
    seam_arcade_move_to(
        world, entity,
        seam_arcade_confine(moved, chaser->arena_half_width, chaser->arena_half_depth));
    const float kept = seam_exp(-chaser->knockback_damping * dt);
    chaser->knockback = (seam_vec2){chaser->knockback.x * kept, chaser->knockback.y * kept};
    if (!chaser->is_fading) {
        return;
    }
    chaser->faded_seconds += dt;
    if (chaser->faded_seconds >= chaser->death_fade_seconds) {
        leave(system, entity);
    } else if (seam_entity_is_enabled(world, entity, &seam_mesh_model_type)) {
        seam_mesh_model *mesh = seam_entity_edit(world, entity, &seam_mesh_model_type);
        mesh->opacity = 1 - chaser->faded_seconds / chaser->death_fade_seconds;
    }
}

// ---- The rest ----

static void on_clip_completed(void *system, const seam_message *message)
{
    seam_world *world = seam_system_world(system);
    seam_chaser *chaser = seam_chaser_of(world, message->entity);
    if (chaser != NULL && seam_entity_has_tag(world, message->entity, "dying")) {
        chaser->is_fading = true;
    } else if (chaser != NULL && chaser->is_attacking) {
        seam_chase_strike(system, message->entity, chaser);
        seam_arcade_emit(system, SEAM_CHASE_PLAY_ONCE, message->entity,
                         &(seam_clip_payload){chaser->attack_clip});
    }
}

static void on_hit(void *system, const seam_message *message)
{
    seam_chaser *chaser = living(system, message);
    const seam_hit_payload *hit = message->payload;
    if (chaser != NULL) {
        chaser->knockback = (seam_vec2){hit->dir_x, hit->dir_z};
    }
}

static void on_sight(void *system, const seam_message *message)
{
    seam_chaser *chaser = living(system, message);
    if (chaser != NULL) {
        chaser->is_wandering = seam_arcade_is_event(system, message, "lineofsight.lost");
        chaser->wander_seconds = 0;
    }
}

const seam_event_info seam_chase_hears[] = {
    {"health.died", &seam_health_payload_type, "Kills it"},
    {"skeletonAnimator.completed", &seam_clip_payload_type, "Lands an attack, or starts the fade"},
    {"bullet.hit", &seam_hit_payload_type, "Says which way its corpse will slide"},
    {"lineofsight.lost", &seam_target_payload_type, "It wanders away from the crowd"},
    {"lineofsight.acquired", &seam_target_payload_type, "It chases again"},
    {NULL},
};

bool seam_chase_initialize(seam_system *system)
{
    return seam_arcade_start(
        system, seam_chase_emits, seam_chase_hears,
        (seam_listener[]){on_death, on_clip_completed, on_hit, on_sight, on_sight});
}

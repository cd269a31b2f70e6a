// How an enemy dies: its score, its clip, and the slide and fade of its corpse.
#include "arcade/combat/enemy.h"
#include "arcade/navigation/navigation.h"

static void leave(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    const bool is_pooled = seam_entity_pool(world, entity).id != 0;
    seam_system_emit(system, "entityPool.release", entity);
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
            : seam_arcade_owner(world, seam_world_oldest_tagged(world, chaser->target_tag));
    SEAM_SYSTEM_EMIT(system, "enemy.killed", entity, seam_spawn_payload,
                     &(seam_spawn_payload){.spawner_id = spawner});
    SEAM_SYSTEM_EMIT(system, "score.add", (seam_entity){0}, seam_points_payload,
                     &(seam_points_payload){owner, chaser->points_on_kill, true});
}

void seam_enemy_die(void *system, const seam_message *message)
{
    seam_world *world = seam_system_world(system);
    seam_chaser *chaser = seam_enemy_living(system, message);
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
    SEAM_SYSTEM_EMIT(system, "skeletonAnimator.playOnce", message->entity, seam_clip_payload,
                     &(seam_clip_payload){clip, .hold = true});
    seam_entity_add_tag(world, message->entity, "dying");
}

void seam_enemy_decay(seam_system *system, seam_entity entity, seam_chaser *chaser, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_vec3 motion = {chaser->knockback.x * dt, 0, chaser->knockback.y * dt};
    const seam_vec3 moved =
        seam_space_slide(seam_world_space(world), seam_entity_ground_position(world, entity),
                         motion, seam_entity_radius(world, entity));
    chaser->is_walking |= seam_arcade_go_to(
        world, entity,
        seam_arcade_confine(moved, chaser->arena_half_width, chaser->arena_half_depth), dt);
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

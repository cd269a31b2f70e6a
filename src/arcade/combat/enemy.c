// TwinStickEnemy, which chases, attacks and dies, and Enemy, which is only a marker until it is
// given a field.
#include "arcade/shared.h"

#include <math.h>

#define COMPONENT seam_chaser

static const seam_field fields[] = {
    {SEAM_ROW(chases, "chases", BOOL),
     .help = "Whether the enemy acts at all. For an Enemy that does not give it, whether any other "
             "field is given."},
    {SEAM_ROW(target_tag, "targetTag", STRING),
     .help = "The enemy chases the oldest entity with this tag."},
    {SEAM_ROW(spawner_id, "spawnerId", ENTITY),
     .help = "The entity that enemy.killed names; unset, it is whoever spawned the enemy."},
    {SEAM_ROW(speed, "speed", FLOAT), .help = "How fast the enemy chases, in units a second."},
    {SEAM_ROW(wander_speed, "wanderSpeed", FLOAT),
     .help = "How fast the enemy wanders while it has lost sight of its target."},
    {SEAM_AMOUNT(wander_interval, "wanderInterval"),
     .help = "The seconds between two turns while the enemy wanders."},
    {SEAM_AMOUNT(contact_range, "contactRange"),
     .help =
         "How near its target the enemy stops and attacks. Any gap in height between them counts."},
    {SEAM_ROW(contact_damage, "contactDamage", FLOAT),
     .help = "The damage of an attack: in each step, or with a walkClip as each attack clip ends."},
    {SEAM_AMOUNT(attack_range_hysteresis, "attackRangeHysteresis"),
     .help = "An attack ends beyond contactRange times this."},
    {SEAM_AMOUNT(separation_radius, "separationRadius"),
     .help = "Enemies that are nearer than this push each other apart."},
    {SEAM_ROW(points_on_kill, "pointsOnKill", DOUBLE),
     .help = "The points that are scored when the enemy dies."},
    {SEAM_ROW(score_owner, "scoreOwner", STRING),
     .help = "Who scores when the enemy dies; unset, it is its target's name."},
    {SEAM_AMOUNT(arena_half_width, "arenaHalfWidth"),
     .help = "How far from the origin the enemy may go along X; 0 is no limit."},
    {SEAM_AMOUNT(arena_half_depth, "arenaHalfDepth"),
     .help = "How far from the origin the enemy may go along Z; 0 is no limit."},
    {SEAM_ROW(walk_clip, "walkClip", STRING),
     .help = "The clip that the enemy's SkeletonAnimator loops while it walks."},
    {SEAM_ROW(attack_clip, "attackClip", STRING),
     .help = "The clip that the enemy's SkeletonAnimator plays for an attack."},
    {SEAM_ROW(death_clips, "deathClips", LIST), .element = &seam_text_element,
     .help = "The clips of which one, picked at random, plays when the enemy dies."},
    {SEAM_ROW(fall_back_clips, "fallBackClips", LIST), .element = &seam_text_element,
     .help = "The clips that take the place of deathClips after a hit from the front."},
    {SEAM_ROW(fall_forward_clips, "fallForwardClips", LIST), .element = &seam_text_element,
     .help = "The clips that take the place of deathClips after a hit from behind."},
    {SEAM_AMOUNT(death_fade_seconds, "deathFadeSeconds"),
     .help = "The seconds over which the corpse fades, after its death clip."},
    {SEAM_AMOUNT(knockback_speed, "knockbackSpeed"),
     .help = "The speed at which the corpse starts to slide."},
    {SEAM_AMOUNT(knockback_damping, "knockbackDamping"),
     .help = "How fast the corpse's slide dies away."},
    {SEAM_AMOUNT(knockback_mass, "knockbackMass"),
     .help = "How hard the corpse shoves living enemies."},
    {SEAM_STATE(is_wandering, "isWandering", BOOL),
     .help = "Whether the enemy has lost sight of its target."},
    {SEAM_STATE(is_attacking, "isAttacking", BOOL), .help = "Whether the enemy is attacking."},
    {SEAM_STATE(is_walking, "isWalking", BOOL),
     .help = "Whether the walkClip, or the walk of a sprite's Character, has been started."},
    {SEAM_STATE(is_fading, "isFading", BOOL), .help = "Whether the corpse is fading."},
    {SEAM_STATE(wander_yaw, "wanderYaw", FLOAT),
     .help = "The angle about Y along which the enemy wanders."},
    {SEAM_STATE(wander_seconds, "wanderSeconds", FLOAT),
     .help = "The seconds until the wandering enemy next turns."},
    {SEAM_STATE(knockback, "knockback", VEC2),
     .help = "The way that the last bullet flew, and after death the velocity of the corpse."},
    {SEAM_STATE(faded_seconds, "fadedSeconds", FLOAT),
     .help = "The seconds for which the corpse has faded."},
};

// clang-format off
#define DEFAULTS                                                                                   \
    .target_tag = "player", .speed = 2.5F, .wander_speed = 1.8F, .wander_interval = 2,             \
    .contact_range = 1.1F, .contact_damage = 1, .attack_range_hysteresis = 1.15F,                  \
    .separation_radius = 1, .points_on_kill = 100, .death_fade_seconds = 0.6F,                     \
    .knockback_speed = 12, .knockback_damping = 6, .knockback_mass = 5
// clang-format on

static const seam_chaser chaser_defaults = {DEFAULTS, .chases = true};

const seam_type seam_twin_stick_enemy_type = {
    SEAM_TYPE(seam_chaser, "TwinStickEnemy", fields),
    .defaults = &chaser_defaults,
    .help = "Chases a target, hurts it at close range, and scores when it dies.",
};

static const seam_chaser marker_defaults = {DEFAULTS};

static void complete(void *value, seam_field_set given)
{
    seam_chaser *enemy = value;
    if (!seam_type_was_given(&seam_enemy_type, given, "chases")) {
        enemy->chases = given != 0;
    }
}

const seam_type seam_enemy_type = {
    SEAM_TYPE(seam_chaser, "Enemy", fields),
    .defaults = &marker_defaults,
    .help = "A marker. Given any field, it acts as a TwinStickEnemy.",
    .complete = complete,
};

static const float TURN_SPEED = 10;
static const float WANDER_SPREAD = 0.9F;

/// The share of their overlap that two enemies undo in a second, each.
static const float SEPARATION_RATE = 15;

/// In a denser crowd than this, an enemy is pushed by only some of its neighbours.
static const uint32_t MOST_IN_A_CELL = 16;

typedef struct chase_state {
    seam_vec3 group_centre;
} chase_state;

/// Either component, for writing, if the entity has one that chases; or NULL.
static seam_chaser *chaser_of(seam_world *world, seam_entity entity)
{
    const seam_type *type = seam_entity_is_enabled(world, entity, &seam_twin_stick_enemy_type)
                                ? &seam_twin_stick_enemy_type
                                : &seam_enemy_type;
    const seam_chaser *chaser = seam_entity_get_enabled(world, entity, type);
    const bool acts = chaser != NULL && chaser->chases && seam_entity_is_alive(world, entity) &&
                      (seam_entity_has_mesh(world, entity) || seam_entity_is_flat(world, entity));
    return acts ? seam_entity_edit(world, entity, type) : NULL;
}

static seam_vec3 flat_offset(seam_vec3 from, seam_vec3 to)
{
    return seam_vec3_make(to.x - from.x, 0, to.z - from.z);
}

// ---- Attacking ----

static void strike(seam_system *system, seam_entity entity, const seam_chaser *chaser)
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
        strike(system, entity, chaser);
    } else if (chaser->is_attacking && !was_attacking) {
        SEAM_SYSTEM_EMIT(system, "skeletonAnimator.playOnce", entity, seam_clip_payload,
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
        const seam_vec3 away = flat_offset(state->group_centre, position);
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
           seam_heights_gap(seam_entity_heights(world, entity, y),
                            seam_entity_heights(world, other->entity, other->center.y)) > reach;
}

/// How far one that is `distance` away pushes an enemy in this step.
static float shove(seam_world *world, const seam_chaser *chaser, seam_entity other, float distance,
                   float dt)
{
    const seam_chaser *corpse =
        seam_entity_has_tag(world, other, "dying") ? chaser_of(world, other) : NULL;
    const float share =
        fminf(SEPARATION_RATE * dt * (corpse != NULL ? corpse->knockback_mass : 1), 1);
    return (chaser->separation_radius - distance) * share;
}

/// To anywhere on the ground within `reach`, evenly.
static seam_vec3 scatter(seam_random *random, float reach)
{
    const float yaw = seam_random_between(random, -SEAM_PI, SEAM_PI);
    return seam_vec3_scale(seam_vec3_make(seam_sin(yaw), 0, seam_cos(yaw)),
                           reach * sqrtf(seam_random_between(random, 0, 1)));
}

/// What becomes of the motion that an enemy wants, among the others.
static seam_vec3 jostle(seam_world *world, seam_entity entity, const seam_chaser *chaser,
                        seam_vec3 position, seam_vec3 motion, float dt)
{
    seam_vec3 push = {0, 0, 0};
    uint32_t neighbours = 0;
    uint32_t in_same_spot = 0;
    bool has_met_itself = false;
    seam_space_search search =
        seam_space_sample(seam_world_space(world), position, chaser->separation_radius,
                          SEAM_SPACE_CHASER, MOST_IN_A_CELL);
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
        const float distance = seam_vec3_length(away);
        neighbours++;
        in_same_spot += distance == 0;
        push = seam_vec3_add(
            push, seam_vec3_scale(way, shove(world, chaser, other->entity, distance, dt)));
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

/// Between the centres along the ground, and between the shapes in height.
static float distance_to_strike(const seam_world *world, seam_entity entity, seam_entity target)
{
    const seam_vec3 from = seam_entity_ground_position(world, entity);
    const seam_vec3 to = seam_entity_ground_position(world, target);
    seam_vec3 way = flat_offset(from, to);
    way.y = seam_heights_gap(seam_entity_heights(world, entity, from.y),
                             seam_entity_heights(world, target, to.y));
    return seam_vec3_length(way);
}

/// A sprite with a body walks, so that tiles stop it. Any other is put in its place.
static void go_to(seam_world *world, seam_entity entity, seam_chaser *chaser, seam_vec3 goal,
                  float dt)
{
    seam_character *character =
        seam_entity_is_flat(world, entity) ? seam_entity_character(world, entity) : NULL;
    if (character == NULL) {
        seam_entity_set_ground_position(world, entity, goal);
    } else if (dt > 0) {
        const seam_vec3 way = seam_vec3_subtract(goal, seam_entity_ground_position(world, entity));
        seam_arcade_walk(world, entity, character, seam_vec3_scale(way, 1 / dt));
        chaser->is_walking = true;
    }
}

/// Otherwise its Character would walk on for ever.
static void halt(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    const seam_type *const types[] = {&seam_twin_stick_enemy_type, &seam_enemy_type};
    for (uint32_t i = 0; i < SEAM_COUNT(types); i++) {
        // A component that is being removed can be read, and not edited.
        seam_chaser *chaser = (seam_chaser *)seam_entity_get(world, entity, types[i]);
        if (chaser != NULL && chaser->is_walking && seam_entity_is_flat(world, entity)) {
            chaser->is_walking = false;
            seam_stop_walking(system, entity);
        }
    }
}

static void act(seam_system *system, seam_entity entity, seam_chaser *chaser, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_entity target = seam_world_oldest_tagged(world, chaser->target_tag);
    const seam_vec3 position = seam_entity_ground_position(world, entity);
    const seam_vec3 offset = flat_offset(
        position, target.id != 0 ? seam_entity_ground_position(world, target) : position);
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
    seam_entity_turn_towards(world, entity, chaser->is_attacking ? offset : motion,
                             TURN_SPEED * dt);
    motion = jostle(world, entity, chaser, position, motion, dt);
    const seam_vec3 moved = seam_space_slide(seam_world_space(world), position, motion,
                                             seam_entity_radius(world, entity));
    go_to(world, entity, chaser,
          seam_arcade_confine(moved, chaser->arena_half_width, chaser->arena_half_depth), dt);
}

// ---- Dying ----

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

/// The enemy that a message is about, unless it is dead already.
static seam_chaser *living(const seam_system *system, const seam_message *message)
{
    seam_world *world = seam_system_world(system);
    return seam_entity_has_tag(world, message->entity, "dying") ? NULL
                                                                : chaser_of(world, message->entity);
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
    SEAM_SYSTEM_EMIT(system, "skeletonAnimator.playOnce", message->entity, seam_clip_payload,
                     &(seam_clip_payload){clip, .hold = true});
    seam_entity_add_tag(world, message->entity, "dying");
}

static void decay(seam_system *system, seam_entity entity, seam_chaser *chaser, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_vec3 motion = {chaser->knockback.x * dt, 0, chaser->knockback.y * dt};
    const seam_vec3 moved =
        seam_space_slide(seam_world_space(world), seam_entity_ground_position(world, entity),
                         motion, seam_entity_radius(world, entity));
    seam_entity_set_ground_position(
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

// ---- Events ----

static void on_clip_completed(void *system, const seam_message *message)
{
    seam_world *world = seam_system_world(system);
    seam_chaser *chaser = chaser_of(world, message->entity);
    if (chaser != NULL && seam_entity_has_tag(world, message->entity, "dying")) {
        chaser->is_fading = true;
    } else if (chaser != NULL && chaser->is_attacking) {
        strike(system, message->entity, chaser);
        SEAM_SYSTEM_EMIT(system, "skeletonAnimator.playOnce", message->entity, seam_clip_payload,
                         &(seam_clip_payload){chaser->attack_clip});
    }
}

static void on_hit(void *system, const seam_message *message)
{
    seam_chaser *chaser = living(system, message);
    const seam_hit_payload *hit = SEAM_PAYLOAD(message, seam_hit_payload);
    if (chaser != NULL) {
        chaser->knockback = (seam_vec2){hit->dir_x, hit->dir_z};
    }
}

static void set_wandering(seam_chaser *chaser, bool is_wandering)
{
    if (chaser != NULL) {
        chaser->is_wandering = is_wandering;
        chaser->wander_seconds = 0;
    }
}

static void on_sight_lost(void *system, const seam_message *message)
{
    set_wandering(living(system, message), true);
}

static void on_sight_acquired(void *system, const seam_message *message)
{
    set_wandering(living(system, message), false);
}

// ---- The systems ----

static void step(seam_system *system, const seam_loop *loop, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_entity entity = loop->entities[0];
    seam_chaser *chaser = chaser_of(world, entity);
    if (chaser != NULL && seam_entity_has_tag(world, entity, "dying")) {
        decay(system, entity, chaser, dt);
    } else if (chaser != NULL) {
        act(system, entity, chaser, dt);
    } else {
        halt(system, entity);
    }
}

static void find_group_centre(seam_system *system, float dt)
{
    (void)dt;
    seam_vec3 sum = {0, 0, 0};
    float count = 0;
    seam_space_search search = seam_space_near(seam_world_space(seam_system_world(system)), sum,
                                               SEAM_HUGE, SEAM_SPACE_CHASER);
    for (const seam_footprint *found; (found = seam_space_next(&search)) != NULL; count++) {
        sum = seam_vec3_add(sum, found->center);
    }
    ((chase_state *)seam_system_state(system))->group_centre =
        seam_vec3_scale(sum, 1 / fmaxf(count, 1));
}

static void add_bounds(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    const seam_entity entity = loop->entities[0];
    if (chaser_of(world, entity) != NULL) {
        seam_space_add(seam_world_space(world),
                       &(seam_footprint){entity, SEAM_SPACE_CHASER,
                                         seam_entity_ground_position(world, entity)});
    }
}

#define CHASERS                                                                                    \
    {                                                                                              \
        {{&seam_transform_type}}, .any_of = { &seam_twin_stick_enemy_type, &seam_enemy_type }      \
    }

static const seam_system_desc bounds_system = {
    .name = "TwinStickEnemy.bounds",
    .query = CHASERS,
    .phase = SEAM_PHASE_BEFORE_STEP,
    .priority = SEAM_PRIORITY_FILL_SPACE,
    .each_entity = add_bounds,
};

static const seam_system_desc chase_system = {
    .name = "TwinStickEnemy",
    .query = CHASERS,
    .state_size = sizeof(chase_state),
    .update = find_group_centre,
    .each_entity = step,
    .entity_removed = halt,
};

static void check_clips(seam_check *check, const char *field, seam_list clips)
{
    for (uint32_t i = 0; i < clips.count; i++) {
        seam_check_clip(check, field, ((const char *const *)clips.items)[i]);
    }
}

static void check_value(seam_check *check, const void *value)
{
    const seam_chaser *chaser = value;
    if (!chaser->chases) {
        seam_check_warn(check, NULL, "it is only a marker; for one that acts, set \"chases\"");
        return;
    }
    if (value != seam_check_get(check, &seam_twin_stick_enemy_type)) {
        seam_check_forbid(check, &seam_twin_stick_enemy_type);
    }
    if (!seam_check_is_flat(check)) {
        seam_check_need_mesh(check);
    }
    seam_check_pixels(check, "speed", chaser->speed, chaser_defaults.speed);
    seam_check_pixels(check, "contactRange", chaser->contact_range, chaser_defaults.contact_range);
    seam_check_one_mover(check, &seam_twin_stick_enemy_type);
    seam_check_need_tag(check, chaser->target_tag);
    if (seam_check_get(check, &seam_health_type) != NULL && !seam_check_has_tag(check, "enemy") &&
        seam_check_scene_has(check, &seam_bullet_pool_type)) {
        seam_check_warn(check, NULL, "bullets pass through it, since it lacks the tag \"enemy\"");
    }
    if (!seam_same_text(chaser->walk_clip, NULL) || chaser->death_clips.count > 0) {
        seam_check_need(check, &seam_skeleton_animator_type);
    }
    seam_check_clip(check, "walkClip", chaser->walk_clip);
    seam_check_clip(check, "attackClip", chaser->attack_clip);
    check_clips(check, "deathClips", chaser->death_clips);
    check_clips(check, "fallBackClips", chaser->fall_back_clips);
    check_clips(check, "fallForwardClips", chaser->fall_forward_clips);
}

static const seam_event_info emits[] = {
    {"health.damage", &seam_health_payload_type, "Hurts the enemy's target."},
    {"enemy.killed", &seam_spawn_payload_type, "The enemy died.", .fields = "spawnerId"},
    {"score.add", &seam_points_payload_type, "Scores pointsOnKill. This follows enemy.killed."},
    {"entityPool.release", NULL,
     "Returns a dead enemy to its pool, after any clip and fade. One with no pool is destroyed."},
    {"skeletonAnimator.setLoop", &seam_clip_payload_type, "Starts the walkClip."},
    {"skeletonAnimator.playOnce", &seam_clip_payload_type,
     "Starts the clip of an attack or of a death."},
    {NULL},
};

static const seam_event_info hears[] = {
    {"health.died", &seam_health_payload_type, "Kills the enemy.", on_death},
    {"skeletonAnimator.completed", &seam_clip_payload_type,
     "Lands an attack, or starts the fade of the corpse.", on_clip_completed},
    {"bullet.hit", &seam_hit_payload_type, "Says which way the corpse will slide.", on_hit},
    {"lineofsight.lost", &seam_target_payload_type, "Makes the enemy wander away from the others.",
     on_sight_lost},
    {"lineofsight.acquired", &seam_target_payload_type, "Makes the enemy chase again.",
     on_sight_acquired},
    {NULL},
};

const seam_registration seam_twin_stick_enemy_registration = {
    &seam_twin_stick_enemy_type,
    {&chase_system, &bounds_system},
    .emits = emits,
    .hears = hears,
    .check = check_value,
    .area = "combat",
    .example =
        SEAM_JSON({"MeshPrimitive": {}, "Health": {"maxHp": 2}, "TwinStickEnemy": {"speed": 3}}),
};
const seam_registration seam_enemy_registration = {
    &seam_enemy_type,
    {&chase_system, &bounds_system},
    .emits = emits,
    .hears = hears,
    .check = check_value,
    .area = "combat",
    .example = SEAM_JSON({"MeshPrimitive": {}, "Enemy": {"chases": true}}),
};

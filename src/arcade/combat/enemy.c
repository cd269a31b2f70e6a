// TwinStickEnemy, which chases, attacks and dies, and Enemy, which is only a marker until it is
// given a field.
#include "arcade/combat/enemy.h"
#include "arcade/navigation/navigation.h"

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
     .help = "Whether the walkClip, or the walk of its Character, has been started."},
    {SEAM_STATE(is_fading, "isFading", BOOL), .help = "Whether the corpse is fading."},
    {SEAM_STATE(wander_yaw, "wanderYaw", FLOAT),
     .help = "The angle about Y along which the enemy wanders."},
    {SEAM_STATE(wander_seconds, "wanderSeconds", FLOAT),
     .help = "The seconds until the wandering enemy next turns."},
    {SEAM_STATE(knockback, "knockback", VEC2),
     .help = "The way that the last bullet flew, and after death the velocity of the corpse."},
    {SEAM_STATE(faded_seconds, "fadedSeconds", FLOAT),
     .help = "The seconds for which the corpse has faded."},
    {SEAM_STATE(route, "route", STRUCT), .type = &seam_route_type,
     .help = "The enemy's way to its target."},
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
    .help = "Chases a target round what is in its way, hurts it at close range, and scores when it "
            "dies. With a NavAgent, it leaves the walking to that.",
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

seam_chaser *seam_enemy_of(seam_world *world, seam_entity entity)
{
    const seam_type *type = seam_entity_is_enabled(world, entity, &seam_twin_stick_enemy_type)
                                ? &seam_twin_stick_enemy_type
                                : &seam_enemy_type;
    const seam_chaser *chaser = seam_entity_get_enabled(world, entity, type);
    const bool acts = chaser != NULL && chaser->chases && seam_entity_is_alive(world, entity) &&
                      (seam_entity_has_mesh(world, entity) || seam_entity_is_flat(world, entity));
    return acts ? seam_entity_edit(world, entity, type) : NULL;
}

seam_chaser *seam_enemy_living(const seam_system *system, const seam_message *message)
{
    seam_world *world = seam_system_world(system);
    return seam_entity_has_tag(world, message->entity, "dying")
               ? NULL
               : seam_enemy_of(world, message->entity);
}

// ---- Events ----

static void on_clip_completed(void *system, const seam_message *message)
{
    seam_world *world = seam_system_world(system);
    seam_chaser *chaser = seam_enemy_of(world, message->entity);
    if (chaser != NULL && seam_entity_has_tag(world, message->entity, "dying")) {
        chaser->is_fading = true;
    } else if (chaser != NULL && chaser->is_attacking &&
               seam_same_text(SEAM_PAYLOAD(message, seam_clip_payload)->clip,
                              chaser->attack_clip)) {
        seam_enemy_strike(system, message->entity, chaser);
        SEAM_SYSTEM_EMIT(system, "skeletonAnimator.playOnce", message->entity, seam_clip_payload,
                         &(seam_clip_payload){chaser->attack_clip});
    }
}

static void on_hit(void *system, const seam_message *message)
{
    seam_chaser *chaser = seam_enemy_living(system, message);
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
        chaser->route = (seam_route){0};
    }
}

static void on_sight_lost(void *system, const seam_message *message)
{
    set_wandering(seam_enemy_living(system, message), true);
}

static void on_sight_acquired(void *system, const seam_message *message)
{
    set_wandering(seam_enemy_living(system, message), false);
}

// ---- The systems ----

static void step(seam_system *system, const seam_loop *loop, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_entity entity = loop->entities[0];
    seam_chaser *chaser = seam_enemy_of(world, entity);
    if (chaser != NULL && seam_entity_has_tag(world, entity, "dying")) {
        seam_enemy_decay(system, entity, chaser, dt);
    } else if (chaser != NULL) {
        seam_enemy_act(system, entity, chaser, dt);
    } else {
        seam_enemy_halt(system, entity);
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
    *(seam_vec3 *)seam_system_state(system) = seam_vec3_scale(sum, 1 / fmaxf(count, 1));
}

static void add_bounds(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    const seam_entity entity = loop->entities[0];
    if (seam_enemy_of(world, entity) != NULL &&
        !seam_entity_is_enabled(world, entity, &seam_nav_agent_type)) {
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
    .state_size = sizeof(seam_vec3),
    .update = find_group_centre,
    .each_entity = step,
    .entity_removed = seam_enemy_halt,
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
    {"animation.speed.set", &seam_speed_payload_type,
     "Tells the enemy's Animation how fast it walks."},
    {"skeletonAnimator.setLoop", &seam_clip_payload_type, "Starts the walkClip."},
    {"skeletonAnimator.playOnce", &seam_clip_payload_type,
     "Starts the clip of an attack or of a death."},
    {NULL},
};

static const seam_event_info hears[] = {
    {"health.died", &seam_health_payload_type, "Kills the enemy.", seam_enemy_die},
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
    {&chase_system, &bounds_system, &seam_navigation_system},
    .emits = emits,
    .hears = hears,
    .check = check_value,
    .area = "combat",
    .example =
        SEAM_JSON({"MeshPrimitive": {}, "Health": {"maxHp": 2}, "TwinStickEnemy": {"speed": 3}}),
};
const seam_registration seam_enemy_registration = {
    &seam_enemy_type,
    {&chase_system, &bounds_system, &seam_navigation_system},
    .emits = emits,
    .hears = hears,
    .check = check_value,
    .area = "combat",
    .example = SEAM_JSON({"MeshPrimitive": {}, "Enemy": {"chases": true}}),
};

#include "arcade/combat/chase.h"
#include "components/checks.h"

#define COMPONENT seam_chaser

const seam_field seam_chaser_fields[SEAM_CHASER_FIELD_COUNT] = {
    {SEAM_ROW(chases, "chases", BOOL),
     .help = "Whether it acts at all; unless given, whether any other field is"},
    {SEAM_ROW(target_tag, "targetTag", STRING), .help = "It chases the first entity with this tag"},
    {SEAM_ROW(spawner_id, "spawnerId", ENTITY),
     .help = "For enemy.killed; unset is whoever spawned it"},
    {SEAM_ROW(speed, "speed", FLOAT), .help = "While it chases"},
    {SEAM_ROW(wander_speed, "wanderSpeed", FLOAT), .help = "While it has lost sight"},
    {SEAM_AMOUNT(wander_interval, "wanderInterval"), .help = "Seconds between two turns of that"},
    {SEAM_AMOUNT(contact_range, "contactRange"),
     .help = "How near its target it stops and attacks; any gap in height between them counts"},
    {SEAM_ROW(contact_damage, "contactDamage", FLOAT),
     .help = "In each step; with a walkClip, as each attack ends"},
    {SEAM_AMOUNT(attack_range_hysteresis, "attackRangeHysteresis"),
     .help = "The attack ends beyond the range times this"},
    {SEAM_AMOUNT(separation_radius, "separationRadius"),
     .help = "Enemies nearer than this push each other apart"},
    {SEAM_ROW(points_on_kill, "pointsOnKill", DOUBLE), .help = "For score.add"},
    {SEAM_ROW(score_owner, "scoreOwner", STRING),
     .help = "Who gets them; unset is its target's name"},
    {SEAM_AMOUNT(arena_half_width, "arenaHalfWidth"),
     .help = "It stays within this along X; 0 is no bound"},
    {SEAM_AMOUNT(arena_half_depth, "arenaHalfDepth"), .help = "And along Z"},
    {SEAM_ROW(walk_clip, "walkClip", STRING), .help = "For its SkeletonAnimator"},
    {SEAM_ROW(attack_clip, "attackClip", STRING), .help = "Likewise"},
    {SEAM_ROW(death_clips, "deathClips", LIST), .element = &seam_text_element,
     .help = "One is picked at random"},
    {SEAM_ROW(fall_back_clips, "fallBackClips", LIST), .element = &seam_text_element,
     .help = "In their place, when it was hit from the front"},
    {SEAM_ROW(fall_forward_clips, "fallForwardClips", LIST), .element = &seam_text_element,
     .help = "And from behind"},
    {SEAM_AMOUNT(death_fade_seconds, "deathFadeSeconds"), .help = "After that clip"},
    {SEAM_AMOUNT(knockback_speed, "knockbackSpeed"), .help = "At which its corpse starts to slide"},
    {SEAM_AMOUNT(knockback_damping, "knockbackDamping"), .help = "How fast that dies away"},
    {SEAM_AMOUNT(knockback_mass, "knockbackMass"), .help = "How hard its corpse shoves the living"},
    {SEAM_ROW(is_wandering, "isWandering", BOOL), .help = "Live state"},
    {SEAM_ROW(is_attacking, "isAttacking", BOOL), .help = "Live state"},
    {SEAM_ROW(is_walking, "isWalking", BOOL), .help = "Live state"},
    {SEAM_ROW(is_fading, "isFading", BOOL), .help = "Live state"},
    {SEAM_ROW(wander_yaw, "wanderYaw", FLOAT), .help = "Live state"},
    {SEAM_ROW(wander_seconds, "wanderSeconds", FLOAT), .help = "Live state"},
    {SEAM_ROW(knockback, "knockback", VEC2), .help = "Live state"},
    {SEAM_ROW(faded_seconds, "fadedSeconds", FLOAT), .help = "Live state"},
};

static void check_clips(seam_check *check, const char *field, seam_list clips)
{
    for (uint32_t i = 0; i < clips.count; i++) {
        seam_checks_clip(check, field, ((const char *const *)clips.items)[i]);
    }
}

void seam_chase_check(seam_check *check, const void *value)
{
    const seam_chaser *chaser = value;
    if (!chaser->chases) {
        seam_check_warn(check, NULL, "it is only a marker; for one that acts, set \"chases\"");
        return;
    }
    if (value != seam_check_get(check, &seam_twin_stick_enemy_type)) {
        seam_check_forbid(check, &seam_twin_stick_enemy_type);
    }
    seam_checks_need_mesh(check);
    seam_checks_one_mover(check, &seam_twin_stick_enemy_type);
    seam_check_need_tag(check, chaser->target_tag);
    if (seam_check_get(check, &seam_health_type) != NULL && !seam_check_has_tag(check, "enemy") &&
        seam_check_scene_has(check, &seam_bullet_pool_type)) {
        seam_check_warn(check, NULL, "bullets pass through it, since it lacks the tag \"enemy\"");
    }
    if (!seam_arcade_same_text(chaser->walk_clip, NULL) || chaser->death_clips.count > 0) {
        seam_check_need(check, &seam_skeleton_animator_type);
    }
    seam_checks_clip(check, "walkClip", chaser->walk_clip);
    seam_checks_clip(check, "attackClip", chaser->attack_clip);
    check_clips(check, "deathClips", chaser->death_clips);
    check_clips(check, "fallBackClips", chaser->fall_back_clips);
    check_clips(check, "fallForwardClips", chaser->fall_forward_clips);
}

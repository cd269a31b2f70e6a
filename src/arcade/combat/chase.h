// What TwinStickEnemy and Enemy share, which is all but their names and whether they chase unasked.
#ifndef SEAM_ARCADE_COMBAT_CHASE_H
#define SEAM_ARCADE_COMBAT_CHASE_H

#include "components/commons.h"
#include "components/library.h"

#define SEAM_CHASER_FIELD_COUNT 31

extern const seam_field seam_chaser_fields[SEAM_CHASER_FIELD_COUNT];

// clang-format off
#define SEAM_CHASER_DEFAULTS                                                                       \
    .target_tag = "player", .speed = 2.5F, .wander_speed = 1.8F, .wander_interval = 2,             \
    .contact_range = 1.1F, .contact_damage = 1, .attack_range_hysteresis = 1.15F,                  \
    .separation_radius = 1, .points_on_kill = 100, .death_fade_seconds = 0.6F,                     \
    .knockback_speed = 12, .knockback_damping = 6, .knockback_mass = 5
// clang-format on

enum {
    SEAM_CHASE_DAMAGE,
    SEAM_CHASE_KILLED,
    SEAM_CHASE_SCORE,
    SEAM_CHASE_RELEASE,
    SEAM_CHASE_SET_LOOP,
    SEAM_CHASE_PLAY_ONCE,
    SEAM_CHASE_EVENTS,
};

extern const seam_event_info seam_chase_emits[SEAM_CHASE_EVENTS + 1];
extern const seam_event_info seam_chase_hears[];
extern const seam_system_desc seam_chase_system, seam_chase_footprint_system;

/// Either component, for writing, if the entity has one that chases; or NULL.
seam_chaser *seam_chaser_of(seam_world *world, seam_entity entity);

/// Strikes its target, if that is there.
void seam_chase_strike(seam_system *system, seam_entity entity, const seam_chaser *chaser);

// chase_fields.c

void seam_chase_check(seam_check *check, const void *value);

// chase_events.c

bool seam_chase_initialize(seam_system *system);

/// One step of a corpse.
void seam_chase_decay(seam_system *system, seam_entity entity, seam_chaser *chaser, float dt);

#endif

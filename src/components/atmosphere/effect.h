// Announces when an effect, a component that begins with `bool enabled`, goes on and off.
#ifndef SEAM_COMPONENTS_ATMOSPHERE_EFFECT_H
#define SEAM_COMPONENTS_ATMOSPHERE_EFFECT_H

#include "components/library.h"

enum {
    SEAM_EFFECT_APPLIED,
    SEAM_EFFECT_CLEARED,
    SEAM_EFFECT_OWN, ///< Room for one more.
    SEAM_EFFECT_EVENTS,
};

/// The `user` of an effect's system, which calls seam_effect_initialize.
typedef struct seam_effect_kind {
    const seam_type *type;
    const seam_event_info *emits; ///< It starts with those two.
} seam_effect_kind;

typedef struct seam_effect_state {
    seam_event events[SEAM_EFFECT_EVENTS];
    seam_entity applied; ///< Whose effect listeners last heard to be on.
} seam_effect_state;

bool seam_effect_initialize(seam_system *system);
void seam_effect_announce(seam_system *system, float dt);

#define SEAM_EFFECT_SYSTEM(system_name, effect_type, kind)                                         \
    .name = (system_name), .user = (void *)&(kind), .query.terms = {{&(effect_type)}},             \
    .phase = SEAM_PHASE_AFTER_STEP, .state_size = sizeof(seam_effect_state),                       \
    .update = seam_effect_announce

#endif

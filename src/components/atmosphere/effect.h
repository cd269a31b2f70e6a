// What Fog, GlowLayer and ToneMapping share: the oldest one is a setting of the renderer.
#ifndef SEAM_COMPONENTS_ATMOSPHERE_EFFECT_H
#define SEAM_COMPONENTS_ATMOSPHERE_EFFECT_H

#include <seam/components/authoring.h>

/// The `user` of an effect's systems, whose state is the entity that they last dealt with.
typedef struct seam_effect {
    const seam_type *type;
    /// NULL turns the effect off.
    void (*set)(seam_renderer *renderer, const void *component);
    const char *applied, *cleared; ///< The events of a component that begins with `bool enabled`.
} seam_effect;

void seam_effect_show(seam_system *system, float dt);
void seam_effect_announce(seam_system *system, float dt);

#define SEAM_EFFECT_SHOWN(effect_type, effect)                                                     \
    .query.terms = {{&(effect_type), SEAM_CHANGED}}, .phase = SEAM_PHASE_RENDER,                   \
    .unpausable = true, .user = (void *)&(effect), .state_size = sizeof(seam_entity),              \
    .update = seam_effect_show

#define SEAM_EFFECT_ANNOUNCED(effect_type, effect)                                                 \
    .query.terms = {{&(effect_type)}}, .phase = SEAM_PHASE_AFTER_STEP, .user = (void *)&(effect),  \
    .state_size = sizeof(seam_entity), .update = seam_effect_announce

#endif

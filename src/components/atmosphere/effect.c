#include "components/atmosphere/effect.h"

bool seam_effect_initialize(seam_system *system)
{
    const seam_effect_kind *kind = seam_system_user(system);
    return seam_arcade_start(system, kind->emits, NULL, NULL);
}

void seam_effect_announce(seam_system *system, float dt)
{
    (void)dt;
    const seam_effect_kind *kind = seam_system_user(system);
    seam_effect_state *state = seam_system_state(system);
    const seam_entity oldest = seam_query_oldest(seam_system_query(system));
    const bool *effect = seam_entity_get(seam_system_world(system), oldest, kind->type);
    const seam_entity applied = effect != NULL && *effect ? oldest : (seam_entity){0};
    if (applied.id == state->applied.id) {
        return;
    }
    if (state->applied.id != 0) {
        seam_arcade_emit(system, SEAM_EFFECT_CLEARED, state->applied, NULL);
    }
    if (applied.id != 0) {
        seam_arcade_emit(system, SEAM_EFFECT_APPLIED, applied, effect);
    }
    state->applied = applied;
}

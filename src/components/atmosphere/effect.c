#include "components/atmosphere/effect.h"

/// Only a change reaches the renderer, so a game with no such component can set the effect itself.
void seam_effect_show(seam_system *system, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    seam_renderer *renderer = seam_world_renderer(world);
    if (renderer == NULL) {
        return;
    }
    const seam_effect *kind = seam_system_user(system);
    seam_entity *shown = seam_system_state(system);
    const seam_entity oldest = seam_query_oldest(seam_system_query(system));
    bool has_changed = oldest.id != shown->id;
    seam_loop *edited = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(edited)) {
        has_changed |= edited->entities[0].id == oldest.id;
    }
    if (has_changed) {
        kind->set(renderer, seam_entity_get(world, oldest, kind->type));
        *shown = oldest;
    }
}

void seam_effect_announce(seam_system *system, float dt)
{
    (void)dt;
    const seam_effect *kind = seam_system_user(system);
    seam_entity *heard = seam_system_state(system);
    const seam_entity oldest = seam_query_oldest(seam_system_query(system));
    const bool *effect = seam_entity_get(seam_system_world(system), oldest, kind->type);
    const seam_entity applied = effect != NULL && *effect ? oldest : (seam_entity){0};
    if (applied.id == heard->id) {
        return;
    }
    if (heard->id != 0) {
        seam_system_emit(system, kind->cleared, *heard);
    }
    if (applied.id != 0) {
        seam_system_emit_as(system, kind->applied, applied, kind->type, kind->type->size, effect);
    }
    *heard = applied;
}

// Shadow casters. Each mesh lists its own, and a flag sums them up for the light that casts now.
#include "render/renderer.h"

static seam_caster_record *caster_at(const seam_renderer *renderer, uint32_t slot)
{
    return seam_handles_at(&renderer->lights.casters, slot);
}

static void update_flag(seam_renderer *renderer, uint32_t mesh)
{
    bool casts = false;
    for (uint32_t slot = renderer->nodes.links[mesh].first_caster; slot != SEAM_NO_SLOT && !casts;
         slot = caster_at(renderer, slot)->next) {
        const uint64_t light = caster_at(renderer, slot)->light;
        casts = light == 0 || light == renderer->lights.casting_light;
    }
    uint32_t *flags = &renderer->nodes.traits[mesh].flags;
    *flags = seam_flags_with(*flags, SEAM_NODE_CASTS, casts);
    renderer->draw_list.is_reusable = false;
}

/// The count that a caster of this light adds to, or NULL when the light is gone.
static uint32_t *count_for(seam_lights *lights, uint64_t light)
{
    if (light == 0) {
        return &lights->unbound_caster_count;
    }
    seam_light_record *record = seam_handles_find(&lights->pool, light);
    return record != NULL ? &record->caster_count : NULL;
}

static void remove_caster(seam_renderer *renderer, uint32_t slot)
{
    const seam_caster_record caster = *caster_at(renderer, slot);
    uint32_t *link = &renderer->nodes.links[caster.mesh].first_caster;
    while (*link != slot) {
        link = &caster_at(renderer, *link)->next;
    }
    *link = caster.next;
    uint32_t *count = count_for(&renderer->lights, caster.light);
    if (count != NULL) {
        (*count)--;
    }
    seam_handles_remove(&renderer->lights.casters, slot);
    update_flag(renderer, caster.mesh);
}

void seam_casters_remove_all(seam_renderer *renderer, uint32_t mesh)
{
    while (renderer->nodes.links[mesh].first_caster != SEAM_NO_SLOT) {
        remove_caster(renderer, renderer->nodes.links[mesh].first_caster);
    }
}

void seam_casters_follow(seam_renderer *renderer, uint64_t light)
{
    seam_lights *lights = &renderer->lights;
    if (lights->casting_light == light) {
        return;
    }
    lights->casting_light = light;
    for (uint32_t slot = 0; slot < lights->casters.slot_count; slot++) {
        const seam_caster_record *caster = seam_handles_live(&lights->casters, slot);
        if (caster != NULL && caster->light != 0) {
            update_flag(renderer, caster->mesh);
        }
    }
}

uint64_t seam_casters_add(const seam_api_call *call, seam_mesh mesh, seam_light light)
{
    seam_renderer *renderer = call->renderer;
    if (seam_call_find(call, &renderer->nodes.pool, mesh.id) == NULL ||
        (light.id != 0 && seam_call_find(call, &renderer->lights.pool, light.id) == NULL)) {
        return 0;
    }
    seam_caster_record *caster =
        seam_handles_add(&renderer->lights.casters, &renderer->context.allocator);
    if (caster == NULL) {
        seam_call_out_of_memory(call);
        return 0;
    }
    caster->light = light.id;
    caster->mesh = seam_handle_slot(mesh.id);
    caster->next = renderer->nodes.links[caster->mesh].first_caster;
    renderer->nodes.links[caster->mesh].first_caster = seam_handle_slot(caster->id);
    (*count_for(&renderer->lights, light.id))++;
    update_flag(renderer, caster->mesh);
    return caster->id;
}

seam_shadow_caster seam_shadow_caster_create(seam_renderer *renderer, seam_mesh mesh,
                                             seam_light light)
{
    seam_api_call call = SEAM_CALL(renderer, 0);
    call.other = mesh.id;
    call.third = light.id;
    call.object = seam_casters_add(&call, mesh, light);
    seam_call_end(&call, call.object != 0);
    return (seam_shadow_caster){call.object};
}

bool seam_shadow_caster_destroy(seam_renderer *renderer, seam_shadow_caster caster)
{
    const seam_api_call call = SEAM_CALL(renderer, caster.id);
    const bool found = seam_call_begin_destroy(&call, &renderer->lights.casters) != NULL;
    if (found) {
        remove_caster(renderer, seam_handle_slot(caster.id));
    }
    return seam_call_end(&call, found);
}

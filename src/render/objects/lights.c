#include "render/objects/lights.h"

#include "render/effects/atmosphere.h"
#include "render/renderer.h"

// ---- Shadow casters ----
// Each mesh lists its own casters, and a flag sums them up for the light that casts now.

static seam_caster_record *caster_at(const seam_renderer *renderer, uint32_t slot)
{
    return seam_handles_at(&renderer->lights->casters, slot);
}

static void update_flag(seam_renderer *renderer, uint32_t mesh)
{
    bool casts = false;
    for (uint32_t slot = renderer->nodes.links[mesh].first_caster; slot != SEAM_NO_SLOT && !casts;
         slot = caster_at(renderer, slot)->next) {
        const uint64_t light = caster_at(renderer, slot)->light;
        casts = light == 0 || light == renderer->lights->casting_light;
    }
    uint32_t *flags = &renderer->nodes.traits[mesh].flags;
    *flags = seam_flags_with(*flags, SEAM_NODE_CASTS, casts);
    renderer->draw_list_is_reusable = false;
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

static void remove_caster(seam_renderer *renderer, void *item)
{
    const seam_caster_record caster = *(seam_caster_record *)item;
    const uint32_t slot = seam_handle_slot(caster.id);
    uint32_t *link = &renderer->nodes.links[caster.mesh].first_caster;
    while (*link != slot) {
        link = &caster_at(renderer, *link)->next;
    }
    *link = caster.next;
    uint32_t *count = count_for(renderer->lights, caster.light);
    if (count != NULL) {
        (*count)--;
    }
    seam_handles_remove(&renderer->lights->casters, slot);
    update_flag(renderer, caster.mesh);
}

void seam_casters_remove_all(seam_renderer *renderer, uint32_t mesh)
{
    while (renderer->nodes.links[mesh].first_caster != SEAM_NO_SLOT) {
        remove_caster(renderer, caster_at(renderer, renderer->nodes.links[mesh].first_caster));
    }
}

/// Makes SEAM_NODE_CASTS speak of this light.
static void follow_casting_light(seam_renderer *renderer, uint64_t light)
{
    seam_lights *lights = renderer->lights;
    if (lights->casting_light == light) {
        return;
    }
    lights->casting_light = light;
    SEAM_FOR_EACH_LIVE (const seam_caster_record, caster, &lights->casters) {
        if (caster->light != 0) {
            update_flag(renderer, caster->mesh);
        }
    }
}

uint64_t seam_casters_add(const seam_api_call *call, seam_mesh mesh, seam_light light)
{
    seam_renderer *renderer = call->renderer;
    if (seam_call_find(call, &renderer->nodes.pool, mesh.id) == NULL ||
        (light.id != 0 && seam_call_find(call, &renderer->lights->pool, light.id) == NULL)) {
        return 0;
    }
    seam_caster_record *caster =
        seam_handles_add(&renderer->lights->casters, &renderer->context.allocator);
    if (caster == NULL) {
        seam_call_out_of_memory(call);
        return 0;
    }
    caster->light = light.id;
    caster->mesh = seam_handle_slot(mesh.id);
    caster->next = renderer->nodes.links[caster->mesh].first_caster;
    renderer->nodes.links[caster->mesh].first_caster = seam_handle_slot(caster->id);
    (*count_for(renderer->lights, light.id))++;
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
    return seam_call_destroy(&SEAM_CALL(renderer, caster.id), &renderer->lights->casters,
                             remove_caster);
}

// ---- Lights ----

/// A light's description as observers see it.
typedef struct light_numbers {
    float kind;
    seam_vec3 direction;
    float intensity;
    seam_rgb diffuse, specular, ground;
    float enabled, shadows, shadow_map_size, shadow_extent, shadow_kept_light;
    seam_vec3 position;
    float range, angle, exponent;
} light_numbers;

static light_numbers numbers_of(const seam_light_desc *desc)
{
    return (light_numbers){
        (float)desc->kind,
        desc->direction,
        desc->intensity,
        desc->diffuse,
        desc->specular,
        desc->ground,
        desc->enabled ? 1 : 0,
        desc->shadows ? 1 : 0,
        (float)desc->shadow_map_size,
        desc->shadow_extent,
        desc->shadow_kept_light,
        desc->position,
        desc->range,
        desc->angle,
        desc->exponent,
    };
}

seam_light_desc seam_light_defaults(seam_light_kind kind)
{
    seam_light_desc light = {
        .kind = kind,
        .direction = {0, -1, 0},
        .intensity = 1,
        .diffuse = {1, 1, 1},
        .enabled = true,
        .shadow_map_size = 1024,
        .shadow_extent = 25,
        .shadow_kept_light = 0.4F,
        .position = {0, kind == SEAM_LIGHT_SPOT ? 3 : 2, 0},
        .range = 10,
        .angle = SEAM_PI / 3,
        .exponent = 2,
    };
    if (kind == SEAM_LIGHT_DIRECTIONAL) {
        light.direction = (seam_vec3){-1, -3, -1};
        light.intensity = 0.8F;
        light.specular = light.diffuse;
        light.shadows = true;
    } else if (kind == SEAM_LIGHT_HEMISPHERIC) {
        light.direction = (seam_vec3){0, 1, 0};
        light.intensity = 0.3F;
        light.ground = (seam_rgb){0.2F, 0.2F, 0.2F};
    }
    return light;
}

static seam_light_desc or_default(const seam_light_desc *desc)
{
    return desc != NULL ? *desc : seam_light_defaults(SEAM_LIGHT_DIRECTIONAL);
}

static bool wants_shadow(const seam_light_desc *desc)
{
    return desc->kind == SEAM_LIGHT_DIRECTIONAL && desc->shadows;
}

static bool check_desc(const seam_api_call *call, const seam_light_desc *desc)
{
    if (seam_light_is_local(desc)) {
        seam_renderer_ask_for(call->renderer, SEAM_FEATURE_LOCAL_LIGHTS);
    } else if (desc->kind != SEAM_LIGHT_DIRECTIONAL && desc->kind != SEAM_LIGHT_HEMISPHERIC) {
        return seam_call_fail(call, SEAM_ERROR_ARGUMENT, "%d is not a kind of light",
                              (int)desc->kind);
    }
    if (!wants_shadow(desc)) {
        return true;
    }
    if (desc->shadow_map_size > SEAM_MAX_SHADOW_MAP_SIDE) {
        return seam_call_fail(call, SEAM_ERROR_LIMIT,
                              "a shadow map of %u texels passes the limit of %d a side",
                              desc->shadow_map_size, SEAM_MAX_SHADOW_MAP_SIDE);
    }
    if (desc->shadow_map_size == 0 || desc->shadow_extent <= 0) {
        return seam_call_fail(call, SEAM_ERROR_ARGUMENT,
                              "a shadow needs a map size and an extent above 0");
    }
    return true;
}

seam_light seam_light_create(seam_renderer *renderer, const seam_light_desc *desc)
{
    const seam_light_desc chosen = or_default(desc);
    const light_numbers numbers = numbers_of(&chosen);
    seam_api_call call = SEAM_CALL_WITH(renderer, 0, &numbers);
    seam_light_record *light = seam_call_check_numbers(&call) && check_desc(&call, &chosen)
                                   ? seam_call_add(&call, &renderer->lights->pool)
                                   : NULL;
    if (light != NULL) {
        light->birth = renderer->lights->births++;
        light->desc = chosen;
    }
    return (seam_light){seam_call_end_create(&call, light != NULL)};
}

bool seam_light_destroy(seam_renderer *renderer, seam_light light)
{
    return seam_call_destroy(&SEAM_CALL(renderer, light.id), &renderer->lights->pool, NULL);
}

bool seam_light_set(seam_renderer *renderer, seam_light light, const seam_light_desc *desc)
{
    const seam_light_desc chosen = or_default(desc);
    const light_numbers numbers = numbers_of(&chosen);
    const seam_api_call call = SEAM_CALL_WITH(renderer, light.id, &numbers);
    seam_light_record *record = seam_call_begin(&call, &renderer->lights->pool);
    const bool accepted = record != NULL && check_desc(&call, &chosen);
    if (accepted) {
        record->desc = chosen;
    }
    return seam_call_end(&call, accepted);
}

bool seam_light_get(seam_renderer *renderer, seam_light light, seam_light_desc *desc)
{
    return SEAM_CALL_GET(renderer, light.id, &renderer->lights->pool, seam_light_record, desc,
                         desc);
}

// ---- The lights of a frame ----

static seam_rgb brighten(seam_rgb color, float intensity)
{
    const float most = SEAM_LARGEST_FACTOR;
    return (seam_rgb){seam_clamp(color.r * intensity, -most, most),
                      seam_clamp(color.g * intensity, -most, most),
                      seam_clamp(color.b * intensity, -most, most)};
}

seam_frame_light seam_light_for_frame(const seam_light_desc *desc)
{
    const float towards = desc->kind == SEAM_LIGHT_HEMISPHERIC ? 1 : -1;
    return (seam_frame_light){
        .kind = desc->kind,
        .to_light =
            seam_vec3_normalize(seam_vec3_scale(desc->direction, towards), (seam_vec3){0, 1, 0}),
        .diffuse = brighten(desc->diffuse, desc->intensity),
        .specular = brighten(desc->specular, desc->intensity),
        .ground = brighten(desc->ground, desc->intensity),
    };
}

static void add_to_frame(seam_renderer *renderer, const seam_light_record *light,
                         seam_lighting *lighting)
{
    const seam_light_desc *desc = &light->desc;
    const bool has_caster = light->caster_count + renderer->lights->unbound_caster_count > 0;
    if (!lighting->has_shadow && wants_shadow(desc) && has_caster &&
        seam_renderer_ask_for(renderer, SEAM_FEATURE_SHADOWS)) {
        lighting->has_shadow = true;
        lighting->shadow_light = lighting->count;
        lighting->shadow_desc = *desc;
        follow_casting_light(renderer, light->id);
    }
    lighting->lights[lighting->count++] = seam_light_for_frame(desc);
}

/// A cool sky, and a warm sun over the default view's left shoulder. Together they stay just short
/// of white, so that a white mesh keeps its shading.
static void add_fallback_lights(seam_renderer *renderer, seam_lighting *lighting)
{
    seam_light_record sky = {.desc = seam_light_defaults(SEAM_LIGHT_HEMISPHERIC)};
    sky.desc.intensity = 0.42F;
    sky.desc.diffuse = (seam_rgb){0.92F, 0.96F, 1};
    sky.desc.ground = (seam_rgb){0.36F, 0.34F, 0.36F};
    add_to_frame(renderer, &sky, lighting);

    seam_light_record sun = {.desc = seam_light_defaults(SEAM_LIGHT_DIRECTIONAL)};
    sun.desc.direction = (seam_vec3){0.6F, -0.7F, -0.55F};
    sun.desc.intensity = 0.56F;
    sun.desc.diffuse = (seam_rgb){1, 0.97F, 0.92F};
    sun.desc.specular = (seam_rgb){0.2F, 0.2F, 0.2F};
    sun.desc.shadow_kept_light = 0.15F;
    add_to_frame(renderer, &sun, lighting);
}

/// The oldest enabled, unbounded light that is younger than `after`, which may be NULL.
static const seam_light_record *next_oldest(const seam_handle_pool *pool,
                                            const seam_light_record *after)
{
    const seam_light_record *oldest = NULL;
    SEAM_FOR_EACH_LIVE (const seam_light_record, light, pool) {
        if (light->desc.enabled && !seam_light_is_local(&light->desc) &&
            (after == NULL || light->birth > after->birth) &&
            (oldest == NULL || light->birth < oldest->birth)) {
            oldest = light;
        }
    }
    return oldest;
}

void seam_lights_choose(seam_renderer *renderer, seam_lighting *lighting)
{
    const seam_handle_pool *pool = &renderer->lights->pool;
    lighting->count = 0;
    lighting->has_shadow = false;
    if (pool->live_count == renderer->lights->model_lamp_count &&
        !renderer->atmosphere->environment.is_on) {
        add_fallback_lights(renderer, lighting);
        return;
    }
    for (const seam_light_record *light = next_oldest(pool, NULL);
         light != NULL && lighting->count < SEAM_MAX_LIGHTS; light = next_oldest(pool, light)) {
        add_to_frame(renderer, light, lighting);
    }
}

#include "render/effects/atmosphere.h"

#include "render/frame/draw_list.h"
#include "render/renderer.h"

#include <math.h>

static seam_rgb displayable(seam_rgb color)
{
    return (seam_rgb){seam_clamp(color.r, 0, 1), seam_clamp(color.g, 0, 1),
                      seam_clamp(color.b, 0, 1)};
}

// ---- Skies ----

seam_sky seam_sky_defaults(void)
{
    return (seam_sky)SEAM_DEFAULT_SKY;
}

seam_skybox seam_skybox_create(seam_renderer *renderer, const seam_sky *sky)
{
    const seam_sky chosen = sky != NULL ? *sky : seam_sky_defaults();
    seam_api_call call = SEAM_CALL_WITH(renderer, 0, &chosen);
    seam_skybox_record *record = seam_call_add(&call, &renderer->atmosphere->skyboxes);
    if (record != NULL) {
        record->birth = renderer->atmosphere->births++;
        record->sky = chosen;
        seam_renderer_ask_for(renderer, SEAM_FEATURE_SKY);
        seam_environment_refresh(&call);
    }
    return (seam_skybox){seam_call_end_create(&call, record != NULL)};
}

bool seam_skybox_destroy(seam_renderer *renderer, seam_skybox skybox)
{
    const seam_api_call call = SEAM_CALL(renderer, skybox.id);
    return seam_call_destroy(&call, &renderer->atmosphere->skyboxes, NULL) &&
           seam_environment_refresh(&call);
}

bool seam_skybox_set(seam_renderer *renderer, seam_skybox skybox, const seam_sky *sky)
{
    const seam_sky chosen = sky != NULL ? *sky : seam_sky_defaults();
    const seam_api_call call = SEAM_CALL_WITH(renderer, skybox.id, &chosen);
    seam_skybox_record *record = seam_call_begin(&call, &renderer->atmosphere->skyboxes);
    if (record != NULL) {
        record->sky = chosen;
    }
    return seam_call_end(&call, record != NULL && seam_environment_refresh(&call));
}

bool seam_skybox_get(seam_renderer *renderer, seam_skybox skybox, seam_sky *sky)
{
    return SEAM_CALL_GET(renderer, skybox.id, &renderer->atmosphere->skyboxes, seam_skybox_record,
                         sky, sky);
}

seam_frame_sky seam_atmosphere_sky(const seam_atmosphere *atmosphere)
{
    const seam_skybox_record *newest = NULL;
    SEAM_FOR_EACH_LIVE (const seam_skybox_record, record, &atmosphere->skyboxes) {
        if (newest == NULL || record->birth > newest->birth) {
            newest = record;
        }
    }
    if (newest == NULL) {
        return (seam_frame_sky){0};
    }
    const seam_sky *sky = &newest->sky;
    return (seam_frame_sky){
        .used = true,
        .zenith = displayable(sky->zenith),
        .horizon = displayable(sky->horizon),
        .ground = displayable(sky->ground),
        .sun = displayable(sky->sun),
        .to_sun = seam_vec3_normalize(sky->sun_direction, (seam_vec3){0, 1, 0}),
        .sun_cosine = seam_clamp(sky->sun_cosine, -1, SEAM_NARROWEST_COSINE),
        .halo_exponent = seam_clamp(sky->halo_exponent, 1, SEAM_LARGEST_FACTOR),
    };
}

static seam_rgb add_share(seam_rgb sum, seam_rgb color, float share)
{
    return (seam_rgb){sum.r + color.r * share, sum.g + color.g * share, sum.b + color.b * share};
}

/// Metals mirror the sky, or with none the hemispheric lights, so that they are not black.
static seam_frame_surroundings surroundings_of(const seam_frame *frame)
{
    if (frame->sky.used) {
        return (seam_frame_surroundings){seam_rgb_to_linear(frame->sky.zenith),
                                         seam_rgb_to_linear(frame->sky.horizon),
                                         seam_rgb_to_linear(frame->sky.ground)};
    }
    seam_frame_surroundings around = {0};
    for (uint32_t i = 0; i < frame->light_count; i++) {
        if (frame->lights[i].kind == SEAM_LIGHT_HEMISPHERIC) {
            around.zenith = add_share(around.zenith, frame->lights[i].diffuse, 1);
            around.ground = add_share(around.ground, frame->lights[i].ground, 1);
        }
    }
    around.horizon = add_share(add_share(around.horizon, around.zenith, 0.5F), around.ground, 0.5F);
    return around;
}

void seam_atmosphere_fill(const seam_renderer *renderer, seam_frame *frame)
{
    const seam_atmosphere *atmosphere = renderer->atmosphere;
    if (renderer->capabilities.sky) {
        frame->sky = seam_atmosphere_sky(atmosphere);
    }
    frame->surroundings = surroundings_of(frame);
    frame->environment = seam_environment_describe(&atmosphere->environment);
    frame->fog = atmosphere->fog;
    frame->tone_mapping = atmosphere->tone_mapping;
    frame->glow = atmosphere->glow;
}

// ---- Effects ----

static seam_fog fog_within_limits(seam_fog fog)
{
    const float most = SEAM_LARGEST_LENGTH;
    fog.color = displayable(fog.color);
    fog.density = seam_clamp(fog.density, 0, SEAM_LARGEST_FACTOR);
    fog.start = seam_clamp(fog.start, -most, most);
    const float thinnest = fmaxf(fabsf(fog.start), 1) * 1e-4F;
    fog.end = seam_clamp(fog.end, fog.start + thinnest, 2 * most);
    return fog;
}

bool seam_renderer_set_fog(seam_renderer *renderer, const seam_fog *fog)
{
    const seam_fog given = fog != NULL ? *fog : (seam_fog){0};
    const float numbers[] = {(float)given.mode, given.color.r, given.color.g, given.color.b,
                             given.density,     given.start,   given.end};
    const seam_api_call call = SEAM_CALL_WITH(renderer, 0, &numbers);
    const bool accepted =
        seam_call_check_choice(&call, (int)given.mode, SEAM_FOG_EXP2, "mode of fog");
    if (accepted) {
        const bool is_on =
            given.mode != SEAM_FOG_NONE && seam_renderer_ask_for(renderer, SEAM_FEATURE_FOG);
        renderer->atmosphere->fog = is_on ? fog_within_limits(given) : (seam_fog){0};
    }
    return seam_call_end(&call, accepted);
}

bool seam_renderer_set_tone_mapping(seam_renderer *renderer, const seam_tone_mapping *tone_mapping)
{
    seam_tone_mapping given = tone_mapping != NULL ? *tone_mapping : (seam_tone_mapping){0};
    const float numbers[] = {(float)given.curve, given.exposure, given.contrast};
    const seam_api_call call = SEAM_CALL_WITH(renderer, 0, &numbers);
    const bool accepted =
        seam_call_check_choice(&call, (int)given.curve, SEAM_TONE_ACES, "tone curve");
    if (accepted) {
        const bool is_on = given.curve != SEAM_TONE_OFF &&
                           seam_renderer_ask_for(renderer, SEAM_FEATURE_TONE_MAPPING);
        given.exposure = seam_clamp(given.exposure, 0, SEAM_LARGEST_FACTOR);
        given.contrast = seam_clamp(given.contrast, 0, SEAM_LARGEST_FACTOR);
        renderer->atmosphere->tone_mapping = is_on ? given : (seam_tone_mapping){0};
    }
    return seam_call_end(&call, accepted);
}

/// The power of two, from 2 to 16, that is nearest to the inverse of the resolution.
static uint32_t block_for(float resolution)
{
    const float share = resolution > 0 ? resolution : 0.25F;
    uint32_t block = 2;
    while (block < 16 && (float)block * share < 0.7071F) {
        block *= 2;
    }
    return block;
}

bool seam_renderer_set_glow(seam_renderer *renderer, const seam_glow *glow)
{
    const seam_glow given = glow != NULL ? *glow : (seam_glow){0};
    const float numbers[] = {given.intensity, given.resolution, given.includes_emissive ? 1 : 0};
    const seam_api_call call = SEAM_CALL_WITH(renderer, 0, &numbers);
    const bool accepted = seam_call_check_numbers(&call);
    if (accepted) {
        const bool is_on =
            given.intensity > 0 && seam_renderer_ask_for(renderer, SEAM_FEATURE_GLOW);
        const seam_frame_glow blur = {fminf(given.intensity, SEAM_LARGEST_FACTOR),
                                      block_for(given.resolution)};
        renderer->atmosphere->glow = is_on ? blur : (seam_frame_glow){0};
        renderer->draw_list->has_glow = is_on;
        renderer->draw_list->emissive_glows = given.includes_emissive;
        renderer->draw_list_is_reusable = false;
    }
    return seam_call_end(&call, accepted);
}

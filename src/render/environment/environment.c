#include "render/environment/environment.h"

#include "layers/internal.h"
#include "render/effects/atmosphere.h"
#include "render/environment/globe.h"
#include "render/internal.h"
#include "render/renderer.h"

enum {
    TILE_SIDE = 256,
    /// A gradient has no detail, and is made again whenever one of its colours changes.
    GRADIENT_TILE_SIDE = 32,
    LARGEST_BACKDROP = 2048,
};

void seam_environment_release(seam_renderer *renderer)
{
    seam_environment_state *state = &renderer->atmosphere->environment;
    if (state->source != SEAM_ENVIRONMENT_NONE) {
        seam_device_remove(renderer->device, SEAM_RESOURCE_TEXTURE, state->light);
    }
    if (state->source == SEAM_ENVIRONMENT_PANORAMA) {
        seam_device_remove(renderer->device, SEAM_RESOURCE_TEXTURE, state->backdrop);
    }
    state->source = SEAM_ENVIRONMENT_NONE;
}

static bool add_texture(const seam_api_call *call, const uint8_t *tiles, uint32_t side,
                        uint32_t count, seam_resource *id)
{
    const seam_texture_data data = {side, side * count, 1, {tiles}};
    seam_error cause;
    return seam_device_add_texture(call->renderer->device, &data, id, &cause) ||
           seam_call_pass_on(call, &cause);
}

/// It is made of the reader's panorama, or without one of the radiance.
static bool add_light(const seam_api_call *call, uint32_t side, seam_radiance radiance,
                      const seam_panorama_reader *reader, seam_resource *id)
{
    const seam_allocator *allocator = &call->renderer->context.allocator;
    const size_t area = (size_t)side * side;
    const seam_globe globe = {2 * side, seam_allocate(allocator, 2 * area, sizeof(seam_vec3))};
    uint8_t *tiles = seam_allocate(allocator, SEAM_ENVIRONMENT_LEVELS * area, 4);
    const bool has_room = globe.texels != NULL && tiles != NULL;
    if (has_room && reader != NULL) {
        seam_globe_average(&globe, reader);
    } else if (has_room) {
        seam_globe_sample(&globe, radiance);
    }
    const bool is_added = has_room && seam_tiles_blur(tiles, side, globe, allocator)
                              ? add_texture(call, tiles, side, SEAM_ENVIRONMENT_LEVELS, id)
                              : seam_call_out_of_memory(call);
    seam_free(allocator, globe.texels);
    seam_free(allocator, tiles);
    return is_added;
}

bool seam_environment_refresh(const seam_api_call *call)
{
    seam_renderer *renderer = call->renderer;
    seam_environment_state *state = &renderer->atmosphere->environment;
    const seam_frame_sky sky = seam_atmosphere_sky(renderer->atmosphere);
    const seam_frame_surroundings gradient = {sky.zenith, sky.horizon, sky.ground};
    const seam_environment_source wanted =
        sky.used ? SEAM_ENVIRONMENT_GRADIENT : SEAM_ENVIRONMENT_STUDIO;
    if (!state->is_on || state->source == SEAM_ENVIRONMENT_PANORAMA ||
        (state->source == wanted &&
         seam_same_bytes(&state->gradient, &gradient, sizeof gradient))) {
        return true;
    }
    seam_resource light = 0;
    if (!add_light(call, sky.used ? GRADIENT_TILE_SIDE : TILE_SIDE,
                   sky.used ? seam_gradient_radiance(&gradient) : seam_studio_radiance(), NULL,
                   &light)) {
        return false;
    }
    seam_environment_release(renderer);
    *state = (seam_environment_state){true, state->settings, wanted, gradient, light};
    return true;
}

// ---- Panoramas ----

static bool add_backdrop(const seam_api_call *call, seam_radiance radiance, uint32_t picture_width,
                         seam_resource *id)
{
    const seam_allocator *allocator = &call->renderer->context.allocator;
    const uint32_t side = (uint32_t)seam_clamp((float)picture_width, TILE_SIDE, LARGEST_BACKDROP);
    uint8_t *tile = seam_reallocate(allocator, NULL, (size_t)side * side, 4);
    if (tile == NULL) {
        return seam_call_out_of_memory(call);
    }
    seam_tile_fill(tile, side, radiance);
    const bool is_added = add_texture(call, tile, side, 1, id);
    seam_free(allocator, tile);
    return is_added;
}

static bool take_panorama(const seam_api_call *call, const seam_panorama *panorama)
{
    seam_renderer *renderer = call->renderer;
    seam_environment_state *state = &renderer->atmosphere->environment;
    seam_panorama_reader reader;
    const seam_radiance radiance = seam_panorama_radiance(&reader, panorama);
    seam_environment_state made = {state->is_on, state->settings, SEAM_ENVIRONMENT_PANORAMA};
    if (!add_light(call, TILE_SIDE, radiance, &reader, &made.light)) {
        return false;
    }
    if (!add_backdrop(call, radiance, panorama->image.width, &made.backdrop)) {
        seam_device_remove(renderer->device, SEAM_RESOURCE_TEXTURE, made.light);
        return false;
    }
    seam_environment_release(renderer);
    *state = made;
    return true;
}

bool seam_renderer_use_panorama(seam_renderer *renderer, const seam_panorama *panorama)
{
    const seam_api_call call = {renderer, "seam_renderer_set_panorama"};
    if (panorama != NULL) {
        return seam_call_end(&call, !seam_renderer_ask_for(renderer, SEAM_FEATURE_ENVIRONMENT) ||
                                        take_panorama(&call, panorama));
    }
    if (renderer->atmosphere->environment.source == SEAM_ENVIRONMENT_PANORAMA) {
        seam_environment_release(renderer);
    }
    return seam_call_end(&call, seam_environment_refresh(&call));
}

bool seam_renderer_set_panorama(seam_renderer *renderer, const uint8_t *bytes, size_t byte_count)
{
    const seam_api_call call = SEAM_CALL(renderer, 0);
    const seam_allocator *allocator = &renderer->context.allocator;
    if (byte_count == 0) {
        return seam_renderer_use_panorama(renderer, NULL);
    }
    seam_panorama panorama;
    seam_error cause;
    if (!seam_call_require(&call, bytes)) {
        return seam_call_end(&call, false);
    }
    if (!seam_panorama_decode(bytes, byte_count, NULL, allocator, &panorama, &cause)) {
        return seam_call_end(&call, seam_call_pass_on(&call, &cause));
    }
    const bool is_set = seam_renderer_use_panorama(renderer, &panorama);
    seam_image_release(&panorama.image, allocator);
    return is_set;
}

// ---- Settings ----

bool seam_renderer_set_environment(seam_renderer *renderer, const seam_environment *environment)
{
    const seam_environment given = environment != NULL ? *environment : (seam_environment){0};
    const float numbers[] = {given.intensity, given.rotation, given.hides_image ? 1 : 0};
    const seam_api_call call = SEAM_CALL_WITH(renderer, 0, &numbers);
    if (!seam_call_check_numbers(&call)) {
        return seam_call_end(&call, false);
    }
    seam_environment_state *state = &renderer->atmosphere->environment;
    state->is_on = environment != NULL && seam_renderer_ask_for(renderer, SEAM_FEATURE_ENVIRONMENT);
    state->settings = given;
    return seam_call_end(&call, seam_environment_refresh(&call));
}

seam_frame_environment seam_environment_describe(const seam_environment_state *state)
{
    if (!state->is_on || state->source == SEAM_ENVIRONMENT_NONE) {
        return (seam_frame_environment){0};
    }
    const seam_environment *given = &state->settings;
    return (seam_frame_environment){
        .used = true,
        .has_backdrop = state->source == SEAM_ENVIRONMENT_PANORAMA && !given->hides_image,
        .light = state->light,
        .backdrop = state->backdrop,
        .intensity = seam_clamp(given->intensity, 0, SEAM_LARGEST_FACTOR),
        .turn = {seam_cos(given->rotation), seam_sin(given->rotation)},
    };
}

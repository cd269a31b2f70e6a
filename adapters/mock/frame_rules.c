// The promises that render_adapter.h makes about frames, as checks.
#include "mock.h"

#include <math.h>

static bool is_share(float value)
{
    return value >= 0 && value <= 1;
}

static bool is_unit(seam_vec3 direction)
{
    return fabsf(seam_vec3_length(direction) - 1) < 1e-4F;
}

// ---- Batches ----

/// In double precision, where no product of three floats overflows or vanishes.
static double determinant(const float *m)
{
    return m[0] * ((double)m[5] * m[10] - (double)m[6] * m[9]) -
           m[4] * ((double)m[1] * m[10] - (double)m[2] * m[9]) +
           m[8] * ((double)m[1] * m[6] - (double)m[2] * m[5]);
}

static bool is_affine(const float *m)
{
    return m[3] == 0 && m[7] == 0 && m[11] == 0 && m[15] == 1;
}

typedef enum pass {
    PASS_SHADOW,
    PASS_OPAQUE,
    PASS_BLENDED,
} pass;

static const char *check_instances(const seam_frame *frame, const seam_batch *batch,
                                   bool must_be_opaque)
{
    const bool mirrored = batch->flags & SEAM_BATCH_MIRRORED;
    for (uint32_t i = batch->first_instance; i < batch->first_instance + batch->instance_count;
         i++) {
        const float *matrix = frame->matrices[i].m;
        const float alpha = frame->colors[i].a;
        if (!is_affine(matrix)) {
            return "an instance's matrix is not affine";
        }
        const double volume = determinant(matrix);
        if (mirrored ? volume >= 0 : volume <= 0) {
            return "an instance's determinant is 0, or disagrees with SEAM_BATCH_MIRRORED";
        }
        // The alpha of a cut-out counts towards its cutoff, though it is then drawn opaque.
        if (must_be_opaque ? alpha != 1 : !is_share(alpha)) {
            return "an instance's alpha does not suit its pass";
        }
        if ((batch->flags & SEAM_BATCH_UV_WINDOWS) &&
            !seam_mock_is_finite(&frame->uv_windows[i], sizeof(seam_vec4))) {
            return "an instance's uv window is not finite";
        }
    }
    return NULL;
}

static const char *check_flags(const mock_engine *engine, const seam_frame *frame,
                               const seam_batch *batch, pass drawn_in)
{
    const uint32_t blended_only = SEAM_BATCH_ADDITIVE | SEAM_BATCH_ON_TOP | SEAM_BATCH_CLIPPED;
    const uint32_t known = blended_only | SEAM_BATCH_RECEIVES_SHADOW | SEAM_BATCH_MIRRORED |
                           SEAM_BATCH_GLOWS | SEAM_BATCH_UV_WINDOWS;
    if (batch->flags & ~known) {
        return "a batch has an unknown flag";
    }
    if ((batch->flags & blended_only) && drawn_in != PASS_BLENDED) {
        return "a batch that is not blended is additive, on top or clipped";
    }
    if ((batch->flags & SEAM_BATCH_UV_WINDOWS) && frame->uv_windows == NULL) {
        return "a batch has uv windows, but the frame has none";
    }
    const mock_target *target = &seam_mock_find(engine, MOCK_TARGET, frame->target)->target;
    if ((batch->flags & SEAM_BATCH_CLIPPED) &&
        !seam_mock_rect_fits(batch->clip, target->width, target->height)) {
        return "a batch's clip lies outside the target";
    }
    return NULL;
}

static const char *check_shader_instances(const seam_frame *frame, const seam_batch *batch)
{
    if (frame->shader_instances == NULL) {
        return "a batch has a shader, and the frame has nothing for it";
    }
    for (uint32_t i = 0; i < batch->instance_count; i++) {
        const seam_shader_instance *instance = &frame->shader_instances[batch->first_instance + i];
        const seam_vec3 size = instance->size;
        if (!(size.x > 0 && size.y > 0 && size.z > 0 && instance->row >= 0 &&
              instance->row < (float)frame->uniform_row_count) ||
            !seam_mock_is_finite(&frame->uniform_rows[(uint32_t)instance->row],
                                 sizeof(seam_uniform_row))) {
            return "an instance with a shader has no size, or no finite uniforms";
        }
    }
    return NULL;
}

static const char *check_batch(const mock_engine *engine, const seam_frame *frame,
                               const seam_batch *batch, pass drawn_in)
{
    const mock_resource *geometry = seam_mock_find(engine, MOCK_GEOMETRY, batch->geometry);
    const mock_resource *material = seam_mock_find(engine, MOCK_MATERIAL, batch->material);
    if (geometry == NULL) {
        return "a batch names a geometry that does not exist";
    }
    if (material == NULL) {
        return "a batch names a material that does not exist";
    }
    if ((uint64_t)batch->first_instance + batch->instance_count > frame->instance_count) {
        return "a batch runs past the frame's instances";
    }
    const bool must_be_opaque = drawn_in == PASS_OPAQUE && material->material.alpha_cutoff <= 0;
    const char *broken = check_flags(engine, frame, batch, drawn_in);
    if (broken == NULL && material->material.has_shader) {
        broken = check_shader_instances(frame, batch);
    }
    return broken != NULL ? broken : check_instances(frame, batch, must_be_opaque);
}

static const char *check_passes(const mock_engine *engine, const seam_frame *frame)
{
    const struct {
        const seam_batch *batches;
        uint32_t count;
    } passes[] = {
        [PASS_SHADOW] = {frame->shadow.batches, frame->shadow.batch_count},
        [PASS_OPAQUE] = {frame->opaque, frame->opaque_count},
        [PASS_BLENDED] = {frame->blended, frame->blended_count},
    };
    const char *broken = NULL;
    for (uint32_t index = 0; index < SEAM_COUNT(passes); index++) {
        for (uint32_t i = 0; i < passes[index].count && broken == NULL; i++) {
            broken = check_batch(engine, frame, &passes[index].batches[i], (pass)index);
        }
    }
    return broken;
}

// ---- Lights and atmosphere ----

static const char *check_light(const seam_frame_light *light)
{
    const seam_rgb colors[] = {light->diffuse, light->specular, light->ground};
    const float numbers[] = {light->position.x, light->position.y,  light->position.z,
                             light->range,      light->cone_cosine, light->exponent};
    if ((uint32_t)light->kind > SEAM_LIGHT_SPOT) {
        return "a light is of an unknown kind";
    }
    if (!seam_mock_is_finite(colors, sizeof colors) ||
        !seam_mock_is_finite(numbers, sizeof numbers)) {
        return "a light is not finite";
    }
    if (light->kind != SEAM_LIGHT_POINT && !is_unit(light->to_light)) {
        return "a light's direction does not have length 1";
    }
    if ((light->kind == SEAM_LIGHT_POINT || light->kind == SEAM_LIGHT_SPOT) && light->range <= 0) {
        return "a light's range is not above 0";
    }
    if (light->kind == SEAM_LIGHT_SPOT && (light->cone_cosine >= 1 || light->exponent < 0)) {
        return "a spot light's cone or exponent is out of range";
    }
    return NULL;
}

static const char *check_lights(const seam_frame *frame)
{
    if (frame->light_count > SEAM_MAX_LIGHTS) {
        return "the frame has more than SEAM_MAX_LIGHTS lights";
    }
    const char *broken = NULL;
    for (uint32_t i = 0; i < frame->light_count && broken == NULL; i++) {
        broken = check_light(&frame->lights[i]);
    }
    return broken;
}

static const char *check_shadow(const seam_frame *frame)
{
    const seam_frame_shadow *shadow = &frame->shadow;
    if (shadow->batch_count == 0) {
        return NULL;
    }
    if (shadow->light >= frame->light_count ||
        frame->lights[shadow->light].kind != SEAM_LIGHT_DIRECTIONAL) {
        return "the shadow does not belong to a directional light";
    }
    if (shadow->map_size == 0 || shadow->map_size > SEAM_MAX_SHADOW_MAP_SIDE) {
        return "the shadow map's size is out of range";
    }
    if (!seam_mock_is_finite(&shadow->view, sizeof shadow->view) ||
        !seam_mock_is_finite(&shadow->projection, sizeof shadow->projection) ||
        !isfinite(shadow->normal_offset) || !isfinite(shadow->depth_bias)) {
        return "the shadow is not finite";
    }
    if (!is_affine(shadow->projection.m)) {
        return "the shadow's projection is not orthographic";
    }
    return is_share(shadow->kept_light) ? NULL : "the shadow's kept light is outside 0..1";
}

static const char *check_sky(const seam_frame *frame)
{
    const seam_frame_sky *sky = &frame->sky;
    const seam_rgb colors[] = {sky->zenith, sky->horizon, sky->ground, sky->sun};
    if (!sky->used) {
        return NULL;
    }
    if (!seam_mock_is_finite(colors, sizeof colors) || !isfinite(sky->sun_cosine) ||
        !isfinite(sky->halo_exponent)) {
        return "the sky is not finite";
    }
    if (!is_unit(sky->to_sun) || sky->sun_cosine >= 1 || sky->halo_exponent < 1) {
        return "the sun's direction, size or halo is out of range";
    }
    return NULL;
}

static const char *check_fog(const seam_frame *frame)
{
    const seam_fog *fog = &frame->fog;
    const float numbers[] = {fog->color.r, fog->color.g, fog->color.b,
                             fog->density, fog->start,   fog->end};
    if ((uint32_t)fog->mode > SEAM_FOG_EXP2 || !seam_mock_is_finite(numbers, sizeof numbers)) {
        return "the fog is of an unknown mode, or not finite";
    }
    if (fog->mode == SEAM_FOG_LINEAR && fog->end <= fog->start) {
        return "linear fog does not end beyond its start";
    }
    return NULL;
}

static const char *check_finish(const seam_frame *frame)
{
    const seam_tone_mapping *tone = &frame->tone_mapping;
    if ((uint32_t)tone->curve > SEAM_TONE_ACES || !isfinite(tone->exposure) ||
        !isfinite(tone->contrast)) {
        return "the tone mapping has an unknown curve, or is not finite";
    }
    const uint32_t block = frame->glow.block;
    const bool is_block = block == 2 || block == 4 || block == 8 || block == 16;
    if (!isfinite(frame->glow.intensity) || (frame->glow.intensity != 0 && !is_block)) {
        return "the glow is not finite, or its block is not 2, 4, 8 or 16";
    }
    return NULL;
}

static bool has_tiles(const mock_engine *engine, seam_resource id, uint32_t count)
{
    const mock_resource *found = seam_mock_find(engine, MOCK_TEXTURE, id);
    return found != NULL && found->texture.height == count * found->texture.width;
}

static const char *check_environment(const mock_engine *engine, const seam_frame_environment *given)
{
    if (!given->used) {
        return given->has_backdrop ? "an environment that is not used has a backdrop" : NULL;
    }
    if (!has_tiles(engine, given->light, SEAM_ENVIRONMENT_LEVELS) ||
        (given->has_backdrop && !has_tiles(engine, given->backdrop, 1))) {
        return "the environment names a texture that does not exist, or has other tiles";
    }
    return given->intensity >= 0 && isfinite(given->intensity) &&
                   is_unit((seam_vec3){given->turn.x, given->turn.y})
               ? NULL
               : "the environment's intensity or turn is out of range";
}

// ---- Whole calls ----

static const char *check_numbers(const seam_frame *frame)
{
    if (!seam_mock_is_finite(&frame->clear_color, sizeof frame->clear_color) ||
        !seam_mock_is_finite(&frame->camera, sizeof frame->camera) ||
        !seam_mock_is_finite(&frame->surroundings, sizeof frame->surroundings)) {
        return "the frame's camera, clear colour or surroundings are not finite";
    }
    if (!seam_mock_is_finite(frame->matrices, frame->instance_count * sizeof *frame->matrices) ||
        !seam_mock_is_finite(frame->colors, frame->instance_count * sizeof *frame->colors)) {
        return "an instance is not finite";
    }
    return NULL;
}

const char *seam_mock_check_frame(const mock_engine *engine, const seam_frame *frame)
{
    const mock_resource *target = seam_mock_find(engine, MOCK_TARGET, frame->target);
    if (target == NULL) {
        return "the frame names a target that does not exist";
    }
    if (frame->viewport.width > 0 &&
        !seam_mock_rect_fits(frame->viewport, target->target.width, target->target.height)) {
        return "the viewport lies outside the target";
    }
    const char *(*const checks[])(const seam_frame *) = {
        check_numbers, check_lights, check_shadow, check_sky, check_fog, check_finish,
    };
    const char *broken = check_environment(engine, &frame->environment);
    for (uint32_t i = 0; i < SEAM_COUNT(checks) && broken == NULL; i++) {
        broken = checks[i](frame);
    }
    return broken != NULL ? broken : check_passes(engine, frame);
}

const char *seam_mock_check_composite(const mock_engine *engine,
                                      const seam_mock_composite *composite)
{
    const mock_resource *result = seam_mock_find(engine, MOCK_TARGET, composite->target);
    if (result == NULL) {
        return "a composite fills a target that does not exist";
    }
    for (uint32_t i = 0; i < composite->source_count; i++) {
        const mock_resource *source = seam_mock_find(engine, MOCK_TARGET, composite->sources[i]);
        if (source == NULL || !source->target.is_drawn) {
            return "a composite reads a target that does not exist or was not drawn";
        }
        if (source == result) {
            return "a composite reads the target that it fills";
        }
        if (source->target.width != result->target.width ||
            source->target.height != result->target.height) {
            return "a composite reads a target of another size";
        }
    }
    return NULL;
}

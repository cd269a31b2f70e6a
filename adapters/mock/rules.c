// The promises that render_adapter.h makes to an adapter, as checks.
#include "mock.h"

#include <math.h>
#include <string.h>

/// For any struct or array of nothing but floats.
static bool is_finite(const void *floats, size_t size)
{
    const uint32_t exponent = 0x7f800000;
    uint32_t overflowed = 0;
    for (size_t offset = 0; offset < size; offset += sizeof(float)) {
        uint32_t bits = 0;
        memcpy(&bits, (const char *)floats + offset, sizeof bits);
        overflowed |= (bits & exponent) == exponent;
    }
    return !overflowed;
}

static bool is_share(float value)
{
    return value >= 0 && value <= 1;
}

const char *seam_mock_check_geometry(const seam_geometry_data *data)
{
    if (data->index_count % 3 != 0) {
        return "a geometry's indices do not make whole triangles";
    }
    for (uint32_t i = 0; i < data->index_count; i++) {
        if (data->indices[i] >= data->vertex_count) {
            return "a geometry has an index past its vertices";
        }
    }
    const size_t size = data->vertex_count * sizeof(seam_vec3);
    if (!is_finite(data->positions, size) || !is_finite(data->normals, size)) {
        return "a geometry has a vertex that is not finite";
    }
    return NULL;
}

const char *seam_mock_check_material(const seam_material_data *data)
{
    if (data->shading != SEAM_SHADING_BLINN_PHONG) {
        return "a material has an unknown shading";
    }
    if (!is_finite(&data->specular, sizeof data->specular) ||
        !is_finite(&data->emissive, sizeof data->emissive) || !isfinite(data->specular_power)) {
        return "a material is not finite";
    }
    return data->specular_power < 1 ? "a material's specular power is below 1" : NULL;
}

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

static const char *check_instances(const seam_frame *frame, const seam_batch *batch, pass drawn_in)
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
        if (drawn_in == PASS_OPAQUE ? alpha != 1 : !is_share(alpha)) {
            return "an instance's alpha does not suit its pass";
        }
    }
    return NULL;
}

static const char *check_batch(const mock_engine *engine, const seam_frame *frame,
                               const seam_batch *batch, pass drawn_in)
{
    if (seam_mock_find(engine, MOCK_GEOMETRY, batch->geometry) == NULL) {
        return "a batch names a geometry that does not exist";
    }
    if (seam_mock_find(engine, MOCK_MATERIAL, batch->material) == NULL) {
        return "a batch names a material that does not exist";
    }
    if ((uint64_t)batch->first_instance + batch->instance_count > frame->instance_count) {
        return "a batch runs past the frame's instances";
    }
    if (batch->flags & ~(uint32_t)(SEAM_BATCH_RECEIVES_SHADOW | SEAM_BATCH_MIRRORED)) {
        return "a batch has an unknown flag";
    }
    return check_instances(frame, batch, drawn_in);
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

static const char *check_lights(const seam_frame *frame)
{
    if (frame->light_count > SEAM_MAX_LIGHTS) {
        return "the frame has more than SEAM_MAX_LIGHTS lights";
    }
    for (uint32_t i = 0; i < frame->light_count; i++) {
        const seam_frame_light *light = &frame->lights[i];
        const seam_rgb colors[] = {light->diffuse, light->specular, light->ground};
        if (!is_finite(colors, sizeof colors)) {
            return "a light's colour is not finite";
        }
        if (!(fabsf(seam_vec3_length(light->to_light) - 1) < 1e-4F)) {
            return "a light's direction does not have length 1";
        }
    }
    return NULL;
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
    if (!is_finite(&shadow->view, sizeof shadow->view) ||
        !is_finite(&shadow->projection, sizeof shadow->projection) ||
        !isfinite(shadow->normal_offset) || !isfinite(shadow->depth_bias)) {
        return "the shadow is not finite";
    }
    if (!is_affine(shadow->projection.m)) {
        return "the shadow's projection is not orthographic";
    }
    return is_share(shadow->kept_light) ? NULL : "the shadow's kept light is outside 0..1";
}

const char *seam_mock_check_frame(const mock_engine *engine, const seam_frame *frame)
{
    if (seam_mock_find(engine, MOCK_TARGET, frame->target) == NULL) {
        return "the frame names a target that does not exist";
    }
    if (!is_finite(&frame->clear_color, sizeof frame->clear_color) ||
        !is_finite(&frame->camera, sizeof frame->camera)) {
        return "the frame's camera or clear colour is not finite";
    }
    if (!is_finite(frame->matrices, frame->instance_count * sizeof *frame->matrices) ||
        !is_finite(frame->colors, frame->instance_count * sizeof *frame->colors)) {
        return "an instance is not finite";
    }
    const char *broken = check_lights(frame);
    if (broken == NULL) {
        broken = check_shadow(frame);
    }
    return broken != NULL ? broken : check_passes(engine, frame);
}

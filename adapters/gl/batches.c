// Draws one list of batches, choosing for each the least program that does its work.
#include "gl/device.h"

// ---- Choosing a program ----

/// What the material and the geometry ask for, with all dropped that has no effect.
static gl_program_key surface_key(const gl_material *material, const gl_geometry *geometry,
                                  uint32_t flags, uint16_t wanted_maps)
{
    gl_program_key key = material->key;
    key.maps &= wanted_maps & ~(geometry->has_tangents ? 0U : 1U << SEAM_MAP_NORMAL);
    key.second_uv_maps &= key.maps;
    key.placed_maps &= key.maps;
    key.features |= geometry->features & FEATURE_VERTEX_COLORS;
    if (key.maps != key.second_uv_maps || key.shader != 0) {
        key.features |= geometry->features & FEATURE_HAS_FIRST_UVS;
        key.features |= flags & SEAM_BATCH_UV_WINDOWS ? FEATURE_UV_WINDOWS : 0;
    }
    if (key.second_uv_maps != 0 || key.shader != 0) {
        key.features |= geometry->features & FEATURE_HAS_SECOND_UVS;
    }
    return key;
}

static gl_program_key shadow_key(const gl_material *material, const gl_shader *shader,
                                 const gl_geometry *geometry, uint32_t flags)
{
    gl_program_key key = {0};
    if ((material->key.features & FEATURE_CUT_OUT) ||
        (shader != NULL && (shader->has_vertex_stage || shader->discards))) {
        key = surface_key(material, geometry, flags,
                          shader != NULL ? UINT16_MAX : 1U << SEAM_MAP_ALBEDO);
        key.features &= ~((shader != NULL ? 0 : FEATURE_TWO_SIDED) | FEATURE_HIGHLIGHTS |
                          FEATURE_SKY_HIGHLIGHTS);
        key.shading = 0;
    }
    key.kind = PROGRAM_SHADOW;
    return key;
}

static gl_program_key mesh_key(const gl_program_key *offered, const gl_material *material,
                               const gl_geometry *geometry, uint32_t flags)
{
    gl_program_key key = surface_key(material, geometry, flags, UINT16_MAX);
    key.fog = material->ignores_fog ? SEAM_FOG_NONE : offered->fog;
    key.tone = material->ignores_tone_mapping ? SEAM_TONE_OFF : offered->tone;
    key.features |= FEATURE_WRITES_GLOW | (flags & SEAM_BATCH_GLOWS ? FEATURE_GLOWS : 0);
    if ((flags & SEAM_BATCH_ADDITIVE) && key.fog != SEAM_FOG_NONE) {
        key.features |= FEATURE_ADDITIVE;
    }
    if (seam_gl_is_lit(key.shading)) {
        key.light_ends = offered->light_ends;
        key.features |= FEATURE_COUNTS_LIGHTS | (offered->features & FEATURE_ENVIRONMENT);
        key.features |= flags & SEAM_BATCH_RECEIVES_SHADOW ? FEATURE_RECEIVES_SHADOW : 0;
    } else if (key.shader == 0) {
        key.features &= ~FEATURE_TWO_SIDED;
    }
    const uint16_t if_offered = FEATURE_HIGHLIGHTS | FEATURE_SKY_HIGHLIGHTS | FEATURE_GLOWS |
                                FEATURE_WRITES_GLOW | FEATURE_RECEIVES_SHADOW |
                                FEATURE_COUNTS_LIGHTS;
    key.features &= offered->features | ~if_offered;
    return key;
}

static bool use_program(const gl_drawing *work, gl_pass pass, const seam_batch *batch)
{
    gl_device *device = work->device;
    const gl_material *material = &device->materials[batch->material];
    const gl_geometry *geometry = &device->geometries[batch->geometry];
    const gl_shader *shader =
        material->key.shader != 0 ? &device->shaders[material->key.shader - 1] : NULL;
    gl_program_key key = pass == PASS_SHADOW
                             ? shadow_key(material, shader, geometry, batch->flags)
                             : mesh_key(&work->key, material, geometry, batch->flags);
    key.features |= pass == PASS_BLENDED ? FEATURE_BLENDED : 0;
    return seam_gl_programs_use(&device->programs, &key, key.shader != 0 ? shader : NULL,
                                &device->allocator, work->error);
}

// ---- The state around it ----

static seam_pixel_rect overlap(seam_pixel_rect a, seam_pixel_rect b)
{
    const uint32_t left = a.x > b.x ? a.x : b.x;
    const uint32_t top = a.y > b.y ? a.y : b.y;
    const uint32_t right = a.x + a.width < b.x + b.width ? a.x + a.width : b.x + b.width;
    const uint32_t bottom = a.y + a.height < b.y + b.height ? a.y + a.height : b.y + b.height;
    return (seam_pixel_rect){left, top, right > left ? right - left : 0,
                             bottom > top ? bottom - top : 0};
}

static void set_blending(const gl_drawing *work, uint32_t flags)
{
    if (flags & SEAM_BATCH_ADDITIVE) {
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE, GL_ZERO, GL_ONE);
    } else {
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }
    seam_gl_set_enabled(GL_DEPTH_TEST,
                        work->frame->opaque_count > 0 && !(flags & SEAM_BATCH_ON_TOP));
}

/// Changes what differs from the `last` batch, which is NULL at the start of a pass.
static void set_state(const gl_drawing *work, gl_pass pass, const seam_batch *batch,
                      const seam_batch *last)
{
    const uint32_t changed = last != NULL ? batch->flags ^ last->flags : UINT32_MAX;
    if (last == NULL || batch->material != last->material) {
        const gl_material *material = &work->device->materials[batch->material];
        seam_gl_set_enabled(GL_CULL_FACE, !(material->key.features & FEATURE_TWO_SIDED));
        seam_gl_bind_material(work->device, material);
    }
    if (changed & SEAM_BATCH_MIRRORED) {
        const bool mirrored = (batch->flags & SEAM_BATCH_MIRRORED) != 0;
        const bool upside_down = pass != PASS_SHADOW;
        glFrontFace(mirrored == upside_down ? GL_CCW : GL_CW);
    }
    if (pass != PASS_BLENDED) {
        return;
    }
    if (changed & (SEAM_BATCH_ADDITIVE | SEAM_BATCH_ON_TOP)) {
        set_blending(work, batch->flags);
    }
    if (batch->flags & SEAM_BATCH_CLIPPED) {
        seam_gl_scissor(overlap(batch->clip, work->viewport));
    } else if (changed & SEAM_BATCH_CLIPPED) {
        seam_gl_scissor(work->viewport);
    }
}

static bool draws_nothing(const gl_device *device, gl_pass pass, const seam_batch *batch)
{
    const gl_geometry *geometry = &device->geometries[batch->geometry];
    return batch->instance_count == 0 || geometry->index_count == 0 ||
           (pass == PASS_SHADOW && geometry->mode != GL_TRIANGLES);
}

bool seam_gl_draw_batches(const gl_drawing *work, gl_pass pass, const seam_batch *batches,
                          uint32_t count)
{
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);
    glDepthMask(pass != PASS_BLENDED);
    seam_gl_set_enabled(GL_BLEND, pass == PASS_BLENDED);
    const seam_batch *last = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const seam_batch *batch = &batches[i];
        if (draws_nothing(work->device, pass, batch)) {
            continue;
        }
        if (!use_program(work, pass, batch)) {
            return false;
        }
        set_state(work, pass, batch, last);
        seam_gl_draw_geometry(work->device, batch);
        last = batch;
    }
    return true;
}

// Decides which stages of shading a batch needs.
#include "soft/pass.h"

static bool can_read_map(const seam_material_data *material, const soft_geometry *geometry,
                         seam_map_kind kind)
{
    const bool is_pbr = material->shading == SEAM_SHADING_METALLIC_ROUGHNESS;
    return material->maps[kind].used && (is_pbr || kind < SEAM_MAP_NORMAL) &&
           (kind != SEAM_MAP_NORMAL || geometry->tangents != NULL);
}

static void choose_maps(soft_style *style, const soft_geometry *geometry)
{
    for (seam_map_kind kind = 0; kind < SEAM_MAP_KINDS; kind++) {
        if (can_read_map(style->material, geometry, kind)) {
            const uint8_t sets = style->material->maps[kind].uv_set == 0 ? 1 : SEAM_UV_SETS;
            style->maps |= 1U << kind;
            style->uv_sets = sets > style->uv_sets ? sets : style->uv_sets;
        }
    }
}

static void add_shader(soft_style *style, const soft_shader *shader)
{
    const uint64_t written = shader->vertex.writes;
    const uint64_t read = shader->fragment.reads;
    const uint64_t changed = shader->fragment.writes;
    // The steps of an input may be needed where the input itself is not.
    const uint64_t needed = shader->fragment.reads_steps ? UINT64_MAX : read;
    style->shader = shader;
    style->moved = written != 0;
    style->customized = changed != 0;
    style->tested = seam_shader_has_slots(changed, SEAM_SHADER_DISCARD, 1) ||
                    (style->cut_out && seam_shader_has_slots(changed, SEAM_SHADER_ALPHA, 1));
    style->cut_out |= style->tested;
    style->colored |= seam_shader_has_slots(written, SEAM_SHADER_COLOR, 4);
    style->has_normals |= seam_shader_has_slots(read | changed, SEAM_SHADER_NORMAL, 3) ||
                          seam_shader_has_slots(read, SEAM_SHADER_VIEW, 3);
    if (seam_shader_has_slots(needed, SEAM_SHADER_UVS, 4)) {
        style->uv_sets = SEAM_UV_SETS;
    }
    for (uint32_t i = 0; i < VARYING_VECTORS; i++) {
        if (seam_shader_has_slots(written & needed, SEAM_SHADER_VARYINGS + 4U * i, 4)) {
            style->varying_vectors = (uint8_t)(i + 1);
        }
    }
}

static bool is_plain(const soft_style *style, const soft_geometry *geometry)
{
    const seam_material_data *material = style->material;
    return material->shading == SEAM_SHADING_BLINN_PHONG && !material->ignores_fog &&
           !material->ignores_tone_mapping && geometry->topology == SEAM_TOPOLOGY_TRIANGLES &&
           style->maps == 0 && !style->colored && !style->cut_out && !style->glows &&
           !style->additive && style->shader == NULL;
}

soft_style seam_soft_choose_style(const seam_frame *frame, const seam_material_data *material,
                                  const soft_shader *shaders, const soft_geometry *geometry,
                                  uint32_t flags, uint32_t number)
{
    soft_style style = {
        .material = material,
        .lit = material->shading == SEAM_SHADING_BLINN_PHONG ||
               material->shading == SEAM_SHADING_METALLIC_ROUGHNESS,
        .colored = geometry->colors != NULL,
        .windowed = (flags & SEAM_BATCH_UV_WINDOWS) != 0,
        .cut_out = material->alpha_cutoff > 0,
        .tone_mapped =
            frame->tone_mapping.curve != SEAM_TONE_OFF && !material->ignores_tone_mapping,
        .fogged = frame->fog.mode != SEAM_FOG_NONE && !material->ignores_fog,
        .glows = frame->glow.intensity > 0 && (flags & SEAM_BATCH_GLOWS) != 0,
        .additive = (flags & SEAM_BATCH_ADDITIVE) != 0,
        .on_top = (flags & SEAM_BATCH_ON_TOP) != 0,
    };
    style.has_normals = style.lit;
    choose_maps(&style, geometry);
    if (material->has_shader) {
        add_shader(&style, &shaders[material->shader]);
    }
    style.number = is_plain(&style, geometry) ? PLAIN_STYLE : number;
    return style;
}

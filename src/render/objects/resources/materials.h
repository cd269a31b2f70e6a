// From the materials that games give to the keys by which they are shared, and on to the adapter.
#ifndef SEAM_RENDER_OBJECTS_RESOURCES_MATERIALS_H
#define SEAM_RENDER_OBJECTS_RESOURCES_MATERIALS_H

#include "render/call.h"

/// Zero when it is not used.
typedef struct seam_map_key {
    uint64_t texture;
    seam_vec2 tiling, offset;
    float rotation;
    uint8_t wrap_u, wrap_v, filter, uv_set;
} seam_map_key;

/// What meshes must have in common to be drawn together. There is no padding.
typedef struct seam_material_key {
    seam_rgb specular;
    seam_rgb emissive;
    float specular_power;
    float metallic, roughness, normal_scale, occlusion_strength, alpha_cutoff;
    uint8_t shading, blending;
    bool two_sided, ignores_fog, ignores_tone_mapping;
    bool has_maps;
    /// These two belong to the mesh, and outlast its material.
    bool shape_is_two_sided, glows;
    seam_map_key maps[SEAM_MAP_KINDS];
    /// So do these.
    uint64_t shader, shader_textures[SEAM_MAX_SHADER_TEXTURES];
} seam_material_key;

static inline void seam_material_key_keep_shader(seam_material_key *key,
                                                 const seam_material_key *before)
{
    key->shader = before->shader;
    memcpy(key->shader_textures, before->shader_textures, sizeof key->shader_textures);
}

/// A material as observers see it, which is without its maps.
typedef struct seam_material_numbers {
    seam_rgb diffuse, specular, emissive;
    float specular_power, alpha;
    float metallic, roughness, normal_scale, occlusion_strength, alpha_cutoff;
    float shading, blending, two_sided;
} seam_material_numbers;

seam_material_numbers seam_material_to_numbers(const seam_material *material);

/// Checks the choices and the maps, and reports what is wrong.
bool seam_material_to_key(const seam_api_call *call, const seam_material *material,
                          seam_material_key *key);

seam_material seam_material_from_key(const seam_material_key *key, seam_rgba color);

/// Leaves out what the adapter lacks, and gives it the textures. A failure is reported.
bool seam_material_to_data(const seam_api_call *call, const seam_material_key *key,
                           seam_material_data *data);

#endif

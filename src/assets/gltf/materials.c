// Materials, as glTF itself and its simplest extensions give them.
#include "assets/gltf/reader.h"

#include <float.h>

static void read_flags(gltf_reader *reader, seam_json json, seam_gltf_material *material)
{
    const seam_json extras = seam_json_exists(json) ? seam_json_get(json, "extras") : json;
    if (seam_json_kind_of(extras) != SEAM_JSON_OBJECT) {
        return;
    }
    material->flags = seam_gltf_keep(reader, seam_json_count(extras), sizeof *material->flags);
    for (seam_json member = seam_json_first(extras);
         seam_json_exists(member) && material->flags != NULL; member = seam_json_next(member)) {
        if (seam_json_kind_of(member) == SEAM_JSON_BOOL && seam_json_bool(member)) {
            material->flags[material->flag_count++] =
                seam_gltf_keep_text(reader, seam_json_key(member));
        }
    }
}

static seam_rgb read_emissive(gltf_reader *reader, seam_json json)
{
    const seam_json extension =
        seam_gltf_extension(reader, json, "KHR_materials_emissive_strength");
    const float strength = seam_gltf_number(reader, extension, "emissiveStrength", 1);
    seam_rgb color = {0};
    seam_gltf_numbers(reader, json, "emissiveFactor", &color, 3);
    return (seam_rgb){seam_clamp(color.r * strength, 0, FLT_MAX),
                      seam_clamp(color.g * strength, 0, FLT_MAX),
                      seam_clamp(color.b * strength, 0, FLT_MAX)};
}

/// Returns the texture's reference, for the members that only one kind of map has.
static seam_json read_map(gltf_reader *reader, seam_json owner, const char *key,
                          seam_gltf_map_kind kind, seam_gltf_material *material)
{
    const bool srgb = kind == SEAM_GLTF_ALBEDO || kind == SEAM_GLTF_EMISSIVE;
    return seam_gltf_read_map(reader, owner, key, srgb, &material->maps[kind]);
}

static void read_metallic_roughness(gltf_reader *reader, seam_json json,
                                    seam_gltf_material *material)
{
    material->base_color = (seam_rgba){1, 1, 1, 1};
    seam_gltf_numbers(reader, json, "baseColorFactor", &material->base_color, 4);
    material->metallic = seam_gltf_number(reader, json, "metallicFactor", 1);
    material->roughness = seam_gltf_number(reader, json, "roughnessFactor", 1);
    read_map(reader, json, "baseColorTexture", SEAM_GLTF_ALBEDO, material);
    read_map(reader, material->unlit ? (seam_json){0} : json, "metallicRoughnessTexture",
             SEAM_GLTF_ROUGHNESS, material);
}

/// A missing value gives the default material.
static void read_material(gltf_reader *reader, seam_json json, seam_gltf_material *material)
{
    static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
    material->alpha_mode = seam_gltf_choice(reader, json, "alphaMode", alpha_modes);
    material->alpha_cutoff = seam_gltf_number(reader, json, "alphaCutoff", 0.5F);
    material->two_sided = seam_gltf_flag(reader, json, "doubleSided");
    material->unlit = seam_json_exists(seam_gltf_extension(reader, json, "KHR_materials_unlit"));
    read_flags(reader, json, material);

    // An unlit material keeps the rest only for readers that lack the extension.
    const seam_json lit = material->unlit ? (seam_json){0} : json;
    if (!seam_gltf_read_specular_glossiness(reader, lit, material)) {
        read_metallic_roughness(
            reader, seam_gltf_optional(reader, json, "pbrMetallicRoughness", SEAM_JSON_OBJECT),
            material);
    }
    material->emissive = read_emissive(reader, lit);
    read_map(reader, lit, "emissiveTexture", SEAM_GLTF_EMISSIVE, material);
    const seam_json normal = read_map(reader, lit, "normalTexture", SEAM_GLTF_NORMAL, material);
    material->normal_scale = seam_gltf_number(reader, normal, "scale", 1);
    const seam_json occlusion =
        read_map(reader, lit, "occlusionTexture", SEAM_GLTF_OCCLUSION, material);
    material->occlusion_strength = seam_gltf_number(reader, occlusion, "strength", 1);
    seam_gltf_approximate_extensions(reader, lit, material);
}

/// Those that only went into baked maps are of no more use.
static void release_unused_textures(gltf_reader *reader)
{
    seam_gltf *model = reader->model;
    bool *is_used = seam_gltf_scratch(reader, model->texture_count, sizeof *is_used);
    for (uint32_t i = 0; is_used != NULL && i < model->material_count; i++) {
        for (uint32_t kind = 0; kind < SEAM_GLTF_MAP_KINDS; kind++) {
            const uint32_t texture = model->materials[i].maps[kind].texture;
            if (texture != SEAM_GLTF_NONE) {
                is_used[texture] = true;
            }
        }
    }
    for (uint32_t i = 0; is_used != NULL && i < model->texture_count; i++) {
        if (!is_used[i]) {
            seam_image_release(&model->textures[i].image, &reader->options->allocator);
        }
    }
}

void seam_gltf_read_materials(gltf_reader *reader)
{
    seam_gltf *model = reader->model;
    const uint32_t count = reader->materials.count;
    // An image may be read as colours and as numbers, and a material may have three maps baked.
    const uint64_t most_textures = 2 * (uint64_t)reader->images.count + 3 * (uint64_t)count;
    model->textures = seam_gltf_keep(reader, most_textures, sizeof *model->textures);
    model->materials = seam_gltf_keep(reader, count + 1, sizeof *model->materials);
    for (uint32_t i = 0; i <= count && !reader->failed; i++) {
        const seam_json json = i < count ? reader->materials.items[i] : (seam_json){0};
        read_material(reader, json, &model->materials[model->material_count++]);
    }
    release_unused_textures(reader);
}

#include "render/objects/resources/materials.h"

#include "render/objects/resources/shaders.h"
#include "render/objects/resources/textures.h"
#include "render/renderer.h"

#include <math.h>

seam_material seam_material_defaults(void)
{
    return (seam_material){
        .diffuse = {1, 1, 1},
        .specular = {1, 1, 1},
        .specular_power = 64,
        .alpha = 1,
        .roughness = 1,
        .normal_scale = 1,
        .occlusion_strength = 1,
    };
}

static float decode_srgb(float value)
{
    return seam_srgb_decode(seam_clamp(value, 0, SEAM_LARGEST_FACTOR));
}

seam_rgb seam_rgb_to_linear(seam_rgb color)
{
    return (seam_rgb){decode_srgb(color.r), decode_srgb(color.g), decode_srgb(color.b)};
}

seam_material_numbers seam_material_to_numbers(const seam_material *material)
{
    return (seam_material_numbers){
        material->diffuse,           material->specular,       material->emissive,
        material->specular_power,    material->alpha,          material->metallic,
        material->roughness,         material->normal_scale,   material->occlusion_strength,
        material->alpha_cutoff,      (float)material->shading, (float)material->blending,
        material->two_sided ? 1 : 0,
    };
}

// ---- Keys ----

static bool make_map_key(const seam_api_call *call, const seam_material_map *map, seam_map_key *key)
{
    const float numbers[] = {map->tiling.x, map->tiling.y, map->offset.x, map->offset.y,
                             map->rotation};
    seam_api_call check = *call;
    check.numbers = numbers;
    check.numbers_size = sizeof numbers;
    *key = (seam_map_key){map->texture.id,      map->tiling,          map->offset,
                          map->rotation,        (uint8_t)map->wrap_u, (uint8_t)map->wrap_v,
                          (uint8_t)map->filter, (uint8_t)map->uv_set};
    return seam_textures_check(call, map->texture.id) &&
           seam_call_check_choice(&check, (int)map->wrap_u, SEAM_WRAP_MIRROR, "way to wrap") &&
           seam_call_check_choice(&check, (int)map->wrap_v, SEAM_WRAP_MIRROR, "way to wrap") &&
           seam_call_check_choice(&check, (int)map->filter, SEAM_FILTER_NEAREST, "filter") &&
           seam_call_check_choice(&check, (int)map->uv_set, SEAM_UV_SETS - 1, "set of uvs");
}

bool seam_material_to_key(const seam_api_call *call, const seam_material *material,
                          seam_material_key *key)
{
    *key = (seam_material_key){
        .specular = material->specular,
        .emissive = material->emissive,
        .specular_power = material->specular_power,
        .metallic = material->metallic,
        .roughness = material->roughness,
        .normal_scale = material->normal_scale,
        .occlusion_strength = material->occlusion_strength,
        .alpha_cutoff = material->alpha_cutoff,
        .shading = (uint8_t)material->shading,
        .blending = (uint8_t)material->blending,
        .two_sided = material->two_sided,
        .ignores_fog = material->ignores_fog,
        .ignores_tone_mapping = material->ignores_tone_mapping,
    };
    for (uint32_t kind = 0; kind < SEAM_MAP_KINDS; kind++) {
        if (material->maps[kind].texture.id == 0) {
            continue;
        }
        key->has_maps = true;
        if (!make_map_key(call, &material->maps[kind], &key->maps[kind])) {
            return false;
        }
    }
    return seam_call_check_choice(call, (int)material->shading, SEAM_SHADING_METALLIC_ROUGHNESS,
                                  "shading") &&
           seam_call_check_choice(call, (int)material->blending, SEAM_BLEND_ADD, "way to blend");
}

seam_material seam_material_from_key(const seam_material_key *key, seam_rgba color)
{
    seam_material material = {
        .diffuse = {color.r, color.g, color.b},
        .specular = key->specular,
        .emissive = key->emissive,
        .specular_power = key->specular_power,
        .alpha = color.a,
        .shading = (seam_shading)key->shading,
        .metallic = key->metallic,
        .roughness = key->roughness,
        .normal_scale = key->normal_scale,
        .occlusion_strength = key->occlusion_strength,
        .alpha_cutoff = key->alpha_cutoff,
        .blending = (seam_blending)key->blending,
        .two_sided = key->two_sided,
        .ignores_fog = key->ignores_fog,
        .ignores_tone_mapping = key->ignores_tone_mapping,
    };
    for (uint32_t kind = 0; kind < SEAM_MAP_KINDS; kind++) {
        const seam_map_key *map = &key->maps[kind];
        material.maps[kind] = (seam_material_map){{map->texture},
                                                  map->tiling,
                                                  map->offset,
                                                  map->rotation,
                                                  (seam_wrap)map->wrap_u,
                                                  (seam_wrap)map->wrap_v,
                                                  (seam_filter)map->filter,
                                                  map->uv_set};
    }
    return material;
}

// ---- For the adapter ----

static float modest(float factor)
{
    return seam_clamp(factor, -SEAM_LARGEST_FACTOR, SEAM_LARGEST_FACTOR);
}

static bool make_map(const seam_api_call *call, const seam_map_key *key, bool srgb,
                     seam_map_data *map)
{
    const bool is_tiled = key->tiling.x != 0 || key->tiling.y != 0;
    const float across = is_tiled ? modest(key->tiling.x) : 1;
    const float down = is_tiled ? modest(key->tiling.y) : 1;
    const float cosine = seam_cos(modest(key->rotation));
    const float sine = seam_sin(modest(key->rotation));
    *map = (seam_map_data){
        .used = true,
        .uv_set = key->uv_set,
        .u_axis = {cosine * across, -sine * across},
        .v_axis = {sine * down, cosine * down},
        .offset = {modest(key->offset.x), modest(key->offset.y)},
        .wrap_u = (seam_wrap)key->wrap_u,
        .wrap_v = (seam_wrap)key->wrap_v,
        .filter = (seam_filter)key->filter,
    };
    return seam_textures_find_copy(call, key->texture, srgb, &map->texture);
}

static bool make_maps(const seam_api_call *call, const seam_material_key *key,
                      seam_material_data *data)
{
    const bool is_pbr = data->shading == SEAM_SHADING_METALLIC_ROUGHNESS;
    const bool is_linear = is_pbr || data->shading == SEAM_SHADING_UNLIT_LINEAR;
    for (uint32_t kind = 0; kind < SEAM_MAP_KINDS; kind++) {
        const bool is_color = kind == SEAM_MAP_ALBEDO || kind == SEAM_MAP_EMISSIVE;
        if (key->maps[kind].texture != 0 && (is_color || is_pbr) &&
            !make_map(call, &key->maps[kind], is_color && is_linear, &data->maps[kind])) {
            return false;
        }
    }
    return true;
}

static bool make_shader_maps(const seam_api_call *call, const seam_material_key *key,
                             const seam_shader_program *program, seam_material_data *data)
{
    for (uint32_t i = 0; i < program->uniform_count; i++) {
        const seam_shader_uniform *uniform = &program->uniforms[i];
        if (uniform->kind != SEAM_UNIFORM_TEXTURE || key->shader_textures[uniform->first] == 0 ||
            !seam_renderer_ask_for(call->renderer, SEAM_FEATURE_TEXTURES)) {
            continue;
        }
        const uint8_t wrap = uniform->is_clamped ? SEAM_WRAP_CLAMP : SEAM_WRAP_REPEAT;
        const seam_map_key map = {
            key->shader_textures[uniform->first], .wrap_u = wrap, .wrap_v = wrap,
            .filter = uniform->is_nearest ? SEAM_FILTER_NEAREST : SEAM_FILTER_SMOOTH};
        if (!make_map(call, &map, uniform->is_color && key->shading >= SEAM_SHADING_UNLIT_LINEAR,
                      &data->shader_maps[uniform->first])) {
            return false;
        }
    }
    return true;
}

static bool add_shader(const seam_api_call *call, const seam_material_key *key,
                       seam_material_data *data)
{
    const seam_shader_record *shader = seam_shaders_get(call->renderer, key->shader);
    if (shader == NULL) {
        return true;
    }
    if (shader->program.is_unshaded) {
        const bool is_linear = data->shading >= SEAM_SHADING_UNLIT_LINEAR;
        data->shading = is_linear ? SEAM_SHADING_UNLIT_LINEAR : SEAM_SHADING_UNLIT;
    }
    if (data->shading == SEAM_SHADING_BLINN_PHONG &&
        seam_shaders_write(call->renderer, key->shader, SEAM_SHADER_METALLIC, 3)) {
        seam_log(&call->renderer->context.logger, SEAM_SEVERITY_WARNING,
                 "METALLIC, ROUGHNESS and AO have no effect on a Blinn-Phong material");
    }
    data->two_sided |= shader->program.is_two_sided;
    data->has_shader = shader->has_resource;
    data->shader = shader->resource;
    return !data->has_shader || make_shader_maps(call, key, &shader->program, data);
}

bool seam_material_to_data(const seam_api_call *call, const seam_material_key *key,
                           seam_material_data *data)
{
    seam_renderer *renderer = call->renderer;
    const bool can_shade = key->shading != SEAM_SHADING_METALLIC_ROUGHNESS ||
                           seam_renderer_ask_for(renderer, SEAM_FEATURE_METALLIC_ROUGHNESS);
    const bool has_textures = (key->has_maps || key->alpha_cutoff > 0) &&
                              seam_renderer_ask_for(renderer, SEAM_FEATURE_TEXTURES);
    *data = (seam_material_data){
        .shading = can_shade ? (seam_shading)key->shading : SEAM_SHADING_BLINN_PHONG,
        .specular = key->specular,
        .specular_power = fmaxf(key->specular_power, 1),
        .emissive = key->emissive,
        .two_sided = key->two_sided || key->shape_is_two_sided,
        .metallic = seam_clamp(key->metallic, 0, 1),
        .roughness = seam_clamp(key->roughness, 0, 1),
        .normal_scale = modest(key->normal_scale),
        .occlusion_strength = seam_clamp(key->occlusion_strength, 0, 1),
        .alpha_cutoff = has_textures ? seam_clamp(key->alpha_cutoff, 0, 2) : 0,
        .ignores_fog = key->ignores_fog,
        .ignores_tone_mapping = key->ignores_tone_mapping,
    };
    return add_shader(call, key, data) && (!has_textures || make_maps(call, key, data));
}

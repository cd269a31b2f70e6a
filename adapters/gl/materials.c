// Textures, and the materials that read them.
#include "gl/device.h"

// ---- Textures ----

static GLsizei level_side(uint32_t side, uint32_t level)
{
    return side >> level > 0 ? (GLsizei)(side >> level) : 1;
}

void seam_gl_delete_texture(GLuint *texture)
{
    glDeleteTextures(1, texture);
    *texture = 0;
}

bool seam_gl_set_texture(gl_device *device, seam_resource id, const seam_texture_data *data,
                         seam_error *error)
{
    if (!seam_gl_check_size(data->width, data->height, "texture", error) ||
        !seam_gl_make_place(device, &device->textures, &device->texture_capacity, id,
                            sizeof(GLuint), error)) {
        return false;
    }
    GLuint texture = seam_gl_create_texture(data->level_count);
    for (uint32_t level = 0; level < data->level_count; level++) {
        glTexImage2D(GL_TEXTURE_2D, (GLint)level, data->srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8,
                     level_side(data->width, level), level_side(data->height, level), 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, data->levels[level]);
    }
    if (!seam_gl_check("make a texture", error)) {
        seam_gl_delete_texture(&texture);
        return false;
    }
    seam_gl_delete_texture(&device->textures[id]);
    device->textures[id] = texture;
    return true;
}

bool seam_gl_update_texture(GLuint texture, seam_pixel_rect area, const uint8_t *pixels,
                            size_t stride, seam_error *error)
{
    // OpenGL counts a stride in whole pixels, so any other is sent a row at a time.
    const uint32_t rows_at_once = stride % 4 == 0 ? area.height : 1;
    seam_gl_bind_texture(UNIT_SOURCE, texture);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, (GLint)(stride / 4));
    for (uint32_t row = 0; row < area.height; row += rows_at_once) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, (GLint)area.x, (GLint)(area.y + row), (GLsizei)area.width,
                        (GLsizei)rows_at_once, GL_RGBA, GL_UNSIGNED_BYTE, pixels + row * stride);
    }
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    return seam_gl_check("update a texture", error);
}

// ---- Materials ----

typedef struct gl_placement {
    seam_vec2 u_axis, v_axis, offset, padding;
} gl_placement;

/// The Material of material.glsl, in the std140 layout.
typedef struct gl_material_block {
    seam_rgb specular;
    float specular_power;
    seam_rgb emissive;
    float alpha_cutoff;
    float metallic, roughness, normal_scale, occlusion_strength;
    gl_placement placements[SEAM_MAP_KINDS];
} gl_material_block;

static GLuint sampler_for(gl_device *device, const seam_map_data *map)
{
    static const GLint wraps[WRAP_KINDS] = {
        [SEAM_WRAP_REPEAT] = GL_REPEAT,
        [SEAM_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
        [SEAM_WRAP_MIRROR] = GL_MIRRORED_REPEAT,
    };
    static const GLint shrinking[FILTER_KINDS] = {
        [SEAM_FILTER_SMOOTH] = GL_LINEAR_MIPMAP_LINEAR,
        [SEAM_FILTER_BILINEAR] = GL_LINEAR,
        [SEAM_FILTER_NEAREST] = GL_NEAREST,
    };
    GLuint *sampler =
        &device->samplers[(map->filter * WRAP_KINDS + map->wrap_u) * WRAP_KINDS + map->wrap_v];
    if (*sampler == 0) {
        glGenSamplers(1, sampler);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, wraps[map->wrap_u]);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, wraps[map->wrap_v]);
        glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, shrinking[map->filter]);
        glSamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER,
                            map->filter == SEAM_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR);
    }
    return *sampler;
}

static bool is_placed(const seam_map_data *map)
{
    return map->u_axis.x != 1 || map->u_axis.y != 0 || map->v_axis.x != 0 || map->v_axis.y != 1 ||
           map->offset.x != 0 || map->offset.y != 0;
}

static uint16_t features_of(const seam_material_data *data)
{
    const bool shines =
        data->shading == SEAM_SHADING_BLINN_PHONG && !seam_gl_is_black(data->specular);
    return (data->two_sided ? FEATURE_TWO_SIDED : 0) |
           (data->alpha_cutoff > 0 ? FEATURE_CUT_OUT : 0) |
           (shines ? FEATURE_HIGHLIGHTS | FEATURE_SKY_HIGHLIGHTS : 0);
}

static void add_shader(gl_device *device, const seam_material_data *data, gl_material *material)
{
    material->key.shader = data->shader + 1;
    for (uint32_t i = 0; i < SEAM_MAX_SHADER_TEXTURES; i++) {
        if (data->shader_maps[i].used) {
            material->key.shader_maps |= 1U << i;
            material->shader_textures[i] = data->shader_maps[i].texture;
            material->shader_samplers[i] = sampler_for(device, &data->shader_maps[i]);
        }
    }
}

static gl_material create_material(gl_device *device, const seam_material_data *data)
{
    gl_material material = {
        .key = {.shading = (uint8_t)data->shading, .features = features_of(data)},
        .ignores_fog = data->ignores_fog,
        .ignores_tone_mapping = data->ignores_tone_mapping,
    };
    gl_material_block block = {
        data->specular, data->specular_power, data->emissive,     data->alpha_cutoff,
        data->metallic, data->roughness,      data->normal_scale, data->occlusion_strength,
    };
    const uint32_t map_count =
        data->shading == SEAM_SHADING_METALLIC_ROUGHNESS ? SEAM_MAP_KINDS : SEAM_MAP_NORMAL;
    for (uint32_t kind = 0; kind < map_count; kind++) {
        const seam_map_data *map = &data->maps[kind];
        if (map->used) {
            material.key.maps |= 1U << kind;
            material.key.second_uv_maps |= map->uv_set << kind;
            material.key.placed_maps |= (uint32_t)is_placed(map) << kind;
            material.textures[kind] = map->texture;
            material.samplers[kind] = sampler_for(device, map);
            block.placements[kind] = (gl_placement){map->u_axis, map->v_axis, map->offset};
        }
    }
    if (data->has_shader) {
        add_shader(device, data, &material);
    }
    material.block = seam_gl_create_buffer(GL_UNIFORM_BUFFER, sizeof block, &block);
    return material;
}

void seam_gl_delete_material(gl_material *material)
{
    glDeleteBuffers(1, &material->block);
    *material = (gl_material){0};
}

bool seam_gl_set_material(gl_device *device, seam_resource id, const seam_material_data *data,
                          seam_error *error)
{
    if (!seam_gl_make_place(device, &device->materials, &device->material_capacity, id,
                            sizeof(gl_material), error)) {
        return false;
    }
    gl_material material = create_material(device, data);
    if (!seam_gl_check("make a material", error)) {
        seam_gl_delete_material(&material);
        return false;
    }
    seam_gl_delete_material(&device->materials[id]);
    device->materials[id] = material;
    return true;
}

void seam_gl_bind_material(const gl_device *device, const gl_material *material)
{
    glBindBufferBase(GL_UNIFORM_BUFFER, BINDING_MATERIAL, material->block);
    for (uint32_t kind = 0; kind < SEAM_MAP_KINDS; kind++) {
        if (material->key.maps >> kind & 1) {
            seam_gl_bind_texture(kind, device->textures[material->textures[kind]]);
            glBindSampler(kind, material->samplers[kind]);
        }
    }
    for (uint32_t i = 0; material->key.shader_maps >> i != 0; i++) {
        if (material->key.shader_maps >> i & 1) {
            seam_gl_bind_texture(UNIT_SHADER_MAPS + i,
                                 device->textures[material->shader_textures[i]]);
            glBindSampler(UNIT_SHADER_MAPS + i, material->shader_samplers[i]);
        }
    }
}

void seam_gl_bind_environment(gl_device *device, const seam_frame_environment *environment)
{
    static const seam_map_data tiles = {
        .wrap_u = SEAM_WRAP_CLAMP, .wrap_v = SEAM_WRAP_CLAMP, .filter = SEAM_FILTER_BILINEAR};
    if (environment->used) {
        seam_gl_bind_texture(UNIT_ENVIRONMENT, device->textures[environment->light]);
        glBindSampler(UNIT_ENVIRONMENT, sampler_for(device, &tiles));
    }
    if (environment->has_backdrop) {
        seam_gl_bind_texture(UNIT_BACKDROP, device->textures[environment->backdrop]);
        glBindSampler(UNIT_BACKDROP, sampler_for(device, &tiles));
    }
}

// From the plain data of a file to geometries, textures and materials.
#include "assets/internal.h"
#include "render/objects/mesh/meshes.h"
#include "render/objects/model/models.h"
#include "render/objects/resources/resources.h"
#include "render/objects/resources/sharing.h"
#include "render/objects/resources/textures.h"
#include "render/renderer.h"

#include <string.h>

static seam_template *template_at(const seam_renderer *renderer, uint32_t slot)
{
    return seam_handles_at(&renderer->models->templates.pool, slot);
}

seam_model_file *seam_templates_file(const seam_renderer *renderer, uint32_t slot)
{
    return template_at(renderer, slot)->file;
}

uint32_t seam_templates_take(const seam_api_call *call, seam_model_file *file)
{
    seam_renderer *renderer = call->renderer;
    const seam_allocator *allocator = &renderer->context.allocator;
    seam_template *shared = seam_shares_take(&renderer->models->templates, &file, allocator);
    if (shared == NULL) {
        seam_call_out_of_memory(call);
        return SEAM_NO_SLOT;
    }
    const uint32_t slot = seam_handle_slot(shared->share.id);
    if (shared->share.users == 1) {
        const seam_gltf *content = seam_model_file_content(file);
        seam_model_file_claim(file);
        shared->geometries =
            seam_allocate(allocator, content->primitive_count + 1, sizeof *shared->geometries);
        shared->textures =
            seam_allocate(allocator, content->texture_count + 1, sizeof *shared->textures);
    }
    if (shared->geometries == NULL || shared->textures == NULL) {
        seam_templates_drop(renderer, slot);
        seam_call_out_of_memory(call);
        return SEAM_NO_SLOT;
    }
    return slot;
}

static void release(seam_renderer *renderer, const seam_template *shared)
{
    const seam_gltf *content = seam_model_file_content(shared->file);
    for (uint32_t i = 0; shared->geometries != NULL && i < content->primitive_count; i++) {
        seam_resources_drop_geometry(
            renderer, shared->geometries[i] != 0 ? shared->geometries[i] - 1 : SEAM_NO_SLOT);
    }
    for (uint32_t i = 0; shared->textures != NULL && i < content->texture_count; i++) {
        seam_textures_stop_using(renderer, shared->textures[i]);
    }
    seam_free(&renderer->context.allocator, shared->geometries);
    seam_free(&renderer->context.allocator, shared->textures);
    seam_model_file_close(shared->file);
}

void seam_templates_drop(seam_renderer *renderer, uint32_t slot)
{
    if (slot == SEAM_NO_SLOT) {
        return;
    }
    if (template_at(renderer, slot)->share.users == 1) {
        release(renderer, template_at(renderer, slot));
    }
    seam_shares_drop(&renderer->models->templates, slot);
}

// ---- Geometries ----

static uint32_t make_geometry(const seam_api_call *call, const seam_gltf_primitive *primitive,
                              bool changes_often)
{
    const seam_geometry_data data = {
        .positions = primitive->positions,
        .normals = primitive->normals,
        .vertex_count = primitive->vertex_count,
        .indices = primitive->indices,
        .index_count = primitive->index_count,
        .topology = (seam_topology)(3 - primitive->corners),
        .uvs = {primitive->uvs[0], primitive->uvs[1]},
        .colors = primitive->colors,
        .tangents = primitive->tangents,
        .changes_often = changes_often,
    };
    return seam_custom_geometry_create(call, &data, SEAM_TANGENTS_AS_GIVEN);
}

bool seam_templates_shape(const seam_api_call *call, uint32_t slot, const seam_gltf_part *part,
                          uint32_t mesh)
{
    const seam_template *shared = template_at(call->renderer, slot);
    const seam_gltf *content = seam_model_file_content(shared->file);
    const seam_gltf_primitive *primitive = &content->primitives[part->primitive];
    if (seam_part_changes_shape(content, part)) {
        const uint32_t own = make_geometry(call, primitive, true);
        const bool shaped = own != SEAM_NO_SLOT && seam_meshes_set_custom_geometry(call, mesh, own);
        seam_resources_drop_geometry(call->renderer, own);
        return shaped;
    }
    uint32_t *geometry = &shared->geometries[part->primitive];
    if (*geometry == 0) {
        const uint32_t made = make_geometry(call, primitive, false);
        *geometry = made != SEAM_NO_SLOT ? made + 1 : 0;
    }
    return *geometry != 0 && seam_meshes_set_custom_geometry(call, mesh, *geometry - 1);
}

// ---- Materials ----

static uint64_t make_texture(const seam_api_call *call, const seam_gltf_texture *given)
{
    seam_renderer *renderer = call->renderer;
    const seam_image last = seam_image_level(&given->image, given->image.level_count - 1);
    const size_t size =
        (size_t)(last.pixels - given->image.pixels) + (size_t)last.width * last.height * 4;
    seam_image copy = given->image;
    copy.pixels = seam_reallocate(&renderer->context.allocator, NULL, size, 1);
    if (copy.pixels == NULL) {
        return seam_call_out_of_memory(call);
    }
    memcpy(copy.pixels, given->image.pixels, size);
    return seam_textures_adopt(call, &copy, given->srgb);
}

static bool make_map(const seam_api_call *call, const seam_template *shared,
                     const seam_gltf_map *given, seam_material_map *map)
{
    if (given->texture == SEAM_GLTF_NONE) {
        return true;
    }
    uint64_t *texture = &shared->textures[given->texture];
    if (*texture == 0) {
        *texture =
            make_texture(call, &seam_model_file_content(shared->file)->textures[given->texture]);
    }
    // To a material, a tiling of (0, 0) means (1, 1).
    const bool is_one_texel = given->scale.x == 0 && given->scale.y == 0;
    *map = (seam_material_map){{*texture},
                               is_one_texel ? (seam_vec2){1e-20F, 0} : given->scale,
                               given->offset,
                               given->rotation,
                               (seam_wrap)given->wrap_u,
                               (seam_wrap)given->wrap_v,
                               (seam_filter)given->filter,
                               given->uv_set};
    return *texture != 0;
}

static const seam_gltf_material *material_of(const seam_gltf *content, const seam_gltf_part *part)
{
    return &content->materials[content->primitives[part->primitive].material];
}

float seam_part_alpha(const seam_gltf *content, const seam_gltf_part *part)
{
    const seam_gltf_material *given = material_of(content, part);
    return given->alpha_mode == SEAM_GLTF_BLEND ? given->base_color.a : 1;
}

/// An alpha below 1 would blend the mesh, so a mask's factor goes into its cutoff instead.
static float cutoff_of(const seam_gltf_material *given)
{
    const float alpha = seam_clamp(given->base_color.a, 1e-6F, 1);
    return given->alpha_mode == SEAM_GLTF_MASK ? seam_clamp(given->alpha_cutoff / alpha, 0, 2) : 0;
}

bool seam_templates_material(const seam_api_call *call, uint32_t slot, const seam_gltf_part *part,
                             seam_material *material)
{
    const seam_template *shared = template_at(call->renderer, slot);
    const seam_gltf *content = seam_model_file_content(shared->file);
    const seam_gltf_primitive *primitive = &content->primitives[part->primitive];
    const seam_gltf_material *given = material_of(content, part);
    const bool is_unlit = given->unlit || (primitive->corners < 3 && primitive->lacks_normals);
    const seam_rgba color = seam_rgba_clamp(given->base_color);
    *material = (seam_material){
        .diffuse = {color.r, color.g, color.b},
        .emissive = given->emissive,
        .alpha = seam_part_alpha(content, part),
        .shading = is_unlit ? SEAM_SHADING_UNLIT_LINEAR : SEAM_SHADING_METALLIC_ROUGHNESS,
        .metallic = given->metallic,
        .roughness = given->roughness,
        .normal_scale = given->normal_scale,
        .occlusion_strength = given->occlusion_strength,
        .alpha_cutoff = cutoff_of(given),
        .blending = given->alpha_mode == SEAM_GLTF_BLEND ? SEAM_BLEND_ALWAYS : SEAM_BLEND_AUTO,
        .two_sided = given->two_sided,
    };
    for (uint32_t kind = 0; kind < SEAM_MAP_KINDS; kind++) {
        if (!make_map(call, shared, &given->maps[kind], &material->maps[kind])) {
            return false;
        }
    }
    return true;
}

// A MeshPrimitive's colour or material, with its image files, as a material of the renderer.
#include "components/mesh/shaders.h"
#include "components/shared.h"

/// Checkers in any map but the albedo would read as glitter, so those maps get no effect. Nor does
/// a file that is only late.
static seam_texture placeholder(seam_renderer *renderer, const char *location, seam_map_kind kind,
                                bool is_late)
{
    static const uint8_t flat[] = {128, 128, 255, 255};
    static const uint8_t white[] = {255, 255, 255, 255};
    if (kind != SEAM_MAP_ALBEDO || is_late) {
        return seam_texture_create(
            renderer, &(seam_texture_desc){location, 1, 1, kind == SEAM_MAP_NORMAL ? flat : white});
    }
    const seam_placeholder checkers = seam_placeholder_make();
    return seam_texture_create(renderer,
                               &(seam_texture_desc){location, SEAM_PLACEHOLDER_SIDE,
                                                    SEAM_PLACEHOLDER_SIDE, checkers.pixels});
}

seam_texture seam_materials_claim_texture(const seam_world *world, const char *location,
                                          seam_map_kind kind)
{
    seam_renderer *renderer = seam_world_renderer(world);
    if (seam_texture_find(renderer, location).id != 0) {
        return seam_texture_create(renderer, &(seam_texture_desc){location});
    }
    seam_image image;
    const seam_error_code outcome = seam_world_read_image(world, location, &image);
    if (outcome != SEAM_OK) {
        return placeholder(renderer, location, kind, outcome == SEAM_ERROR_PENDING);
    }
    const seam_texture texture = seam_texture_create(
        renderer, &(seam_texture_desc){location, image.width, image.height, image.pixels});
    seam_image_release(&image, &seam_world_context(world)->allocator);
    return texture;
}

/// Returns whether there is any.
static bool claim_maps(const seam_world *world, const seam_primitive_material *given,
                       seam_material *material)
{
    const char *const locations[SEAM_MAP_KINDS] = {
        [SEAM_MAP_ALBEDO] = given->albedo_texture,
        [SEAM_MAP_NORMAL] = given->normal_texture,
        [SEAM_MAP_ROUGHNESS] = given->roughness_texture,
        [SEAM_MAP_OCCLUSION] = given->ambient_texture,
    };
    bool has_any = false;
    for (uint32_t kind = 0; kind < SEAM_MAP_KINDS; kind++) {
        if (locations[kind] != NULL && locations[kind][0] != '\0') {
            material->maps[kind] =
                (seam_material_map){seam_materials_claim_texture(world, locations[kind], kind),
                                    {given->u_scale, given->v_scale}};
            has_any = true;
        }
    }
    return has_any;
}

static void use_pbr(seam_material *material)
{
    material->shading = SEAM_SHADING_METALLIC_ROUGHNESS;
    material->diffuse = seam_rgb_to_linear(material->diffuse);
    material->emissive = seam_rgb_to_linear(material->emissive);
}

static seam_material claim_material(const seam_world *world, const seam_primitive_material *given,
                                    bool needs_pbr)
{
    seam_material material = seam_material_defaults();
    material.diffuse = given->diffuse_color;
    material.specular = given->specular_color;
    material.specular_power = given->specular_power;
    material.emissive = given->emissive_color;
    material.alpha = given->alpha;
    if (claim_maps(world, given, &material) || given->metallic > 0 || needs_pbr) {
        use_pbr(&material);
        material.metallic = given->metallic;
        material.roughness = given->roughness;
    }
    return material;
}

void seam_materials_apply(const seam_world *world, seam_mesh mesh,
                          const seam_mesh_primitive *primitive)
{
    seam_renderer *renderer = seam_world_renderer(world);
    const seam_shader_material custom =
        primitive->has_material ? primitive->material.custom : (seam_shader_material){0};
    const seam_shader_program *program = seam_shaders_program(world, custom.shader);
    const bool needs_pbr =
        program != NULL && seam_shader_has_slots(program->fragment.writes, SEAM_SHADER_METALLIC, 3);
    seam_material material = seam_material_defaults();
    if (primitive->has_color) {
        material.diffuse = primitive->color;
        if (needs_pbr) {
            use_pbr(&material);
        }
    } else if (primitive->has_material) {
        material = claim_material(world, &primitive->material, needs_pbr);
    }
    // In this order, a shader that needs PBR never meets a material without it.
    if (!needs_pbr) {
        seam_shaders_apply(world, mesh, &custom);
    }
    seam_mesh_set_material(renderer, mesh, &material);
    if (needs_pbr) {
        seam_shaders_apply(world, mesh, &custom);
    }
    for (uint32_t kind = 0; kind < SEAM_MAP_KINDS; kind++) {
        if (material.maps[kind].texture.id != 0) {
            seam_texture_destroy(renderer, material.maps[kind].texture);
        }
    }
}

void seam_materials_refresh(const seam_world *world, const char *location)
{
    seam_renderer *renderer = seam_world_renderer(world);
    const seam_texture texture =
        renderer != NULL ? seam_texture_find(renderer, location) : (seam_texture){0};
    seam_image image;
    if (texture.id != 0 && seam_world_read_image(world, location, &image) == SEAM_OK) {
        seam_texture_replace(renderer, texture,
                             &(seam_texture_desc){NULL, image.width, image.height, image.pixels});
        seam_image_release(&image, &seam_world_context(world)->allocator);
    }
}

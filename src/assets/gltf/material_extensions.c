// The extensions of materials, as the metallic-roughness material that looks most like them.
#include "assets/gltf/reader.h"

#include <math.h>

static float mix(float from, float to, float amount)
{
    return from + (to - from) * amount;
}

static float read_share(gltf_reader *reader, seam_json json, const char *key, float fallback)
{
    return seam_clamp(seam_gltf_number(reader, json, key, fallback), 0, 1);
}

static seam_vec3 read_color(gltf_reader *reader, seam_json json, const char *key, float fallback)
{
    seam_rgba color = {fallback, fallback, fallback, 1};
    seam_gltf_numbers(reader, json, key, &color, 3);
    color = seam_rgba_clamp(color);
    return seam_vec3_make(color.r, color.g, color.b);
}

static seam_vec3 rgb_of(seam_rgba color)
{
    return seam_vec3_make(color.r, color.g, color.b);
}

static seam_rgba with_alpha(seam_vec3 color, float alpha)
{
    return (seam_rgba){color.x, color.y, color.z, alpha};
}

static float brightest(seam_vec3 color)
{
    return fmaxf(color.x, fmaxf(color.y, color.z));
}

static float luminance(seam_vec3 color)
{
    return seam_vec3_dot(color, seam_vec3_make(0.2126F, 0.7152F, 0.0722F));
}

// ---- Specular and glossiness ----

/// What a surface that is not metal reflects when it is seen head on.
static const float DIELECTRIC = 0.04F;

typedef struct glossy_surface {
    seam_rgba diffuse;
    seam_vec3 specular;
    float glossiness;
} glossy_surface;

/// The diffuse light is what the highlight leaves.
static glossy_surface glossy_texel(const glossy_surface *factors, const seam_rgba *texels)
{
    const seam_vec3 specular = seam_vec3_multiply(factors->specular, rgb_of(texels[1]));
    const seam_vec3 diffuse = seam_vec3_multiply(rgb_of(factors->diffuse), rgb_of(texels[0]));
    return (glossy_surface){with_alpha(seam_vec3_scale(diffuse, 1 - brightest(specular)),
                                       factors->diffuse.a * texels[0].a),
                            specular, factors->glossiness * texels[1].a};
}

/// Solves diffuse = base (1 - DIELECTRIC) (1 - m) and specular = mix(DIELECTRIC, base, m) for m.
static float metal_of(const glossy_surface *surface)
{
    const float specular = luminance(surface->specular);
    const float b =
        luminance(rgb_of(surface->diffuse)) / (1 - DIELECTRIC) + specular - 2 * DIELECTRIC;
    const float c = DIELECTRIC - specular;
    return c < 0 ? fminf((sqrtf(b * b - 4 * DIELECTRIC * c) - b) / (2 * DIELECTRIC), 1) : 0;
}

/// The sum of those two equations gives the base colour, whatever the share of metal.
static seam_rgba glossy_base(const void *factors, const seam_rgba *texels)
{
    const glossy_surface surface = glossy_texel(factors, texels);
    const float metal = metal_of(&surface);
    const float gleam = DIELECTRIC * (1 - metal);
    const seam_vec3 of_metal =
        metal > 0 ? seam_vec3_subtract(surface.specular, seam_vec3_make(gleam, gleam, gleam))
                  : seam_vec3_make(0, 0, 0);
    const seam_vec3 of_rest = seam_vec3_scale(rgb_of(surface.diffuse), 1 / (1 - DIELECTRIC));
    return with_alpha(seam_vec3_add(of_rest, of_metal), surface.diffuse.a);
}

static seam_rgba glossy_roughness(const void *factors, const seam_rgba *texels)
{
    const glossy_surface surface = glossy_texel(factors, texels);
    return (seam_rgba){1, 1 - surface.glossiness, metal_of(&surface), 1};
}

bool seam_gltf_read_specular_glossiness(gltf_reader *reader, seam_json json,
                                        seam_gltf_material *material)
{
    const seam_json given =
        seam_gltf_extension(reader, json, "KHR_materials_pbrSpecularGlossiness");
    if (!seam_json_exists(given)) {
        return false;
    }
    glossy_surface factors = {{1, 1, 1, 1}, read_color(reader, given, "specularFactor", 1)};
    factors.glossiness = read_share(reader, given, "glossinessFactor", 1);
    seam_gltf_numbers(reader, given, "diffuseFactor", &factors.diffuse, 4);
    factors.diffuse = seam_rgba_clamp(factors.diffuse);
    seam_gltf_map diffuse;
    seam_gltf_map specular;
    seam_gltf_read_map(reader, given, "diffuseTexture", true, &diffuse);
    seam_gltf_read_map(reader, given, "specularGlossinessTexture", true, &specular);

    // With no metal anywhere, as in most such files, the diffuse map will do as it is.
    const bool keeps_diffuse = luminance(factors.specular) <= DIELECTRIC;
    const seam_gltf_map none = {.texture = SEAM_GLTF_NONE};
    const seam_gltf_map *colors = keeps_diffuse ? &none : &diffuse;
    const gltf_baking base = {{colors, keeps_diffuse ? &none : &specular},
                              glossy_base,
                              &factors,
                              true,
                              SEAM_MAX_IMAGE_SIDE};
    const gltf_baking roughness = {
        {colors, &specular}, glossy_roughness, &factors, false, SEAM_MAX_IMAGE_SIDE};
    material->base_color = seam_gltf_bake(reader, &base, &material->maps[SEAM_GLTF_ALBEDO]);
    if (keeps_diffuse) {
        material->maps[SEAM_GLTF_ALBEDO] = diffuse;
    }
    const seam_rgba both = seam_gltf_bake(reader, &roughness, &material->maps[SEAM_GLTF_ROUGHNESS]);
    material->roughness = both.g;
    material->metallic = both.b;
    return true;
}

// ---- Glass ----

enum {
    /// Each material of glass bakes a map of its own, and many may share one large image.
    LARGEST_GLASS_SIDE = 1024
};

typedef struct glass {
    seam_gltf_material surface;
    float transmission;
} glass;

/// Blending cannot tint or blur what lies behind, so coloured and frosted glass hide more of it
/// behind their own colour. Even clear glass keeps some opacity, or its highlights would go too.
static seam_rgba glass_texel(const void *user, const seam_rgba *texels)
{
    const seam_gltf_material *surface = &((const glass *)user)->surface;
    const seam_vec3 tint = seam_vec3_multiply(rgb_of(surface->base_color), rgb_of(texels[0]));
    const float metal = seam_clamp(surface->metallic * texels[1].b, 0, 1);
    const float roughness = seam_clamp(surface->roughness * texels[1].g, 0, 1);
    const float dimmest = seam_clamp(fminf(tint.x, fminf(tint.y, tint.z)), 0, 1);
    const float passed = ((const glass *)user)->transmission * texels[2].r * (1 - metal) *
                         mix(0.45F, 0.8F, dimmest) * mix(1, 0.5F, roughness);
    float coverage = surface->base_color.a * texels[0].a;
    if (surface->alpha_mode != SEAM_GLTF_BLEND) {
        coverage = surface->alpha_mode == SEAM_GLTF_OPAQUE || coverage >= surface->alpha_cutoff;
    }
    return with_alpha(tint, coverage * (1 - passed));
}

/// What is left of white light that has passed once through the material's thickness.
static seam_vec3 absorb(gltf_reader *reader, seam_json json)
{
    const seam_json volume = seam_gltf_extension(reader, json, "KHR_materials_volume");
    const float thickness = seam_gltf_number(reader, volume, "thicknessFactor", 0);
    const float distance = seam_gltf_number(reader, volume, "attenuationDistance", 0);
    const seam_vec3 color = read_color(reader, volume, "attenuationColor", 1);
    // The thickness is the greatest, and few rays go that far.
    const float depth = thickness > 0 && distance > 0 ? fminf(thickness / distance, 1) : 0;
    return seam_vec3_lerp(seam_vec3_make(1, 1, 1), color, depth);
}

static void see_through(gltf_reader *reader, seam_json json, seam_gltf_material *material)
{
    const seam_json given = seam_gltf_extension(reader, json, "KHR_materials_transmission");
    glass pane = {*material, read_share(reader, given, "transmissionFactor", 0)};
    if (pane.transmission == 0) {
        return;
    }
    pane.surface.base_color =
        with_alpha(seam_vec3_multiply(rgb_of(material->base_color), absorb(reader, json)),
                   material->base_color.a);
    seam_gltf_map transmission;
    seam_gltf_read_map(reader, given, "transmissionTexture", false, &transmission);
    const gltf_baking baking = {{&pane.surface.maps[SEAM_GLTF_ALBEDO],
                                 &pane.surface.maps[SEAM_GLTF_ROUGHNESS], &transmission},
                                glass_texel,
                                &pane,
                                true,
                                LARGEST_GLASS_SIDE};
    material->base_color = seam_gltf_bake(reader, &baking, &material->maps[SEAM_GLTF_ALBEDO]);
    material->alpha_mode = SEAM_GLTF_BLEND;
}

// ---- Layers that change the highlight ----
// There is one highlight, so it stands for whichever would be seen most.

static bool has_texture(gltf_reader *reader, seam_json json, const char *key)
{
    return seam_json_exists(seam_gltf_optional(reader, json, key, SEAM_JSON_OBJECT));
}

/// A weak highlight looks most like a broad one. Metals do not heed the extension.
static void dim_highlight(gltf_reader *reader, seam_json json, seam_gltf_material *material)
{
    const seam_json given = seam_gltf_extension(reader, json, "KHR_materials_specular");
    const float strength = read_share(reader, given, "specularFactor", 1) *
                           brightest(read_color(reader, given, "specularColorFactor", 1));
    if (strength < 0.5F && material->metallic == 0) {
        material->roughness = mix(1, material->roughness, 2 * strength);
    }
}

static void coat(gltf_reader *reader, seam_json json, seam_gltf_material *material)
{
    const seam_json given = seam_gltf_extension(reader, json, "KHR_materials_clearcoat");
    const float amount = read_share(reader, given, "clearcoatFactor", 0);
    // A perfect mirror would show a light as less than a pixel.
    const float roughness = fmaxf(read_share(reader, given, "clearcoatRoughnessFactor", 0), 0.15F);
    if (roughness < material->roughness && !has_texture(reader, given, "clearcoatTexture")) {
        // A metal's own highlight is far brighter than its coat's.
        const float metal = seam_clamp(material->metallic, 0, 1);
        material->roughness = mix(material->roughness, roughness, amount * (1 - metal / 2));
    }
}

/// Velvet is often black but for its sheen.
static void add_sheen(gltf_reader *reader, seam_json json, seam_gltf_material *material)
{
    const seam_json given = seam_gltf_extension(reader, json, "KHR_materials_sheen");
    const seam_vec3 sheen = read_color(reader, given, "sheenColorFactor", 0);
    if (material->maps[SEAM_GLTF_ALBEDO].texture == SEAM_GLTF_NONE &&
        !has_texture(reader, given, "sheenColorTexture")) {
        material->base_color =
            with_alpha(seam_vec3_add(rgb_of(material->base_color), seam_vec3_scale(sheen, 0.15F)),
                       material->base_color.a);
    }
}

void seam_gltf_approximate_extensions(gltf_reader *reader, seam_json json,
                                      seam_gltf_material *material)
{
    add_sheen(reader, json, material);
    see_through(reader, json, material);
    dim_highlight(reader, json, material);
    coat(reader, json, material);
}

// How surfaces look. A material is a plain value: meshes with equal ones share them unasked.
#ifndef SEAM_RENDER_MATERIAL_H
#define SEAM_RENDER_MATERIAL_H

#include <seam/render/renderer.h>

SEAM_BEGIN_DECLARATIONS

/// How a material reads a texture. All but `texture` may be left zero.
typedef struct seam_material_map {
    seam_texture texture; ///< Null: the map is not used.
    /// A uv is multiplied by `tiling`, turned by `rotation`, and moved by `offset`, as in glTF's
    /// KHR_texture_transform. A tiling of (0, 0) means (1, 1).
    seam_vec2 tiling, offset;
    float rotation;
    seam_wrap wrap_u, wrap_v;
    seam_filter filter;
    uint32_t uv_set; ///< Which of a geometry's uvs: below SEAM_UV_SETS.
} seam_material_map;

typedef enum seam_blending {
    SEAM_BLEND_AUTO,   ///< Blended only while `alpha` is below 1.
    SEAM_BLEND_ALWAYS, ///< For alpha that lies in the albedo map.
    SEAM_BLEND_ADD,    ///< Brightens what lies behind it, as fire does.
} seam_blending;

/// Start from seam_material_defaults(). seam_shading gives the formulas. Under the two linear
/// shadings, colours are in linear light, and the albedo and emissive maps are read as sRGB.
typedef struct seam_material {
    seam_rgb diffuse; ///< The base colour.
    seam_rgb specular;
    seam_rgb emissive;
    float specular_power;
    float alpha; ///< Below 1, the mesh is blended over what lies behind it.
    seam_shading shading;
    float metallic, roughness;
    float normal_scale, occlusion_strength;
    float alpha_cutoff; ///< Above 0, it cuts holes where the alpha is less, in shadows too.
    seam_blending blending;
    bool two_sided;
    bool ignores_fog, ignores_tone_mapping;
    seam_material_map maps[SEAM_MAP_KINDS];
} seam_material;

/// White Blinn-Phong with white highlights of power 64; metallic 0, and the other factors 1.
SEAM_API seam_material seam_material_defaults(void);

/// A colour as people write it, in the linear light that the linear shadings take.
SEAM_API seam_rgb seam_rgb_to_linear(seam_rgb color);

SEAM_END_DECLARATIONS

#endif

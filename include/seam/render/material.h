// How surfaces look. A material is a plain value: meshes with equal ones share them unasked.
#ifndef SEAM_RENDER_MATERIAL_H
#define SEAM_RENDER_MATERIAL_H

#include <seam/render/renderer.h>

SEAM_BEGIN_DECLARATIONS

/// Start from seam_material_defaults(). SEAM_SHADING_BLINN_PHONG gives the formula.
typedef struct seam_material {
    seam_rgb diffuse; ///< The base colour.
    seam_rgb specular;
    seam_rgb emissive;
    float specular_power;
    float alpha; ///< Below 1, the mesh is blended over what lies behind it.
} seam_material;

/// Opaque white, with white highlights of power 64.
SEAM_API seam_material seam_material_defaults(void);

SEAM_END_DECLARATIONS

#endif

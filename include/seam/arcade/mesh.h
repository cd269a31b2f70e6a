// Components that give an entity a shape and a shadow.
#ifndef SEAM_ARCADE_MESH_H
#define SEAM_ARCADE_MESH_H

#include <seam/ecs.h>
#include <seam/render.h>

SEAM_BEGIN_DECLARATIONS

/// The part of a material that is a shader: see docs/shaders.md.
typedef struct seam_shader_material {
    const char *shader; ///< Its file.
    seam_map uniforms;  ///< Of seam_lists of 1 to 4 floats.
    seam_map textures;  ///< Of image files.
} seam_shader_material;

/// For the material of a component that the world holds, as seam_entity_edit gives it. It allocates
/// only for a name that the material lacks. Returns false for bad arguments, or for want of memory.
SEAM_API bool seam_shader_material_set_uniform(const seam_world *world,
                                               seam_shader_material *material, const char *name,
                                               const float *values, uint32_t count);

typedef struct seam_primitive_material {
    seam_rgb diffuse_color, specular_color, emissive_color;
    float specular_power;
    float alpha;
    /// Image files. Any of them, or a `metallic` above 0, selects metallic-roughness shading.
    const char *albedo_texture, *normal_texture, *roughness_texture, *ambient_texture;
    float metallic, roughness;
    float u_scale, v_scale;
    seam_shader_material custom; ///< It also goes on a plain `color`.
} seam_primitive_material;

/// "MeshPrimitive". Start from seam_mesh_primitive_defaults().
typedef struct seam_mesh_primitive {
    seam_shape shape;
    /// While one of these is false, that end of a cylinder has the shape's `diameter`.
    bool has_diameter_top, has_diameter_bottom;
    /// An entity that has no Transform gets one with this pose. After that it is an offset.
    seam_vec3 position;
    seam_quat rotation;
    seam_rgb color; ///< With `has_color`, it stands in for the whole material.
    bool has_color;
    seam_primitive_material material;
    bool has_material;
    bool visible;
    bool auto_create; ///< While false there is no shape, only a place for children.
} seam_mesh_primitive;

SEAM_API extern const seam_type seam_mesh_primitive_type;
SEAM_API seam_mesh_primitive seam_mesh_primitive_defaults(seam_primitive primitive);

/// The mesh that shows an entity, or null before it is first drawn. It is the sync's own: read it,
/// or hang meshes of yours below it.
SEAM_API seam_mesh seam_entity_mesh(const seam_world *world, seam_entity entity);

/// "Shadow". Without it a mesh neither casts nor receives.
typedef struct seam_shadow {
    bool cast_shadow, receive_shadow;
    seam_entity light; ///< Null is the oldest DirectionalLight that has shadows.
} seam_shadow;

SEAM_API extern const seam_type seam_shadow_type;

// ---- Payloads. meshprimitive.position.set and .scale.set take a seam_vec3, .color.set a seam_rgb,
// and shadow.enabled a seam_shadow. ----

/// Of meshprimitive.create and .created. What is not marked as there is left as it is.
typedef struct seam_primitive_payload {
    seam_primitive primitive;
    float width, height, depth, diameter;
    seam_rgb color;
    bool has_primitive, has_width, has_height, has_depth, has_diameter, has_color;
} seam_primitive_payload;

/// Of meshprimitive.visible.set.
typedef struct seam_visible_payload {
    bool visible;
} seam_visible_payload;

SEAM_API extern const seam_type seam_primitive_payload_type;
SEAM_API extern const seam_type seam_visible_payload_type;
SEAM_API extern const seam_type seam_vec3_payload_type;
SEAM_API extern const seam_type seam_rgb_payload_type;

SEAM_END_DECLARATIONS

#endif

// The shader of a component's material: its fields, its file, and the meshes that it goes on.
#ifndef SEAM_COMPONENTS_MESH_SHADERS_H
#define SEAM_COMPONENTS_MESH_SHADERS_H

#include <seam/assets/shader.h>
#include <seam/components/authoring.h>

extern const seam_field seam_uniform_element, seam_shader_texture_element;

/// The rows of a table for a struct that has, after `prefix`, the members of seam_shader_material.
// NOLINTBEGIN(bugprone-macro-parentheses): The prefix is part of a member's name.
#define SEAM_SHADER_FIELDS(holder, prefix)                                                         \
    {SEAM_FIELD(holder, prefix shader, "shader", SEAM_KIND_ASSET), .asset = SEAM_ASSET_SHADER,     \
     .help = "A file of GLSL that moves the vertices and changes the surface."},                   \
        {SEAM_FIELD(holder, prefix uniforms, "uniforms", SEAM_KIND_MAP),                           \
         .element = &seam_uniform_element,                                                         \
         .help = "Values for the shader's uniforms, by name: numbers, vectors or colours."},       \
    {                                                                                              \
        SEAM_FIELD(holder, prefix textures, "textures", SEAM_KIND_MAP),                            \
            .element = &seam_shader_texture_element,                                               \
            .help = "Images for the shader's sampler2D uniforms, by name."                         \
    }
// NOLINTEND(bugprone-macro-parentheses)

/// For a component whose material is nothing but a shader.
extern const seam_type seam_shader_material_type;

/// Keeps the world's shader files. A component that has a shader lists it among its systems.
extern const seam_system_desc seam_shader_system;

/// A file is read once. NULL for no file, and after a warning for one that has never compiled.
const seam_shader_program *seam_shaders_program(const seam_world *world, const char *location);

/// Each takes any shader away when the material names none.
void seam_shaders_apply(const seam_world *world, seam_mesh mesh,
                        const seam_shader_material *material);
void seam_shaders_apply_to_model(const seam_world *world, seam_model model,
                                 const seam_shader_material *material);

/// `claim` gives the texture of an image file, unfiltered or not.
void seam_shaders_apply_to_node(const seam_world *world, seam_canvas_node node,
                                const seam_shader_material *material,
                                seam_canvas_texture (*claim)(const seam_world *, const char *,
                                                             bool));

/// Warns, at the field "material", of values that its shader has no use for, and with `is_flat` of
/// what a sprite's shader may not do.
void seam_shaders_check(seam_check *check, const seam_shader_material *material, bool is_flat);

// ---- uniforms.c ----

/// What the material gives a numeric uniform, or else its default. A colour with no alpha gets 1.
void seam_uniform_read(const seam_shader_material *material, const seam_shader_program *program,
                       const seam_shader_uniform *uniform, float values[4]);

/// The image that the material gives a sampler, or NULL.
const char *seam_uniform_image(const seam_shader_material *material, const char *name);

/// Returns false, and fills `error`, at the first value that fits no uniform of the program.
bool seam_uniforms_fit(const seam_shader_material *material, const seam_shader_program *program,
                       seam_error *error);

#endif

// Shaders: one source that moves a mesh's vertices and colours its pixels on every renderer.
// docs/shaders.md describes the language.
#ifndef SEAM_RENDER_SHADER_H
#define SEAM_RENDER_SHADER_H

#include <seam/render/renderer.h>

SEAM_BEGIN_DECLARATIONS

typedef struct seam_shader_desc {
    const char *source; ///< Required.
    const char *file;   ///< What an error calls it.
} seam_shader_desc;

/// A mistake in the source is reported with its line and column, and gives a null handle.
SEAM_API seam_shader seam_shader_create(seam_renderer *renderer, const seam_shader_desc *desc);

/// The meshes that have the shader keep it.
SEAM_API bool seam_shader_destroy(seam_renderer *renderer, seam_shader shader);

/// The shader works on what the mesh's material gives it, and stays when that changes. Its uniforms
/// start at their defaults, unless the mesh has this shader already. Null takes it away.
SEAM_API bool seam_mesh_set_shader(seam_renderer *renderer, seam_mesh mesh, seam_shader shader);

/// Gives a uniform of the mesh's shader as many numbers as it has parts, or with none its default.
/// It never allocates, and meshes that differ in these are still drawn as instances of one another.
SEAM_API bool seam_mesh_set_uniform(seam_renderer *renderer, seam_mesh mesh, const char *name,
                                    const float *values, uint32_t count);

/// The same for a sampler2D, which is white while its texture is null. Each combination of textures
/// is a batch of its own.
SEAM_API bool seam_mesh_set_uniform_texture(seam_renderer *renderer, seam_mesh mesh,
                                            const char *name, seam_texture texture);

/// Sets the TIME of shaders, which seam_renderer_advance moves on. A game sets it in each frame,
/// from the world's clock.
SEAM_API bool seam_renderer_set_time(seam_renderer *renderer, double seconds);

SEAM_END_DECLARATIONS

#endif

// Shaders on the nodes of a canvas. docs/shaders.md describes them.
#ifndef SEAM_CANVAS_SHADER_H
#define SEAM_CANVAS_SHADER_H

#include <seam/canvas.h>

SEAM_BEGIN_DECLARATIONS

// clang-format off
typedef struct seam_canvas_shader { uint64_t id; } seam_canvas_shader;
// clang-format on

/// A mistake in the source is reported with its line and column, and gives a null handle.
SEAM_API seam_canvas_shader seam_canvas_shader_create(seam_canvas *canvas, const char *source);

/// The nodes that have the shader keep it.
SEAM_API bool seam_canvas_shader_destroy(seam_canvas *canvas, seam_canvas_shader shader);

/// For the node's own content, and not for its children. The uniforms start at their defaults,
/// unless the node has this shader already. Null takes it away.
SEAM_API bool seam_canvas_set_shader(seam_canvas *canvas, seam_canvas_node node,
                                     seam_canvas_shader shader);

/// Gives a uniform of the node's shader as many numbers as it has parts. It never allocates.
SEAM_API bool seam_canvas_set_uniform(seam_canvas *canvas, seam_canvas_node node, const char *name,
                                      const float *values, uint32_t count);

/// The same for a sampler2D, which is white while its texture is null.
SEAM_API bool seam_canvas_set_uniform_texture(seam_canvas *canvas, seam_canvas_node node,
                                              const char *name, seam_canvas_texture texture);

/// Sets the TIME of shaders. A game does so in each frame, from the world's clock.
SEAM_API bool seam_canvas_set_time(seam_canvas *canvas, double seconds);

SEAM_END_DECLARATIONS

#endif

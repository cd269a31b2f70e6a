// What an engine must do to draw the 2D canvas. Games never include this header.
//
// The canvas walks its tree, culls, sorts and turns every sprite, shape and letter into textured
// quads, so an adapter only keeps textures and draws a flat list. Everything is plain data, numbers
// are finite, and pointers last only for the call.
#ifndef SEAM_CANVAS_ADAPTER_H
#define SEAM_CANVAS_ADAPTER_H

#include <seam/layers.h>

SEAM_BEGIN_DECLARATIONS

/// Raised whenever a struct or rule in this header changes. Other versions are refused.
#define SEAM_CANVAS_ADAPTER_VERSION 2

typedef struct seam_canvas_box {
    float x, y, width, height;
} seam_canvas_box;

/// Takes (x, y) to origin + x * x_axis + y * y_axis.
typedef struct seam_canvas_matrix {
    seam_vec2 x_axis, y_axis, origin;
} seam_canvas_matrix;

/// The matrix that applies `outer` after `inner`.
SEAM_API seam_canvas_matrix seam_canvas_matrix_multiply(const seam_canvas_matrix *outer,
                                                        const seam_canvas_matrix *inner);

/// Covers the pixels whose centres are within it, with texel * color. Of two quads that share an
/// edge, each pixel along it belongs to one.
typedef struct seam_canvas_quad {
    seam_canvas_matrix place; ///< From the unit square to pixels. It never flattens.
    seam_canvas_box source;   ///< In texels. A negative size mirrors, and 0 repeats one line.
    seam_rgba color;          ///< From 0 to 1.
} seam_canvas_quad;

/// The shader of a batch. Its stages run on each quad as on a square of SEAM_SHADING_UNLIT, whose
/// positions and second uvs are the unit square. They read no other slot but the vertex colour,
/// which is white, the varyings, the base, the emission and the time.
typedef struct seam_canvas_shading {
    seam_resource shader;
    seam_map_data maps[SEAM_MAX_SHADER_TEXTURES]; ///< Of the canvas's textures.
    seam_uniform_row uniforms;
} seam_canvas_shading;

/// A run of the frame's quads that are drawn alike.
typedef struct seam_canvas_batch {
    seam_resource texture;
    bool nearest;         ///< Otherwise the texture is filtered bilinearly.
    bool additive;        ///< As SEAM_BATCH_ADDITIVE. Otherwise it blends as `seam_frame.blended`.
    seam_pixel_rect clip; ///< Never empty.
    uint32_t first_quad, quad_count;
    uint32_t shading; ///< Among the frame's, counted from 1. 0 is none.
} seam_canvas_batch;

/// One frame of one layer, back to front.
typedef struct seam_canvas_frame {
    seam_layer_surface surface;
    uint32_t width, height; ///< In pixels.
    seam_rgba background;
    const seam_canvas_quad *quads;
    uint32_t quad_count;
    const seam_canvas_batch *batches; ///< Each starts where the one before it ends.
    uint32_t batch_count;
    const seam_canvas_shading *shadings;
    uint32_t shading_count;
    float time; ///< As that of a seam_frame.
} seam_canvas_frame;

typedef struct seam_canvas_adapter_setup {
    seam_context context;
    seam_device *device; ///< From the canvas's descriptor, so it may be NULL.
} seam_canvas_adapter_setup;

/// `self` is what `create` returned. A function that can fail returns false or NULL, fills `error`,
/// which is never NULL, and leaves the adapter usable. Repeating last frame's calls at no greater
/// sizes must not allocate.
typedef struct seam_canvas_adapter {
    uint32_t version; ///< SEAM_CANVAS_ADAPTER_VERSION.
    const char *name;

    void *(*create)(const seam_canvas_adapter_setup *setup, seam_error *error);
    /// Frees every texture that is left, too.
    void (*destroy)(void *self);

    /// As a renderer adapter's. Ids count from 0, and reading past an edge repeats that edge.
    bool (*set_texture)(void *self, seam_resource id, const seam_texture_data *data,
                        seam_error *error);
    bool (*update_texture)(void *self, seam_resource id, seam_pixel_rect area,
                           const uint8_t *pixels, size_t stride, seam_error *error);
    void (*free_texture)(void *self, seam_resource id);

    /// Replaces a surface's image, and says how many draw calls that took.
    bool (*draw)(void *self, const seam_canvas_frame *frame, uint32_t *draw_calls,
                 seam_error *error);

    /// Optional, and as a renderer adapter's. Without them no batch has a shading.
    bool (*set_shader)(void *self, seam_resource id, const seam_shader_program *program,
                       seam_error *error);
    void (*free_shader)(void *self, seam_resource id);
} seam_canvas_adapter;

/// The adapter named "native", which draws on a compositor's surfaces through any renderer adapter
/// that has textures, blending and layers. The table is static.
SEAM_API const seam_canvas_adapter *seam_canvas_native_adapter(void);

SEAM_END_DECLARATIONS

#endif

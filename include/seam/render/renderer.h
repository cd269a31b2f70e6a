// The renderer itself: its handles, its size and its frames. render.h gives the common rules.
#ifndef SEAM_RENDER_RENDERER_H
#define SEAM_RENDER_RENDERER_H

#include <seam/assets/font.h>
#include <seam/layers.h>

SEAM_BEGIN_DECLARATIONS

// clang-format off
typedef struct seam_mesh { uint64_t id; } seam_mesh;
typedef struct seam_light { uint64_t id; } seam_light;
typedef struct seam_camera { uint64_t id; } seam_camera;
typedef struct seam_shadow_caster { uint64_t id; } seam_shadow_caster;
typedef struct seam_label { uint64_t id; } seam_label;
typedef struct seam_skybox { uint64_t id; } seam_skybox;
typedef struct seam_line { uint64_t id; } seam_line;
typedef struct seam_thin_field { uint64_t id; } seam_thin_field;
typedef struct seam_texture { uint64_t id; } seam_texture;
typedef struct seam_geometry { uint64_t id; } seam_geometry;
typedef struct seam_emitter { uint64_t id; } seam_emitter;
typedef struct seam_model { uint64_t id; } seam_model;
typedef struct seam_shader { uint64_t id; } seam_shader;
// clang-format on

typedef struct seam_renderer seam_renderer;

typedef struct seam_renderer_desc {
    const seam_render_adapter *adapter; ///< Borrowed: the engine that draws.
    seam_context context;
    seam_jobs *jobs;             ///< Borrowed. NULL draws on the calling thread.
    const seam_surface *surface; ///< Borrowed. NULL draws off screen.
    uint32_t width, height;      ///< In pixels; both 0 means 1280 x 720.
    /// Borrowed: an engine that is running already, in place of `adapter`, `jobs` and `surface`.
    seam_device *device;
    seam_fonts *fonts; ///< Borrowed, for labels. With NULL they have only the built-in font.
} seam_renderer_desc;

/// What the last seam_renderer_draw did.
typedef struct seam_render_stats {
    uint32_t meshes;         ///< That exist.
    uint32_t instances;      ///< Meshes, particles and thin instances that the cameras saw.
    uint32_t shadow_casters; ///< Meshes drawn into the shadow map.
    uint32_t batches;        ///< In all passes.
    uint64_t triangles;      ///< In all passes.
} seam_render_stats;

SEAM_API seam_renderer *seam_renderer_create(const seam_renderer_desc *desc, seam_error *error);
SEAM_API void seam_renderer_destroy(seam_renderer *renderer);

/// The last failure; valid while the renderer lives.
SEAM_API const seam_error *seam_renderer_error(const seam_renderer *renderer);

/// The adapter's name, such as "soft".
SEAM_API const char *seam_renderer_name(const seam_renderer *renderer);

/// For an adapter's own functions: the `self` that it made for this renderer, or NULL when the
/// renderer has another adapter.
SEAM_API void *seam_renderer_engine(const seam_renderer *renderer,
                                    const seam_render_adapter *adapter);

/// Asking for what the adapter lacks is no failure: the frame goes without it, and one warning
/// names the capability.
SEAM_API seam_render_capabilities seam_renderer_capabilities(const seam_renderer *renderer);

SEAM_API seam_render_stats seam_renderer_stats(const seam_renderer *renderer);

/// Either side may be 0, as in a minimised window; nothing is drawn until both are back.
SEAM_API bool seam_renderer_resize(seam_renderer *renderer, uint32_t width, uint32_t height);
SEAM_API void seam_renderer_get_size(const seam_renderer *renderer, uint32_t *width,
                                     uint32_t *height);

/// The background; at first (0.2, 0.2, 0.3, 1).
SEAM_API bool seam_renderer_set_clear_color(seam_renderer *renderer, seam_rgba color);

/// Smooths edges with about this many samples a pixel, or the adapter's most. 0 and 1 are off.
SEAM_API bool seam_renderer_set_samples(seam_renderer *renderer, uint32_t samples);

/// Moves particles, the clips of models and the TIME of shaders on. A game does this in each frame,
/// by its game time.
SEAM_API bool seam_renderer_advance(seam_renderer *renderer, float seconds);

/// Draws one frame. With no camera, the view frames the visible meshes; with no light, a default
/// sky and sun light them. Once the scene has stopped growing it does not allocate.
SEAM_API bool seam_renderer_draw(seam_renderer *renderer);

/// The renderer as the service "renderer:3d", with the world layer "scene" at SEAM_ORDER_SCENE, for
/// a compositor of the same device. While it is mounted the layers size it and draw it, and
/// resizing it directly is refused. The table is valid while the renderer lives.
SEAM_API const seam_layer_service *seam_renderer_as_service(seam_renderer *renderer);

/// Shows the last frame in the window, if there is one.
SEAM_API bool seam_renderer_present(seam_renderer *renderer);

/// Waits until the engine has completed every frame; for timing.
SEAM_API void seam_renderer_finish(seam_renderer *renderer);

/// Copies the last frame into `size` bytes, at least width * height * 4: rows of R, G, B, A, top
/// row first. Fails when nothing is drawn at this size or the adapter makes no pixels.
SEAM_API bool seam_renderer_read_pixels(seam_renderer *renderer, uint8_t *pixels, size_t size);

/// Writes the last frame as a PNG file, replacing it atomically.
SEAM_API bool seam_renderer_save_png(seam_renderer *renderer, const char *path);

SEAM_END_DECLARATIONS

#endif

// What an engine must do to draw Seam games. Games never include this header.
//
// The renderer (render.h) checks handles, composes hierarchies, builds shapes, culls, sorts and
// batches. An adapter only keeps resources and draws frames given as flat arrays. All calls come
// from the renderer's thread, with valid ids and finite numbers. Pointers passed in last only for
// the call.
#ifndef SEAM_RENDER_ADAPTER_H
#define SEAM_RENDER_ADAPTER_H

#include <seam/jobs.h>
#include <seam/math.h>

SEAM_BEGIN_DECLARATIONS

/// Raised whenever a struct or rule in this header changes. Other versions are refused.
#define SEAM_RENDER_ADAPTER_VERSION 1

#define SEAM_MAX_LIGHTS 16
#define SEAM_MAX_TARGET_SIDE 16384
#define SEAM_MAX_SHADOW_MAP_SIDE 8192

/// Names a geometry, material or target. The renderer chooses ids, counting from 0 for each of the
/// three and reusing freed ones, so an adapter can keep its resources in plain arrays.
typedef uint32_t seam_resource;

// ---- Windows ----

/// How an adapter's pictures reach a window.
typedef enum seam_surface_kind {
    SEAM_SURFACE_NONE,   ///< They do not.
    SEAM_SURFACE_PIXELS, ///< As memory, through `show_pixels`.
    SEAM_SURFACE_GPU,    ///< Through a graphics context that the window owns.
} seam_surface_kind;

/// A window as an adapter sees it. The host fills the members of the kind the adapter asked for.
typedef struct seam_surface {
    void *user;
    /// Shows rows of R, G, B, A bytes, top row first, `stride` bytes apart.
    bool (*show_pixels)(void *user, const uint8_t *pixels, uint32_t width, uint32_t height,
                        size_t stride);
    /// Makes the window's context current on this thread.
    bool (*make_current)(void *user);
    /// Shows what was drawn to the context's default framebuffer.
    void (*swap)(void *user);
} seam_surface;

// ---- Resources ----

/// Indexed triangles, counter-clockwise when seen from the front.
typedef struct seam_geometry_data {
    const seam_vec3 *positions;
    const seam_vec3 *normals;
    uint32_t vertex_count;
    const uint32_t *indices;
    uint32_t index_count;
} seam_geometry_data;

typedef enum seam_shading {
    /// With n the unit normal, v the unit vector to the eye, and for each light l the unit vector
    /// to it (or to its sky) and s its shadow factor:
    ///
    ///     light     = sum of s * diffuse * max(n.l, 0)                  directional
    ///               + sum of mix(ground, diffuse, (n.l + 1) / 2)        hemispheric
    ///     highlight = sum of s * specular * max(n.normalize(l + v), 0) ^ specular_power
    ///                          * clamp(8 * n.l, 0, 1)                   both kinds
    ///     rgb       = min(light * instance colour + emissive, 1) + highlight * material specular
    ///
    /// The result is clamped to 0..1 and stored with no gamma conversion.
    SEAM_SHADING_BLINN_PHONG,
} seam_shading;

/// What the instances of a batch share. Diffuse colour and alpha belong to each instance.
typedef struct seam_material_data {
    seam_shading shading;
    seam_rgb specular;
    float specular_power; ///< At least 1.
    seam_rgb emissive;
    /// Back faces are drawn, with their normals reversed. Otherwise they are culled.
    bool two_sided;
} seam_material_data;

// ---- Frames ----

enum {
    SEAM_BATCH_RECEIVES_SHADOW = 1 << 0,
    /// Every matrix of the batch has a negative determinant, so its front faces wind clockwise.
    SEAM_BATCH_MIRRORED = 1 << 1,
};

/// A run of the frame's instances that share a geometry and a material.
typedef struct seam_batch {
    seam_resource geometry;
    seam_resource material;
    uint32_t first_instance;
    uint32_t instance_count;
    uint32_t flags;
} seam_batch;

typedef enum seam_light_kind {
    SEAM_LIGHT_DIRECTIONAL,
    SEAM_LIGHT_HEMISPHERIC,
} seam_light_kind;

/// Intensity is already multiplied into the colours.
typedef struct seam_frame_light {
    seam_light_kind kind;
    seam_vec3 to_light; ///< Length 1: towards the light, or towards the sky.
    seam_rgb diffuse;
    seam_rgb specular;
    seam_rgb ground;
} seam_frame_light;

typedef struct seam_frame_camera {
    seam_mat4 view;
    seam_mat4 projection; ///< To a clip space whose x, y and z run from -w to w, with +y up.
    seam_vec3 eye;
} seam_frame_camera;

/// The shadow of one directional light.
///
/// Its batches are drawn into a depth map that starts at 1, where depth is clip z * 0.5 + 0.5.
/// Faces that point at the light are drawn, and both sides of a two-sided material. A receiver
/// projects `position + n * normal_offset` and is lit by a texel whose depth is at least
/// `min(its own, 1) - depth_bias`, and by any texel outside the map. `lit` is the mean of four
/// bilinear comparisons half a texel away on each diagonal, which spans 3 x 3 texels, and the
/// shadow factor is `mix(kept_light, 1, lit)`.
typedef struct seam_frame_shadow {
    const seam_batch *batches;
    uint32_t batch_count; ///< 0: there is no shadow, and the other members mean nothing.
    uint32_t light;       ///< Index into the frame's lights.
    uint32_t map_size;    ///< Texels on each side.
    seam_mat4 view;
    seam_mat4 projection; ///< Orthographic.
    float normal_offset;
    float depth_bias;
    float kept_light;
} seam_frame_shadow;

/// One picture. It holds no callbacks, so it can be read from outside C.
typedef struct seam_frame {
    seam_resource target;
    seam_rgba clear_color;
    seam_frame_camera camera;
    const seam_frame_light *lights;
    uint32_t light_count;
    seam_frame_shadow shadow;

    /// The instances that every batch indexes. Matrices are affine and may scale unevenly; normals
    /// go through their inverse transpose.
    const seam_mat4 *matrices;
    const seam_rgba *colors;
    uint32_t instance_count;

    /// Drawn first, with alpha 1, testing and writing depth. Of equal depths the first drawn stays.
    const seam_batch *opaque;
    uint32_t opaque_count;
    /// Drawn next, in the order given down to each triangle, testing depth but not writing it:
    /// rgb = mix(below, rgb, alpha), and alpha = alpha + below * (1 - alpha).
    const seam_batch *blended;
    uint32_t blended_count;
} seam_frame;

// ---- The table ----

typedef struct seam_render_capabilities {
    bool pixels;  ///< It makes pictures that `read_pixels` can return.
    bool shadows; ///< It draws the frame's shadow.
    bool blending;
    bool hardware;    ///< A GPU does the drawing.
    char device[128]; ///< What draws, for people to read.
} seam_render_capabilities;

typedef struct seam_render_adapter_setup {
    seam_context context;
    seam_jobs *jobs;             ///< May be NULL. Outlives the adapter.
    const seam_surface *surface; ///< NULL when there is no window. Outlives the adapter.
} seam_render_adapter_setup;

/// `self` is what `create` returned. A function that can fail returns false or NULL, fills `error`,
/// which is never NULL, and leaves the adapter usable. Every function is required.
typedef struct seam_render_adapter {
    uint32_t version; ///< SEAM_RENDER_ADAPTER_VERSION.
    const char *name;
    seam_surface_kind surface_kind;

    void *(*create)(const seam_render_adapter_setup *setup, seam_error *error);
    /// Frees every resource that is left, too.
    void (*destroy)(void *self);
    /// `capabilities` arrives zeroed.
    void (*get_capabilities)(void *self, seam_render_capabilities *capabilities);

    /// Each `set` makes the resource, or replaces it when the id is in use.
    bool (*set_geometry)(void *self, seam_resource id, const seam_geometry_data *data,
                         seam_error *error);
    void (*free_geometry)(void *self, seam_resource id);
    bool (*set_material)(void *self, seam_resource id, const seam_material_data *data,
                         seam_error *error);
    void (*free_material)(void *self, seam_resource id);
    /// A picture of at least 1 x 1 pixels to draw into.
    bool (*set_target)(void *self, seam_resource id, uint32_t width, uint32_t height,
                       seam_error *error);
    void (*free_target)(void *self, seam_resource id);

    bool (*draw)(void *self, const seam_frame *frame, seam_error *error);
    /// Returns when every frame given so far is complete.
    void (*finish)(void *self);
    /// Shows a target in the window, which has the same size. Called only when there is one.
    bool (*present)(void *self, seam_resource target, seam_error *error);
    /// Copies a drawn target as tightly packed rows of R, G, B, A bytes, top row first.
    bool (*read_pixels)(void *self, seam_resource target, uint8_t *pixels, seam_error *error);
} seam_render_adapter;

SEAM_END_DECLARATIONS

#endif

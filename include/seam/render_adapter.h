// What an engine must do to draw Seam games. Games never include this header.
//
// The renderer (render.h) checks handles, composes hierarchies, builds shapes, culls, sorts and
// batches. An adapter only keeps resources and draws frames given as flat arrays. All calls come
// from the renderer's thread, with valid ids and finite numbers. Pointers passed in last only for
// the call.
//
// Colours. A target holds display values (sRGB as people write it), with alpha multiplied in, and
// blending works on those values. Only the two linear shadings compute in linear light.
#ifndef SEAM_RENDER_ADAPTER_H
#define SEAM_RENDER_ADAPTER_H

#include <seam/assets/shader.h>
#include <seam/jobs.h>
#include <seam/math.h>

SEAM_BEGIN_DECLARATIONS

/// Raised whenever a struct or rule in this header changes. Other versions are refused.
#define SEAM_RENDER_ADAPTER_VERSION 3

#define SEAM_MAX_LIGHTS 16
#define SEAM_MAX_TARGET_SIDE 16384
#define SEAM_MAX_TEXTURE_SIDE 16384
#define SEAM_MAX_TEXTURE_LEVELS 15
#define SEAM_MAX_SHADOW_MAP_SIDE 8192
#define SEAM_UV_SETS 2

/// Names a geometry, texture, shader, material or target. Seam chooses ids, counting from 0 for
/// each kind and reusing freed ones, so an adapter can keep its resources in plain arrays.
typedef uint32_t seam_resource;

/// In pixels, from the top left. It lies within its target or texture.
typedef struct seam_pixel_rect {
    uint32_t x, y, width, height;
} seam_pixel_rect;

// ---- Windows ----

/// How an adapter's frames reach a window.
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

typedef enum seam_topology {
    SEAM_TOPOLOGY_TRIANGLES, ///< Three indices each, counter-clockwise when seen from the front.
    SEAM_TOPOLOGY_LINES,     ///< Two indices each; one pixel wide. They cast no shadow.
    SEAM_TOPOLOGY_POINTS,    ///< One index each; one pixel. They cast no shadow.
} seam_topology;

typedef struct seam_geometry_data {
    const seam_vec3 *positions;
    const seam_vec3 *normals;
    uint32_t vertex_count;
    const uint32_t *indices;
    uint32_t index_count;
    seam_topology topology;
    /// Each may be NULL, which reads as (0, 0). (0, 0) is a texture's top left corner.
    const seam_vec2 *uvs[SEAM_UV_SETS];
    const seam_rgba *colors; ///< May be NULL, which reads as white.
    /// Along +u, with w = 1 or -1 so that cross(normal, tangent) * w points up the texture. May be
    /// NULL, and then a normal map is ignored.
    const seam_vec4 *tangents;
    bool changes_often; ///< A hint that it will be moved or replaced in most frames.
} seam_geometry_data;

/// New places for all the vertices of a geometry, as skins and morph targets give them.
typedef struct seam_vertex_data {
    const seam_vec3 *positions;
    const seam_vec3 *normals;
    const seam_vec4 *tangents; ///< NULL exactly when the geometry has none.
} seam_vertex_data;

/// Rows of R, G, B, A bytes, tightly packed, top row first. Alpha is not multiplied in.
typedef struct seam_texture_data {
    uint32_t width, height;
    /// 1, or the whole chain down to 1 x 1, each side max(1, half of the last rounded down).
    uint32_t level_count;
    const uint8_t *levels[SEAM_MAX_TEXTURE_LEVELS];
    bool srgb; ///< R, G and B are decoded to linear light before they are filtered.
} seam_texture_data;

typedef enum seam_wrap {
    SEAM_WRAP_REPEAT,
    SEAM_WRAP_CLAMP,
    SEAM_WRAP_MIRROR,
} seam_wrap;

typedef enum seam_filter {
    /// Bilinear, blending the two levels nearest to log2 of the longer side of the pixel's
    /// footprint in texels.
    SEAM_FILTER_SMOOTH,
    SEAM_FILTER_BILINEAR, ///< Bilinear, in the first level alone.
    SEAM_FILTER_NEAREST,  ///< The nearest texel of the first level.
} seam_filter;

typedef enum seam_map_kind {
    SEAM_MAP_ALBEDO,
    SEAM_MAP_EMISSIVE,
    SEAM_MAP_NORMAL,    ///< This and the next two are for metallic-roughness alone.
    SEAM_MAP_ROUGHNESS, ///< Roughness in green, and metalness in blue.
    SEAM_MAP_OCCLUSION, ///< In red.
    SEAM_MAP_KINDS,
} seam_map_kind;

/// How a material reads a texture. One that is not `used` reads as white, or as a flat normal.
typedef struct seam_map_data {
    bool used;
    seam_resource texture;
    uint32_t uv_set;
    /// It reads at u_axis * u + v_axis * v + offset.
    seam_vec2 u_axis, v_axis, offset;
    seam_wrap wrap_u, wrap_v;
    seam_filter filter;
} seam_map_data;

/// What the formulas below share:
///
///     base     = instance colour * vertex colour * albedo texel        alpha included
///     emission = emissive * emissive texel
///     n, v     = the unit normal, and the unit vector to the eye
///     l, h     = the unit vector to a light (or to its sky), and normalize(l + v)
///     s        = a light's strength here: see seam_frame_light and seam_frame_shadow
///     sky      = sum of mix(ground, diffuse, (n.l + 1) / 2)            over hemispheric lights
///
/// A fragment then goes through the frame's tone mapping, is clamped to 0..1, and is fogged.
typedef enum seam_shading {
    /// In display values:
    ///
    ///     light     = sky + sum of s * diffuse * max(n.l, 0)            over the other lights
    ///     highlight = sum of s * specular * max(n.h, 0) ^ specular_power
    ///                          * clamp(8 * n.l, 0, 1)                   over all lights
    ///     rgb       = min(light * base + emission, 1) + highlight * material specular
    SEAM_SHADING_BLINN_PHONG,
    SEAM_SHADING_UNLIT,        ///< rgb = base + emission, in display values.
    SEAM_SHADING_UNLIT_LINEAR, ///< The same in linear light.
    /// In linear light. It is the glTF 2.0 model, times pi so that a light of intensity 1 makes
    /// matt white look white. With m = metallic * texel, r = clamp(roughness * texel, 0.05, 1),
    /// a = r^2, c = max(n.l, 0), e = max(n.v, 0.0001), o = mix(1, texel, occlusion_strength):
    ///
    ///     matt   = base * (1 - m)
    ///     f0     = mix(0.04, base, m)
    ///     f      = f0 + (1 - f0) * (1 - max(v.h, 0))^5
    ///     d      = a^2 / (max(n.h, 0)^2 * (a^2 - 1) + 1)^2
    ///     g      = 0.5 / mix(2 * c * e, c + e, a)
    ///     direct = sum of s * diffuse * c * (matt * (1 - f) + f * d * g)   all but hemispheric
    ///     y      = the y of v reflected about n
    ///     around = mix(horizon, y > 0 ? zenith : ground, min(|y| * mix(4, 1, r), 1))
    ///     mirror = around * (f0 + (max(1 - r, f0) - f0) * (1 - e)^5)
    ///     rgb    = direct + o * (matt * sky + mirror) + emission
    ///
    /// A normal texel t gives n = normalize(T * x + B * y + N * z), where (x, y, z) is 2 * t - 1
    /// with x and y times normal_scale, and T, B and N have length 1 (all reversed on a back face).
    SEAM_SHADING_METALLIC_ROUGHNESS,
} seam_shading;

/// What the instances of a batch share. Diffuse colour and alpha belong to each instance.
typedef struct seam_material_data {
    seam_shading shading;
    seam_rgb specular;
    float specular_power; ///< At least 1.
    seam_rgb emissive;
    /// Back faces are drawn, with their normals reversed. Otherwise they are culled.
    bool two_sided;
    float metallic, roughness;
    float normal_scale, occlusion_strength;
    /// Above 0, a fragment whose base alpha is less than this is dropped, from shadows too.
    float alpha_cutoff;
    bool ignores_fog, ignores_tone_mapping;
    seam_map_data maps[SEAM_MAP_KINDS];
    /// The shader's vertex stage runs before the instance's matrix and uv window, in every pass.
    /// Its fragment stage runs after the maps, and before the cutoff and the lights. Shadows are
    /// still looked up along the vertices' normals.
    bool has_shader;
    seam_resource shader;
    seam_map_data shader_maps[SEAM_MAX_SHADER_TEXTURES]; ///< Each is read where the shader says.
} seam_material_data;

// ---- Frames ----

enum {
    SEAM_BATCH_RECEIVES_SHADOW = 1 << 0,
    /// Every matrix of the batch has a negative determinant, so its front faces wind clockwise.
    SEAM_BATCH_MIRRORED = 1 << 1,
    SEAM_BATCH_GLOWS = 1 << 2, ///< See seam_frame_glow.
    /// Each instance has a window in the frame's `uv_windows`.
    SEAM_BATCH_UV_WINDOWS = 1 << 3,
    // The rest are for blended batches alone.
    SEAM_BATCH_ADDITIVE = 1 << 4, ///< rgb = below + rgb * alpha, and alpha stays.
    SEAM_BATCH_ON_TOP = 1 << 5,   ///< Depth is not tested.
    SEAM_BATCH_CLIPPED = 1 << 6,  ///< Only the pixels within `clip` are drawn.
};

/// A run of the frame's instances that share a geometry and a material.
typedef struct seam_batch {
    seam_resource geometry;
    seam_resource material;
    uint32_t first_instance;
    uint32_t instance_count;
    uint32_t flags;
    seam_pixel_rect clip;
} seam_batch;

typedef enum seam_light_kind {
    SEAM_LIGHT_DIRECTIONAL,
    SEAM_LIGHT_HEMISPHERIC,
    SEAM_LIGHT_POINT,
    SEAM_LIGHT_SPOT,
} seam_light_kind;

/// Intensity is already multiplied into the colours. A point light's strength is
/// max(1 - distance / range, 0). With k = l.to_light, a spot light's is that times
/// max(k, 0) ^ exponent * clamp((k - cone_cosine) / (0.1 * (1 - cone_cosine)), 0, 1).
typedef struct seam_frame_light {
    seam_light_kind kind;
    seam_vec3 to_light; ///< Length 1: towards the light or the sky; against a spot light's beam.
    seam_rgb diffuse;
    seam_rgb specular;
    seam_rgb ground;
    seam_vec3 position;
    float range;       ///< Above 0.
    float cone_cosine; ///< Below 1.
    float exponent;    ///< At least 0.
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

/// What smooth surfaces mirror, in linear light.
typedef struct seam_frame_surroundings {
    seam_rgb zenith, horizon, ground;
} seam_frame_surroundings;

/// The tiles of an environment's `light`, for a roughness of 0, 1/5, ... 1.
#define SEAM_ENVIRONMENT_LEVELS 6

/// Light from all sides. Each of its textures is a column of square tiles, which are octahedral
/// maps. With s a tile's side and (c, t) the `turn`, the linear light from a direction is:
///
///     p     = (c * x - t * z, t * x + c * z), divided by |p.x| + |p.y| + |y|
///     p     = y < 0 ? (1 - |p.yx|) * sign(p) : p                        where sign(0) is 1
///     texel = the tile at (p * 0.5 + 0.5) * (s - 1) + 0.5, filtered bilinearly
///     light = (texel.rgb / texel.a) ^ 2 * intensity
///
/// The last tile's light from n is added to the `sky` of seam_shading; for Blinn-Phong, its square
/// root is. `around` is the light from v reflected about n, mixed between the two tiles nearest r.
typedef struct seam_frame_environment {
    bool used;
    /// The one tile of `backdrop` replaces the clear colour and the sky. It is tone mapped as
    /// linear light is, and not fogged.
    bool has_backdrop;
    seam_resource light, backdrop;
    float intensity;
    seam_vec2 turn; ///< Length 1.
} seam_frame_environment;

/// Replaces the clear colour, with alpha 1, and is neither fogged nor tone mapped. With w the unit
/// direction of a pixel's ray, k = max(w.to_sun, 0) and edge = (1 - sun_cosine) / 4:
///
///     rgb = w.y > 0 ? mix(horizon, zenith, smoothstep(0, 0.6, w.y))
///                   : mix(horizon, ground, smoothstep(0, 0.4, -w.y))
///         + sun * (1.6 * smoothstep(sun_cosine - edge, sun_cosine + edge, k)
///                  + 0.55 * k ^ halo_exponent + 0.15 * k^4 * (1 - |w.y|)^4)
typedef struct seam_frame_sky {
    bool used;
    seam_rgb zenith, horizon, ground, sun;
    seam_vec3 to_sun;    ///< Length 1.
    float sun_cosine;    ///< Below 1.
    float halo_exponent; ///< At least 1.
} seam_frame_sky;

/// With d a fragment's distance from the eye, the share of its own colour that is left is:
typedef enum seam_fog_mode {
    SEAM_FOG_NONE,
    SEAM_FOG_LINEAR, ///< clamp((end - d) / (end - start), 0, 1), where end > start.
    SEAM_FOG_EXP,    ///< exp(-density * d)
    SEAM_FOG_EXP2,   ///< exp(-(density * d)^2)
} seam_fog_mode;

/// The rest of a fragment's colour is `color`; in an additive batch it is black.
typedef struct seam_fog {
    seam_fog_mode mode;
    seam_rgb color; ///< In display values.
    float density, start, end;
} seam_fog;

/// Each maps a channel x of linear light, after exposure.
typedef enum seam_tone_curve {
    SEAM_TONE_OFF,      ///< Nothing is applied, not even exposure and contrast.
    SEAM_TONE_NONE,     ///< x
    SEAM_TONE_STANDARD, ///< 1 - 2 ^ (-1.590579 * x)
    SEAM_TONE_ACES,     ///< x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14)
} seam_tone_curve;

/// A display value is first clamped and decoded from sRGB. Linear light is multiplied by
/// `exposure`, goes through the curve, is clamped, and is encoded as sRGB; that value y becomes
/// 0.5 + (y - 0.5) * contrast. While it is off, linear light is only clamped and encoded.
typedef struct seam_tone_mapping {
    seam_tone_curve curve;
    float exposure, contrast;
} seam_tone_mapping;

/// A blur of what shines, added to the finished viewport.
///
/// Beside its colour each pixel has a glow, which starts black and is drawn and blended as the
/// colour is. A fragment's glow is black unless its batch glows; then it is its emission (or for
/// the unlit shadings its rgb) clamped to 0..1, with no encoding, tone mapping or fog. The glow is
/// averaged over squares of `block` pixels from the viewport's top left, blurred by a Gaussian with
/// a deviation of 4 blocks cut off at 12 (black lies outside), enlarged bilinearly, and added times
/// `intensity`. Alpha stays.
typedef struct seam_frame_glow {
    float intensity; ///< 0: there is none.
    uint32_t block;  ///< 2, 4, 8 or 16.
} seam_frame_glow;

/// What an instance of a batch with a shader has besides.
typedef struct seam_shader_instance {
    seam_vec3 size; ///< The part of its matrix's scale that its shape has, and its pose has not.
    float row;      ///< Of the frame's `uniform_rows`. A float, so that it can be an attribute.
} seam_shader_instance;

typedef struct seam_uniform_row {
    float floats[SEAM_MAX_UNIFORM_FLOATS];
} seam_uniform_row;

/// One view to draw. It holds no callbacks, so it can be read from outside C.
typedef struct seam_frame {
    seam_resource target;
    seam_rgba clear_color; ///< With its alpha multiplied in.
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

    /// For a batch with SEAM_BATCH_UV_WINDOWS, an instance's (u, v) of the first set becomes
    /// (x + u * z, y + v * w) before any map reads it. NULL when no batch has that flag.
    const seam_vec4 *uv_windows;
    /// The part of the target that the frame clears and fills. No width means all of it.
    seam_pixel_rect viewport;
    /// Above 1, edges are smoothed with about that many samples a pixel, by any method.
    uint32_t samples;
    seam_frame_surroundings surroundings;
    seam_frame_sky sky;
    seam_fog fog;
    seam_tone_mapping tone_mapping;
    seam_frame_glow glow;

    /// For each instance, but set only for those that have a shader. NULL when none has.
    const seam_shader_instance *shader_instances;
    const seam_uniform_row *uniform_rows;
    uint32_t uniform_row_count;
    float time; ///< In seconds, from 0 to SEAM_SHADER_TIME_PERIOD.
    seam_frame_environment environment;
} seam_frame;

// ---- The table ----

/// An adapter ignores, or is never given, what it does not claim.
typedef struct seam_render_capabilities {
    bool pixels;  ///< It makes images that `read_pixels` can return.
    bool shadows; ///< It draws the frame's shadow.
    bool blending;
    bool hardware;    ///< A GPU does the drawing.
    char device[128]; ///< What draws, for people to read.
    bool textures;    ///< Also cut-outs and uv windows.
    bool vertex_colors;
    bool metallic_roughness;
    bool lines;        ///< And points.
    bool local_lights; ///< Point and spot.
    bool sky, fog, tone_mapping, glow;
    bool layers;          ///< `composite`, viewports and clipped batches.
    uint32_t max_samples; ///< 0 or 1: it does not smooth edges.
    bool shaders;
    bool environment; ///< It needs `textures`.
} seam_render_capabilities;

typedef struct seam_render_adapter_setup {
    seam_context context;
    seam_jobs *jobs;             ///< May be NULL. Outlives the adapter.
    const seam_surface *surface; ///< NULL when there is no window. Outlives the adapter.
} seam_render_adapter_setup;

struct seam_canvas_frame;

/// `self` is what `create` returned. A function that can fail returns false or NULL, fills `error`,
/// which is never NULL, and leaves the adapter usable. A function is required unless it names the
/// capability that it serves. Repeating last frame's calls at no greater sizes must not allocate.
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
    /// An image of at least 1 x 1 pixels to draw into.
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

    /// Keeps a geometry's indices, uvs and colours.
    bool (*move_vertices)(void *self, seam_resource id, const seam_vertex_data *data,
                          seam_error *error);

    /// `textures`. A texture may be replaced while materials use it, but is freed after them.
    bool (*set_texture)(void *self, seam_resource id, const seam_texture_data *data,
                        seam_error *error);
    /// `textures`. Replaces part of a texture of one level with rows that are `stride` bytes apart.
    bool (*update_texture)(void *self, seam_resource id, seam_pixel_rect area,
                           const uint8_t *pixels, size_t stride, seam_error *error);
    void (*free_texture)(void *self, seam_resource id);

    /// `layers`. Fills `target` with other drawn targets of its size, the first at the back:
    /// each channel = source + below * (1 - source alpha), starting from transparent black.
    bool (*composite)(void *self, seam_resource target, const seam_resource *sources,
                      uint32_t source_count, seam_error *error);

    /// Optional: a shorter way to fill a target with a frame of <seam/canvas_adapter.h>, whose
    /// textures are then this adapter's. Without it, `draw` gets each quad as an instance.
    bool (*draw_quads)(void *self, seam_resource target, const struct seam_canvas_frame *frame,
                       seam_error *error);

    /// `shaders`. A shader is never replaced, and is freed after the materials that use it.
    bool (*set_shader)(void *self, seam_resource id, const seam_shader_program *program,
                       seam_error *error);
    void (*free_shader)(void *self, seam_resource id);
} seam_render_adapter;

SEAM_END_DECLARATIONS

#endif

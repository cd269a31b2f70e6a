// The renderer: meshes, lights and cameras, the same on every engine.
//
// Objects are named by handles, one type for each kind. Zero is null. A call with a null or stale
// handle changes nothing, leaves its outputs alone, returns false and is reported; destroying a
// null handle is silent. A number that is not finite is refused in the same way. Descriptors are
// copied, and the renderer frees whatever is left when it is destroyed.
#ifndef SEAM_RENDER_H
#define SEAM_RENDER_H

#include <seam/render_adapter.h>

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
// clang-format on

// ---- The renderer ----

typedef struct seam_renderer seam_renderer;

typedef struct seam_renderer_desc {
    const seam_render_adapter *adapter; ///< Required, borrowed: the engine that draws.
    seam_context context;
    seam_jobs *jobs;             ///< Borrowed. NULL draws on the calling thread.
    const seam_surface *surface; ///< Borrowed. NULL draws off screen.
    uint32_t width, height;      ///< In pixels; both 0 means 1280 x 720.
} seam_renderer_desc;

/// What the last seam_renderer_draw did.
typedef struct seam_render_stats {
    uint32_t meshes;         ///< That exist.
    uint32_t instances;      ///< Meshes that the camera saw.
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

SEAM_API seam_render_capabilities seam_renderer_capabilities(const seam_renderer *renderer);
SEAM_API seam_render_stats seam_renderer_stats(const seam_renderer *renderer);

/// Either side may be 0, as in a minimised window; nothing is drawn until both are back.
SEAM_API bool seam_renderer_resize(seam_renderer *renderer, uint32_t width, uint32_t height);
SEAM_API void seam_renderer_get_size(const seam_renderer *renderer, uint32_t *width,
                                     uint32_t *height);

/// The background; at first (0.2, 0.2, 0.3, 1).
SEAM_API bool seam_renderer_set_clear_color(seam_renderer *renderer, seam_rgba color);

/// Draws one frame. With no camera, the view frames the visible meshes; with no light, a default
/// sky and sun light them. Once the scene has stopped growing it does not allocate.
SEAM_API bool seam_renderer_draw(seam_renderer *renderer);

/// Shows the last frame in the window, if there is one.
SEAM_API bool seam_renderer_present(seam_renderer *renderer);

/// Waits until the engine has completed every frame; for timing.
SEAM_API void seam_renderer_finish(seam_renderer *renderer);

/// Copies the last frame into `size` bytes, at least width * height * 4: rows of R, G, B, A, top
/// row first. Fails when nothing is drawn at this size or the adapter makes no pixels.
SEAM_API bool seam_renderer_read_pixels(seam_renderer *renderer, uint8_t *pixels, size_t size);

/// Writes the last frame as a PNG file, replacing it atomically.
SEAM_API bool seam_renderer_save_png(seam_renderer *renderer, const char *path);

// ---- Meshes ----

/// Each shape is centred on the origin, except the tube.
typedef enum seam_primitive {
    SEAM_PRIMITIVE_BOX,      ///< width, height, depth.
    SEAM_PRIMITIVE_SPHERE,   ///< diameter.
    SEAM_PRIMITIVE_CYLINDER, ///< Along Y: height, diameter_top, diameter_bottom.
    SEAM_PRIMITIVE_CAPSULE,  ///< Along Y: radius, and height with both caps, at least 2 radii.
    SEAM_PRIMITIVE_PLANE,    ///< In XY, two-sided: width, height.
    SEAM_PRIMITIVE_GROUND,   ///< In XZ, facing up: width, depth.
    SEAM_PRIMITIVE_TORUS,    ///< In XZ: diameter of the centre line, thickness of the ring.
    SEAM_PRIMITIVE_DISC,     ///< In XZ, two-sided: radius.
    SEAM_PRIMITIVE_TUBE,     ///< Open, from y = 0 to height: outer diameter, wall thickness.
} seam_primitive;

/// Start from seam_shape_defaults(). A shape ignores the members that it does not name above, and
/// the signs of its sizes. One that needs over 16 million vertices is refused.
typedef struct seam_shape {
    seam_primitive primitive;
    float width, height, depth;
    float diameter, diameter_top, diameter_bottom;
    float radius;
    float thickness;
    /// Detail of a sphere, of the other round shapes, and of a ground. Small or distant meshes may
    /// be drawn with less.
    int32_t segments, tessellation, subdivisions;
    /// Puts the origin at the base of a box, sphere, cylinder or capsule.
    bool pivot_at_bottom;
} seam_shape;

/// Start from seam_material_defaults(). See SEAM_SHADING_BLINN_PHONG for the formula.
typedef struct seam_material {
    seam_rgb diffuse;
    seam_rgb specular;
    seam_rgb emissive;
    float specular_power;
    float alpha; ///< Below 1, the mesh is blended over what lies behind it.
} seam_material;

/// Sizes 1, radius 0.5, thickness 0.3, and detail 32, 24 and 1.
SEAM_API seam_shape seam_shape_defaults(seam_primitive primitive);

/// White, with white highlights of power 64.
SEAM_API seam_material seam_material_defaults(void);

/// Makes a visible mesh at the origin. Meshes that differ only in size, pose, diffuse colour and
/// alpha are drawn as instances of one another. A NULL material is the default one. A NULL shape
/// draws nothing, which makes a parent for other meshes.
SEAM_API seam_mesh seam_mesh_create(seam_renderer *renderer, const seam_shape *shape,
                                    const seam_material *material);

/// Its shadow casters go with it; its children move to the root, keeping their local poses.
SEAM_API bool seam_mesh_destroy(seam_renderer *renderer, seam_mesh mesh);

/// Whether the handle names a live mesh. Never reports.
SEAM_API bool seam_mesh_exists(const seam_renderer *renderer, seam_mesh mesh);

/// Setting what a mesh already has is cheap.
SEAM_API bool seam_mesh_set_shape(seam_renderer *renderer, seam_mesh mesh, const seam_shape *shape);
SEAM_API bool seam_mesh_set_material(seam_renderer *renderer, seam_mesh mesh,
                                     const seam_material *material);
SEAM_API bool seam_mesh_get_material(seam_renderer *renderer, seam_mesh mesh,
                                     seam_material *material);

/// The pose is local to the parent. A negative scale mirrors, and 0 flattens. The rotation is
/// brought to length 1.
SEAM_API bool seam_mesh_set_pose(seam_renderer *renderer, seam_mesh mesh,
                                 const seam_transform *pose);
SEAM_API bool seam_mesh_get_pose(seam_renderer *renderer, seam_mesh mesh, seam_transform *pose);
SEAM_API bool seam_mesh_set_position(seam_renderer *renderer, seam_mesh mesh, seam_vec3 position);
SEAM_API bool seam_mesh_get_world_position(seam_renderer *renderer, seam_mesh mesh,
                                           seam_vec3 *position);

/// Places the shape relative to the mesh's own pose, without moving its children. NULL clears it.
SEAM_API bool seam_mesh_set_offset(seam_renderer *renderer, seam_mesh mesh,
                                   const seam_transform *offset);

/// A null parent is the root. The local pose is kept. A loop is refused.
SEAM_API bool seam_mesh_set_parent(seam_renderer *renderer, seam_mesh mesh, seam_mesh parent);
SEAM_API bool seam_mesh_get_parent(seam_renderer *renderer, seam_mesh mesh, seam_mesh *parent);

/// A hidden mesh is not drawn and casts no shadow. Its children are unaffected.
SEAM_API bool seam_mesh_set_visible(seam_renderer *renderer, seam_mesh mesh, bool visible);
SEAM_API bool seam_mesh_get_visible(seam_renderer *renderer, seam_mesh mesh, bool *visible);

// ---- Lights and shadows ----

/// Start from seam_light_defaults(). The oldest SEAM_MAX_LIGHTS enabled lights are drawn.
typedef struct seam_light_desc {
    seam_light_kind kind;
    /// Of a directional light's rays, or towards a hemispheric light's sky. Any length; zero means
    /// straight down, or up.
    seam_vec3 direction;
    float intensity;
    seam_rgb diffuse;
    seam_rgb specular;
    seam_rgb ground; ///< Hemispheric: the colour from below.
    bool enabled;

    /// Directional. One light's shadow is drawn: that of the oldest which has a caster. It covers a
    /// square about the point the camera looks at, and all casters above and below that square.
    bool shadows;
    uint32_t shadow_map_size; ///< Texels on each side, from 1 to SEAM_MAX_SHADOW_MAP_SIDE.
    float shadow_extent;      ///< Half the side of the square, in world units.
    float shadow_kept_light;  ///< The share of this light that a shadow lets through.
} seam_light_desc;

/// Directional: rays along (-1, -3, -1), intensity 0.8, white, with shadows of 1024 texels over
/// 25 units each way that keep 0.4. Hemispheric: up, 0.3, white over 0.2 grey, no highlights.
SEAM_API seam_light_desc seam_light_defaults(seam_light_kind kind);

/// A NULL description is the default directional light.
SEAM_API seam_light seam_light_create(seam_renderer *renderer, const seam_light_desc *desc);
SEAM_API bool seam_light_destroy(seam_renderer *renderer, seam_light light);
SEAM_API bool seam_light_set(seam_renderer *renderer, seam_light light,
                             const seam_light_desc *desc);
SEAM_API bool seam_light_get(seam_renderer *renderer, seam_light light, seam_light_desc *desc);

/// Makes a mesh cast the shadow of `light`. A null light means whichever directional light casts,
/// now or later. The caster ends with its mesh, and casts nothing once its light is gone.
SEAM_API seam_shadow_caster seam_shadow_caster_create(seam_renderer *renderer, seam_mesh mesh,
                                                      seam_light light);
SEAM_API bool seam_shadow_caster_destroy(seam_renderer *renderer, seam_shadow_caster caster);

/// Meshes start out not receiving shadows.
SEAM_API bool seam_mesh_set_receives_shadows(seam_renderer *renderer, seam_mesh mesh,
                                             bool receives);

// ---- Cameras ----

/// eye = target + distance * (cos alpha * sin beta, cos beta, sin alpha * sin beta).
/// Start from seam_orbit_defaults().
typedef struct seam_orbit {
    seam_vec3 target;
    float alpha;
    float beta;     ///< 0 is overhead. Kept inside (0, pi).
    float distance; ///< Kept above 0.
    float fov;      ///< Vertical.
    float near_distance, far_distance;
} seam_orbit;

/// Unit vectors, but for the eye.
typedef struct seam_camera_axes {
    seam_vec3 eye, forward, right, up;
} seam_camera_axes;

/// At the origin, alpha pi / 2, beta pi / 3, distance 15, fov 0.8, seeing from 1 to 10,000.
SEAM_API seam_orbit seam_orbit_defaults(void);

/// The view is that of the camera last activated, or else of the oldest one. NULL is the defaults.
SEAM_API seam_camera seam_camera_create_orbit(seam_renderer *renderer, const seam_orbit *orbit);
SEAM_API bool seam_camera_destroy(seam_renderer *renderer, seam_camera camera);
SEAM_API bool seam_camera_activate(seam_renderer *renderer, seam_camera camera);
SEAM_API bool seam_camera_set_orbit(seam_renderer *renderer, seam_camera camera,
                                    const seam_orbit *orbit);
SEAM_API bool seam_camera_get_orbit(seam_renderer *renderer, seam_camera camera, seam_orbit *orbit);
SEAM_API bool seam_camera_get_axes(seam_renderer *renderer, seam_camera camera,
                                   seam_camera_axes *axes);

// ---- Watching calls ----

#define SEAM_MAX_CALL_NUMBERS 32

/// One call to a function of this header that makes, changes, destroys or draws something. It
/// lasts only while the observer runs.
typedef struct seam_render_call {
    const char *function; ///< Such as "seam_mesh_set_pose". The text is static.
    bool succeeded;
    /// The id of the handle acted on or made, or 0. Handles of different kinds never share an id.
    uint64_t object;
    uint64_t other; ///< The id of a second handle, such as a parent, or 0.
    uint64_t third; ///< The id of a third handle: a new caster's light, after its mesh. Or 0.
    /// The remaining arguments, with structs spread out in the order of their members. A NULL that
    /// stands for defaults reads as those, and a NULL shape as primitive -1 with zeroes.
    double numbers[SEAM_MAX_CALL_NUMBERS];
    uint32_t number_count;
} seam_render_call;

typedef void (*seam_render_observer)(void *user, const seam_render_call *call);

/// Calls `observer` after each such call, until it is removed. With none, this costs nothing. An
/// observer may read from the renderer but must not change it.
SEAM_API bool seam_renderer_add_observer(seam_renderer *renderer, seam_render_observer observer,
                                         void *user);
SEAM_API void seam_renderer_remove_observer(seam_renderer *renderer, seam_render_observer observer,
                                            void *user);

SEAM_END_DECLARATIONS

#endif

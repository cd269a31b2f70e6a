// How components reach the screen. Each kind of node has one sync, and only this folder calls the
// renderer. These files only read components, so gameplay cannot come to depend on the picture.
#ifndef SEAM_COMPONENTS_DRAW_H
#define SEAM_COMPONENTS_DRAW_H

#include <seam/arcade.h>

/// In the order that they run: a shadow caster needs its light's node.
typedef enum seam_drawn_kind {
    SEAM_DRAWN_SUNS,
    SEAM_DRAWN_SKIES,
    SEAM_DRAWN_POINTS,
    SEAM_DRAWN_SPOTS,
    SEAM_DRAWN_SKYBOXES,
    SEAM_DRAWN_MESHES,
    SEAM_DRAWN_MODELS,
    SEAM_DRAWN_SIGNS,
    SEAM_DRAWN_HEALTH_BARS,
    SEAM_DRAWN_MONEY,
    SEAM_DRAWN_SOUNDS,
    SEAM_DRAWN_EYES,
    SEAM_DRAWN_CAMERAS,
    SEAM_DRAWN_FLATS,
    SEAM_DRAWN_FLAT_CAMERAS,
    SEAM_DRAWN_NAMEPLATES,
    SEAM_DRAWN_SCOREBOARDS,
    SEAM_DRAWN_ROUNDS,
    SEAM_DRAWN_KINDS,
} seam_drawn_kind;

/// The `user` of every sync.
typedef struct seam_drawing {
    seam_world *world;
    seam_renderer *renderer; ///< These two are looked up before each run.
    seam_canvas *canvas;
    seam_registry *registries[SEAM_DRAWN_KINDS];
    seam_sync *syncs[SEAM_DRAWN_KINDS];
    seam_camera shown_camera;
    seam_entity flat_camera;
} seam_drawing;

/// One kind of node. The sync's registry, user and condition are filled in for it.
typedef struct seam_drawer {
    seam_registry_desc (*describe_registry)(seam_world *world);
    /// In place of that, for nodes that have no parents. It is given the world.
    void (*detach)(void *world, seam_node node);
    seam_sync_desc sync;
    bool follows_hierarchy;
    bool needs_canvas; ///< And not the renderer.
} seam_drawer;

extern const seam_drawer seam_sun_drawer, seam_sky_drawer, seam_mesh_drawer, seam_camera_drawer;
extern const seam_drawer seam_point_drawer, seam_spot_drawer, seam_skybox_drawer;
extern const seam_drawer seam_model_drawer, seam_sign_drawer, seam_health_bar_drawer;
extern const seam_drawer seam_money_drawer, seam_sound_drawer, seam_eye_drawer;
extern const seam_drawer seam_scoreboard_drawer, seam_round_drawer;
extern const seam_drawer seam_flat_drawer, seam_flat_camera_drawer, seam_nameplate_drawer;

/// Their `user` is filled in for them.
extern const seam_system_desc seam_flat_camera_chooser, seam_nameplate_follower,
    seam_parent_follower;
extern const seam_system_desc seam_clip_follower, seam_money_follower, seam_ear_follower;
extern const seam_system_desc seam_scoreboard_follower, seam_round_follower, seam_burst_thrower;
extern const seam_system_desc seam_collider_outliner, seam_sight_outliner;

bool seam_drawing_install(seam_world *world);
bool seam_drawing_install_effects(seam_world *world);

/// Null when the entity has none, or the library is not installed.
seam_node seam_drawing_node(const seam_world *world, seam_drawn_kind kind, seam_entity entity);

/// Activates the camera that gives the picture, unless it was the last one so activated.
void seam_drawing_show_camera(seam_drawing *drawing);

/// Zeroed memory for a node that is a struct of its drawer's own, or NULL; and the way to free it.
void *seam_drawing_allocate(const seam_drawing *drawing, size_t size);
void seam_drawing_free(const seam_world *world, const void *node);

/// The light whose shadow a Shadow (which may be NULL) asks for; null for whichever casts.
seam_light seam_drawing_shadow_light(const seam_drawing *drawing, const seam_shadow *shadow);

/// As seam_entity_model, without looking for the sync.
seam_model seam_drawing_model(const seam_drawing *drawing, seam_entity entity);

/// For nodes that do not nest, such as lights: the sync gives one below another of its `type` only
/// its local pose.
seam_transform seam_drawing_world_pose(const seam_drawing *drawing, const seam_sync_view *view,
                                       const seam_type *type);

/// A pose as seen from +Z, in the canvas's directions.
seam_canvas_pose seam_drawing_flatten(const seam_transform *pose);

/// Shows a picture file that has changed.
void seam_drawing_refresh_picture(const seam_drawing *drawing, const char *location);

/// The `apply` of a sync whose nodes another system brings up to date in every frame.
void seam_drawing_leave_to_follower(void *user, seam_node node, const seam_sync_view *view);

/// For a sync whose nodes take any new value.
bool seam_drawing_keep_node(void *user, const void *before, const void *now);

#endif

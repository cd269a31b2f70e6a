// Components that show a glTF model, and play its clips.
#ifndef SEAM_ARCADE_MODEL_H
#define SEAM_ARCADE_MODEL_H

#include <seam/ecs.h>
#include <seam/render.h>

SEAM_BEGIN_DECLARATIONS

typedef enum seam_face_mode {
    SEAM_FACE_VELOCITY,
    SEAM_FACE_PROXY,
} seam_face_mode;

typedef struct seam_mesh_skin {
    const char *albedo_texture, *emissive_texture;
    const char *extras_flag;
} seam_mesh_skin;

typedef struct seam_mesh_fit {
    const char *mesh_name_filter;
    float fit_height, fit_length; ///< The first that is above 0 replaces the scale.
    float yaw, pitch;
    bool seat_on_ground;
    float y_offset;
} seam_mesh_fit;

/// "Mesh". Start from seam_mesh_model_defaults().
typedef struct seam_mesh_model {
    const char *asset_server_url; ///< Only for files, where it is joined to the paths.
    const char *src;
    /// An entity that has no Transform gets one with this pose. After that it is an offset.
    seam_vec3 position;
    seam_quat rotation;
    float scale;
    bool visible;
    float opacity;
    bool auto_load; ///< While false there is no model.
    bool lock_root_motion;
    /// The model stays upright, and faces as `face_mode` says instead of turning with the entity.
    bool follow;
    seam_face_mode face_mode;
    float yaw_offset;
    float follow_y; ///< While it follows, its height in the world.
    bool has_follow_y;
    seam_mesh_skin skin;
    bool has_skin;
    seam_mesh_fit fit;
    bool has_fit;
    bool no_lights;
} seam_mesh_model;

SEAM_API extern const seam_type seam_mesh_model_type;
SEAM_API seam_mesh_model seam_mesh_model_defaults(const char *src);

/// The file of an entity's Mesh from mesh.loaded on, or NULL. It is the world's.
SEAM_API const seam_model_file *seam_entity_model_file(const seam_world *world, seam_entity entity);

/// The model that shows an entity's Mesh, or null before it is first drawn. It is the sync's own:
/// read it, or hang meshes of yours below its nodes.
SEAM_API seam_model seam_entity_model(const seam_world *world, seam_entity entity);

/// Of mesh.load, .loading, .loaded and .error. What does not apply is empty.
typedef struct seam_model_payload {
    const char *src;
    const char *error;
    seam_list animation_names; ///< Of const char *.
} seam_model_payload;

SEAM_API extern const seam_type seam_model_payload_type;

// ---- Clips. mesh.faceLock takes a seam_lock_payload. ----

typedef enum seam_gait {
    SEAM_GAIT_IDLE,
    SEAM_GAIT_WALK,
    SEAM_GAIT_RUN,
    SEAM_GAITS,
} seam_gait;

/// Of animation.state.changed and .blend.updated, and the live state of an Animation.
typedef struct seam_gait_blend {
    seam_gait state;
    float weights[SEAM_GAITS];
    float speed_ratio;
} seam_gait_blend;

SEAM_API extern const seam_type seam_gait_blend_type;

/// "Animation": blends three looping clips by how fast the entity goes.
typedef struct seam_animation {
    const char *clips[SEAM_GAITS];
    bool auto_play;
    float speeds[SEAM_GAITS]; ///< At which each gait is pure.
    float speed_smooth_rate, blend_speed;
    float min_speed_ratio, max_speed_ratio;

    bool is_ready;
    float target_speed, speed;
    seam_gait_blend blend;
    float times[SEAM_GAITS];
} seam_animation;

SEAM_API extern const seam_type seam_animation_type;

/// Of animation.speed.set.
typedef struct seam_speed_payload {
    float speed;
} seam_speed_payload;

SEAM_API extern const seam_type seam_speed_payload_type;

/// "SkeletonAnimator": loops one clip, and interrupts it with others that play once.
typedef struct seam_skeleton_animator {
    const char *default_loop_clip;
    float default_once_seconds; ///< For a clip that the model lacks.

    const char *loop_clip;
    const char *once_clip; ///< It counts while `once_seconds` is above 0.
    float once_seconds;
    bool holds;
    float time;
} seam_skeleton_animator;

SEAM_API extern const seam_type seam_skeleton_animator_type;

/// Of every skeletonAnimator event.
typedef struct seam_clip_payload {
    const char *clip;
    bool hold;
    float duration_seconds; ///< 0 is the clip's own.
} seam_clip_payload;

SEAM_API extern const seam_type seam_clip_payload_type;

SEAM_END_DECLARATIONS

#endif

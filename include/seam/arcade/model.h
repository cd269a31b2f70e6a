// Components that show a glTF model, and play its clips.
#ifndef SEAM_ARCADE_MODEL_H
#define SEAM_ARCADE_MODEL_H

#include <seam/arcade/mesh.h>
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
    seam_list hidden_parts; ///< Of const char *: names of nodes.
    bool spawns_objects;
    const char *object;
    bool has_spawned;
    seam_shader_material material; ///< A shader for every part.
} seam_mesh_model;

SEAM_API extern const seam_type seam_mesh_model_type;
SEAM_API seam_mesh_model seam_mesh_model_defaults(const char *src);

/// The file of an entity's Mesh from mesh.loaded on, or NULL. It is the world's.
SEAM_API const seam_model_file *seam_entity_model_file(const seam_world *world, seam_entity entity);

/// The model that shows an entity's Mesh, or null before it is first drawn. It is the sync's own:
/// read it, or hang meshes of yours below its nodes.
SEAM_API seam_model seam_entity_model(const seam_world *world, seam_entity entity);

/// Where a node or a bone of an entity's Mesh is in the entity's own space, as of the last step and
/// alike under every renderer. False while the model is not there, and when it has no such node.
/// Not for a parallel system.
SEAM_API bool seam_entity_node_pose(const seam_world *world, seam_entity entity, const char *node,
                                    seam_transform *pose);

/// "BoneAttachment": in each step, sets the entity's Transform to that of a bone or a node of its
/// parent's Mesh, and then this offset.
typedef struct seam_bone_attachment {
    const char *bone;
    seam_transform offset;
} seam_bone_attachment;

SEAM_API extern const seam_type seam_bone_attachment_type;

/// Of mesh.part.visible.set.
typedef struct seam_part_payload {
    const char *part;
    bool visible;
} seam_part_payload;

SEAM_API extern const seam_type seam_part_payload_type;

/// "ModelCamera": looks through a camera of the entity's Mesh. The oldest active one is shown,
/// ahead of any other camera.
typedef struct seam_model_camera {
    const char *camera; ///< NULL is the file's first.
} seam_model_camera;

SEAM_API extern const seam_type seam_model_camera_type;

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

/// One of a SkeletonAnimator's `states`.
typedef struct seam_animator_state {
    const char *clip;
    const char
        *on; ///< The event that plays it once. With none, it plays while its conditions hold.
    seam_list conditions; ///< Of seam_rule_condition.
    bool hold;
    float speed;
    float fade_seconds;
    bool has_fade_seconds;
} seam_animator_state;

/// One of a SkeletonAnimator's `cues`.
typedef struct seam_animator_cue {
    const char *clip;
    float at; ///< In the clip's own seconds.
    const char *emit;
} seam_animator_cue;

#define SEAM_MAX_FADING_CLIPS 3

/// A clip as a SkeletonAnimator shows it.
typedef struct seam_shown_clip {
    int32_t clip; ///< Its index in the file; -1 for the entity's Animation, or the pose at rest.
    float time, speed;
    bool loops;
    float weight, last_weight; ///< After the last step, and before it.
} seam_shown_clip;

/// "SkeletonAnimator": loops one clip, interrupts it with others that play once, and fades between
/// them. Start from seam_skeleton_animator_defaults().
typedef struct seam_skeleton_animator {
    const char *default_loop_clip;
    float default_once_seconds; ///< For a clip that the model lacks.

    const char *loop_clip;
    const char *once_clip; ///< It counts while `once_seconds` is above 0.
    float once_seconds;
    bool holds;
    float time;

    float fade_seconds;
    seam_list states; ///< Of seam_animator_state. An earlier one comes before a later one.
    seam_list cues;   ///< Of seam_animator_cue.

    const char *clip; ///< The one that plays; NULL for the entity's Animation, or none.
    int32_t state,
        once_state;        ///< 1 + the index of the state that loops, and that interrupts; or 0.
    bool restarts;         ///< A clip has been started since the last step.
    seam_shown_clip shown; ///< It has no weight until the model is there.
    seam_shown_clip fading[SEAM_MAX_FADING_CLIPS];
    float fade_rate;   ///< The weight that those lose in a second.
    int32_t cued_clip; ///< The index of the clip that cues last went by, and its time then.
    float cued_time;
} seam_skeleton_animator;

SEAM_API extern const seam_type seam_skeleton_animator_type;
SEAM_API seam_skeleton_animator seam_skeleton_animator_defaults(void);

/// Of every skeletonAnimator event.
typedef struct seam_clip_payload {
    const char *clip;
    bool hold;
    float duration_seconds; ///< 0 is the clip's own.
} seam_clip_payload;

SEAM_API extern const seam_type seam_clip_payload_type;

SEAM_END_DECLARATIONS

#endif

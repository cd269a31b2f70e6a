// The components of the library, and what their files share.
#ifndef SEAM_ARCADE_LIBRARY_H
#define SEAM_ARCADE_LIBRARY_H

#include <seam/arcade.h>

/// Whose pose fills a Transform that a file leaves out: the highest.
enum {
    SEAM_POSE_RANK_LIGHT = 1,
    SEAM_POSE_RANK_MODEL = 2,
    SEAM_POSE_RANK_PRIMITIVE = 3,
};

/// Above any size or speed that a game needs, and far enough below overflow to be multiplied.
#define SEAM_ARCADE_HUGE 1e9

extern const seam_registration seam_mesh_primitive_registration;
extern const seam_registration seam_mesh_model_registration;
extern const seam_registration seam_animation_registration;
extern const seam_registration seam_skeleton_animator_registration;
extern const seam_registration seam_neon_sign_registration;
extern const seam_registration seam_shadow_registration;
extern const seam_registration seam_directional_light_registration;
extern const seam_registration seam_hemispheric_light_registration;
extern const seam_registration seam_point_light_registration;
extern const seam_registration seam_spot_light_registration;
extern const seam_registration seam_skybox_registration;
extern const seam_registration seam_fog_registration;
extern const seam_registration seam_tone_mapping_registration;
extern const seam_registration seam_glow_layer_registration;
extern const seam_registration seam_keyboard_mover_registration;
extern const seam_registration seam_arc_camera_registration;
extern const seam_registration seam_save_load_registration;
extern const seam_registration seam_sprite_registration;
extern const seam_registration seam_text_registration;
extern const seam_registration seam_nameplate_registration;
extern const seam_registration seam_camera_2d_registration;

/// An `entity_added` hook for a component that has no pose of its own, but needs one.
void seam_arcade_ensure_transform(seam_system *system, seam_entity entity);

/// Does for an entity made in code what the loader does for one in a file: unless it has a
/// Transform, it gets one with this pose, which then becomes an offset of nothing.
void seam_arcade_take_pose(seam_world *world, seam_entity entity, seam_vec3 *position,
                           seam_quat *rotation);

/// A component of the entity that a message is about, for writing; NULL when it has none.
void *seam_arcade_addressee(const seam_system *system, const seam_message *message,
                            const seam_type *type);

/// Replaces a string in a component, unless it is equal. NULL counts as empty.
void seam_arcade_set_text(const seam_system *system, const char **member, const char *text);
bool seam_arcade_same_text(const char *a, const char *b);

/// Logs a warning that names the entity.
void seam_arcade_warn(const seam_world *world, seam_entity entity, const char *format, ...)
    SEAM_PRINTF(3);

/// A turn about Y, and back: the yaw at which a rotation's +Z points.
seam_quat seam_arcade_yaw(float yaw);
float seam_arcade_yaw_of(seam_quat rotation);

/// `value`, moved towards `goal` by at most `step`.
static inline float seam_arcade_approach(float value, float goal, float step)
{
    return seam_clamp(goal, value - step, value + step);
}

/// Defines each event of a table on the system's bus, and writes its id to `ids`.
bool seam_arcade_define(seam_system *system, const seam_event_info *emits, seam_event *ids);

/// Subscribes the system to each event of a table, with the listener at the same index.
bool seam_arcade_listen(seam_system *system, const seam_event_info *hears,
                        const seam_listener *listeners);

/// Emits the event at `index` of the ids that the system's state begins with.
void seam_arcade_emit(const seam_system *system, uint32_t index, seam_entity entity,
                      const void *payload);

/// Whether two numbers, or any parts of two vectors or colours, differ by more than a thousandth.
bool seam_arcade_number_differs(float a, float b);
bool seam_arcade_vector_differs(seam_vec3 a, seam_vec3 b);
bool seam_arcade_color_differs(seam_rgb a, seam_rgb b);

#endif

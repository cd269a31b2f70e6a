// The components of the library, and what their files share.
#ifndef SEAM_COMPONENTS_LIBRARY_H
#define SEAM_COMPONENTS_LIBRARY_H

#include <seam/arcade.h>

/// Whose pose fills a Transform that a file leaves out: the highest.
enum {
    SEAM_POSE_RANK_LIGHT = 1,
    SEAM_POSE_RANK_MODEL = 2,
    SEAM_POSE_RANK_PRIMITIVE = 3,
};

/// Above any size or speed that a game needs, and far enough below overflow to be multiplied.
#define SEAM_ARCADE_HUGE 1e9

/// The rows of a field table, for a file that has defined COMPONENT as its struct.
#define SEAM_ROW(member, name, kind) SEAM_FIELD(COMPONENT, member, name, SEAM_KIND_##kind)
#define SEAM_AMOUNT(member, name)                                                                  \
    SEAM_ROW(member, name, FLOAT), .minimum = 0, .maximum = SEAM_ARCADE_HUGE
#define SEAM_WHOLE(member, name, most) SEAM_ROW(member, name, INT), .minimum = 0, .maximum = (most)
#define SEAM_IF_SET(member) .presence = SEAM_PRESENCE(COMPONENT, has_##member)

/// The element of a list of names.
extern const seam_field seam_text_element;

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
extern const seam_registration seam_player_input_registration;
extern const seam_registration seam_keyboard_mover_registration;
extern const seam_registration seam_twin_stick_shooter_registration;
extern const seam_registration seam_first_person_camera_registration;
extern const seam_registration seam_movement_registration;
extern const seam_registration seam_jump_registration;
extern const seam_registration seam_spin_registration;
extern const seam_registration seam_pool_registration;
extern const seam_registration seam_entity_pool_registration;
extern const seam_registration seam_pool_slot_registration;
extern const seam_registration seam_bullet_pool_registration;
extern const seam_registration seam_enemy_spawner_registration;
extern const seam_registration seam_obstacle_registration;
extern const seam_registration seam_obstacle_field_registration;
extern const seam_registration seam_line_of_sight_registration;
extern const seam_registration seam_enemy_registration;
extern const seam_registration seam_twin_stick_enemy_registration;
extern const seam_registration seam_bullet_registration;
extern const seam_registration seam_flash_registration;
extern const seam_registration seam_health_registration;
extern const seam_registration seam_health_bar_registration;
extern const seam_registration seam_physics_world_registration;
extern const seam_registration seam_rigid_body_registration;
extern const seam_registration seam_collectible_registration;
extern const seam_registration seam_money_field_registration;
extern const seam_registration seam_score_registration;
extern const seam_registration seam_scoreboard_registration;
extern const seam_registration seam_shooter_camera_registration;
extern const seam_registration seam_arc_camera_registration;
extern const seam_registration seam_camera_follow_registration;
extern const seam_registration seam_round_registration;
extern const seam_registration seam_sound_registration;
extern const seam_registration seam_burst_registration;
extern const seam_registration seam_save_load_registration;
extern const seam_registration seam_sprite_registration;
extern const seam_registration seam_text_registration;
extern const seam_registration seam_nameplate_registration;
extern const seam_registration seam_camera_2d_registration;

/// Adds one of the library's systems, to which a disabled component is one that is not there.
bool seam_arcade_add_system(seam_world *world, seam_system_desc desc);

/// An `entity_added` hook for a component that has no pose of its own, but needs one.
void seam_arcade_ensure_transform(seam_system *system, seam_entity entity);

/// Does for an entity made in code what the loader does for one in a file: unless it has a
/// Transform, it gets one with this pose, which then becomes an offset of nothing.
void seam_arcade_take_pose(seam_world *world, seam_entity entity, seam_vec3 *position,
                           seam_quat *rotation);

/// A component of the entity that a message is about, for writing; NULL unless it is enabled.
void *seam_arcade_addressee(const seam_system *system, const seam_message *message,
                            const seam_type *type);

/// Replaces a string in a component, unless it is equal. NULL counts as empty.
void seam_arcade_set_text(const seam_system *system, const char **member, const char *text);
bool seam_arcade_same_text(const char *a, const char *b);

/// Logs a warning that names the entity.
void seam_arcade_warn(const seam_world *world, seam_entity entity, const char *format, ...)
    SEAM_PRINTF(3);

/// Logs an error, for a part of the world that is lost.
void seam_arcade_fail(const seam_world *world, seam_entity entity, const char *format, ...)
    SEAM_PRINTF(3);

/// The world's way of reading files; the disk when it has none.
seam_asset_source seam_arcade_assets(const seam_world *world);

/// Reads a file, which the caller releases. A failure gives a warning.
bool seam_arcade_read_asset(const seam_world *world, const char *location, seam_file *file);
void seam_arcade_warn_of_file(const seam_world *world, const char *location, const char *message);

/// 1 while either key is down, and else 0. The second may be NULL.
float seam_arcade_push(const seam_input *input, const char *code, const char *other);

/// A turn about Y, and back: the yaw at which a rotation's +Z points.
seam_quat seam_arcade_yaw(float yaw);
float seam_arcade_yaw_of(seam_quat rotation);

/// From -pi to pi.
float seam_arcade_shortest_turn(float from, float to);

/// `value`, moved towards `goal` by at most `step`.
static inline float seam_arcade_approach(float value, float goal, float step)
{
    return seam_clamp(goal, value - step, value + step);
}

/// `seconds` a step later, or for a negative `dt` earlier. Plain sums of floats drift by seconds in
/// an hour, so one that is within rounding of a whole number of steps is made that.
float seam_arcade_tick(float seconds, float dt);

/// Whether a count of seconds has come to a limit, as nearly as steps of `dt` can tell.
static inline bool seam_arcade_is_due(float seconds, float limit, float dt)
{
    return seconds >= limit - dt / 4;
}

/// Defines each of `emits`, and writes its id to the start of the system's state. Subscribes to
/// each of `hears` with the listener at the same index. Either table may be NULL.
bool seam_arcade_start(seam_system *system, const seam_event_info *emits,
                       const seam_event_info *hears, const seam_listener *listeners);

/// Subscribes a system to an event that a component names, or warns that there is none.
void seam_arcade_listen_to(seam_system *system, seam_entity entity, const char *event,
                           seam_listener listener);

/// Whether a message is of the event with this name.
bool seam_arcade_is_event(const seam_system *system, const seam_message *message, const char *name);

/// Emits the event at `index` of the ids that the system's state begins with.
void seam_arcade_emit(const seam_system *system, uint32_t index, seam_entity entity,
                      const void *payload);

/// Whether two numbers, or any parts of two vectors or colours, differ by more than a thousandth.
bool seam_arcade_number_differs(float a, float b);
bool seam_arcade_vector_differs(seam_vec3 a, seam_vec3 b);
bool seam_arcade_color_differs(seam_rgb a, seam_rgb b);

#endif

// What the ready components are written with, for components of your own. docs/architecture.md
// shows how to write one. All of it is safe inside a loop, a hook or a listener.
#ifndef SEAM_COMPONENTS_AUTHORING_H
#define SEAM_COMPONENTS_AUTHORING_H

#include <seam/components.h>

SEAM_BEGIN_DECLARATIONS

// ---- Field tables ----

/// Above any size or speed that a game needs, and far enough below overflow to be multiplied.
#define SEAM_HUGE 1e9

/// In C, the rows of a table, for a file that has defined COMPONENT as its struct: any field, a
/// number that is not negative, a count, and a field of live state. SEAM_IF_SET makes a row
/// optional, by a member whose name starts with `has_`.
#define SEAM_ROW(member, name, kind) SEAM_FIELD(COMPONENT, member, name, SEAM_KIND_##kind)
#define SEAM_AMOUNT(member, name) SEAM_ROW(member, name, FLOAT), .minimum = 0, .maximum = SEAM_HUGE
#define SEAM_WHOLE(member, name, most) SEAM_ROW(member, name, INT), .minimum = 0, .maximum = (most)
#define SEAM_STATE(member, name, kind) SEAM_ROW(member, name, kind), .is_state = true
#define SEAM_IF_SET(member) .presence = SEAM_PRESENCE(COMPONENT, has_##member)

/// The element of a list of strings.
SEAM_API extern const seam_field seam_text_element;

/// Whether two strings are equal. NULL counts as empty.
SEAM_API bool seam_same_text(const char *a, const char *b);

/// Replaces a string in a component with a copy of `text`, unless they are the same.
SEAM_API void seam_system_set_text(const seam_system *system, const char **member,
                                   const char *text);

// ---- Systems ----

/// In SEAM_PHASE_BEFORE_STEP pools are built, the spatial hash is emptied, and then it is filled.
/// In SEAM_PHASE_RENDER the camera is chosen after the syncs have run.
enum {
    SEAM_PRIORITY_BUILD = 900,
    SEAM_PRIORITY_CLEAR_SPACE = 800,
    SEAM_PRIORITY_FILL_SPACE = 700,
    SEAM_PRIORITY_VIEW = -1,
};

/// An `entity_added` hook for a component that has no pose of its own, but needs one.
SEAM_API void seam_ensure_transform(seam_system *system, seam_entity entity);

/// An `entity_removed` hook for a component that walks a Character.
SEAM_API void seam_stop_walking(seam_system *system, seam_entity entity);

/// Does for an entity made in code what the loader does for one in a file. Unless it has a
/// Transform, it gets one with this pose, and the pose becomes an offset of nothing.
SEAM_API void seam_entity_take_pose(seam_world *world, seam_entity entity, seam_vec3 *position,
                                    seam_quat *rotation);

/// The active entity with this component, or this tag, that was spawned first; or null.
SEAM_API seam_entity seam_world_oldest(seam_world *world, const seam_type *type);
SEAM_API seam_entity seam_world_oldest_tagged(seam_world *world, const char *tag);

/// That entity's component, for writing; or NULL.
SEAM_API void *seam_world_edit_oldest(seam_world *world, const seam_type *type);

/// For a listener: a component of the entity that a message is about, for writing. NULL unless the
/// entity has it, and it is enabled.
SEAM_API void *seam_message_edit(const seam_system *system, const seam_message *message,
                                 const seam_type *type);

/// Each logs a message that names the entity: a warning, and an error for something that is lost.
SEAM_API void seam_entity_warn(const seam_world *world, seam_entity entity, const char *format, ...)
    SEAM_PRINTF(3);
SEAM_API void seam_entity_fail(const seam_world *world, seam_entity entity, const char *format, ...)
    SEAM_PRINTF(3);

// ---- Text ----

/// The font that an asset field names, which falls back on the scene's. It is read once, as by
/// seam_fonts_load. A path that is NULL or empty gives null, which is the scene's fonts alone.
SEAM_API seam_font seam_world_font(const seam_world *world, const char *path);

// ---- Input ----

/// How far right and forward the four usual actions of moving push: each is from -1 to 1. The input
/// and the filter may be NULL.
SEAM_API seam_vec2 seam_input_movement(const seam_input *input, const seam_action_filter *filter);

// ---- Time ----

/// `seconds` a step later, or for a negative `dt` earlier. Plain sums of floats drift by seconds in
/// an hour, so one that is within rounding of a whole number of steps is made that.
SEAM_API float seam_seconds_add(float seconds, float dt);

/// Whether a count of seconds has come to a limit, as nearly as steps of `dt` can tell.
SEAM_API inline bool seam_seconds_reached(float seconds, float limit, float dt)
{
    return seconds >= limit - dt / 4;
}

/// `value`, moved towards `goal` by at most `step`.
SEAM_API inline float seam_approach(float value, float goal, float step)
{
    return seam_clamp(goal, value - step, value + step);
}

// ---- Checks, besides those of <seam/scene/check.h> ----

/// Warns unless the entity has a MeshPrimitive or a Mesh, and returns whether it has.
SEAM_API bool seam_check_need_mesh(seam_check *check);

/// Whether the entity has a Sprite, a Text or a TileMap, and no mesh.
SEAM_API bool seam_check_is_flat(const seam_check *check);

/// Warns of a length or a speed that is left at its default, which suits an entity of one unit, on
/// a Sprite that is measured in pixels.
SEAM_API void seam_check_pixels(seam_check *check, const char *field, float value, float usual);

/// Warns of a field that is unset, without which its component does nothing. Empty text is taken to
/// be meant, as for a label that the game fills in.
SEAM_API void seam_check_need_text(seam_check *check, const char *field, const char *text);

/// Each warns of a name that is no key's code, or no clip of the entity's model. NULL and empty
/// text name nothing, and pass.
SEAM_API void seam_check_key(seam_check *check, const char *field, const char *code);
SEAM_API void seam_check_clip(seam_check *check, const char *field, const char *clip);

/// The model of the entity's Mesh; NULL when it has none that can be read.
SEAM_API const seam_model_file *seam_check_model(seam_check *check);

SEAM_END_DECLARATIONS

#endif

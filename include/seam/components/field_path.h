// Naming a field in text, such as "Health.hp", "Transform.position.y" or "Sprite.color.a", and then
// reading and writing it on any entity. It goes by the field tables, so it reaches every component.
//
//     seam_field_path height;
//     double y = 0;
//     if (seam_field_path_resolve(world, "Transform.position.y", &height, NULL) &&
//         seam_entity_read_number(world, lift, &height, &y)) {
//         seam_entity_write_number(world, lift, &height, y + 1);
//     }
//
// A path is a component, a field, the members of any structs on the way, and perhaps one part: x, y
// or z of a vector, r, g, b or a of a colour, or the Euler angle x, y or z of a rotation. Names are
// matched as in a scene file, in any letter case and by their aliases.
//
// All of it is safe inside a loop, a hook or a listener. Reading allocates nothing.
#ifndef SEAM_COMPONENTS_FIELD_PATH_H
#define SEAM_COMPONENTS_FIELD_PATH_H

#include <seam/scene/check.h>

SEAM_BEGIN_DECLARATIONS

// ---- Paths ----

/// Looks among the components of the world and of its loader. The path holds no text, and is good
/// for as long as the tables are. On failure it fills `error` (NULL is ignored) with the name that
/// is wrong, and the one that may have been meant.
SEAM_API bool seam_field_path_resolve(const seam_world *world, const char *text,
                                      seam_field_path *path, seam_error *error);

/// The same inside one table, such as an event's payload: the text starts with a field.
SEAM_API bool seam_field_path_resolve_in(const seam_type *type, const char *text,
                                         seam_field_path *path, seam_error *error);

/// How many numbers it names: 1 for a bool, an enum, a number or a part; 2 to 4 for a vector, a
/// colour or a quaternion; and 0 for anything else.
SEAM_API uint32_t seam_field_path_width(const seam_field_path *path);

/// The range that writing keeps each of those numbers in. Returns whether it is the field's own,
/// and not just all that its kind can hold.
SEAM_API bool seam_field_path_range(const seam_field_path *path, double *lowest, double *highest);

// ---- Reading ----
// Each fails quietly when the entity is dead, when its component is missing or disabled, when an
// optional field is unset, and for a field of another kind.

/// Of a path of width 1. A bool is 0 or 1, and an enum is the index of its choice.
SEAM_API bool seam_entity_read_number(const seam_world *world, seam_entity entity,
                                      const seam_field_path *path, double *number);

/// Of a path of any width. It fills that many numbers.
SEAM_API bool seam_entity_read_numbers(const seam_world *world, seam_entity entity,
                                       const seam_field_path *path, double *numbers);

/// Room for the text of a field that does not hold its own.
typedef struct seam_field_text {
    char text[136];
} seam_field_text;

/// A string itself, an enum's choice, "true" or "false", an entity's name, or numbers with ", "
/// between them. An unset string and a null entity are empty. Returns NULL on failure; otherwise
/// the text lasts until the field or `room` changes.
SEAM_API const char *seam_entity_read_text(const seam_world *world, seam_entity entity,
                                           const seam_field_path *path, seam_field_text *room);

/// The same two for a value of the path's type that is on no entity, such as a payload.
SEAM_API bool seam_value_read_numbers(const void *value, const seam_field_path *path,
                                      double *numbers);
SEAM_API const char *seam_value_read_text(const seam_world *world, const void *value,
                                          const seam_field_path *path, seam_field_text *room);

// ---- Writing ----
// A write sets an optional field, and marks the component as changed unless the field held that
// value already. It fails quietly, changing nothing, where reading would for the entity or the
// kind.

/// Each number is clamped to the range, and rounded for a whole number or an enum. A bool is true
/// from one half up. NaN fails.
SEAM_API bool seam_entity_write_number(seam_world *world, seam_entity entity,
                                       const seam_field_path *path, double number);
SEAM_API bool seam_entity_write_numbers(seam_world *world, seam_entity entity,
                                        const seam_field_path *path, const double *numbers);

/// Takes the text that reading gives, and fails for any that the field cannot hold. It also fails
/// for JSON and for an asset, whose path only the file that names it can resolve.
SEAM_API bool seam_entity_write_text(seam_world *world, seam_entity entity,
                                     const seam_field_path *path, const char *text);

// ---- Checking ----

/// What a component does with a path.
typedef enum seam_field_use {
    SEAM_FIELD_AS_ANYTHING,
    SEAM_FIELD_AS_NUMBER,  ///< It needs a width of 1.
    SEAM_FIELD_AS_NUMBERS, ///< It needs any width but 0.
    SEAM_FIELD_AS_TEXT,    ///< It needs what seam_entity_read_text can read.
} seam_field_use;

/// For a registration's `check`: warns, at the place of `field`, of text that names no field or one
/// of no use. Returns whether it filled `path`. NULL and empty text name nothing, with no warning.
SEAM_API bool seam_check_field_path(seam_check *check, const char *field, const char *text,
                                    seam_field_use use, seam_field_path *path);

/// Warns when an entity lacks the path's component. `entity` is the value of an entity field of the
/// component that is being checked, or null for its own entity.
SEAM_API bool seam_check_field_holder(seam_check *check, const char *field, seam_entity entity,
                                      const seam_field_path *path);

SEAM_END_DECLARATIONS

#endif

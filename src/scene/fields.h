// What reading, writing and describing must agree on about a field.
#ifndef SEAM_SCENE_FIELDS_H
#define SEAM_SCENE_FIELDS_H

#include "base/internal.h"
#include "reflect/internal.h"
#include "scene/internal.h"
#include "json/internal.h"

#include <seam/math.h>
#include <seam/types.h>

static inline bool seam_field_has_range(const seam_field *field)
{
    return field->minimum != 0 || field->maximum != 0;
}

typedef struct seam_range_text {
    char text[80];
} seam_range_text;

/// Such as "from 0 to 1" or "at least 3".
seam_range_text seam_field_describe_range(const seam_field *field);

/// What a nested struct starts from when a file gives it: its owner's default, or when that is all
/// zero or NULL, its own type's. NULL means all zero.
const void *seam_nested_defaults(const seam_type *type, const void *owners_default);

/// Steps through a field's aliases: moves `*alias` past `*length` bytes to the next one, and sets
/// its length. Start with the field's `aliases` and 0.
bool seam_next_alias(const char **alias, size_t *length);

/// How far `key` is from the field's own name: 0 for that, 1 for it in another letter case, from 2
/// on for its aliases, and UINT32_MAX when it does not name the field.
uint32_t seam_spelling_rank(const seam_field *field, const char *key);

/// The index of the field that a key gives, or `field_count`.
uint32_t seam_match_key(const seam_type *type, const char *key);

/// The member that loading takes for a field: the best spelling, and of equals the last.
seam_json seam_find_member(seam_json object, const seam_field *field);

/// NULL when there is none. Transform's own fields do not count.
const seam_field *seam_field_with_role(const seam_type *type, seam_role role);
bool seam_type_has_pose(const seam_type *type);

/// Whether a component fills an entity's Transform ahead of another.
bool seam_pose_outranks(const seam_type *type, int32_t rank, const seam_type *other,
                        int32_t other_rank);

/// One step on the way from a component to a value, for messages. Steps live on the stack.
typedef struct seam_step {
    const struct seam_step *outer;
    const char *name; ///< NULL for an item of a list.
    uint32_t index;
} seam_step;

/// Writes `entity "Hero": Path.points[2]: `, leaving out a NULL owner or step. Returns its length.
size_t seam_describe_trail(const char *noun, const char *owner, const seam_step *step, char *text,
                           size_t size);

// ---- field_path.c: what a field with `value_of` must hold ----

/// The field of `type` that says so, or NULL.
const seam_field *seam_find_namer(const seam_type *type, const seam_field *field);

/// By the text of that field, which may be NULL; and by a value of the type. Each is false when it
/// names nothing that is known, or an event with no payload.
bool seam_shape_named(const seam_loader *loader, const seam_field *namer, const char *text,
                      seam_field *shape);
bool seam_find_shape(const seam_loader *loader, const seam_type *type, const seam_field *field,
                     const void *value, seam_field *shape);

// ---- ignored_keys.c ----

typedef struct seam_ignored_key {
    const char *type;
    const char *after; ///< The field that a type's ignored keys are written behind.
    const char *name;
    seam_kind kind; ///< Its default is false, black or `number`; any JSON has none.
    double number;
} seam_ignored_key;

typedef struct seam_ignored_keys {
    const seam_ignored_key *keys;
    uint32_t count;
    const seam_field *after;
} seam_ignored_keys;

seam_ignored_keys seam_ignored_keys_of(const seam_type *type);
const seam_ignored_key *seam_find_ignored_key(const seam_type *type, const char *key);
bool seam_ignored_key_is_default(const seam_ignored_key *key, seam_json value);

/// Writes the key with its default, if it has one.
void seam_put_ignored_key(seam_json_writer *json, const seam_ignored_key *key);

#endif

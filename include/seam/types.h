// Describe a struct once, and Seam can copy, compare, free, load, save, check and document it.
//
//     typedef struct spin { float speed; } spin;
//
//     static const seam_field spin_fields[] = {
//         {SEAM_FIELD(spin, speed, "speed", SEAM_KIND_FLOAT), .help = "Radians a second"},
//     };
//     static const spin spin_defaults = {.speed = 1};
//     static const seam_type spin_type = {SEAM_TYPE(spin, "Spin", spin_fields),
//                                         .defaults = &spin_defaults};
//
// Tables are borrowed, never copied: they must outlive whatever they were given to.
#ifndef SEAM_TYPES_H
#define SEAM_TYPES_H

#include <seam/base.h>

SEAM_BEGIN_DECLARATIONS

/// What a field holds, and so which C type sits at its offset.
typedef enum seam_kind {
    SEAM_KIND_BOOL,     ///< bool
    SEAM_KIND_INT,      ///< int32_t
    SEAM_KIND_FLOAT,    ///< float
    SEAM_KIND_DOUBLE,   ///< double
    SEAM_KIND_ENUM,     ///< An int-sized enum that indexes the field's `choices`.
    SEAM_KIND_VEC2,     ///< seam_vec2
    SEAM_KIND_VEC3,     ///< seam_vec3
    SEAM_KIND_ROTATION, ///< seam_quat; a file gives four numbers, or three Euler angles.
    SEAM_KIND_RGB,      ///< seam_rgb
    SEAM_KIND_RGBA,     ///< seam_rgba
    SEAM_KIND_STRING,   ///< const char *, in UTF-8; NULL is unset.
    SEAM_KIND_ASSET,    ///< const char *: a path or URL, resolved from the file that names it.
    SEAM_KIND_ENTITY,   ///< seam_entity; a file gives the entity's name.
    SEAM_KIND_STRUCT,   ///< The struct that the field's `type` describes, held by value.
    SEAM_KIND_LIST,     ///< seam_list of the field's `element`.
    SEAM_KIND_MAP,      ///< seam_map from strings to the field's `element`.
    SEAM_KIND_JSON,     ///< const char *: any JSON value, kept as text.
} seam_kind;

typedef struct seam_list {
    const void *items;
    uint32_t count;
} seam_list;

/// `keys[i]` names the i-th of `values`, in the order they were written.
typedef struct seam_map {
    const char *const *keys;
    const void *values;
    uint32_t count;
} seam_map;

/// Marks the fields that say where a component is. A scene file uses them to fill the entity's
/// Transform; from then on they are an offset from it.
typedef enum seam_role {
    SEAM_ROLE_NONE,
    SEAM_ROLE_POSITION, ///< On a SEAM_KIND_VEC3.
    SEAM_ROLE_ROTATION, ///< On a SEAM_KIND_ROTATION.
} seam_role;

/// What the file that an asset field names must hold. Checking and exporting hold it to that.
typedef enum seam_asset_kind {
    SEAM_ASSET_DATA, ///< Anything: a file of the game's own.
    SEAM_ASSET_IMAGE,
    SEAM_ASSET_MODEL,
    SEAM_ASSET_SOUND,
} seam_asset_kind;

typedef struct seam_type seam_type;
typedef struct seam_field seam_field;

struct seam_field {
    const char *name; ///< As files spell it.
    seam_kind kind;
    uint32_t offset;
    const char *help;    ///< One line.
    const char *aliases; ///< Other spellings, separated by spaces. The real name wins.
    /// The range of a number, or of each part of a vector, that a file may give. Both 0: any.
    double minimum, maximum;
    /// Makes the field optional: 1 + the offset of a bool that says whether it is set.
    uint32_t presence;
    seam_role role;
    const char *const *choices; ///< Of an enum: its names, ending with NULL.
    const seam_type *type;      ///< Of a struct.
    const seam_field *element;  ///< Of a list or map: one item, with offset 0.
    /// On a string: a file's text here goes before each asset path in the fields that follow, which
    /// leaves this one unset.
    bool prefixes_assets;
    /// On JSON: it is an entity's `components`, and is checked as those are. A list of strings
    /// named `tags` beside it holds that entity's tags.
    bool holds_components;
    seam_asset_kind asset; ///< Of an asset.
    bool names_event;      ///< On a string: checking looks for an event of that name.
    bool is_state; ///< Its component writes it as the game plays, so the reference sets it apart.
};

/// Which fields a file gave: bit i stands for `fields[i]`.
typedef uint64_t seam_field_set;

#define SEAM_MAX_FIELDS 64

struct seam_type {
    const char *name;
    uint32_t size;
    const seam_field *fields;
    uint32_t field_count;
    const void *defaults; ///< A value of the struct; NULL means all zero.
    const char *help;     ///< One line.
    /// Runs after a file's values are read, for a default that depends on another field.
    void (*complete)(void *value, seam_field_set given);
    /// A component of this type is working state, which saving leaves out.
    bool transient;
};

/// The first members of a seam_field, of a seam_type, and the value of `presence`. In C, a bool, a
/// float or a double does not compile with another kind, nor those kinds with another member.
// clang-format off
#ifdef __cplusplus
#define SEAM_FIELD(struct_type, member, key, field_kind) key, field_kind, offsetof(struct_type, member)
#define SEAM_TYPE(struct_type, type_name, table) type_name, sizeof(struct_type), table, SEAM_COUNT(table)
#else
#define SEAM_FIELD(struct_type, member, key, field_kind)                                           \
    .name = (key), .kind = (field_kind), .offset = offsetof(struct_type, member) + 0 * sizeof(struct { \
        _Static_assert(_Generic(((struct_type *)0)->member,                                        \
            bool: (field_kind) == SEAM_KIND_BOOL,                                                  \
            float: (field_kind) == SEAM_KIND_FLOAT,                                                \
            double: (field_kind) == SEAM_KIND_DOUBLE,                                              \
            default: (field_kind) == SEAM_KIND_INT || (field_kind) > SEAM_KIND_DOUBLE),            \
            "the kind of a field is not the type of its member: " #member);                        \
        char unused;                                                                               \
    })
#define SEAM_TYPE(struct_type, type_name, table)                                                   \
    .name = (type_name), .size = sizeof(struct_type), .fields = (table), .field_count = SEAM_COUNT(table)
#endif
// clang-format on
#define SEAM_PRESENCE(struct_type, bool_member) (offsetof(struct_type, bool_member) + 1)

/// Checks that a table makes sense: names, offsets, and what each kind needs. Returns false and
/// fills `error` (NULL is ignored) with the first mistake.
SEAM_API bool seam_type_check(const seam_type *type, seam_error *error);

/// The field with exactly this name, or NULL.
SEAM_API const seam_field *seam_type_find_field(const seam_type *type, const char *name);

/// Whether `given` holds the field with this name; for `complete`.
SEAM_API bool seam_type_was_given(const seam_type *type, seam_field_set given, const char *name);

/// Whether values point to strings, lists or maps, so that copying them allocates.
SEAM_API bool seam_type_owns_memory(const seam_type *type);

/// The size in bytes of what a field holds.
SEAM_API uint32_t seam_field_size(const seam_field *field);

/// Fills raw memory with a deep copy of `source`, or of the defaults when that is NULL. When memory
/// runs out it returns false, and `value` owns nothing.
SEAM_API bool seam_value_copy(const seam_type *type, void *value, const void *source,
                              const seam_allocator *allocator);

/// Frees what a copy owns, but not the struct itself.
SEAM_API void seam_value_release(const seam_type *type, void *value,
                                 const seam_allocator *allocator);

/// Compares field by field, following pointers. Numbers compare by their bits, so NaN equals
/// itself. Padding and members that the table leaves out are ignored; a type with no fields
/// compares all its bytes.
SEAM_API bool seam_value_equal(const seam_type *type, const void *a, const void *b);

/// Compares one field of two structs.
SEAM_API bool seam_field_equal(const seam_field *field, const void *a, const void *b);

/// Replaces one field of `value` with a deep copy of that field of the struct `source`. When memory
/// runs out it returns false and changes nothing.
SEAM_API bool seam_field_assign(const seam_field *field, void *value, const void *source,
                                const seam_allocator *allocator);

SEAM_END_DECLARATIONS

#endif

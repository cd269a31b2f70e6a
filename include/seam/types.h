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
// The table of a struct `spin` is called `spin_type`, which is how typed macros such as SEAM_GET
// find it. Tables are borrowed, never copied: they must outlive whatever they were given to.
#ifndef SEAM_TYPES_H
#define SEAM_TYPES_H

#include <seam/math.h>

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
    SEAM_ASSET_ATLAS,   ///< The JSON of Aseprite or TexturePacker, which names an image.
    SEAM_ASSET_MAP,     ///< A map of Tiled or a project of LDtk.
    SEAM_ASSET_FONT,    ///< A TTF, OTF, TTC, WOFF or WOFF2 file.
    SEAM_ASSET_INCLUDE, ///< A part of a scene.
    SEAM_ASSET_SCENE,   ///< A whole scene, such as the next level.
    SEAM_ASSET_SHADER,
    SEAM_ASSET_PANORAMA, ///< An image, or a Radiance .hdr file.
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
    uint32_t size; ///< Of the member, for seam_type_check; 0 for unknown. SEAM_FIELD sets it in C.
    /// On a string, or on a map for its keys: the text is an entity's name, which need not exist.
    /// The editor changes it when it renames that entity.
    bool names_entity;
    /// On a string: the component emits this event. Unless there is one of that name, a scene
    /// defines it as it starts, with no payload. Checking warns if nothing in the scene then
    /// listens for it.
    bool defines_event;
    /// On JSON, or a list of it: the name of an earlier string field, which holds the name of an
    /// event or the path of a field. This is then that event's payload, or a value of that field:
    /// it is checked as one, and the files that it names count among the scene's.
    const char *value_of;
    bool names_field; ///< On a string: checking looks for the field that it is the path of.
    /// On a list of floats: a file may also give one number, true or false, or "#ff8800".
    bool is_vector;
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

#define SEAM_MAX_FIELD_DEPTH 4

/// A field of a table or of a struct inside it, or one number of such a field. See
/// <seam/components/field_path.h>. The zero value names nothing.
typedef struct seam_field_path {
    const seam_type *type;
    const seam_field *fields[SEAM_MAX_FIELD_DEPTH]; ///< Outermost first; the unused ones are NULL.
    const seam_field *field;                        ///< The innermost of those.
    seam_kind kind;  ///< That of `field`, or SEAM_KIND_FLOAT for a part.
    uint32_t offset; ///< Of `field`, in a value of `type`.
    uint32_t part;   ///< 1 + the index of a part of a vector, colour or rotation; or 0.
} seam_field_path;

/// SEAM_FIELD and SEAM_TYPE give the first members of a seam_field and of a seam_type, and
/// SEAM_PRESENCE the value of `presence`. A member whose C type is not that of its kind does not
/// compile. An array of floats may stand for a vector or a colour of that length.
// clang-format off
#ifdef __cplusplus
#define SEAM_FIELD(struct_type, member, key, field_kind)                                           \
    key, field_kind, SEAM_OFFSET_OF_KIND(struct_type, member, field_kind)
#define SEAM_TYPE(struct_type, type_name, table) type_name, sizeof(struct_type), table, SEAM_COUNT(table)
#else
#define SEAM_FIELD(struct_type, member, key, field_kind)                                           \
    .size = sizeof(((struct_type *)0)->member), .name = (key), .kind = (field_kind),               \
    .offset = SEAM_OFFSET_OF_KIND(struct_type, member, field_kind)
#define SEAM_TYPE(struct_type, type_name, table)                                                   \
    .name = (type_name), .size = sizeof(struct_type), .fields = (table), .field_count = SEAM_COUNT(table)
#endif
// clang-format on
#define SEAM_PRESENCE(struct_type, bool_member)                                                    \
    (SEAM_OFFSET_OF_KIND(struct_type, bool_member, SEAM_KIND_BOOL) + 1)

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

// ---- The library's own: how the macros check types while compiling ----
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.

#define SEAM_BIT(kind) (1 << SEAM_KIND_##kind)
#define SEAM_BITS_OF_INTEGERS (SEAM_BIT(INT) | SEAM_BIT(ENUM) | SEAM_BIT(STRUCT))
#define SEAM_BITS_OF_TEXT (SEAM_BIT(STRING) | SEAM_BIT(ASSET) | SEAM_BIT(JSON) | SEAM_BIT(STRUCT))
#define SEAM_BITS_OF_FOUR_FLOATS (SEAM_BIT(ROTATION) | SEAM_BIT(RGBA) | SEAM_BIT(STRUCT))
typedef float seam_two_floats[2], seam_three_floats[3], seam_four_floats[4];

/// The kinds that a member of each type may have. Any other type can only be a STRUCT.
#define SEAM_SCALAR_MEMBERS(X)                                                                     \
    X(bool, SEAM_BIT(BOOL))                                                                        \
    X(float, SEAM_BIT(FLOAT))                                                                      \
    X(double, SEAM_BIT(DOUBLE))                                                                    \
    X(int32_t, SEAM_BITS_OF_INTEGERS)                                                              \
    X(uint32_t, SEAM_BITS_OF_INTEGERS)
#define SEAM_OTHER_MEMBERS(X)                                                                      \
    X(char *, SEAM_BITS_OF_TEXT)                                                                   \
    X(const char *, SEAM_BITS_OF_TEXT)                                                             \
    X(seam_vec2, SEAM_BIT(VEC2) | SEAM_BIT(STRUCT))                                                \
    X(seam_vec3, SEAM_BIT(VEC3) | SEAM_BIT(STRUCT))                                                \
    X(seam_vec4, SEAM_BITS_OF_FOUR_FLOATS)                                                         \
    X(seam_quat, SEAM_BIT(ROTATION) | SEAM_BIT(STRUCT))                                            \
    X(seam_rgb, SEAM_BIT(RGB) | SEAM_BIT(STRUCT))                                                  \
    X(seam_rgba, SEAM_BIT(RGBA) | SEAM_BIT(STRUCT))                                                \
    X(seam_two_floats, SEAM_BIT(VEC2) | SEAM_BIT(STRUCT))                                          \
    X(seam_three_floats, SEAM_BIT(VEC3) | SEAM_BIT(RGB) | SEAM_BIT(STRUCT))                        \
    X(seam_four_floats, SEAM_BITS_OF_FOUR_FLOATS)                                                  \
    X(seam_entity, SEAM_BIT(ENTITY) | SEAM_BIT(STRUCT))                                            \
    X(seam_list, SEAM_BIT(LIST) | SEAM_BIT(STRUCT))                                                \
    X(seam_map, SEAM_BIT(MAP) | SEAM_BIT(STRUCT))

#ifdef __cplusplus
extern "C++" {
template <typename T> struct seam_kinds_of {
    static const int bits = __is_enum(T) && sizeof(T) == sizeof(int) ? SEAM_BITS_OF_INTEGERS : SEAM_BIT(STRUCT);
};
template <typename T> struct seam_kinds_of<const T> : seam_kinds_of<T> {};
#define SEAM_KINDS_OF(T, kinds) template <> struct seam_kinds_of<T> { static const int bits = kinds; };
SEAM_SCALAR_MEMBERS(SEAM_KINDS_OF)
SEAM_OTHER_MEMBERS(SEAM_KINDS_OF)
template <typename T, seam_kind kind> struct seam_kind_check {
    static_assert((seam_kinds_of<T>::bits >> kind & 1) != 0, "the kind of a field is not the type of its member");
};
}
#define SEAM_OFFSET_OF_KIND(S, member, kind)                                                       \
    (offsetof(S, member) + 0 * sizeof(seam_kind_check<__typeof__(static_cast<S *>(nullptr)->member), kind>))
#define SEAM_CAST(T, pointer) static_cast<T *>(pointer)
#define SEAM_POINTER_TO(T, ...) static_cast<T const *>(__VA_ARGS__)
#else
// An array would pass for a pointer by value, and a const enum is no int by address in Clang.
#define SEAM_BY_VALUE(T, kinds) T: (kinds),
#define SEAM_BY_ADDRESS(T, kinds) T *: (kinds), T const *: (kinds),
#define SEAM_OFFSET_OF_KIND(S, member, kind) (offsetof(S, member) + 0 * sizeof(struct {            \
        _Static_assert((_Generic(((S *)0)->member, SEAM_SCALAR_MEMBERS(SEAM_BY_VALUE)              \
            default: _Generic(&((S *)0)->member, SEAM_OTHER_MEMBERS(SEAM_BY_ADDRESS)               \
            default: SEAM_BIT(STRUCT))) >> (kind) & 1) != 0,                                       \
            "the kind of a field is not the type of its member: " #member);                        \
        char unused;                                                                               \
    }))
#define SEAM_CAST(T, pointer) ((T *)(pointer))
#define SEAM_POINTER_TO(T, ...) _Generic((__VA_ARGS__), T *: (__VA_ARGS__), T const *: (__VA_ARGS__))
#endif

// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

#endif

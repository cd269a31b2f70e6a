// JSON, for the rest of the library.
#ifndef SEAM_JSON_INTERNAL_H
#define SEAM_JSON_INTERNAL_H

#include "base/internal.h"

// ---- Reading ----
// Reading JSON, with a line and column for every value.
//
// It accepts RFC 8259, and also comments, a comma before a closing bracket, a byte order mark, and
// UTF-16 that has one. A document is a copy of the text and one flat array of nodes in the order of
// the text. Strings stay where they are in the copy, unless they have escapes.

#define SEAM_MAX_JSON_DEPTH 128

typedef enum seam_json_kind {
    SEAM_JSON_MISSING,
    SEAM_JSON_NULL,
    SEAM_JSON_BOOL,
    SEAM_JSON_NUMBER,
    SEAM_JSON_STRING,
    SEAM_JSON_ARRAY,
    SEAM_JSON_OBJECT,
} seam_json_kind;

/// A string is given by its offset in the text, or with this bit by its offset in `unescaped`.
#define SEAM_JSON_UNESCAPED ((uint32_t)1 << 31)

typedef struct seam_json_node {
    uint32_t key;         ///< A string; 0 outside an object.
    uint32_t offset : 28; ///< Of the value in the text.
    uint32_t kind : 3;
    uint32_t is_last : 1; ///< Of its array or object.
    union {
        double number;
        uint32_t string;
        struct {
            uint32_t count;       ///< Of its own members.
            uint32_t descendants; ///< The nodes that follow it and belong to it.
        };
    };
} seam_json_node;

/// Both count from 1, the column in characters.
typedef struct seam_text_place {
    uint32_t line;
    uint32_t column;
} seam_text_place;

typedef struct seam_json_document {
    seam_text_buffer text;      ///< In UTF-8, with a zero over each closing quote.
    seam_text_buffer unescaped; ///< Each string here follows its own offset in the text.
    seam_json_node *nodes;
    uint32_t node_count;
    uint32_t node_capacity;
    seam_text_place
        *landmarks; ///< Places at even steps through the text, worked out when first needed.
    uint32_t landmark_count;
    uint32_t landmark_capacity;
} seam_json_document;

/// A value in a document. One that is not there is harmless: its kind is SEAM_JSON_MISSING.
typedef struct seam_json {
    const seam_json_document *document;
    const seam_json_node *node;
} seam_json;

/// On failure the document owns nothing, and `error` has the cause and its place in `file`.
bool seam_json_parse(seam_json_document *document, const char *text, size_t size, const char *file,
                     const seam_allocator *allocator, seam_error *error);
/// The same for a file on disk.
bool seam_json_read_file(seam_json_document *document, const char *path,
                         const seam_allocator *allocator, seam_error *error);
void seam_json_release(seam_json_document *document);

static inline seam_json seam_json_root(const seam_json_document *document)
{
    return (seam_json){document, document->nodes};
}

static inline bool seam_json_exists(seam_json value)
{
    return value.node != NULL;
}

static inline seam_json_kind seam_json_kind_of(seam_json value)
{
    return value.node != NULL ? (seam_json_kind)value.node->kind : SEAM_JSON_MISSING;
}

/// Such as "a number", for messages.
const char *seam_json_kind_name(seam_json value);

// ---- Arrays and objects ----

static inline bool seam_json_is_container(seam_json value)
{
    return seam_json_kind_of(value) >= SEAM_JSON_ARRAY;
}

static inline uint32_t seam_json_count(seam_json value)
{
    return value.node != NULL && seam_json_is_container(value) ? value.node->count : 0;
}

static inline seam_json seam_json_first(seam_json container)
{
    return (seam_json){container.document,
                       seam_json_count(container) != 0 ? container.node + 1 : NULL};
}

/// What follows a member that exists.
static inline seam_json seam_json_next(seam_json member)
{
    const uint32_t skipped = seam_json_is_container(member) ? member.node->descendants : 0;
    return (seam_json){member.document, member.node->is_last ? NULL : member.node + 1 + skipped};
}

/// Visits the members of an array or an object. Any other value has none.
#define SEAM_FOR_EACH_JSON(member, container)                                                      \
    for (seam_json member = seam_json_first(container); seam_json_exists(member);                  \
         (member) = seam_json_next(member))

/// The last member of an object with exactly this key. It looks at every member.
seam_json seam_json_get(seam_json object, const char *key);

// ---- Values. Each must exist and be of the kind asked for. ----

/// Strings end with a zero and live as long as the document; see base/internal.h for \u0000.
static inline const char *seam_json_string_at(const seam_json_document *document, uint32_t string)
{
    return (string & SEAM_JSON_UNESCAPED) != 0
               ? document->unescaped.data + (string & ~SEAM_JSON_UNESCAPED)
               : document->text.data + string;
}

static inline const char *seam_json_key(seam_json member)
{
    return seam_json_string_at(member.document, member.node->key);
}

static inline const char *seam_json_string(seam_json value)
{
    return seam_json_string_at(value.document, value.node->string);
}

/// The text from the start of a value on.
static inline const char *seam_json_source(seam_json value)
{
    return value.document->text.data + value.node->offset;
}

static inline bool seam_json_bool(seam_json value)
{
    return *seam_json_source(value) == 't';
}

/// Infinite when it is too large. For a float, give it and its source to seam_number_narrow.
static inline double seam_json_number(seam_json value)
{
    return value.node->number;
}

// ---- Places ----

static inline uint32_t seam_json_offset(seam_json value)
{
    return value.node->offset;
}

/// Where a member's key starts; for a value with no key, where the value does.
uint32_t seam_json_key_offset(seam_json member);

/// Takes constant time, after one pass over the text up to the furthest offset asked for.
seam_text_place seam_json_locate(seam_json_document *document, uint32_t offset);

// ---- Writing ----
// Writing JSON for people to read: two spaces a level, and on one line whatever fits on one.
// Failures are kept, and come out of seam_json_finish.

/// Set `text.allocator`, and `compact` if wanted; leave the rest zero.
typedef struct seam_json_writer {
    seam_text_buffer text;
    bool compact; ///< No spaces or line breaks at all.
    bool after_key;
    bool too_deep;
    uint32_t depth;
    uint32_t line_start;
    struct seam_json_level {
        uint32_t start;      ///< Just after its opening bracket.
        uint32_t line_start; ///< Of the line with that bracket.
        uint32_t count;
        char closer;
        bool stays_open;
    } levels[SEAM_MAX_JSON_DEPTH + 1];
} seam_json_writer;

void seam_json_begin_object(seam_json_writer *writer);
void seam_json_begin_array(seam_json_writer *writer);
void seam_json_end(seam_json_writer *writer);

/// Gives each member of the innermost array or object a line of its own, however short they are.
void seam_json_keep_open(seam_json_writer *writer);

/// Bytes that are not UTF-8 become U+FFFD.
void seam_json_put_key(seam_json_writer *writer, const char *key);
void seam_json_put_string(seam_json_writer *writer, const char *text);

/// Numbers must be finite.
void seam_json_put_double(seam_json_writer *writer, double number);
void seam_json_put_float(seam_json_writer *writer, float number);
void seam_json_put_bool(seam_json_writer *writer, bool value);
void seam_json_put_null(seam_json_writer *writer);

/// Copies a value that was read. Its numbers keep their digits.
void seam_json_put_value(seam_json_writer *writer, seam_json value);

/// Hands over the text, which ends with a line break unless it is compact. It fails for text that
/// could not be read back because of a limit. Either way the writer is left empty.
bool seam_json_finish(seam_json_writer *writer, seam_bytes *text, seam_error *error);

// ---- Patching ----
// Changing one value in JSON text, and leaving every other byte as it is.

// `text` is what the value's document was parsed from, as seam_decode_text gave it. Each appends
// the whole of the changed text to `patched`.

void seam_json_patch_value(const char *text, seam_json value, const char *json,
                           seam_text_buffer *patched);

/// Makes `member`, which is a key and its value, the first of an object, laid out like the others.
void seam_json_patch_member(const char *text, seam_json object, const char *member,
                            seam_text_buffer *patched);
/// The same, as its last.
void seam_json_patch_last_member(const char *text, seam_json object, const char *member,
                                 seam_text_buffer *patched);

/// Takes a member out of its object, with any comment that ends its line.
void seam_json_patch_out(const char *text, seam_json object, seam_json member,
                         seam_text_buffer *patched);

/// Appends text as a JSON string.
void seam_json_append_string(seam_text_buffer *buffer, const char *text);

/// The end of the value or key that starts here, in text that has been parsed.
const char *seam_json_skip(const char *at);

#endif

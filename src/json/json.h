// Reading JSON, with a line and column for every value.
//
// It accepts RFC 8259, and also comments, a comma before a closing bracket, a byte order mark and
// UTF-16. A document is a copy of the text and one flat array of nodes in the order of the text.
// Strings stay where they are in the copy, unless they have escapes.
//
//     for (seam_json item = seam_json_first(list); seam_json_exists(item);
//          item = seam_json_next(item)) {
#ifndef SEAM_JSON_JSON_H
#define SEAM_JSON_JSON_H

#include "base/text/text_buffer.h"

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
    return seam_json_is_container(value) ? value.node->count : 0;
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

/// The last member of an object with exactly this key. It looks at every member.
seam_json seam_json_get(seam_json object, const char *key);

// ---- Values. Each must exist and be of the kind asked for. ----

/// Strings end with a zero and live as long as the document; see encoding.h for \u0000.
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

#endif

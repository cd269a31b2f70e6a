// A recursive descent over a copy of the text, whose closing zero stops every loop. Each function
// takes where to start, and returns where it ended or NULL after a failure.
#include "base/internal.h"
#include "json/internal.h"
#include "json/mistake.h"

#include <string.h>

enum {
    FEWEST_NEW_NODES = 64,
    MOST_GROWTH = 32,
};

typedef struct parser {
    seam_json_document document;
    uint32_t depth;
    const char *failed_at;
    seam_error *error;
} parser;

static uint32_t offset_of(const parser *parse, const char *at)
{
    return (uint32_t)(at - parse->document.text.data);
}

SEAM_NOINLINE static char *unexpected(parser *parse, const char *at, seam_json_expectation expected)
{
    seam_json_explain(&parse->document.text, offset_of(parse, at), expected, parse->error);
    parse->failed_at = at;
    return NULL;
}

static char *out_of_memory(parser *parse)
{
    seam_error_set(parse->error, SEAM_ERROR_MEMORY, "out of memory to read the JSON");
    return NULL;
}

// ---- Space and comments ----

SEAM_NOINLINE static char *skip_space_and_comments(char *at)
{
    for (;;) {
        while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t') {
            at++;
        }
        char *comment_end = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
        if (comment_end != NULL) {
            at = comment_end + 2;
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\r\n");
        } else {
            return at;
        }
    }
}

static inline char *skip_space(char *at)
{
    at += *at == ' ';
    return (unsigned char)*at > ' ' && *at != '/' ? at : skip_space_and_comments(at);
}

// ---- Strings ----

/// Passes over printable ASCII up to a quote or backslash.
static inline char *skip_plain(char *at)
{
    while ((signed char)*at >= ' ' && *at != '"' && *at != '\\') {
        at++;
    }
    return at;
}

/// Stops at a quote, a backslash, a control character or bytes that are not UTF-8.
static char *skip_characters(char *at)
{
    for (;;) {
        at = skip_plain(at);
        uint32_t code = 0;
        const uint32_t length = seam_utf8_read(at, &code);
        if (length == 0 || code < 0x80 || seam_is_surrogate(code)) {
            return at;
        }
        at += length;
    }
}

/// Reads \uXXXX.
static bool read_unit(const char *at, uint32_t *unit)
{
    if (at[0] != '\\' || at[1] != 'u') {
        return false;
    }
    *unit = 0;
    for (int i = 2; i < 6; i++) {
        const int digit = seam_hex_digit(at[i]);
        if (digit < 0) {
            return false;
        }
        *unit = *unit << 4 | (uint32_t)digit;
    }
    return true;
}

static char *parse_escape(parser *parse, char *at)
{
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = at[1] != '\0' ? strchr(letters, at[1]) : NULL;
    if (letter != NULL) {
        seam_text_append_bytes(&parse->document.unescaped, &meanings[letter - letters], 1);
        return at + 2;
    }
    uint32_t unit = 0;
    if (!read_unit(at, &unit)) {
        return unexpected(parse, at, SEAM_EXPECT_ESCAPE);
    }
    uint32_t next_unit = 0;
    const uint32_t pair = read_unit(at + 6, &next_unit) ? seam_join_surrogates(unit, next_unit) : 0;
    seam_utf8_append(&parse->document.unescaped, pair != 0 ? pair : unit);
    return at + (pair != 0 ? 12 : 6);
}

/// Takes the first character of a string that is not plain ASCII, and returns its closing quote.
SEAM_NOINLINE static char *parse_unusual_string(parser *parse, char *at, uint32_t *string)
{
    char *end = skip_characters(at);
    if (*end == '\\') {
        seam_text_buffer *unescaped = &parse->document.unescaped;
        seam_text_append_bytes(unescaped, string, sizeof *string);
        *string = unescaped->size | SEAM_JSON_UNESCAPED;
        while (*end == '\\') {
            seam_text_append_bytes(unescaped, at, (size_t)(end - at));
            at = parse_escape(parse, end);
            if (at == NULL) {
                return NULL;
            }
            end = skip_characters(at);
        }
        seam_text_append_bytes(unescaped, at, (size_t)(end - at));
        seam_text_repeat(unescaped, '\0', 1);
        if (unescaped->failed) {
            return out_of_memory(parse);
        }
    }
    return *end == '"' ? end : unexpected(parse, end, SEAM_EXPECT_CHARACTER);
}

static inline char *parse_string(parser *parse, char *quote, uint32_t *string)
{
    *string = offset_of(parse, quote + 1);
    char *end = skip_plain(quote + 1);
    if (SEAM_UNLIKELY(*end != '"')) {
        end = parse_unusual_string(parse, quote + 1, string);
        if (end == NULL) {
            return NULL;
        }
    }
    *end = '\0';
    return end + 1;
}

// ---- Values ----

static char *parse_container(parser *parse, char *at);

static char *parse_word(parser *parse, char *at, const char *word)
{
    const size_t length = strlen(word);
    return strncmp(at, word, length) == 0 ? at + length : unexpected(parse, at, SEAM_EXPECT_VALUE);
}

/// Makes room for the rest of the text if it is as dense as the part before `at`. Plain doubling
/// would copy a large array many times over, and leave up to half of it unused.
SEAM_NOINLINE static bool grow_nodes(parser *parse, const char *at)
{
    seam_json_document *document = &parse->document;
    const uint64_t count = document->node_count;
    const uint64_t expected = count * document->text.size / (offset_of(parse, at) + 1);
    const uint64_t trusted = expected < count * MOST_GROWTH ? expected : count * MOST_GROWTH;
    const uint32_t capacity = (uint32_t)(trusted + trusted / 16 + FEWEST_NEW_NODES);
    seam_json_node *nodes =
        seam_reallocate(&document->text.allocator, document->nodes, capacity, sizeof *nodes);
    if (nodes != NULL) {
        document->nodes = nodes;
        document->node_capacity = capacity;
    }
    return nodes != NULL;
}

static inline seam_json_node *add_node(parser *parse, uint32_t key, const char *at,
                                       seam_json_kind kind)
{
    seam_json_node *node = &parse->document.nodes[parse->document.node_count++];
    *node = (seam_json_node){.key = key, .offset = offset_of(parse, at), .kind = kind};
    return node;
}

static inline char *parse_value(parser *parse, char *at, uint32_t key)
{
    seam_json_document *document = &parse->document;
    if (SEAM_UNLIKELY(document->node_count == document->node_capacity) && !grow_nodes(parse, at)) {
        return out_of_memory(parse);
    }
    switch (*at) {
    case '{':
    case '[':
        add_node(parse, key, at, *at == '{' ? SEAM_JSON_OBJECT : SEAM_JSON_ARRAY);
        return parse_container(parse, at);
    case '"':
        return parse_string(parse, at, &add_node(parse, key, at, SEAM_JSON_STRING)->string);
    case 't':
    case 'f':
        add_node(parse, key, at, SEAM_JSON_BOOL);
        return parse_word(parse, at, *at == 't' ? "true" : "false");
    case 'n':
        add_node(parse, key, at, SEAM_JSON_NULL);
        return parse_word(parse, at, "null");
    default: {
        const char *end = seam_number_scan(at, &add_node(parse, key, at, SEAM_JSON_NUMBER)->number);
        return end != NULL ? at + (end - at) : unexpected(parse, at, SEAM_EXPECT_VALUE);
    }
    }
}

/// Reads a key and its colon, and returns where the value starts.
static inline char *parse_key(parser *parse, char *at, uint32_t *key)
{
    if (*at != '"') {
        return unexpected(parse, at, SEAM_EXPECT_KEY);
    }
    at = parse_string(parse, at, key);
    if (at == NULL) {
        return NULL;
    }
    at = *at == ':' ? at : skip_space(at);
    return *at == ':' ? skip_space(at + 1) : unexpected(parse, at, SEAM_EXPECT_COLON);
}

/// Returns the next member, or the closing bracket.
static inline char *parse_separator(parser *parse, char *at, char closer)
{
    at = *at == ',' || *at == closer ? at : skip_space(at);
    if (*at == ',') {
        return skip_space(at + 1);
    }
    if (*at == closer) {
        return at;
    }
    return unexpected(parse, at, closer == '}' ? SEAM_EXPECT_MORE_MEMBERS : SEAM_EXPECT_MORE_ITEMS);
}

/// Fills in the newest node. Nodes move as their array grows, so they are held by index.
static char *parse_container(parser *parse, char *at)
{
    if (++parse->depth > SEAM_MAX_JSON_DEPTH) {
        seam_error_set(parse->error, SEAM_ERROR_LIMIT,
                       "the JSON is nested past the limit of %d levels", SEAM_MAX_JSON_DEPTH);
        parse->failed_at = at;
        return NULL;
    }
    seam_json_document *document = &parse->document;
    const char closer = *at == '{' ? '}' : ']';
    const uint32_t first = document->node_count;
    uint32_t last = 0;
    uint32_t count = 0;
    for (at = skip_space(at + 1); *at != closer; count++) {
        uint32_t key = 0;
        last = document->node_count;
        at = closer == '}' ? parse_key(parse, at, &key) : at;
        at = at != NULL ? parse_value(parse, at, key) : NULL;
        at = at != NULL ? parse_separator(parse, at, closer) : NULL;
        if (at == NULL) {
            return NULL;
        }
    }
    // An empty container marks the root, which is last in any case.
    document->nodes[last].is_last = true;
    document->nodes[first - 1].count = count;
    document->nodes[first - 1].descendants = document->node_count - first;
    parse->depth--;
    return at + 1;
}

static bool parse_text(parser *parse)
{
    const seam_text_buffer *text = &parse->document.text;
    char *at = text->failed ? out_of_memory(parse) : parse_value(parse, skip_space(text->data), 0);
    if (at == NULL) {
        return false;
    }
    parse->document.nodes[0].is_last = true;
    at = skip_space(at);
    return offset_of(parse, at) == text->size || unexpected(parse, at, SEAM_EXPECT_END) != NULL;
}

bool seam_json_parse(seam_json_document *document, const char *text, size_t size, const char *file,
                     const seam_allocator *allocator, seam_error *error)
{
    const seam_text_buffer empty = {.allocator =
                                        allocator != NULL ? *allocator : (seam_allocator){0}};
    parser parse = {.document = {.text = empty, .unescaped = empty}, .error = error};
    const bool parsed =
        seam_decode_text(text, size, &parse.document.text, error) && parse_text(&parse);
    if (!parsed) {
        seam_text_place place = {0};
        if (parse.failed_at != NULL) {
            place = seam_json_locate(&parse.document, offset_of(&parse, parse.failed_at));
        }
        seam_error_locate(error, file, place.line, place.column);
        seam_json_release(&parse.document);
    }
    *document = parse.document;
    return parsed;
}

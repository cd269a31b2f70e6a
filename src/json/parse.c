// A recursive descent over a copy of the text, whose closing zero stops every loop. Each function
// takes where to start, and returns where it ended or NULL after a failure.
#include "base/internal.h"
#include "json/internal.h"

#include <stdio.h>
#include <string.h>

// ---- Mistakes ----
// Puts into words why text is not JSON, for someone who typed it by hand.

typedef enum expectation {
    EXPECT_VALUE,
    EXPECT_KEY,
    EXPECT_COLON,
    EXPECT_MORE_MEMBERS, ///< A comma or a closing brace.
    EXPECT_MORE_ITEMS,   ///< A comma or a closing bracket.
    EXPECT_END,
    EXPECT_CHARACTER, ///< Inside a string.
    EXPECT_ESCAPE,
} expectation;

enum {
    LONGEST_QUOTED_WORD = 32,
    FURTHEST_LOOK_BACK = 120,
};

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static bool is_letter(char character)
{
    return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
}

static bool is_curly_quote(const char *at)
{
    uint32_t code = 0;
    return seam_utf8_read(at, &code) != 0 &&
           ((code >= 0x2018 && code <= 0x201f) || code == 0xab || code == 0xbb);
}

/// A string that was closed with a curly quote runs on, so the mistake shows later in the line.
static bool follows_curly_quote(const char *text, uint32_t offset)
{
    for (uint32_t back = 1; back <= offset && back <= FURTHEST_LOOK_BACK; back++) {
        const char *at = text + offset - back;
        if (*at == '\n' || (*at == '\0' && back > 1)) {
            return false;
        }
        if (is_curly_quote(at)) {
            return true;
        }
    }
    return false;
}

static const char *explain_character(const char *at)
{
    if (*at == '\n' || *at == '\r') {
        return "the line ends inside text; is a closing \" missing?";
    }
    if ((unsigned char)*at < 0x20) {
        return "a tab or other control character in text must be an escape, such as \\t";
    }
    return "this character is not UTF-8; save the file as UTF-8";
}

static const char *explain_value(const char *at)
{
    if (is_digit(*at) || *at == '-' || *at == '+' || *at == '.') {
        return "write a number like 5, -0.5 or 1e3: no leading + or 0, and digits on both sides of "
               "the point";
    }
    if (is_letter(*at)) {
        return "text needs \"double quotes\", and true, false and null are in lower case";
    }
    return NULL;
}

/// The likely cause of finding `text[offset]` between values, or NULL.
static const char *guess_cause(const char *text, uint32_t offset, expectation expected)
{
    const char *at = text + offset;
    if (is_curly_quote(at) || follows_curly_quote(text, offset)) {
        return "curly quotes do not open or close text; use straight ones (\")";
    }
    if (*at == '\'') {
        return "text needs \"double quotes\", not single ones";
    }
    if (*at == '#') {
        return "a comment starts with //";
    }
    if (at[0] == '/' && at[1] == '*') {
        return "this comment is never closed";
    }
    if (expected == EXPECT_VALUE) {
        return explain_value(at);
    }
    if (expected == EXPECT_KEY && offset >= 2 && is_digit(at[0]) && at[-1] == ',' &&
        is_digit(at[-2])) {
        return "this looks like a decimal comma; write 1.5, not 1,5";
    }
    if (expected == EXPECT_KEY && is_letter(*at)) {
        return "a key needs \"double quotes\"";
    }
    const bool wants_comma = expected == EXPECT_MORE_MEMBERS || expected == EXPECT_MORE_ITEMS;
    const bool starts_value = *at != '\0' && strchr("\"{[-0123456789", *at) != NULL;
    return wants_comma && starts_value ? "is a comma missing before it?" : NULL;
}

/// Quotes a word or sign. Anything else may be invisible, so it is given by number.
static void name_what_is_there(const char *at, char *name, size_t size)
{
    int length = 0;
    while (length < LONGEST_QUOTED_WORD &&
           (is_letter(at[length]) || is_digit(at[length]) || at[length] == '.' ||
            at[length] == '-' || at[length] == '+')) {
        length++;
    }
    uint32_t code = 0;
    if (length != 0 || (*at > ' ' && *at < 0x7f)) {
        snprintf(name, size, "'%.*s'", length != 0 ? length : 1, at);
    } else if (seam_utf8_read(at, &code) != 0) {
        snprintf(name, size, "the character U+%04X", code);
    } else {
        snprintf(name, size, "a byte that is not UTF-8");
    }
}

/// Fills `error`, without a place, for a parser that found something else at `offset`.
static void explain(const seam_text_buffer *text, uint32_t offset, expectation expected,
                    seam_error *error)
{
    static const char *const wanted[] = {
        [EXPECT_VALUE] = "a value",
        [EXPECT_KEY] = "a key or '}'",
        [EXPECT_COLON] = "':'",
        [EXPECT_MORE_MEMBERS] = "',' or '}'",
        [EXPECT_MORE_ITEMS] = "',' or ']'",
        [EXPECT_END] = "the end of the file",
        [EXPECT_CHARACTER] = "a closing \"",
        [EXPECT_ESCAPE] = "an escape such as \\n or \\u00e9; write a backslash itself as \\\\",
    };
    const char *at = text->data + offset;
    if (text->size == 0) {
        seam_error_set(error, SEAM_ERROR_FORMAT, "the file is empty");
    } else if (offset == text->size) {
        seam_error_set(error, SEAM_ERROR_FORMAT, "the file ends too soon: expected %s",
                       wanted[expected]);
    } else if (expected == EXPECT_ESCAPE) {
        seam_error_set(error, SEAM_ERROR_FORMAT, "expected %s", wanted[expected]);
    } else if (expected == EXPECT_CHARACTER) {
        const bool curly = (*at == '\n' || *at == '\r') && follows_curly_quote(text->data, offset);
        seam_error_set(error, SEAM_ERROR_FORMAT, "%s%s", explain_character(at),
                       curly ? " Curly quotes do not close text" : "");
    } else {
        char found[LONGEST_QUOTED_WORD + 8];
        name_what_is_there(at, found, sizeof found);
        const char *cause = guess_cause(text->data, offset, expected);
        seam_error_set(error, SEAM_ERROR_FORMAT, "expected %s, found %s%s%s", wanted[expected],
                       found, cause != NULL ? "; " : "", cause != NULL ? cause : "");
    }
}

// ---- Parsing ----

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

SEAM_NOINLINE static char *unexpected(parser *parse, const char *at, expectation expected)
{
    explain(&parse->document.text, offset_of(parse, at), expected, parse->error);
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
        return unexpected(parse, at, EXPECT_ESCAPE);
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
    return *end == '"' ? end : unexpected(parse, end, EXPECT_CHARACTER);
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
    return strncmp(at, word, length) == 0 ? at + length : unexpected(parse, at, EXPECT_VALUE);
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
        return end != NULL ? at + (end - at) : unexpected(parse, at, EXPECT_VALUE);
    }
    }
}

/// Reads a key and its colon, and returns where the value starts.
static inline char *parse_key(parser *parse, char *at, uint32_t *key)
{
    if (*at != '"') {
        return unexpected(parse, at, EXPECT_KEY);
    }
    at = parse_string(parse, at, key);
    if (at == NULL) {
        return NULL;
    }
    at = *at == ':' ? at : skip_space(at);
    return *at == ':' ? skip_space(at + 1) : unexpected(parse, at, EXPECT_COLON);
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
    return unexpected(parse, at, closer == '}' ? EXPECT_MORE_MEMBERS : EXPECT_MORE_ITEMS);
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
    return offset_of(parse, at) == text->size || unexpected(parse, at, EXPECT_END) != NULL;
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

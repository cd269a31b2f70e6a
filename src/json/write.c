// Every member is first written on a line of its own. When an array or object ends and turns out to
// be short, its lines are joined.
#include "json/internal.h"

#include "base/internal.h"

#include <stdio.h>
#include <string.h>

enum {
    INDENT = 2,
    LINE_WIDTH = 100,
};

typedef struct seam_json_level json_level;

/// Level 0 stands for the file itself.
static json_level *innermost(seam_json_writer *writer)
{
    return &writer->levels[writer->depth <= SEAM_MAX_JSON_DEPTH ? writer->depth : 0];
}

static void break_line(seam_json_writer *writer)
{
    if (!writer->compact) {
        seam_text_repeat(&writer->text, '\n', 1);
        writer->line_start = writer->text.size;
        seam_text_repeat(&writer->text, ' ', (size_t)writer->depth * INDENT);
    }
}

static void begin_member(seam_json_writer *writer)
{
    if (!writer->after_key && writer->depth != 0) {
        seam_text_repeat(&writer->text, ',', innermost(writer)->count++ != 0);
        break_line(writer);
    }
    writer->after_key = false;
}

static void put_word(seam_json_writer *writer, const char *word)
{
    begin_member(writer);
    seam_text_append(&writer->text, word);
}

static void begin_container(seam_json_writer *writer, const char *opener, char closer)
{
    put_word(writer, opener);
    writer->too_deep |= ++writer->depth > SEAM_MAX_JSON_DEPTH;
    *innermost(writer) = (json_level){writer->text.size, writer->line_start, .closer = closer};
}

void seam_json_begin_object(seam_json_writer *writer)
{
    begin_container(writer, "{", '}');
}

void seam_json_begin_array(seam_json_writer *writer)
{
    begin_container(writer, "[", ']');
}

void seam_json_keep_open(seam_json_writer *writer)
{
    innermost(writer)->stays_open = true;
}

/// Puts the members on the line of their opening bracket if they fit; each is one line by now.
static bool join_lines(seam_json_writer *writer, const json_level *level, uint32_t indent)
{
    const uint32_t joined_end = writer->text.size - level->count * indent;
    if (level->stays_open || joined_end - level->line_start + strlen(" },") > LINE_WIDTH) {
        return false;
    }
    char *text = writer->text.data;
    uint32_t size = level->start;
    for (uint32_t from = level->start; from < writer->text.size; from++) {
        if (text[from] != '\n') {
            text[size++] = text[from];
            continue;
        }
        if (from != level->start || level->closer == '}') {
            text[size++] = ' ';
        }
        from += indent;
    }
    seam_text_truncate(&writer->text, size);
    seam_text_repeat(&writer->text, ' ', level->closer == '}');
    writer->line_start = level->line_start;
    return true;
}

void seam_json_end(seam_json_writer *writer)
{
    const json_level *level = innermost(writer);
    const uint32_t indent = writer->depth-- * INDENT;
    const bool needs_layout =
        level->count != 0 && !writer->compact && !writer->too_deep && !writer->text.failed;
    if (needs_layout && !join_lines(writer, level, indent)) {
        break_line(writer);
        seam_json_keep_open(writer);
    }
    seam_text_repeat(&writer->text, level->closer, 1);
}

static void append_escape(seam_text_buffer *buffer, uint32_t code)
{
    static const char characters[] = "\"\\\b\f\n\r\t";
    static const char letters[] = "\"\\bfnrt";
    const char *known = code != 0 && code < 0x80 ? strchr(characters, (int)code) : NULL;
    char escape[16];
    if (known != NULL) {
        snprintf(escape, sizeof escape, "\\%c", letters[known - characters]);
    } else {
        snprintf(escape, sizeof escape, "\\u%04x", code);
    }
    seam_text_append(buffer, escape);
}

void seam_json_put_string(seam_json_writer *writer, const char *text)
{
    put_word(writer, "\"");
    const char *unwritten = text;
    while (*text != '\0') {
        uint32_t code = 0;
        const uint32_t length = seam_utf8_read(text, &code);
        if (length != 0 && !seam_is_control(code) && code != '"' && code != '\\' &&
            !seam_is_surrogate(code)) {
            text += length;
            continue;
        }
        seam_text_append_bytes(&writer->text, unwritten, (size_t)(text - unwritten));
        if (length != 0) {
            append_escape(&writer->text, code);
        } else {
            seam_utf8_append(&writer->text, 0xfffd);
        }
        text += length != 0 ? length : 1;
        unwritten = text;
    }
    seam_text_append(&writer->text, unwritten);
    seam_text_repeat(&writer->text, '"', 1);
}

char *seam_text_as_json(const seam_allocator *allocator, const char *text)
{
    seam_json_writer writer = {
        .text.allocator = allocator != NULL ? *allocator : (seam_allocator){0}, .compact = true};
    seam_bytes quoted;
    seam_json_put_string(&writer, text != NULL ? text : "");
    return seam_json_finish(&writer, &quoted, NULL) ? quoted.data : NULL;
}

void seam_json_put_key(seam_json_writer *writer, const char *key)
{
    seam_json_put_string(writer, key);
    seam_text_append(&writer->text, writer->compact ? ":" : ": ");
    writer->after_key = true;
}

void seam_json_put_double(seam_json_writer *writer, double number)
{
    const seam_number_text formatted = seam_format_double(number);
    put_word(writer, formatted.text);
}

void seam_json_put_float(seam_json_writer *writer, float number)
{
    const seam_number_text formatted = seam_format_float(number);
    put_word(writer, formatted.text);
}

void seam_json_put_bool(seam_json_writer *writer, bool value)
{
    put_word(writer, value ? "true" : "false");
}

void seam_json_put_null(seam_json_writer *writer)
{
    put_word(writer, "null");
}

static void put_container(seam_json_writer *writer, seam_json container)
{
    const bool is_object = seam_json_kind_of(container) == SEAM_JSON_OBJECT;
    begin_container(writer, is_object ? "{" : "[", is_object ? '}' : ']');
    SEAM_FOR_EACH_JSON (member, container) {
        if (is_object) {
            seam_json_put_key(writer, seam_json_key(member));
        }
        seam_json_put_value(writer, member);
    }
    seam_json_end(writer);
}

void seam_json_put_value(seam_json_writer *writer, seam_json value)
{
    switch (seam_json_kind_of(value)) {
    case SEAM_JSON_BOOL:
        seam_json_put_bool(writer, seam_json_bool(value));
        break;
    case SEAM_JSON_NUMBER:
        begin_member(writer);
        seam_text_append_bytes(&writer->text, seam_json_source(value),
                               strspn(seam_json_source(value), "0123456789+-.eE"));
        break;
    case SEAM_JSON_STRING:
        seam_json_put_string(writer, seam_json_string(value));
        break;
    case SEAM_JSON_ARRAY:
    case SEAM_JSON_OBJECT:
        put_container(writer, value);
        break;
    default:
        seam_json_put_null(writer);
    }
}

bool seam_json_finish(seam_json_writer *writer, seam_bytes *text, seam_error *error)
{
    break_line(writer);
    const bool too_deep = writer->too_deep;
    writer->too_deep = false;
    writer->line_start = 0;
    if (too_deep || writer->text.size > SEAM_MAX_FILE_SIZE) {
        *text = (seam_bytes){0};
        seam_text_release(&writer->text);
        return seam_error_set(error, SEAM_ERROR_LIMIT,
                              "the JSON would be past the limit of %zu MiB or %d levels of nesting",
                              SEAM_MAX_FILE_SIZE >> 20, SEAM_MAX_JSON_DEPTH);
    }
    return seam_text_finish(&writer->text, text, error);
}

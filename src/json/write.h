// Writing JSON for people to read: two spaces a level, and on one line whatever fits on one.
// Failures are kept, and come out of seam_json_finish.
#ifndef SEAM_JSON_WRITE_H
#define SEAM_JSON_WRITE_H

#include "json/json.h"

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

#endif

// Questions about a document that has been read.
#include "json/internal.h"

#include <seam/files.h>

#include "base/internal.h"

#include <string.h>

enum {
    LANDMARK_SPACING = 256
};

void seam_json_release(seam_json_document *document)
{
    const seam_allocator allocator = document->text.allocator;
    seam_free(&allocator, document->nodes);
    seam_free(&allocator, document->landmarks);
    seam_text_release(&document->text);
    seam_text_release(&document->unescaped);
    *document = (seam_json_document){0};
}

const char *seam_json_kind_name(seam_json value)
{
    static const char *const names[] = {
        [SEAM_JSON_MISSING] = "nothing",  [SEAM_JSON_NULL] = "null",
        [SEAM_JSON_NUMBER] = "a number",  [SEAM_JSON_STRING] = "text",
        [SEAM_JSON_ARRAY] = "a [ ] list", [SEAM_JSON_OBJECT] = "a { } object",
    };
    if (seam_json_kind_of(value) == SEAM_JSON_BOOL) {
        return seam_json_bool(value) ? "true" : "false";
    }
    return names[seam_json_kind_of(value)];
}

seam_json seam_json_get(seam_json object, const char *key)
{
    seam_json found = {object.document, NULL};
    if (seam_json_kind_of(object) != SEAM_JSON_OBJECT) {
        return found;
    }
    SEAM_FOR_EACH_JSON (member, object) {
        if (strcmp(seam_json_key(member), key) == 0) {
            found = member;
        }
    }
    return found;
}

uint32_t seam_json_key_offset(seam_json member)
{
    uint32_t first_character = member.node->key;
    if (first_character == 0) {
        return seam_json_offset(member);
    }
    if ((first_character & SEAM_JSON_UNESCAPED) != 0) {
        memcpy(&first_character, seam_json_key(member) - sizeof(uint32_t), sizeof(uint32_t));
    }
    return first_character - 1;
}

/// A line ends with LF, CRLF or a lone CR.
static seam_text_place advance(seam_text_place place, const char *text, uint32_t length)
{
    for (uint32_t i = 0; i < length; i++) {
        if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) {
            place = (seam_text_place){place.line + 1, 1};
        } else {
            place.column += !seam_utf8_is_continuation(text[i]);
        }
    }
    return place;
}

/// Landmark i is the place after i + 1 steps. Without memory for more, the walk is just longer.
seam_text_place seam_json_locate(seam_json_document *document, uint32_t offset)
{
    const uint32_t wanted = offset / LANDMARK_SPACING;
    const bool has_room =
        seam_reserve(&document->text.allocator, &document->landmarks, &document->landmark_capacity,
                     wanted, sizeof(seam_text_place));
    uint32_t steps = wanted < document->landmark_count ? wanted : document->landmark_count;
    seam_text_place place = steps != 0 ? document->landmarks[steps - 1] : (seam_text_place){1, 1};
    for (; has_room && steps < wanted; steps++) {
        place = advance(place, document->text.data + steps * LANDMARK_SPACING, LANDMARK_SPACING);
        document->landmarks[document->landmark_count++] = place;
    }
    const uint32_t reached = steps * LANDMARK_SPACING;
    return advance(place, document->text.data + reached, offset - reached);
}

bool seam_json_read_file(seam_json_document *document, const char *path,
                         const seam_allocator *allocator, seam_error *error)
{
    seam_bytes text;
    *document = (seam_json_document){0};
    if (!seam_file_read(path, allocator, &text, error)) {
        return false;
    }
    const bool parsed = seam_json_parse(document, text.data, text.size, path, allocator, error);
    seam_free(allocator, text.data);
    return parsed;
}

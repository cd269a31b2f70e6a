#include "json/internal.h"

#include <string.h>

// The text has been parsed, so every string, comment and bracket in it is closed.

static const char *skip_string(const char *quote)
{
    const char *at = quote + 1;
    while (*at != '"') {
        at += *at == '\\' ? 2 : 1;
    }
    return at + 1;
}

static const char *skip_comment(const char *slash)
{
    return slash[1] == '/' ? slash + strcspn(slash, "\r\n") : strstr(slash + 2, "*/") + 2;
}

static const char *skip_value(const char *at)
{
    if (strchr("[{\"", *at) == NULL) {
        return at + strcspn(at, ",]}/ \t\r\n");
    }
    int depth = 0;
    do {
        if (*at == '"') {
            at = skip_string(at);
        } else if (*at == '/') {
            at = skip_comment(at);
        } else {
            depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
            at++;
        }
    } while (depth > 0);
    return at;
}

static void append_between(seam_text_buffer *buffer, const char *from, const char *to)
{
    seam_text_append_bytes(buffer, from, (size_t)(to - from));
}

void seam_json_patch_value(const char *text, seam_json value, const char *json,
                           seam_text_buffer *patched)
{
    const char *start = text + seam_json_offset(value);
    append_between(patched, text, start);
    seam_text_append(patched, json);
    seam_text_append(patched, skip_value(start));
}

/// The blanks before a key, from the line break on if it is the first thing on its line.
static const char *lead_of(const char *key)
{
    const char *lead = key;
    while (lead[-1] == ' ' || lead[-1] == '\t') {
        lead--;
    }
    lead -= lead[-1] == '\n';
    lead -= lead[-1] == '\r';
    return lead;
}

void seam_json_patch_member(const char *text, seam_json object, const char *member,
                            seam_text_buffer *patched)
{
    const seam_json first = seam_json_first(object);
    const char *place = text + seam_json_offset(object) + 1;
    if (!seam_json_exists(first)) {
        append_between(patched, text, place);
        seam_text_append(patched, member);
        seam_text_append(patched, place);
        return;
    }
    const char *key = text + seam_json_key_offset(first);
    const char *lead = lead_of(key);
    const bool has_own_lines = *lead == '\r' || *lead == '\n';
    // A comment beside the brace stays there, and one above the first member stays with it.
    const char *after_blanks = place + strspn(place, " \t");
    if (has_own_lines && *after_blanks == '/') {
        place = skip_comment(after_blanks);
    }
    append_between(patched, text, place);
    append_between(patched, lead, key);
    seam_text_append(patched, member);
    seam_text_append(patched, lead == key ? ", " : ",");
    seam_text_append(patched, place);
}

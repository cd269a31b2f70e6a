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

const char *seam_json_skip(const char *at)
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

void seam_json_append_string(seam_text_buffer *buffer, const char *text)
{
    seam_json_writer quoted = {.text.allocator = buffer->allocator, .compact = true};
    seam_json_put_string(&quoted, text);
    seam_text_append_bytes(buffer, quoted.text.data, quoted.text.size);
    buffer->failed |= quoted.text.failed;
    seam_text_release(&quoted.text);
}

void seam_json_patch_value(const char *text, seam_json value, const char *json,
                           seam_text_buffer *patched)
{
    const char *start = text + seam_json_offset(value);
    append_between(patched, text, start);
    seam_text_append(patched, json);
    seam_text_append(patched, seam_json_skip(start));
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

static const char *skip_space(const char *at)
{
    at += strspn(at, " \t\r\n");
    while (*at == '/') {
        at = skip_comment(at);
        at += strspn(at, " \t\r\n");
    }
    return at;
}

/// Past a comment that follows on the same line.
static const char *skip_remark(const char *at)
{
    const char *after_blanks = at + strspn(at, " \t");
    return *after_blanks == '/' ? skip_comment(after_blanks) : at;
}

static const char *end_of(const char *text, seam_json value)
{
    return seam_json_skip(text + seam_json_offset(value));
}

/// The member before `member`, or for a missing one the last.
static seam_json member_before(seam_json object, seam_json member)
{
    seam_json previous = {0};
    for (seam_json next = seam_json_first(object); next.node != NULL && next.node != member.node;
         next = seam_json_next(next)) {
        previous = next;
    }
    return previous;
}

void seam_json_patch_last_member(const char *text, seam_json object, const char *member,
                                 seam_text_buffer *patched)
{
    const seam_json last = member_before(object, (seam_json){0});
    if (!seam_json_exists(last)) {
        seam_json_patch_member(text, object, member, patched);
        return;
    }
    const char *key = text + seam_json_key_offset(last);
    const char *lead = lead_of(key);
    const char *end = end_of(text, last);
    const bool has_comma = *skip_space(end) == ',';
    const char *place = has_comma ? skip_space(end) + 1 : end;
    place = *lead == '\r' || *lead == '\n' ? skip_remark(place) : place;
    append_between(patched, text, end);
    seam_text_append(patched, has_comma ? "" : ",");
    append_between(patched, end, place);
    append_between(patched, lead, key);
    seam_text_append(patched, lead == key ? " " : "");
    seam_text_append(patched, member);
    seam_text_append(patched, has_comma ? "," : "");
    seam_text_append(patched, place);
}

void seam_json_patch_out(const char *text, seam_json object, seam_json member,
                         seam_text_buffer *patched)
{
    const seam_json previous = member_before(object, member);
    const char *key = text + seam_json_key_offset(member);
    const char *start = lead_of(key);
    const char *end = end_of(text, member);
    const bool has_comma = *skip_space(end) == ',';
    end = has_comma ? skip_space(end) + 1 : end;
    const char *after_remark = skip_remark(end);
    const bool starts_line = *start == '\r' || *start == '\n';
    if (starts_line && strchr("\r\n", after_remark[strspn(after_remark, " \t")]) != NULL) {
        end = after_remark;
    } else if (starts_line || (has_comma && !seam_json_exists(previous))) {
        // What follows on its line takes its place, and so stays clear of a comment above.
        start = key;
        end += strspn(end, " \t");
    }
    if (!has_comma && seam_json_exists(previous)) {
        const char *comma = skip_space(end_of(text, previous));
        append_between(patched, text, comma);
        text = comma + 1;
    }
    append_between(patched, text, start);
    seam_text_append(patched, end);
}

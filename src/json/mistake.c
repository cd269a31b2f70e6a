#include "json/mistake.h"

#include "base/internal.h"

#include <stdio.h>
#include <string.h>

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
static const char *guess_cause(const char *text, uint32_t offset, seam_json_expectation expected)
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
    if (expected == SEAM_EXPECT_VALUE) {
        return explain_value(at);
    }
    if (expected == SEAM_EXPECT_KEY && offset >= 2 && is_digit(at[0]) && at[-1] == ',' &&
        is_digit(at[-2])) {
        return "this looks like a decimal comma; write 1.5, not 1,5";
    }
    if (expected == SEAM_EXPECT_KEY && is_letter(*at)) {
        return "a key needs \"double quotes\"";
    }
    const bool wants_comma =
        expected == SEAM_EXPECT_MORE_MEMBERS || expected == SEAM_EXPECT_MORE_ITEMS;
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

void seam_json_explain(const seam_text_buffer *text, uint32_t offset,
                       seam_json_expectation expected, seam_error *error)
{
    static const char *const wanted[] = {
        [SEAM_EXPECT_VALUE] = "a value",
        [SEAM_EXPECT_KEY] = "a key or '}'",
        [SEAM_EXPECT_COLON] = "':'",
        [SEAM_EXPECT_MORE_MEMBERS] = "',' or '}'",
        [SEAM_EXPECT_MORE_ITEMS] = "',' or ']'",
        [SEAM_EXPECT_END] = "the end of the file",
        [SEAM_EXPECT_CHARACTER] = "a closing \"",
        [SEAM_EXPECT_ESCAPE] = "an escape such as \\n or \\u00e9; write a backslash itself as \\\\",
    };
    const char *at = text->data + offset;
    if (text->size == 0) {
        seam_error_set(error, SEAM_ERROR_FORMAT, "the file is empty");
    } else if (offset == text->size) {
        seam_error_set(error, SEAM_ERROR_FORMAT, "the file ends too soon: expected %s",
                       wanted[expected]);
    } else if (expected == SEAM_EXPECT_ESCAPE) {
        seam_error_set(error, SEAM_ERROR_FORMAT, "expected %s", wanted[expected]);
    } else if (expected == SEAM_EXPECT_CHARACTER) {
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

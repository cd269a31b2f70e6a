// Numbers, and the kinds made of them: vectors, colours and rotations.
#include "base/internal.h"
#include "scene/read/reader.h"

#include <float.h>
#include <math.h>
#include <string.h>

// ---- One number ----

/// Finds the number in text such as " 1.5 ". Returns where it starts, or NULL.
static const char *scan_quoted(const char *text, double *number)
{
    text += strspn(text, " ");
    text += text[0] == '+' && text[1] != '-';
    const char *end = seam_number_scan(text, number);
    return end != NULL && end[strspn(end, " ")] == '\0' ? text : NULL;
}

static bool has_decimal_comma(const char *text)
{
    return strchr(text, ',') != NULL && text[strspn(text, " +-.,0123456789")] == '\0';
}

/// For a value that is no JSON number. Returns its digits, or NULL having reported it.
SEAM_NOINLINE static const char *read_quoted(seam_reader *reader, seam_json value, double *number)
{
    const char *text = seam_json_kind_of(value) == SEAM_JSON_STRING ? seam_json_string(value) : "";
    const char *digits = scan_quoted(text, number);
    if (digits == NULL && has_decimal_comma(text)) {
        seam_reader_fail(reader, seam_at_value(value), SEAM_ERROR_FORMAT,
                         "\"%.60s\" has a decimal comma or a separator; write 1.5 or 1500", text);
    } else if (digits == NULL) {
        seam_reader_expected(reader, value, "a number");
    }
    return digits;
}

SEAM_NOINLINE static bool check_range(seam_reader *reader, const seam_field *field, seam_json value,
                                      const char *digits, double number)
{
    const seam_range range = seam_field_range(field);
    if (number >= range.lowest && number <= range.highest) {
        return true;
    }
    const size_t length = strspn(digits, "0123456789+-.eE");
    const seam_range_text words = seam_field_describe_range(field);
    return seam_reader_fail(reader, seam_at_value(value), SEAM_ERROR_FORMAT,
                            "%.*s is out of range: it must be %s", length < 40 ? (int)length : 40,
                            digits, words.text);
}

/// Reads a number in the field's precision.
static inline bool read_number(seam_reader *reader, const seam_field *field, seam_json value,
                               double *number)
{
    const char *digits = seam_json_source(value);
    if (SEAM_LIKELY(seam_json_kind_of(value) == SEAM_JSON_NUMBER)) {
        *number = seam_json_number(value);
    } else {
        digits = read_quoted(reader, value, number);
    }
    if (digits == NULL) {
        return false;
    }
    if (field->kind != SEAM_KIND_INT && field->kind != SEAM_KIND_DOUBLE) {
        *number = seam_number_narrow(digits, *number);
    }
    const bool fits_any_kind = fabs(*number) <= INT32_MAX && !seam_field_has_range(field);
    return fits_any_kind || check_range(reader, field, value, digits, *number);
}

static inline bool read_float(seam_reader *reader, const seam_field *field, seam_json value,
                              float *result)
{
    double number = 0;
    if (!read_number(reader, field, value, &number)) {
        return false;
    }
    *result = (float)number;
    return true;
}

static bool read_int(seam_reader *reader, const seam_field *field, seam_json value, int32_t *result)
{
    double number = 0;
    if (!read_number(reader, field, value, &number)) {
        return false;
    }
    if (number != floor(number)) {
        const seam_number_text written = seam_format_double(number);
        return seam_reader_fail(reader, seam_at_value(value), SEAM_ERROR_FORMAT,
                                "expected a whole number, found %s", written.text);
    }
    *result = (int32_t)number;
    return true;
}

// ---- Several ----

/// `count` reaches the last part that the file gave.
typedef struct parts {
    float numbers[4];
    uint32_t count;
} parts;

static bool read_listed_parts(seam_reader *reader, const seam_field *field, seam_json list,
                              parts *result)
{
    const seam_vector_form *form = seam_vector_form_of(field->kind);
    const uint32_t count = seam_json_count(list);
    if (count < form->fewest || count > form->most) {
        return seam_reader_fail(reader, seam_at_value(list), SEAM_ERROR_FORMAT,
                                "expected %s, found a list of %u%s", form->words, count,
                                count > form->most ? "; is there a decimal comma?" : "");
    }
    bool complete = true;
    SEAM_FOR_EACH_JSON (item, list) {
        complete &= read_float(reader, field, item, &result->numbers[result->count++]);
    }
    return complete;
}

static bool read_named_parts(seam_reader *reader, const seam_field *field, seam_json object,
                             parts *result)
{
    // A pair is a point on a screen or on the ground.
    const bool is_on_ground =
        field->kind == SEAM_KIND_VEC2 && (seam_json_exists(seam_json_get(object, "z")) ||
                                          seam_json_exists(seam_json_get(object, "Z")));
    const char *letters = is_on_ground ? "xz" : seam_vector_form_of(field->kind)->letters;
    uint32_t seen = 0;
    bool complete = true;
    SEAM_FOR_EACH_JSON (member, object) {
        const char *key = seam_json_key(member);
        const char *letter =
            key[0] != '\0' && key[1] == '\0' ? strchr(letters, key[0] | 0x20) : NULL;
        const uint32_t index = letter != NULL ? (uint32_t)(letter - letters) : 0;
        if (letter == NULL || (seen >> index & 1) != 0) {
            return seam_reader_fail(reader, seam_at_key(member), SEAM_ERROR_FORMAT,
                                    "unexpected \"%.60s\": the parts are the letters %s, once each",
                                    key, letters);
        }
        seen |= 1U << index;
        result->count = index < result->count ? result->count : index + 1;
        complete &= read_float(reader, field, member, &result->numbers[index]);
    }
    return complete;
}

/// Reads #rgb, #rgba, #rrggbb or #rrggbbaa.
static bool read_hex_parts(const char *text, parts *result)
{
    const size_t length = text[0] == '#' ? strlen(text + 1) : 0;
    if (length != 3 && length != 4 && length != 6 && length != 8) {
        return false;
    }
    const size_t width = length > 4 ? 2 : 1;
    for (const char *at = text + 1; *at != '\0'; at += width) {
        const int high = seam_hex_digit(at[0]);
        const int low = seam_hex_digit(at[width - 1]);
        if (high < 0 || low < 0) {
            return false;
        }
        result->numbers[result->count++] = (float)(high * 16 + low) / 255;
    }
    return true;
}

static bool read_parts(seam_reader *reader, const seam_field *field, seam_json value, parts *result)
{
    switch (seam_json_kind_of(value)) {
    case SEAM_JSON_ARRAY:
        return read_listed_parts(reader, field, value, result);
    case SEAM_JSON_OBJECT:
        return read_named_parts(reader, field, value, result);
    default:
        return (seam_json_kind_of(value) == SEAM_JSON_STRING &&
                seam_vector_form_of(field->kind)->is_colour &&
                read_hex_parts(seam_json_string(value), result)) ||
               seam_reader_expected(reader, value, seam_vector_form_of(field->kind)->words);
    }
}

static bool read_rotation(seam_reader *reader, const seam_field *field, seam_json value,
                          seam_quat *rotation)
{
    parts read = {0};
    if (!read_parts(reader, field, value, &read)) {
        return false;
    }
    if (read.count < 4) {
        *rotation =
            seam_quat_from_euler(seam_vec3_make(read.numbers[0], read.numbers[1], read.numbers[2]));
        return true;
    }
    memcpy(rotation, read.numbers, sizeof *rotation);
    if (!seam_quat_is_usable(*rotation)) {
        seam_reader_warn(reader, seam_at_value(value),
                         "4 numbers are a quaternion, and this one is scaled to length 1; for "
                         "angles write 3, with no decimal comma");
        *rotation = seam_quat_normalize(*rotation);
    }
    return true;
}

/// Colours are not clamped, so bright ones are fine; but hardly this bright, in whole numbers.
static bool looks_like_bytes(const float *channels)
{
    bool all_whole = true;
    float brightest = 0;
    for (int i = 0; i < 3; i++) {
        all_whole &= channels[i] == floorf(channels[i]);
        brightest = fmaxf(brightest, channels[i]);
    }
    return all_whole && brightest > 16 && brightest <= 255;
}

static void question_colour(seam_reader *reader, const seam_field *field, seam_json value,
                            const parts *colour)
{
    if (looks_like_bytes(colour->numbers)) {
        seam_reader_warn(reader, seam_at_value(value),
                         "a colour's numbers run from 0 to 1, not to 255; or write \"#ff8800\"");
    }
    if (field->kind == SEAM_KIND_RGB && colour->count == 4 && colour->numbers[3] != 1) {
        seam_reader_warn(reader, seam_at_value(value),
                         "this colour has no alpha, so its fourth number is ignored");
    }
}

/// Parts that an object leaves out keep their defaults, and a missing alpha is 1.
static bool read_vector(seam_reader *reader, const seam_field *field, seam_json value, float *item)
{
    const uint32_t count = seam_vector_form_of(field->kind)->count;
    parts read = {{[3] = 1}};
    for (uint32_t i = 0; i < count && i < 3; i++) {
        read.numbers[i] = item[i];
    }
    if (!read_parts(reader, field, value, &read)) {
        return false;
    }
    if (seam_vector_form_of(field->kind)->is_colour) {
        question_colour(reader, field, value, &read);
    }
    for (uint32_t i = 0; i < count; i++) {
        item[i] = read.numbers[i];
    }
    return true;
}

bool seam_read_short_vector(seam_reader *reader, const seam_field *field, seam_json value,
                            seam_list *list)
{
    parts read = {0};
    const seam_json_kind kind = seam_json_kind_of(value);
    if (kind == SEAM_JSON_BOOL) {
        read = (parts){{seam_json_bool(value) ? 1 : 0}, 1};
    } else if (kind == SEAM_JSON_NUMBER) {
        read.count = read_float(reader, field->element, value, read.numbers) ? 1 : 0;
    } else if (kind != SEAM_JSON_STRING || !read_hex_parts(seam_json_string(value), &read)) {
        return seam_reader_expected(reader, value, "a number, a [ ] list of them, or \"#ff8800\"");
    }
    float *items = seam_reader_take(reader, SEAM_COUNT(read.numbers), sizeof *items);
    if (items != NULL) {
        *list = (seam_list){memcpy(items, read.numbers, sizeof read.numbers), read.count};
    }
    return items != NULL && read.count > 0;
}

SEAM_NOINLINE static bool read_any_numeric(seam_reader *reader, const seam_field *field, void *item,
                                           seam_json value)
{
    switch (field->kind) {
    case SEAM_KIND_FLOAT:
        return read_float(reader, field, value, item);
    case SEAM_KIND_INT:
        return read_int(reader, field, value, item);
    case SEAM_KIND_DOUBLE:
        return read_number(reader, field, value, item);
    case SEAM_KIND_ROTATION:
        return read_rotation(reader, field, value, item);
    default:
        return read_vector(reader, field, value, item);
    }
}

bool seam_read_numeric(seam_reader *reader, const seam_field *field, void *item, seam_json value)
{
    // Most of a large scene is floats about which there is nothing to say.
    if (field->kind == SEAM_KIND_FLOAT && !seam_field_has_range(field) &&
        seam_json_kind_of(value) == SEAM_JSON_NUMBER && fabs(seam_json_number(value)) < FLT_MAX) {
        *(float *)item = seam_number_narrow(seam_json_source(value), seam_json_number(value));
        return true;
    }
    return read_any_numeric(reader, field, item, value);
}

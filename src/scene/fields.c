#include "scene/fields.h"

#include "base/internal.h"

#include <seam/ecs/world.h>

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

const seam_vector_form *seam_vector_form_of(seam_kind kind)
{
    static const seam_vector_form forms[SEAM_KIND_JSON + 1] = {
        [SEAM_KIND_VEC2] = {2, 2, 2, false, "xy", "2 numbers, such as [0, 1]"},
        [SEAM_KIND_VEC3] = {3, 3, 3, false, "xyz", "3 numbers, such as [0, 1, 0]"},
        [SEAM_KIND_ROTATION] = {4, 3, 4, false, "xyzw", "3 angles in radians, or a quaternion"},
        [SEAM_KIND_RGB] = {3, 3, 4, true, "rgba", "a colour, such as [1, 0.5, 0] or \"#ff8800\""},
        [SEAM_KIND_RGBA] = {4, 3, 4, true, "rgba", "a colour, such as [1, 0, 0, 1] or \"#ff8800\""},
    };
    return &forms[kind];
}

static double largest_of(seam_kind kind)
{
    if (kind == SEAM_KIND_INT) {
        return INT32_MAX;
    }
    return kind == SEAM_KIND_DOUBLE ? DBL_MAX : FLT_MAX;
}

seam_range seam_field_range(const seam_field *field)
{
    const double largest = largest_of(field->kind);
    seam_range range = {field->kind == SEAM_KIND_INT ? INT32_MIN : -largest, largest};
    if (!seam_field_has_range(field) || field->kind == SEAM_KIND_ROTATION) {
        return range;
    }
    range = (seam_range){fmax(field->minimum, range.lowest), fmin(field->maximum, range.highest)};
    if (field->kind == SEAM_KIND_INT) {
        return (seam_range){ceil(range.lowest), floor(range.highest)};
    }
    return field->kind == SEAM_KIND_DOUBLE
               ? range
               : (seam_range){(float)range.lowest, (float)range.highest};
}

seam_number_text seam_field_format_number(const seam_field *field, double number)
{
    const bool is_wide = field->kind == SEAM_KIND_INT || field->kind == SEAM_KIND_DOUBLE;
    return is_wide ? seam_format_double(number) : seam_format_float((float)number);
}

seam_range_text seam_field_describe_range(const seam_field *field)
{
    const seam_range range = seam_field_range(field);
    const seam_number_text lowest = seam_field_format_number(field, range.lowest);
    const seam_number_text highest = seam_field_format_number(field, range.highest);
    const bool has_floor = range.lowest > -largest_of(field->kind);
    const bool has_ceiling = range.highest < largest_of(field->kind);
    seam_range_text words;
    if (has_floor == has_ceiling) {
        snprintf(words.text, sizeof words.text, "from %s to %s", lowest.text, highest.text);
    } else {
        snprintf(words.text, sizeof words.text, "at %s %s", has_floor ? "least" : "most",
                 has_floor ? lowest.text : highest.text);
    }
    return words;
}

const void *seam_nested_defaults(const seam_type *type, const void *owners_default)
{
    for (uint32_t i = 0; owners_default != NULL && i < type->size; i++) {
        if (((const char *)owners_default)[i] != 0) {
            return owners_default;
        }
    }
    return type->defaults;
}

bool seam_next_alias(const char **alias, size_t *length)
{
    if (*alias == NULL) {
        return false;
    }
    *alias += *length;
    *alias += strspn(*alias, " ");
    *length = strcspn(*alias, " ");
    return *length != 0;
}

bool seam_quat_is_usable(seam_quat rotation)
{
    const double x = rotation.x;
    const double y = rotation.y;
    const double z = rotation.z;
    const double w = rotation.w;
    const double squared_length = x * x + y * y + z * z + w * w;
    return squared_length == 0 || fabs(squared_length - 1) <= 0.02;
}

static void append(char *text, size_t size, const char *prefix, const char *name,
                   const char *suffix)
{
    const size_t used = strlen(text);
    snprintf(text + used, size - used, "%s%.80s%s", prefix, name, suffix);
}

static void append_steps(const seam_step *step, char *text, size_t size)
{
    if (step->outer != NULL) {
        append_steps(step->outer, text, size);
    }
    if (step->name != NULL) {
        append(text, size, step->outer != NULL ? "." : "", step->name, "");
    } else {
        const seam_number_text index = seam_format_double(step->index);
        append(text, size, "[", index.text, "]");
    }
}

size_t seam_describe_trail(const char *noun, const char *owner, const seam_step *step, char *text,
                           size_t size)
{
    text[0] = '\0';
    if (owner != NULL) {
        append(text, size, noun, " \"", "");
        append(text, size, "", owner, "\": ");
    }
    if (step != NULL) {
        append_steps(step, text, size);
        append(text, size, "", ": ", "");
    }
    return strlen(text);
}

// ---- Spellings ----

static const uint32_t NO_MATCH = UINT32_MAX;

uint32_t seam_spelling_rank(const seam_field *field, const char *key)
{
    if (seam_equal_ignoring_case(key, field->name, strlen(field->name))) {
        return strcmp(key, field->name) != 0;
    }
    const char *alias = field->aliases;
    size_t length = 0;
    for (uint32_t rank = 2; seam_next_alias(&alias, &length); rank += 2) {
        if (seam_equal_ignoring_case(key, alias, length)) {
            return rank + (strncmp(key, alias, length) != 0);
        }
    }
    return NO_MATCH;
}

uint32_t seam_match_key(const seam_type *type, const char *key)
{
    uint32_t best = type->field_count;
    uint32_t best_rank = NO_MATCH;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const uint32_t rank = seam_spelling_rank(&type->fields[i], key);
        if (rank < best_rank) {
            best = i;
            best_rank = rank;
        }
    }
    return best;
}

seam_json seam_find_member(seam_json object, const seam_field *field)
{
    const bool is_object = seam_json_kind_of(object) == SEAM_JSON_OBJECT;
    seam_json best = {object.document};
    uint32_t best_rank = NO_MATCH - 1;
    for (seam_json member = seam_json_first(object); is_object && seam_json_exists(member);
         member = seam_json_next(member)) {
        const uint32_t rank = seam_spelling_rank(field, seam_json_key(member));
        if (rank <= best_rank) {
            best = member;
            best_rank = rank;
        }
    }
    return best;
}

// ---- Poses ----

const seam_field *seam_field_with_role(const seam_type *type, seam_role role)
{
    for (uint32_t i = 0; type != &seam_transform_type && i < type->field_count; i++) {
        if (type->fields[i].role == role) {
            return &type->fields[i];
        }
    }
    return NULL;
}

bool seam_type_has_pose(const seam_type *type)
{
    return seam_field_with_role(type, SEAM_ROLE_POSITION) != NULL ||
           seam_field_with_role(type, SEAM_ROLE_ROTATION) != NULL;
}

bool seam_pose_outranks(const seam_type *type, int32_t rank, const seam_type *other,
                        int32_t other_rank)
{
    return rank != other_rank ? rank > other_rank : strcmp(type->name, other->name) < 0;
}

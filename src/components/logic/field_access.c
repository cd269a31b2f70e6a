// Reading and writing the field that a path names.
#include "components/shared.h"
#include "reflect/internal.h"
#include "scene/internal.h"

#include <seam/components/field_path.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

// ---- Paths ----

bool seam_field_path_resolve(const seam_world *world, const char *text, seam_field_path *path,
                             seam_error *error)
{
    return seam_resolve_field(world, seam_world_loader(world), text, path, error);
}

bool seam_field_path_resolve_in(const seam_type *type, const char *text, seam_field_path *path,
                                seam_error *error)
{
    return seam_resolve_members(type, text, path, error);
}

uint32_t seam_field_path_width(const seam_field_path *path)
{
    if (path->field == NULL) {
        return 0;
    }
    return path->kind <= SEAM_KIND_ENUM ? 1 : seam_vector_form_of(path->kind)->count;
}

static int32_t choice_count(const seam_field *field)
{
    int32_t count = 0;
    while (field->choices[count] != NULL) {
        count++;
    }
    return count;
}

bool seam_field_path_range(const seam_field_path *path, double *lowest, double *highest)
{
    const seam_field *field = path->field;
    if (field->kind == SEAM_KIND_BOOL || field->kind == SEAM_KIND_ENUM) {
        *lowest = 0;
        *highest = field->kind == SEAM_KIND_BOOL ? 1 : choice_count(field) - 1;
        return true;
    }
    const seam_range range = seam_field_range(field);
    *lowest = range.lowest;
    *highest = range.highest;
    return field->kind != SEAM_KIND_ROTATION && (field->minimum != 0 || field->maximum != 0);
}

// ---- Reading ----

const void *seam_value_find_item(const void *value, const seam_field_path *path)
{
    for (uint32_t i = 0; value != NULL && i < SEAM_MAX_FIELD_DEPTH && path->fields[i] != NULL;
         i++) {
        const seam_field *field = path->fields[i];
        value = seam_field_is_set(field, value) ? (const char *)value + field->offset : NULL;
    }
    return path->field != NULL ? value : NULL;
}

static const void *find_component(const seam_world *world, seam_entity entity,
                                  const seam_field_path *path)
{
    return path->field != NULL ? seam_entity_get_enabled(world, entity, path->type) : NULL;
}

static float half_turn_from(float angle)
{
    return angle > 0 ? angle - SEAM_PI : angle + SEAM_PI;
}

/// Two sets of angles give each rotation. The smaller lets a pitch go on past a quarter turn.
static void find_angles(seam_quat rotation, float angles[3])
{
    const seam_vec3 a = seam_quat_to_euler(rotation);
    const seam_vec3 b = {-half_turn_from(a.x), half_turn_from(a.y), half_turn_from(a.z)};
    const bool is_smaller =
        fabsf(b.x) + fabsf(b.y) + fabsf(b.z) < fabsf(a.x) + fabsf(a.y) + fabsf(a.z);
    memcpy(angles, is_smaller ? &b : &a, 3 * sizeof *angles);
}

static void load_floats(const void *item, const seam_field_path *path, double *numbers)
{
    float angles[3];
    const float *floats = item;
    if (path->part != 0 && path->field->kind == SEAM_KIND_ROTATION) {
        find_angles(*(const seam_quat *)item, angles);
        floats = angles;
    }
    floats += path->part != 0 ? path->part - 1 : 0;
    for (uint32_t i = 0; i < seam_field_path_width(path); i++) {
        numbers[i] = floats[i];
    }
}

bool seam_value_read_numbers(const void *value, const seam_field_path *path, double *numbers)
{
    const void *item = seam_value_find_item(value, path);
    if (item == NULL || seam_field_path_width(path) == 0) {
        return false;
    }
    if (path->kind == SEAM_KIND_BOOL) {
        numbers[0] = *(const bool *)item;
    } else if (path->kind == SEAM_KIND_INT || path->kind == SEAM_KIND_ENUM) {
        numbers[0] = *(const int32_t *)item;
    } else if (path->kind == SEAM_KIND_DOUBLE) {
        numbers[0] = *(const double *)item;
    } else {
        load_floats(item, path, numbers);
    }
    return true;
}

bool seam_entity_read_numbers(const seam_world *world, seam_entity entity,
                              const seam_field_path *path, double *numbers)
{
    return seam_value_read_numbers(find_component(world, entity, path), path, numbers);
}

bool seam_entity_read_number(const seam_world *world, seam_entity entity,
                             const seam_field_path *path, double *number)
{
    return seam_field_path_width(path) == 1 &&
           seam_entity_read_numbers(world, entity, path, number);
}

static const char *format_numbers(const void *value, const seam_field_path *path,
                                  seam_field_text *room)
{
    double numbers[4] = {0};
    if (!seam_value_read_numbers(value, path, numbers)) {
        return NULL;
    }
    room->text[0] = '\0';
    for (uint32_t i = 0; i < seam_field_path_width(path); i++) {
        if (!isfinite(numbers[i])) {
            return NULL;
        }
        const size_t used = strlen(room->text);
        (void)snprintf(room->text + used, sizeof room->text - used, "%s%s", i != 0 ? ", " : "",
                       seam_field_format_number(path->field, numbers[i]).text);
    }
    return room->text;
}

static const char *or_empty(const char *text)
{
    return text != NULL ? text : "";
}

const char *seam_value_read_text(const seam_world *world, const void *value,
                                 const seam_field_path *path, seam_field_text *room)
{
    const void *item = seam_value_find_item(value, path);
    if (item == NULL) {
        return NULL;
    }
    switch (path->kind) {
    case SEAM_KIND_BOOL:
        return *(const bool *)item ? "true" : "false";
    case SEAM_KIND_ENUM: {
        const int32_t index = *(const int32_t *)item;
        return index >= 0 && index < choice_count(path->field) ? path->field->choices[index] : NULL;
    }
    case SEAM_KIND_STRING:
    case SEAM_KIND_ASSET:
    case SEAM_KIND_JSON:
        return or_empty(*(const char *const *)item);
    case SEAM_KIND_ENTITY:
        return or_empty(seam_entity_name(world, *(const seam_entity *)item));
    default:
        return format_numbers(value, path, room);
    }
}

const char *seam_entity_read_text(const seam_world *world, seam_entity entity,
                                  const seam_field_path *path, seam_field_text *room)
{
    return seam_value_read_text(world, find_component(world, entity, path), path, room);
}

// ---- Writing ----

bool seam_entity_write_item(seam_world *world, seam_entity entity, const seam_field_path *path,
                            const void *item)
{
    const void *component = find_component(world, entity, path);
    if (component == NULL) {
        return false;
    }
    seam_field bare = *path->field;
    bare.offset = bare.presence = 0;
    const void *held = seam_value_find_item(component, path);
    if (held != NULL && seam_field_equal(&bare, held, item)) {
        return true;
    }
    char *place = seam_entity_edit(world, entity, path->type);
    if (place == NULL ||
        !seam_field_assign(&bare, place + path->offset, item, seam_world_allocator(world))) {
        return false;
    }
    for (uint32_t i = 0; i < SEAM_MAX_FIELD_DEPTH && path->fields[i] != NULL; i++) {
        seam_field_mark(path->fields[i], place, true);
        place += path->fields[i]->offset;
    }
    return true;
}

/// What any field with a width holds.
typedef union numeric_item {
    bool flag;
    int32_t whole;
    double wide;
    float floats[4];
    seam_quat rotation;
} numeric_item;

static void store_floats(numeric_item *item, const seam_field_path *path, const double *numbers)
{
    const bool is_rotation = path->field->kind == SEAM_KIND_ROTATION;
    if (is_rotation && path->part != 0) {
        float angles[3];
        find_angles(item->rotation, angles);
        angles[path->part - 1] = (float)numbers[0];
        item->rotation = seam_quat_from_euler(seam_vec3_make(angles[0], angles[1], angles[2]));
        return;
    }
    for (uint32_t i = 0; i < seam_field_path_width(path); i++) {
        item->floats[path->part != 0 ? path->part - 1 : i] = (float)numbers[i];
    }
    if (is_rotation && !seam_quat_is_usable(item->rotation)) {
        item->rotation = seam_quat_normalize(item->rotation);
    }
}

bool seam_entity_write_numbers(seam_world *world, seam_entity entity, const seam_field_path *path,
                               const double *numbers)
{
    const char *component = find_component(world, entity, path);
    const uint32_t width = seam_field_path_width(path);
    if (component == NULL || width == 0) {
        return false;
    }
    seam_range range;
    double kept[4] = {0};
    seam_field_path_range(path, &range.lowest, &range.highest);
    for (uint32_t i = 0; i < width; i++) {
        if (isnan(numbers[i])) {
            return false;
        }
        kept[i] = fmin(fmax(numbers[i], range.lowest), range.highest);
    }
    numeric_item item = {.floats = {0}};
    memcpy(&item, component + path->offset, seam_field_size(path->field));
    if (path->kind == SEAM_KIND_BOOL) {
        item.flag = kept[0] >= 0.5;
    } else if (path->kind == SEAM_KIND_INT || path->kind == SEAM_KIND_ENUM) {
        item.whole = (int32_t)round(kept[0]);
    } else if (path->kind == SEAM_KIND_DOUBLE) {
        item.wide = kept[0];
    } else {
        store_floats(&item, path, kept);
    }
    return seam_entity_write_item(world, entity, path, &item);
}

bool seam_entity_write_number(seam_world *world, seam_entity entity, const seam_field_path *path,
                              double number)
{
    return seam_field_path_width(path) == 1 &&
           seam_entity_write_numbers(world, entity, path, &number);
}

static bool scan_choice(const char *const *choices, const char *text, double *number)
{
    bool is_found = false;
    for (uint32_t i = 0; choices[i] != NULL; i++) {
        if (seam_equal_ignoring_case(choices[i], text, strlen(text)) &&
            (!is_found || strcmp(choices[i], text) == 0)) {
            is_found = true;
            *number = i;
        }
    }
    return is_found;
}

static bool scan_numbers(const seam_field_path *path, const char *text, double *numbers)
{
    static const char *const truths[] = {"false", "true", NULL};
    if (path->kind == SEAM_KIND_BOOL || path->kind == SEAM_KIND_ENUM) {
        return scan_choice(path->kind == SEAM_KIND_BOOL ? truths : path->field->choices, text,
                           numbers);
    }
    for (uint32_t i = 0; text != NULL && i < seam_field_path_width(path); i++) {
        text = seam_number_scan(text + strspn(text, i != 0 ? ", " : " "), &numbers[i]);
    }
    return text != NULL && text[strspn(text, " ")] == '\0';
}

bool seam_entity_write_text(seam_world *world, seam_entity entity, const seam_field_path *path,
                            const char *text)
{
    text = or_empty(text);
    if (path->kind == SEAM_KIND_STRING) {
        return seam_entity_write_item(world, entity, path, (const void *)&text);
    }
    if (path->kind == SEAM_KIND_ENTITY) {
        const seam_entity named = seam_entity_find(world, text);
        return (named.id != 0 || text[0] == '\0') &&
               seam_entity_write_item(world, entity, path, &named);
    }
    double numbers[4] = {0};
    return seam_field_path_width(path) != 0 && scan_numbers(path, text, numbers) &&
           seam_entity_write_numbers(world, entity, path, numbers);
}

// ---- Checking ----

/// What the field would have to be, or NULL when it will do.
static const char *find_want(const seam_field_path *path, seam_field_use use)
{
    const uint32_t width = seam_field_path_width(path);
    if (use == SEAM_FIELD_AS_NUMBER && width != 1) {
        return width == 0 ? "a number" : "one number; name one of its parts";
    }
    if (use == SEAM_FIELD_AS_NUMBERS && width == 0) {
        return "a number, a vector, a rotation or a colour";
    }
    const bool has_members = path->kind == SEAM_KIND_STRUCT || path->kind == SEAM_KIND_LIST ||
                             path->kind == SEAM_KIND_MAP;
    return use == SEAM_FIELD_AS_TEXT && has_members ? "a single value" : NULL;
}

bool seam_check_field_path(seam_check *check, const char *field, const char *text,
                           seam_field_use use, seam_field_path *path)
{
    seam_field_path found;
    seam_error error;
    if (seam_same_text(text, NULL)) {
        return false;
    }
    if (!seam_field_path_resolve(seam_check_world(check), text, &found, &error)) {
        seam_check_warn(check, field, "%s", error.message);
        return false;
    }
    const char *want = find_want(&found, use);
    if (want != NULL) {
        seam_check_warn(check, field, "\"%.80s\" is not %s", text, want);
        return false;
    }
    *path = found;
    return true;
}

bool seam_check_field_holder(seam_check *check, const char *field, seam_entity entity,
                             const seam_field_path *path)
{
    // Many components give their entity a Transform.
    const char *lacker = path->type != &seam_transform_type
                             ? seam_check_find_lacker(check, entity, path->type)
                             : NULL;
    if (lacker != NULL && entity.id == 0) {
        seam_check_warn(check, field, "its entity has no %s", path->type->name);
    } else if (lacker != NULL) {
        seam_check_warn(check, field, "entity \"%.80s\" has no %s", lacker, path->type->name);
    }
    return lacker == NULL;
}

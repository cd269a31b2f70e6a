#include "scene/write/writer.h"

#include "base/internal.h"
#include "files/internal.h"
#include "scene/read/relocate.h"
#include "scene/rebase.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const void *at(const void *base, size_t offset)
{
    return base != NULL ? (const char *)base + offset : NULL;
}

static seam_views item_of(const seam_field *field, seam_views value)
{
    return (seam_views){(const char *)value.live + field->offset, at(value.defaults, field->offset),
                        at(value.authored, field->offset)};
}

SEAM_NOINLINE static void warn(const seam_writer *writer, const char *problem)
{
    char trail[256];
    seam_describe_trail("entity", writer->owner, writer->step, trail, sizeof trail);
    seam_log(&writer->loader->context.logger, SEAM_SEVERITY_WARNING, "%s%s", trail, problem);
}

// ---- Numbers ----

static uint32_t number_count(const seam_field *field)
{
    const uint32_t parts = seam_vector_form_of(field->kind)->count;
    return parts != 0 ? parts : 1;
}

/// A NULL item is all zero.
static double number_at(const seam_field *field, const void *item, uint32_t index)
{
    if (item == NULL) {
        return 0;
    }
    if (field->kind == SEAM_KIND_INT) {
        return *(const int32_t *)item;
    }
    return field->kind == SEAM_KIND_DOUBLE ? *(const double *)item : ((const float *)item)[index];
}

/// Brings numbers into what a file may give. Returns whether they all were.
static bool make_loadable(const seam_field *field, double *numbers)
{
    const seam_range range = seam_field_range(field);
    bool untouched = true;
    for (uint32_t i = 0; i < number_count(field); i++) {
        if (!(numbers[i] >= range.lowest && numbers[i] <= range.highest)) {
            numbers[i] =
                fmin(fmax(isnan(numbers[i]) ? 0 : numbers[i], range.lowest), range.highest);
            untouched = false;
        }
    }
    if (field->kind != SEAM_KIND_ROTATION) {
        return untouched;
    }
    const seam_quat given = {(float)numbers[0], (float)numbers[1], (float)numbers[2],
                             (float)numbers[3]};
    if (seam_quat_is_usable(given)) {
        return untouched;
    }
    const seam_quat unit = seam_quat_normalize(given);
    memcpy(numbers, (double[]){unit.x, unit.y, unit.z, unit.w}, 4 * sizeof *numbers);
    return false;
}

static void write_numbers(seam_writer *writer, const seam_field *field, seam_views item)
{
    const uint32_t count = number_count(field);
    double numbers[4] = {0};
    bool is_default = field->presence == 0;
    for (uint32_t i = 0; i < count; i++) {
        numbers[i] = number_at(field, item.live, i);
        const double usual = number_at(field, item.defaults, i);
        is_default &= numbers[i] == usual || (isnan(numbers[i]) && isnan(usual));
    }
    if (!make_loadable(field, numbers)) {
        // A default may be what no file can give, such as infinity.
        if (is_default) {
            seam_json_put_null(&writer->json);
            return;
        }
        warn(writer, "the value is not finite or is out of range, and is saved as the nearest that "
                     "a file may hold");
    }
    if (count > 1) {
        seam_json_begin_array(&writer->json);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (field->kind == SEAM_KIND_INT || field->kind == SEAM_KIND_DOUBLE) {
            seam_json_put_double(&writer->json, numbers[i]);
        } else {
            seam_json_put_float(&writer->json, (float)numbers[i]);
        }
    }
    if (count > 1) {
        seam_json_end(&writer->json);
    }
}

// ---- Text ----

static const char *text_at(const void *item)
{
    return item != NULL ? *(const char *const *)item : NULL;
}

static const char *choice_at(const seam_field *field, const void *item)
{
    int index = 0;
    if (item != NULL) {
        memcpy(&index, item, sizeof index);
    }
    for (int i = 0; field->choices[i] != NULL; i++) {
        if (i == index) {
            return field->choices[i];
        }
    }
    return NULL;
}

static void write_enum(seam_writer *writer, const seam_field *field, seam_views item)
{
    const char *choice = choice_at(field, item.live);
    if (choice == NULL) {
        warn(writer, "the value is none of the choices, and is saved as the default");
        choice = choice_at(field, item.defaults);
    }
    if (choice != NULL) {
        seam_json_put_string(&writer->json, choice);
    } else {
        seam_json_put_null(&writer->json);
    }
}

static const char *entity_name(const seam_writer *writer, seam_views item)
{
    const seam_entity entity = *(const seam_entity *)item.live;
    if (entity.id != 0) {
        return writer->name_of != NULL ? writer->name_of(writer->user, entity) : NULL;
    }
    if (item.authored == NULL) {
        return NULL;
    }
    const seam_scene *scene = writer->source->scene;
    const uint64_t target = ((const seam_entity *)item.authored)->id;
    const uint64_t outsider = target - scene->record_count - 1;
    const bool was_not_found =
        outsider < scene->outsider_count && writer->source->targets[target].id == 0;
    return was_not_found ? scene->outsiders[outsider].name : NULL;
}

/// The text for a string, asset or reference; NULL when null says it.
static const char *text_to_write(const seam_writer *writer, const seam_field *field,
                                 seam_views item)
{
    if (field->kind == SEAM_KIND_ENTITY) {
        return entity_name(writer, item);
    }
    const char *text = text_at(item.live);
    if (text == NULL && item.authored != NULL) {
        text = seam_scene_leftover(writer->source->scene, item.authored, field);
    }
    // Null would bring the default back, so empty text is the nearest to none.
    return text == NULL && text_at(item.defaults) != NULL ? "" : text;
}

void seam_write_asset(seam_writer *writer, const char *location)
{
    const size_t length = strlen(writer->folder);
    // A game that is played from a URL may move to another.
    if (writer->is_portable && seam_location_is_url(location) &&
        strncmp(location, writer->folder, length) == 0 && location[length] != '\0' &&
        location[length] != '/' && !seam_location_has_scheme(location + length)) {
        seam_json_put_string(&writer->json, location + length);
        return;
    }
    const seam_allocator *allocator = &writer->loader->context.allocator;
    char *reference = seam_location_reference(&writer->loader->desc.files, writer->folder, location,
                                              allocator, NULL);
    writer->json.text.failed |= reference == NULL;
    seam_json_put_string(&writer->json, reference != NULL ? reference : "");
    seam_free(allocator, reference);
}

static void write_text(seam_writer *writer, const seam_field *field, seam_views item)
{
    const char *text = text_to_write(writer, field, item);
    if (text == NULL) {
        seam_json_put_null(&writer->json);
    } else if (field->kind == SEAM_KIND_ASSET && writer->folder != NULL && text[0] != '\0') {
        seam_write_asset(writer, text);
    } else {
        seam_json_put_string(&writer->json, text);
    }
}

// ---- Raw JSON ----

/// The scene whose paths the JSON has. What the game spawned is read as part of the newest.
static const seam_live_scene *source_of(const seam_writer *writer)
{
    const seam_loader *loader = writer->loader;
    const bool is_spawned = writer->source == NULL && loader->live_count != 0;
    return is_spawned ? loader->live[loader->live_count - 1] : writer->source;
}

static void write_path(void *user, seam_json path)
{
    seam_writer *writer = user;
    seam_error error;
    char *location = seam_scene_resolve(writer->loader, source_of(writer)->scene,
                                        seam_json_string(path), &error);
    if (location != NULL) {
        seam_write_asset(writer, location);
    } else {
        writer->json.text.failed |= error.code == SEAM_ERROR_MEMORY;
        seam_json_put_value(&writer->json, path);
    }
    seam_free(&writer->loader->context.allocator, location);
}

SEAM_NOINLINE static void write_raw(seam_writer *writer, const seam_field *field, const char *text)
{
    seam_json_document document = {0};
    seam_error error;
    if (text != NULL && !seam_json_parse(&document, text, strlen(text), NULL,
                                         &writer->loader->context.allocator, &error)) {
        if (error.code == SEAM_ERROR_MEMORY) {
            writer->json.text.failed = true;
        } else {
            warn(writer, "the text is not JSON, and is saved as null");
        }
    }
    if (writer->folder != NULL && source_of(writer) != NULL) {
        seam_put_rebased(&(seam_rebase){&writer->json, writer->loader, write_path, writer}, field,
                         writer->shape, seam_json_root(&document));
    } else {
        seam_json_put_value(&writer->json, seam_json_root(&document));
    }
    seam_json_release(&document);
}

void seam_writer_parse(seam_writer *writer, const char *text, seam_json_document *document)
{
    *document = (seam_json_document){0};
    const bool parsed = text == NULL || seam_json_parse(document, text, strlen(text), NULL,
                                                        &writer->loader->context.allocator, NULL);
    writer->json.text.failed |= !parsed;
}

void seam_write_members(seam_writer *writer, const char *text)
{
    seam_json_document document;
    seam_writer_parse(writer, text, &document);
    SEAM_FOR_EACH_JSON (member, seam_json_root(&document)) {
        seam_json_put_key(&writer->json, seam_json_key(member));
        seam_json_put_value(&writer->json, member);
    }
    seam_json_release(&document);
}

// ---- Lists, maps and structs ----

static void write_item(seam_writer *writer, const seam_field *field, seam_views item);

/// Writes a list, or with keys a map. Each item is paired with the authored one at its index.
static void write_elements(seam_writer *writer, const seam_field *element, const char *const *keys,
                           seam_list live, seam_list authored)
{
    const size_t size = seam_field_size(element);
    const void *defaults = element->kind == SEAM_KIND_STRUCT ? element->type->defaults : NULL;
    seam_step step = {writer->step};
    writer->step = &step;
    for (; live.items != NULL && step.index < live.count; step.index++) {
        if (keys != NULL) {
            step.name = keys[step.index] != NULL ? keys[step.index] : "";
            seam_json_put_key(&writer->json, step.name);
        }
        const size_t offset = step.index * size;
        write_item(writer, element,
                   (seam_views){(const char *)live.items + offset, defaults,
                                step.index < authored.count ? at(authored.items, offset) : NULL});
    }
    writer->step = step.outer;
    seam_json_end(&writer->json);
}

static seam_list list_at(const void *item)
{
    return item != NULL ? *(const seam_list *)item : (seam_list){0};
}

static seam_list values_at(const seam_map *map)
{
    return map != NULL ? (seam_list){map->values, map->count} : (seam_list){0};
}

static void write_list(seam_writer *writer, const seam_field *field, seam_list live,
                       seam_list authored)
{
    if (field->is_vector && live.count == 1 && live.items != NULL) {
        write_numbers(writer, field->element, (seam_views){live.items});
        return;
    }
    seam_json_begin_array(&writer->json);
    write_elements(writer, field->element, NULL, live, authored);
}

static void write_item(seam_writer *writer, const seam_field *field, seam_views item)
{
    switch (field->kind) {
    case SEAM_KIND_BOOL:
        seam_json_put_bool(&writer->json, *(const bool *)item.live);
        break;
    case SEAM_KIND_ENUM:
        write_enum(writer, field, item);
        break;
    case SEAM_KIND_STRING:
    case SEAM_KIND_ASSET:
    case SEAM_KIND_ENTITY:
        write_text(writer, field, item);
        break;
    case SEAM_KIND_JSON:
        write_raw(writer, field, text_at(item.live));
        break;
    case SEAM_KIND_STRUCT:
        item.defaults = seam_nested_defaults(field->type, item.defaults);
        seam_json_begin_object(&writer->json);
        seam_write_fields(writer, field->type, item);
        seam_json_end(&writer->json);
        break;
    case SEAM_KIND_LIST:
        write_list(writer, field, list_at(item.live), list_at(item.authored));
        break;
    case SEAM_KIND_MAP:
        seam_json_begin_object(&writer->json);
        write_elements(writer, field->element, ((const seam_map *)item.live)->keys,
                       values_at(item.live), values_at(item.authored));
        break;
    default:
        write_numbers(writer, field, item);
    }
}

static bool is_zero_offset(const seam_field *field, const void *item)
{
    const seam_transform zero = seam_transform_defaults();
    const void *part =
        field->role == SEAM_ROLE_POSITION ? (const void *)&zero.position : &zero.rotation;
    return memcmp(item, part, seam_field_size(field)) == 0;
}

static bool goes_without_saying(const seam_writer *writer, const seam_field *field,
                                seam_views value)
{
    if (!seam_field_is_set(field, value.live)) {
        return value.defaults == NULL || !seam_field_is_set(field, value.defaults);
    }
    const seam_views item = item_of(field, value);
    switch (field->kind) {
    case SEAM_KIND_STRING:
    case SEAM_KIND_ASSET:
    case SEAM_KIND_ENTITY:
        return text_to_write(writer, field, item) == NULL;
    case SEAM_KIND_JSON:
        return text_at(item.live) == NULL;
    default:
        // A role counts only on a component's own fields, which are one step in.
        return field->role != SEAM_ROLE_NONE && field->presence == 0 && writer->step != NULL &&
               writer->step->outer == NULL && is_zero_offset(field, item.live);
    }
}

void seam_write_field(seam_writer *writer, const seam_field *field, seam_views value)
{
    if (goes_without_saying(writer, field, value)) {
        return;
    }
    const seam_step step = {writer->step, field->name};
    writer->step = &step;
    seam_json_put_key(&writer->json, field->name);
    if (seam_field_is_set(field, value.live)) {
        write_item(writer, field, item_of(field, value));
    } else {
        seam_json_put_null(&writer->json);
    }
    writer->step = step.outer;
}

static void write_ignored_key(seam_writer *writer, const seam_type *type,
                              const seam_ignored_key *key, seam_json leftover)
{
    SEAM_FOR_EACH_JSON (member, leftover) {
        if (seam_find_ignored_key(type, seam_json_key(member)) == key) {
            seam_json_put_key(&writer->json, key->name);
            seam_json_put_value(&writer->json, member);
            return;
        }
    }
    seam_put_ignored_key(&writer->json, key);
}

void seam_write_fields(seam_writer *writer, const seam_type *type, seam_views value)
{
    const seam_ignored_keys ignored = seam_ignored_keys_of(type);
    seam_json_document document;
    seam_writer_parse(writer,
                      value.authored != NULL
                          ? seam_scene_leftover(writer->source->scene, value.authored, type)
                          : NULL,
                      &document);
    const seam_json leftover = seam_json_root(&document);
    for (uint32_t i = 0; i < type->field_count; i++) {
        seam_field shape;
        const bool has_shape =
            seam_find_shape(writer->loader, type, &type->fields[i], value.live, &shape);
        writer->shape = has_shape ? &shape : NULL;
        seam_write_field(writer, &type->fields[i], value);
        writer->shape = NULL;
        for (uint32_t j = 0; &type->fields[i] == ignored.after && j < ignored.count; j++) {
            write_ignored_key(writer, type, &ignored.keys[j], leftover);
        }
    }
    SEAM_FOR_EACH_JSON (member, leftover) {
        if (seam_find_ignored_key(type, seam_json_key(member)) == NULL) {
            seam_json_put_key(&writer->json, seam_json_key(member));
            seam_json_put_value(&writer->json, member);
        }
    }
    seam_json_release(&document);
}

// ---- Defaults ----

/// Stands in for the defaults of a table that has none. Only a struct can be larger.
static const max_align_t ZERO_ITEM[4];

bool seam_has_default(const seam_field *field, const void *defaults)
{
    if (field->presence != 0 && (defaults == NULL || !seam_field_is_set(field, defaults))) {
        return false;
    }
    const void *item = at(defaults, field->offset);
    switch (field->kind) {
    case SEAM_KIND_STRING:
    case SEAM_KIND_ASSET:
    case SEAM_KIND_JSON:
        return text_at(item) != NULL;
    case SEAM_KIND_ENUM:
        return choice_at(field, item) != NULL;
    default:
        return field->kind != SEAM_KIND_ENTITY && field->kind != SEAM_KIND_STRUCT;
    }
}

void seam_write_default(seam_writer *writer, const seam_field *field, const void *defaults)
{
    const void *item =
        defaults != NULL ? (const char *)defaults + field->offset : (const void *)ZERO_ITEM;
    write_item(writer, field, (seam_views){item, item});
}

bool seam_writer_finish(seam_writer *writer, seam_bytes *text)
{
    return seam_json_finish(&writer->json, text, &writer->loader->error) ||
           seam_loader_report(writer->loader);
}

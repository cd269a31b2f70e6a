// Values by their field tables. Whatever they point to is put in the scene's arena.
#include "base/internal.h"
#include "files/internal.h"
#include "scene/read/reader.h"

#include <stdio.h>
#include <string.h>

static bool is_kind(seam_json value, seam_json_kind kind)
{
    return seam_json_kind_of(value) == kind;
}

static bool spells(seam_json value, const char *word)
{
    return is_kind(value, SEAM_JSON_STRING) &&
           seam_equal_ignoring_case(seam_json_string(value), word, strlen(word));
}

// ---- Words ----

static bool read_bool(seam_reader *reader, seam_json value, bool *result)
{
    if (is_kind(value, SEAM_JSON_BOOL)) {
        *result = seam_json_bool(value);
        return true;
    }
    *result = spells(value, "true");
    return *result || spells(value, "false") ||
           seam_reader_expected(reader, value, "true or false");
}

static bool reject_choice(seam_reader *reader, const seam_field *field, seam_json value)
{
    char choices[256] = "one of ";
    seam_suggestion suggestion = {is_kind(value, SEAM_JSON_STRING) ? seam_json_string(value) : ""};
    for (const char *const *choice = field->choices; *choice != NULL; choice++) {
        const size_t used = strlen(choices);
        snprintf(choices + used, sizeof choices - used, "%s%s", *choice,
                 choice[1] != NULL ? ", " : "");
        seam_suggestion_consider(&suggestion, *choice);
    }
    if (!is_kind(value, SEAM_JSON_STRING)) {
        return seam_reader_expected(reader, value, choices);
    }
    const seam_hint hint = seam_suggestion_hint(&suggestion);
    return seam_reader_fail(reader, seam_at_value(value), SEAM_ERROR_FORMAT,
                            "\"%.60s\" is not %s%s", suggestion.written, choices, hint.text);
}

static bool read_enum(seam_reader *reader, const seam_field *field, seam_json value, void *item)
{
    int match = -1;
    for (int i = 0; field->choices[i] != NULL; i++) {
        if (spells(value, field->choices[i]) &&
            (match < 0 || strcmp(seam_json_string(value), field->choices[i]) == 0)) {
            match = i;
        }
    }
    if (match < 0) {
        return reject_choice(reader, field, value);
    }
    memcpy(item, &match, sizeof match);
    return true;
}

static bool read_string(seam_reader *reader, seam_json value, const char **result)
{
    if (!is_kind(value, SEAM_JSON_STRING)) {
        return seam_reader_expected(reader, value, "text in quotes");
    }
    *result = seam_reader_copy_text(reader, seam_json_string(value));
    return *result != NULL;
}

// ---- Names of other things ----

SEAM_NOINLINE static bool enter_event(seam_reader *reader, const char *name)
{
    seam_scene *scene = reader->scene;
    if (name[0] == '\0' || seam_index_map_get(&reader->event_numbers, seam_text_key(name)) != 0) {
        return true;
    }
    if (!seam_reserve(reader->allocator, &scene->events, &scene->event_capacity,
                      scene->event_count + 1, sizeof *scene->events) ||
        !seam_index_map_put(&reader->event_numbers, seam_text_key(name), scene->event_count + 1,
                            reader->allocator)) {
        return seam_reader_out_of_memory(reader);
    }
    scene->events[scene->event_count++] = name;
    return true;
}

/// An asset that only lacks leave to use the network is missing, which a scene survives.
static bool refuse_asset(seam_reader *reader, const seam_field *field, seam_json value,
                         const seam_error *error, const char **item)
{
    const char *reference = *item;
    *item = NULL;
    if (error->code == SEAM_ERROR_MEMORY) {
        return seam_reader_out_of_memory(reader);
    }
    if (error->code != SEAM_ERROR_UNAVAILABLE) {
        return seam_reader_fail(reader, seam_at_value(value), error->code, "%s", error->message);
    }
    seam_reader_warn(reader, seam_at_value(value), "%s", error->message);
    return seam_scene_keep_leftover(reader->scene, item, field, reference) ||
           seam_reader_out_of_memory(reader);
}

/// The scene's one copy of a location, or NULL when memory has run out.
static const char *enter_asset(seam_reader *reader, const char *location, seam_asset_kind kind)
{
    seam_scene *scene = reader->scene;
    const uint32_t number = seam_index_map_get(&reader->asset_numbers, seam_text_key(location));
    if (number != 0) {
        scene->asset_kinds[number - 1] |= 1U << kind;
        return scene->assets[number - 1];
    }
    const char *copy = seam_reader_copy_text(reader, location);
    if (copy == NULL ||
        !seam_reserve(reader->allocator, &scene->assets, &scene->asset_capacity,
                      scene->asset_count + 1, sizeof *scene->assets) ||
        !seam_reserve(reader->allocator, &scene->asset_kinds, &scene->asset_kind_capacity,
                      scene->asset_count + 1, sizeof *scene->asset_kinds) ||
        !seam_index_map_put(&reader->asset_numbers, seam_text_key(copy), scene->asset_count + 1,
                            reader->allocator)) {
        seam_reader_out_of_memory(reader);
        return NULL;
    }
    scene->asset_kinds[scene->asset_count] = 1U << kind;
    scene->assets[scene->asset_count++] = copy;
    return copy;
}

/// With one slash between the two. What has a scheme stays as it is.
static const char *with_prefix(seam_reader *reader, const char *reference)
{
    const char *prefix = reader->asset_prefix;
    if (prefix == NULL || prefix[0] == '\0' || seam_location_has_scheme(reference)) {
        return reference;
    }
    const size_t size = strlen(prefix) + strlen(reference) + 2;
    char *joined = seam_reader_take(reader, size, 1);
    if (joined != NULL) {
        snprintf(joined, size, "%s%s%s", prefix, prefix[strlen(prefix) - 1] == '/' ? "" : "/",
                 reference + strspn(reference, "/"));
    }
    return joined;
}

/// A saved game's files are searched for, which is done only once for each.
static bool note_relocation(seam_reader *reader, const char *reference, const char *location)
{
    return !reader->scene->relocates ||
           seam_index_map_put(&reader->relocated, seam_text_key(reference),
                              seam_index_map_get(&reader->asset_numbers, seam_text_key(location)),
                              reader->allocator) ||
           seam_reader_out_of_memory(reader);
}

SEAM_NOINLINE static bool read_asset(seam_reader *reader, const seam_field *field, seam_json value,
                                     const char **item)
{
    if (!read_string(reader, value, item)) {
        return false;
    }
    if (**item == '\0') {
        return true;
    }
    *item = with_prefix(reader, *item);
    if (*item == NULL) {
        return false;
    }
    const char *reference = *item;
    const uint32_t relocated = seam_index_map_get(&reader->relocated, seam_text_key(reference));
    if (relocated != 0) {
        *item = reader->scene->assets[relocated - 1];
        return true;
    }
    seam_error error;
    char *location = seam_reader_locate(reader, value, reference, &error);
    if (location == NULL) {
        return refuse_asset(reader, field, value, &error, item);
    }
    *item = enter_asset(reader, location, field->asset);
    seam_free(reader->allocator, location);
    return *item != NULL && note_relocation(reader, reference, *item);
}

static const char *word_complaint(seam_reader *reader, const char *name)
{
    seam_suggestion suggestion = {name};
    const uint32_t searched = seam_reader_may_suggest(reader) ? reader->scene->record_count : 0;
    for (uint32_t i = 0; i < searched; i++) {
        seam_suggestion_consider(&suggestion, reader->scene->records[i].name);
    }
    const seam_hint hint = seam_suggestion_hint(&suggestion);
    char complaint[512];
    const size_t used = seam_reader_describe_trail(reader, complaint, sizeof complaint);
    snprintf(complaint + used, sizeof complaint - used, "no entity is named \"%.80s\"%s", name,
             hint.text);
    return seam_reader_copy_text(reader, complaint);
}

/// Returns its target, or 0 when memory has run out. A mention in a prefab is entered only once.
SEAM_NOINLINE static uint32_t enter_outsider(seam_reader *reader, const seam_field *field,
                                             seam_json value)
{
    seam_scene *scene = reader->scene;
    const seam_index_key key = {(uintptr_t)value.node};
    const uint32_t known = seam_index_map_get(&reader->outsider_numbers, key);
    if (known != 0) {
        return scene->record_count + known;
    }
    const seam_outsider outsider = {
        .name = seam_reader_copy_text(reader, seam_json_string(value)),
        .complaint = word_complaint(reader, seam_json_string(value)),
        .file = seam_source_of(value)->origin,
        .place = seam_json_locate(&seam_source_of(value)->document, seam_json_offset(value)),
        .is_parent = field == &seam_entity_keys_type.fields[SEAM_KEY_PARENT],
    };
    const uint32_t number = scene->outsider_count + 1;
    if (reader->stopped ||
        !seam_reserve(reader->allocator, &scene->outsiders, &scene->outsider_capacity, number,
                      sizeof outsider) ||
        !seam_index_map_put(&reader->outsider_numbers, key, number, reader->allocator)) {
        seam_reader_out_of_memory(reader);
        return 0;
    }
    scene->outsiders[scene->outsider_count++] = outsider;
    return scene->record_count + number;
}

static bool read_reference(seam_reader *reader, const seam_field *field, seam_json value,
                           seam_entity *result)
{
    if (!is_kind(value, SEAM_JSON_STRING)) {
        return seam_reader_expected(reader, value, "an entity's name in quotes");
    }
    const char *name = seam_json_string(value);
    const bool is_parent = field == &seam_entity_keys_type.fields[SEAM_KEY_PARENT];
    result->id = is_parent ? 0 : seam_find_in_family(reader, name);
    result->id = result->id != 0 ? result->id : seam_scene_find_record(reader->scene, name);
    if (result->id == 0 && name[0] != '\0' && !reader->is_probing &&
        !(reader->owner.is_prefab && seam_may_be_in_family(reader, name))) {
        result->id = enter_outsider(reader, field, value);
    }
    reader->reference_count++;
    return true;
}

// ---- Lists and maps ----

static bool read_item(seam_reader *reader, const seam_field *field, void *item,
                      const seam_json_layers *layers);

static void read_element(seam_reader *reader, const seam_field *element, void *item,
                         seam_json value, seam_step step)
{
    const void *defaults = element->kind == SEAM_KIND_STRUCT ? element->type->defaults : NULL;
    if (defaults != NULL) {
        memcpy(item, defaults, seam_field_size(element));
    } else {
        memset(item, 0, seam_field_size(element));
    }
    if (!is_kind(value, SEAM_JSON_NULL)) {
        seam_json_layers layers;
        layers.count = 1;
        layers.values[0] = value;
        reader->step = &step;
        read_item(reader, element, item, &layers);
        reader->step = step.outer;
    }
}

static bool read_list(seam_reader *reader, const seam_field *field, seam_json value,
                      seam_list *list)
{
    if (!is_kind(value, SEAM_JSON_ARRAY)) {
        return field->is_vector ? seam_read_short_vector(reader, field, value, list)
                                : seam_reader_expected(reader, value, "a [ ] list");
    }
    const size_t size = seam_field_size(field->element);
    char *items = seam_reader_take(reader, seam_json_count(value), size);
    *list = (seam_list){items};
    for (seam_json item = seam_json_first(value); seam_json_exists(item) && !reader->stopped;
         item = seam_json_next(item)) {
        read_element(reader, field->element, items + list->count * size, item,
                     (seam_step){reader->step, NULL, list->count});
        list->count++;
    }
    return items != NULL;
}

/// Lists each key once, in the order written, with the last member that has it.
static uint32_t list_members(seam_reader *reader, seam_json object, seam_json *members)
{
    seam_index_map numbers = {0};
    for (seam_json member = seam_json_first(object); seam_json_exists(member) && !reader->stopped;
         member = seam_json_next(member)) {
        const seam_index_key key = seam_text_key(seam_json_key(member));
        const uint32_t earlier = seam_index_map_get(&numbers, key);
        members[earlier != 0 ? earlier - 1 : numbers.count] = member;
        if (earlier != 0) {
            seam_reader_warn(reader, seam_at_key(member),
                             "\"%.80s\" is given twice; the last one counts",
                             seam_json_key(member));
        } else if (!seam_index_map_put(&numbers, key, numbers.count + 1, reader->allocator)) {
            seam_reader_out_of_memory(reader);
        }
    }
    const uint32_t count = numbers.count;
    seam_index_map_release(&numbers, reader->allocator);
    return count;
}

static bool read_map(seam_reader *reader, const seam_field *field, seam_json value, seam_map *map)
{
    if (!is_kind(value, SEAM_JSON_OBJECT)) {
        return seam_reader_expected(reader, value, "a { } object");
    }
    seam_json *members = seam_allocate(reader->allocator, seam_json_count(value), sizeof *members);
    if (members == NULL) {
        return seam_reader_out_of_memory(reader);
    }
    const uint32_t count = list_members(reader, value, members);
    const size_t size = seam_field_size(field->element);
    const char **keys = seam_reader_take(reader, count, sizeof *keys);
    char *values = seam_reader_take(reader, count, size);
    *map = (seam_map){keys, values};
    for (; map->count < count && !reader->stopped; map->count++) {
        const seam_json member = members[map->count];
        keys[map->count] = seam_reader_copy_text(reader, seam_json_key(member));
        read_element(reader, field->element, values + map->count * size, member,
                     (seam_step){reader->step, seam_json_key(member)});
    }
    seam_free(reader->allocator, members);
    return !reader->stopped;
}

// ---- Structs ----

static bool read_nested(seam_reader *reader, const seam_type *type, void *item,
                        const seam_json_layers *layers)
{
    if (!is_kind(layers->values[0], SEAM_JSON_OBJECT)) {
        return seam_reader_expected(reader, layers->values[0], "a { } object");
    }
    // A null further down stands for the defaults, and so hides what is under it.
    seam_json_layers objects = *layers;
    objects.count = 1;
    while (objects.count < layers->count &&
           is_kind(objects.values[objects.count], SEAM_JSON_OBJECT)) {
        objects.count++;
    }
    const void *defaults = seam_nested_defaults(type, item);
    if (defaults != NULL && defaults != item) {
        memcpy(item, defaults, type->size);
    }
    seam_read_struct(reader, type, item, &objects);
    return true;
}

static bool note_nested(seam_reader *reader, seam_json components)
{
    if (!seam_reserve(reader->allocator, &reader->nested, &reader->nested_capacity,
                      reader->nested_count + 1, sizeof *reader->nested)) {
        return seam_reader_out_of_memory(reader);
    }
    reader->nested[reader->nested_count++] = components;
    return true;
}

/// Reads a value only for its mistakes, and for the files that it names.
static void probe(seam_reader *reader, const seam_field *shape, seam_json value)
{
    const bool was_probing = reader->is_probing;
    void *item = seam_reader_take(reader, 1, seam_field_size(shape));
    reader->shape = NULL;
    reader->is_probing = true;
    if (item != NULL) {
        read_item(reader, shape, memset(item, 0, seam_field_size(shape)),
                  &(seam_json_layers){1, {value}});
    }
    reader->is_probing = was_probing;
    reader->shape = shape;
}

SEAM_NOINLINE static bool read_json(seam_reader *reader, const seam_field *field, seam_json value,
                                    const char **item)
{
    if (reader->shape != NULL) {
        probe(reader, reader->shape, value);
    }
    *item = seam_keep_json(reader, field, reader->shape, value);
    return !field->holds_components || note_nested(reader, value);
}

static bool read_item(seam_reader *reader, const seam_field *field, void *item,
                      const seam_json_layers *layers)
{
    const seam_json value = layers->values[0];
    switch (field->kind) {
    case SEAM_KIND_BOOL:
        return read_bool(reader, value, item);
    case SEAM_KIND_ENUM:
        return read_enum(reader, field, value, item);
    case SEAM_KIND_STRING:
        return read_string(reader, value, item) &&
               (!field->defines_event || enter_event(reader, *(const char **)item));
    case SEAM_KIND_ASSET:
        return read_asset(reader, field, value, item);
    case SEAM_KIND_ENTITY:
        return read_reference(reader, field, value, item);
    case SEAM_KIND_STRUCT:
        return read_nested(reader, field->type, item, layers);
    case SEAM_KIND_LIST:
        return read_list(reader, field, value, item);
    case SEAM_KIND_MAP:
        return read_map(reader, field, value, item);
    case SEAM_KIND_JSON:
        return read_json(reader, field, value, item);
    default:
        return seam_read_numeric(reader, field, item, value);
    }
}

bool seam_read_field(seam_reader *reader, const seam_field *field, void *value,
                     const seam_json_layers *layers)
{
    const seam_step step = {reader->step, field->name};
    reader->step = &step;
    const bool given = !is_kind(layers->values[0], SEAM_JSON_NULL) &&
                       read_item(reader, field, (char *)value + field->offset, layers);
    reader->step = step.outer;
    if (given && field->prefixes_assets) {
        const char **text = (const char **)((char *)value + field->offset);
        reader->asset_prefix = *text;
        *text = NULL;
    }
    seam_field_mark(field, value, given);
    return given;
}

SEAM_NOINLINE static bool read_shaped_field(seam_reader *reader, const seam_type *type,
                                            const seam_field *field, void *value,
                                            const seam_json_layers *layers)
{
    seam_field shape;
    reader->shape = seam_find_shape(reader->loader, type, field, value, &shape) ? &shape : NULL;
    const bool given = seam_read_field(reader, field, value, layers);
    reader->shape = NULL;
    return given;
}

seam_field_set seam_read_struct(seam_reader *reader, const seam_type *type, void *value,
                                const seam_json_layers *layers)
{
    const seam_json_node *found[SEAM_MAX_LAYERS][SEAM_MAX_FIELDS];
    const uint32_t first_stray = reader->stray_count;
    for (uint32_t layer = 0; layer < layers->count; layer++) {
        seam_match_fields(reader, type, layers->values[layer], layer, found[layer]);
    }
    seam_keep_strays(reader, first_stray, type, value);

    const char *outer_prefix = reader->asset_prefix;
    seam_field_set given = 0;
    for (uint32_t i = 0; i < type->field_count; i++) {
        seam_json_layers values;
        values.count = 0;
        for (uint32_t layer = 0; layer < layers->count; layer++) {
            if (found[layer][i] != NULL) {
                values.values[values.count++] =
                    (seam_json){layers->values[layer].document, found[layer][i]};
            }
        }
        const seam_field *field = &type->fields[i];
        if (values.count != 0 &&
            (field->value_of != NULL ? read_shaped_field(reader, type, field, value, &values)
                                     : seam_read_field(reader, field, value, &values))) {
            given |= (seam_field_set)1 << i;
        }
    }
    reader->asset_prefix = outer_prefix;
    if (type->complete != NULL && !reader->has_bad_value && !reader->stopped) {
        type->complete(value, given);
    }
    return given;
}

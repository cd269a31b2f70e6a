// Checking a scene: noting what each entity has while it is read, and then going through them all.
#include "scene/check/check.h"

#include "scene/read/relocate.h"

#include <stdio.h>
#include <string.h>

seam_check *seam_check_create(seam_reader *reader)
{
    seam_check *check = seam_allocate(reader->allocator, 1, sizeof *check);
    if (check == NULL) {
        seam_reader_out_of_memory(reader);
        return NULL;
    }
    check->reader = reader;
    return check;
}

void seam_check_destroy(seam_check *check)
{
    if (check == NULL) {
        return;
    }
    const seam_allocator *allocator = check->reader->allocator;
    for (uint32_t i = 0; i < check->sharing.count; i++) {
        if (check->shared[i].item != NULL) {
            check->shared[i].close(check->shared[i].item);
        }
    }
    seam_index_map *maps[] = {&check->holders, &check->tags, &check->entities, &check->heard,
                              &check->pools,   &check->said, &check->assets,   &check->sharing};
    for (uint32_t i = 0; i < SEAM_COUNT(maps); i++) {
        seam_index_map_release(maps[i], allocator);
    }
    seam_free(allocator, check->shared);
    seam_free(allocator, check->subjects);
    seam_free(allocator, check->components);
    seam_free(allocator, check);
}

bool seam_check_put(const seam_check *check, seam_index_map *map, seam_index_key key,
                    uint32_t value)
{
    return seam_index_map_put(map, key, value, check->reader->allocator) ||
           seam_reader_out_of_memory(check->reader);
}

// ---- While the scene is read ----

void seam_check_note_component(seam_check *check, const seam_mention *mention)
{
    seam_reader *reader = check->reader;
    seam_json *layers = seam_reader_take(reader, mention->layers.count, sizeof *layers);
    if (layers == NULL ||
        !seam_reserve(reader->allocator, &check->components, &check->component_capacity,
                      check->component_count + 1, sizeof *check->components)) {
        seam_reader_out_of_memory(reader);
        return;
    }
    memcpy(layers, mention->layers.values, mention->layers.count * sizeof *layers);
    check->components[check->component_count++] =
        (seam_checked_component){mention->type, mention->value, layers, mention->layers.count};
}

/// A blueprint's tags are the field `tags` beside the one that holds its components.
static seam_list tags_of_blueprint(const seam_check *check, const seam_subject *around)
{
    for (uint32_t i = 0; i < around->component_count; i++) {
        const seam_checked_component *component = &check->components[around->first_component + i];
        const seam_type *type = component->type;
        const seam_field *tags = seam_type_find_field(type, "tags");
        for (uint32_t j = 0; tags != NULL && j < type->field_count; j++) {
            if (type->fields[j].holds_components && tags->kind == SEAM_KIND_LIST &&
                tags->element->kind == SEAM_KIND_STRING) {
                return *(const seam_list *)((const char *)component->value + tags->offset);
            }
        }
    }
    return (seam_list){0};
}

static void note_heard_event(void *user, const seam_field *field, void *item)
{
    seam_check *check = user;
    const char *name = field->names_event ? *(const char **)item : NULL;
    if (name != NULL) {
        seam_check_put(check, &check->heard, seam_text_key(name), 1);
    }
}

static void index_subject(seam_check *check, const seam_subject *subject)
{
    if (subject->kind == SEAM_SUBJECT_ENTITY) {
        seam_check_put(check, &check->entities, (seam_index_key){subject->owner.target},
                       check->subject_count);
    }
    const bool plays = subject->kind == SEAM_SUBJECT_ENTITY && subject->is_active;
    for (uint32_t i = 0; i < subject->component_count; i++) {
        seam_checked_component *component = &check->components[subject->first_component + i];
        const seam_index_key key = seam_type_key(component->type);
        const uint32_t first = seam_index_map_get(&check->holders, key);
        component->is_disabled = seam_list_has_text(subject->disabled, component->type->name);
        seam_value_visit(component->type, component->value, note_heard_event, check);
        if (first == 0 || first == SEAM_ONLY_IN_WAITING) {
            seam_check_put(check, &check->holders, key,
                           plays && !component->is_disabled ? check->subject_count
                                                            : SEAM_ONLY_IN_WAITING);
        }
    }
    for (uint32_t i = 0; i < subject->tags.count; i++) {
        const char *tag = ((const char *const *)subject->tags.items)[i];
        if (tag != NULL) {
            seam_check_put(check, &check->tags, seam_text_key(tag), 1);
        }
    }
}

void seam_check_note_subject(seam_check *check, seam_subject_kind kind,
                             const seam_entity_keys *keys)
{
    seam_reader *reader = check->reader;
    if (reader->stopped ||
        !seam_reserve(reader->allocator, &check->subjects, &check->subject_capacity,
                      check->subject_count + 1, sizeof *check->subjects)) {
        seam_reader_out_of_memory(reader);
        return;
    }
    const seam_subject last =
        check->subject_count > 0 ? check->subjects[check->subject_count - 1] : (seam_subject){0};
    const uint32_t first = last.first_component + last.component_count;
    seam_subject *subject = &check->subjects[check->subject_count++];
    *subject = (seam_subject){kind, reader->owner, first, check->component_count - first};
    subject->tags = keys != NULL ? keys->tags : tags_of_blueprint(check, &last);
    subject->disabled = keys != NULL ? keys->disabled : (seam_list){0};
    subject->is_active = keys != NULL && keys->active;
    index_subject(check, subject);
}

// ---- Fields ----

typedef struct field_check {
    seam_check *check;
    char field[96]; ///< The way from the component to the item, as seam_check_warn takes it.
} field_check;

static void check_asset(const field_check *place, const char *location, seam_asset_kind kind)
{
    seam_check *check = place->check;
    const seam_loader *loader = check->reader->loader;
    // The scene has each location once, so its address stands for it.
    const seam_index_key key = {(uintptr_t)location, kind};
    seam_error error;
    if (loader->check_asset == NULL || seam_index_map_get(&check->assets, key) != 0 ||
        !seam_check_put(check, &check->assets, key, 1) ||
        loader->check_asset(loader->world, &loader->desc.files, location, kind, &error)) {
        return;
    }
    if (error.code == SEAM_ERROR_MEMORY) {
        seam_reader_out_of_memory(check->reader);
    } else if (kind == SEAM_ASSET_SHADER && error.line != 0) {
        seam_check_warn(check, place->field, "%s:%u:%u: %s", error.file, error.line, error.column,
                        error.message);
    } else {
        seam_check_warn(check, place->field, "%s: %s",
                        error.file[0] != '\0' ? error.file : location, error.message);
    }
}

/// An event that only the scene knows must be both emitted and heard in it.
static void check_event(const field_check *place, const char *name, bool is_emitted)
{
    seam_check *check = place->check;
    const seam_scene *scene = check->reader->scene;
    const seam_bus *bus = seam_world_bus(check->reader->loader->world);
    const seam_index_map *others = is_emitted ? &check->heard : &check->reader->event_numbers;
    if (seam_bus_find(bus, name).id != 0 || seam_index_map_get(others, seam_text_key(name)) != 0) {
        return;
    }
    seam_suggestion suggestion = {name};
    for (seam_event event = {1}; event.id <= seam_bus_event_count(bus); event.id++) {
        seam_suggestion_consider(&suggestion, seam_bus_event_name(bus, event));
    }
    const bool searches_scene = !is_emitted && seam_reader_may_suggest(check->reader);
    for (uint32_t i = 0; searches_scene && i < scene->event_count; i++) {
        seam_suggestion_consider(&suggestion, scene->events[i]);
    }
    seam_check_warn(check, place->field, "%s event \"%.80s\"%s",
                    is_emitted ? "nothing listens for the" : "there is no", name,
                    seam_suggestion_hint(&suggestion).text);
}

static void check_text(const field_check *place, const seam_field *field, const char *text)
{
    const seam_loader *loader = place->check->reader->loader;
    seam_error error;
    if (text == NULL || text[0] == '\0') {
        return;
    }
    if (field->kind == SEAM_KIND_ASSET) {
        check_asset(place, text, field->asset);
    } else if (field->names_event || field->defines_event) {
        check_event(place, text, field->defines_event);
    } else if (field->names_field &&
               !seam_resolve_field(loader->world, loader, text, &(seam_field_path){0}, &error)) {
        seam_check_warn(place->check, place->field, "%s", error.message);
    }
}

static void check_kept_paths(const field_check *place, const seam_field *shape, seam_json value)
{
    const seam_reader *reader = place->check->reader;
    for (uint32_t i = 0; shape->kind == SEAM_KIND_STRUCT && i < shape->type->field_count; i++) {
        const seam_field *member = &shape->type->fields[i];
        check_kept_paths(place, member, seam_find_member(value, member));
    }
    if (shape->kind == SEAM_KIND_ASSET && seam_json_kind_of(value) == SEAM_JSON_STRING) {
        seam_error error;
        char *location =
            seam_scene_resolve(reader->loader, reader->scene, seam_json_string(value), &error);
        check_text(place, shape,
                   location != NULL ? seam_scene_copy_text(reader->scene, location) : NULL);
        seam_free(reader->allocator, location);
    }
}

/// A payload, or a value for a field, is kept as JSON. The files that it names are the scene's too.
static void check_kept_value(const field_check *place, const seam_field *shape, const char *json)
{
    seam_json_document document;
    seam_error error;
    if (json != NULL && seam_json_parse(&document, json, strlen(json), NULL,
                                        place->check->reader->allocator, &error)) {
        check_kept_paths(place, shape, seam_json_root(&document));
        seam_json_release(&document);
    }
}

static void check_fields(const field_check *outer, const seam_type *type, const void *value);

static void check_item(const field_check *place, const seam_field *field, const void *item)
{
    if (field->kind == SEAM_KIND_STRUCT) {
        check_fields(place, field->type, item);
    } else if (field->kind == SEAM_KIND_LIST || field->kind == SEAM_KIND_MAP) {
        const seam_map *map = item;
        const seam_list list = field->kind == SEAM_KIND_LIST ? *(const seam_list *)item
                                                             : (seam_list){map->values, map->count};
        for (uint32_t i = 0; i < list.count; i++) {
            field_check inner = {place->check};
            (void)snprintf(inner.field, sizeof inner.field, "%.80s[%u]", place->field, i);
            check_item(field->kind == SEAM_KIND_LIST ? &inner : place, field->element,
                       (const char *)list.items + (size_t)i * seam_field_size(field->element));
        }
    } else if (field->kind == SEAM_KIND_STRING || field->kind == SEAM_KIND_ASSET) {
        check_text(place, field, *(const char *const *)item);
    }
}

static void check_fields(const field_check *outer, const seam_type *type, const void *value)
{
    for (uint32_t i = 0; i < type->field_count; i++) {
        const seam_field *field = &type->fields[i];
        if (field->kind < SEAM_KIND_STRING) {
            continue;
        }
        field_check place = {outer->check};
        (void)snprintf(place.field, sizeof place.field, "%.50s%s%.40s", outer->field,
                       outer->field[0] != '\0' ? "." : "", field->name);
        const void *item = (const char *)value + field->offset;
        seam_field shape;
        if (seam_find_shape(outer->check->reader->loader, type, field, value, &shape)) {
            check_kept_value(&place, &shape, *(const char *const *)item);
        }
        check_item(&place, field, item);
    }
}

// ---- Subjects ----

static void check_disabled(const seam_check *check, const seam_subject *subject)
{
    for (uint32_t i = 0; i < subject->disabled.count; i++) {
        const char *name = ((const char *const *)subject->disabled.items)[i];
        bool is_there = name == NULL;
        for (uint32_t j = 0; !is_there && j < subject->component_count; j++) {
            is_there =
                strcmp(check->components[subject->first_component + j].type->name, name) == 0;
        }
        if (!is_there) {
            seam_reader_warn(check->reader, seam_always(seam_at_key(subject->owner.definition)),
                             "disabled: it has no component \"%.80s\"", name);
        }
    }
}

/// A prefab is only part of an entity, so no more than its fields can be judged.
static void check_subject(seam_check *check, const seam_subject *subject)
{
    seam_reader *reader = check->reader;
    const bool is_whole = subject->kind != SEAM_SUBJECT_PREFAB;
    check->subject = subject;
    reader->owner = subject->owner;
    for (uint32_t i = 0; i < subject->component_count && !reader->stopped; i++) {
        const seam_checked_component *component = &check->components[subject->first_component + i];
        const uint32_t number = seam_registry_find(reader->loader, component->type->name);
        const seam_registration *registration = &reader->loader->registrations[number - 1];
        check->component = component;
        check_fields(&(field_check){check}, component->type, component->value);
        const bool is_judged = is_whole && check->has_whole_values && !component->is_disabled;
        if (is_judged && registration->is_unique) {
            seam_check_unique(check);
        }
        if (is_judged && registration->check != NULL) {
            registration->check(check, component->value);
        }
    }
    if (is_whole) {
        check_disabled(check, subject);
    }
}

static void index_pools(seam_check *check)
{
    seam_reader *reader = check->reader;
    const seam_pool_mention *pools = reader->totals.pools;
    for (uint32_t i = 0; i < reader->totals.pool_count && !reader->stopped; i++) {
        const seam_index_key key = seam_text_key(pools[i].name);
        const uint32_t earlier = seam_index_map_get(&check->pools, key);
        if (earlier == 0) {
            seam_check_put(check, &check->pools, key, i + 1);
            continue;
        }
        reader->owner = pools[i].owner;
        seam_reader_fail(reader, pools[i].place, SEAM_ERROR_DUPLICATE,
                         "entity \"%.80s\" has a pool named \"%.80s\" too; give each its own name",
                         pools[earlier - 1].owner.name, pools[i].name);
    }
}

void seam_check_run(seam_check *check)
{
    check->has_whole_values = !check->reader->has_bad_value;
    index_pools(check);
    for (uint32_t i = 0; i < check->subject_count && !check->reader->stopped; i++) {
        check_subject(check, &check->subjects[i]);
    }
    check->reader->owner = (seam_owner){0};
}

// An object's properties, as fields of the prefab that it becomes.
#include "components/tile_map/maps.h"
#include "json/internal.h"

typedef struct override {
    const seam_type *type;
    const seam_field *field;
    seam_json value;
} override;

typedef struct matcher {
    seam_world *world;
    seam_entity map;
    const seam_map_object *object;
    const seam_entity_desc *prefab;
    override *found;
    uint32_t count, capacity;
    bool failed;
} matcher;

// ---- Names. LDtk capitalises them, and allows no dot in one. ----

static const seam_field *find_field(const seam_type *type, const char *name)
{
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (seam_equal_ignoring_case(type->fields[i].name, name, strlen(name))) {
            return &type->fields[i];
        }
    }
    return NULL;
}

static const seam_type *find_component(const seam_entity_desc *prefab, const char *name,
                                       size_t length)
{
    for (uint32_t i = 0; i < prefab->component_count; i++) {
        if (seam_equal_ignoring_case(prefab->components[i].type->name, name, length)) {
            return prefab->components[i].type;
        }
    }
    return NULL;
}

const char *seam_object_source(const seam_world *world, seam_entity parent)
{
    return seam_entity_has(world, parent, &seam_tile_map_type) ? "map" : "model";
}

static void warn(const matcher *work, seam_json property, const char *why)
{
    seam_entity_warn(work->world, work->map,
                     "the property \"%.60s\" of object %s of its %s is not set on the prefab "
                     "\"%.60s\", since %s",
                     seam_json_key(property), work->object->id,
                     seam_object_source(work->world, work->map), work->object->type, why);
}

static void add(matcher *work, const seam_type *type, const seam_field *field, seam_json property)
{
    // An object's own properties come before those of its template and its tile.
    for (uint32_t i = 0; i < work->count; i++) {
        if (work->found[i].field == field && work->found[i].type == type) {
            return;
        }
    }
    if (field == NULL) {
        warn(work, property, "that has no such field");
    } else if (field->kind == SEAM_KIND_ASSET) {
        warn(work, property, "only a scene can name a file");
    } else if (seam_reserve(seam_world_allocator(work->world), &work->found, &work->capacity,
                            work->count + 1, sizeof *work->found)) {
        work->found[work->count++] = (override){type, field, property};
    } else {
        work->failed = true;
    }
}

/// One that is no component's field is the game's own.
static void match_bare_name(matcher *work, seam_json property)
{
    const seam_type *owner = NULL;
    for (uint32_t i = 0; i < work->prefab->component_count; i++) {
        const seam_type *type = work->prefab->components[i].type;
        if (type == &seam_spawned_object_type ||
            find_field(type, seam_json_key(property)) == NULL) {
            continue;
        }
        if (owner != NULL) {
            warn(work, property, "several components have that field; write Component.field");
            return;
        }
        owner = type;
    }
    if (owner != NULL) {
        add(work, owner, find_field(owner, seam_json_key(property)), property);
    }
}

static void match(matcher *work, seam_json property)
{
    const char *name = seam_json_key(property);
    const size_t length = strcspn(name, "._");
    const seam_type *type = find_component(work->prefab, name, length);
    if (type != NULL && name[length] != '\0') {
        add(work, type, find_field(type, name + length + 1), property);
    } else if (type != NULL && seam_json_kind_of(property) == SEAM_JSON_OBJECT) {
        SEAM_FOR_EACH_JSON (member, property) {
            add(work, type, find_field(type, seam_json_key(member)), member);
        }
    } else if (name[length] == '.') {
        warn(work, property, "that has no such component");
    } else {
        match_bare_name(work, property);
    }
}

// ---- Values ----

/// Neither editor has vectors, so text such as [1, 2] stands for what it spells.
static void put_value(matcher *work, seam_json_writer *writer, const override *set)
{
    const bool is_text = seam_json_kind_of(set->value) == SEAM_JSON_STRING;
    const char *text =
        is_text && set->field->kind != SEAM_KIND_STRING ? seam_json_string(set->value) : "";
    seam_json_document document;
    seam_error error = {SEAM_OK};
    if ((text[0] == '[' || text[0] == '{') &&
        seam_json_parse(&document, text, strlen(text), NULL, seam_world_allocator(work->world),
                        &error)) {
        seam_json_put_value(writer, seam_json_root(&document));
        seam_json_release(&document);
    } else if (set->field->kind == SEAM_KIND_BOOL &&
               seam_json_kind_of(set->value) == SEAM_JSON_NUMBER) {
        // Older versions of Blender have only numbers for true and false.
        seam_json_put_bool(writer, seam_json_number(set->value) != 0);
    } else {
        work->failed |= error.code == SEAM_ERROR_MEMORY;
        seam_json_put_value(writer, set->value);
    }
}

static void put_components(matcher *work, seam_json_writer *writer)
{
    seam_json_begin_object(writer);
    for (uint32_t i = 0; i < work->prefab->component_count; i++) {
        const seam_type *type = work->prefab->components[i].type;
        bool is_open = false;
        for (uint32_t j = 0; j < work->count; j++) {
            if (work->found[j].type != type) {
                continue;
            }
            if (!is_open) {
                seam_json_put_key(writer, type->name);
                seam_json_begin_object(writer);
                is_open = true;
            }
            seam_json_put_key(writer, work->found[j].field->name);
            put_value(work, writer, &work->found[j]);
        }
        if (is_open) {
            seam_json_end(writer);
        }
    }
    seam_json_end(writer);
}

bool seam_map_write_overrides(seam_world *world, seam_entity map, const seam_map_object *object,
                              const seam_entity_desc *prefab, seam_bytes *json)
{
    const seam_allocator *allocator = seam_world_allocator(world);
    seam_json_document document;
    seam_error error;
    if (!seam_json_parse(&document, object->properties, strlen(object->properties), NULL, allocator,
                         &error)) {
        return false;
    }
    matcher work = {world, map, object, prefab};
    SEAM_FOR_EACH_JSON (property, seam_json_root(&document)) {
        // LDtk lists the fields that were left unset too.
        if (seam_json_kind_of(property) != SEAM_JSON_NULL) {
            match(&work, property);
        }
    }
    if (work.count > 0) {
        seam_json_writer writer = {{*allocator}, .compact = true};
        put_components(&work, &writer);
        work.failed |= !seam_json_finish(&writer, json, &error);
    }
    seam_free(allocator, work.found);
    seam_json_release(&document);
    return !work.failed;
}

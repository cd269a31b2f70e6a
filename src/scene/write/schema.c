// The JSON Schema of a scene, for editors. It knows every shape that a value may take, and field
// aliases; but it steers away from quoted numbers and keys in another letter case, which also load.
// A component that it does not know may be a game's own, and passes.
#include "scene/write/writer.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

/// The structs being described, innermost first. A type may hold a list of itself.
typedef struct nesting {
    const struct nesting *outer;
    const seam_type *type;
} nesting;

static void put_text(seam_json_writer *json, const char *key, const char *text)
{
    if (text != NULL) {
        seam_json_put_key(json, key);
        seam_json_put_string(json, text);
    }
}

static void put_number(seam_json_writer *json, const char *key, double number)
{
    seam_json_put_key(json, key);
    seam_json_put_double(json, number);
}

static void open_object(seam_json_writer *json, const char *key)
{
    seam_json_put_key(json, key);
    seam_json_begin_object(json);
}

/// Allows the JSON types in a list that ends with NULL, and null.
static void allow(seam_json_writer *json, const char *const *types)
{
    seam_json_put_key(json, "type");
    seam_json_begin_array(json);
    for (; *types != NULL; types++) {
        seam_json_put_string(json, *types);
    }
    seam_json_put_string(json, "null");
    seam_json_end(json);
}

static void allow_one(seam_json_writer *json, const char *type)
{
    allow(json, (const char *const[]){type, NULL});
}

static void forbid_other_keys(seam_json_writer *json)
{
    seam_json_put_key(json, "additionalProperties");
    seam_json_put_bool(json, false);
}

static void refer(seam_json_writer *json, const char *key, const char *pointer)
{
    open_object(json, key);
    put_text(json, "$ref", pointer);
    seam_json_end(json);
}

// ---- Fields ----

static void put_range(seam_json_writer *json, const seam_field *field)
{
    if (!seam_field_has_range(field) || field->kind == SEAM_KIND_ROTATION) {
        return;
    }
    const seam_range range = seam_field_range(field);
    const double bounds[] = {range.lowest, range.highest};
    const char *const keys[] = {"minimum", "maximum"};
    for (uint32_t i = 0; i < SEAM_COUNT(bounds); i++) {
        const seam_number_text text = seam_field_format_number(field, bounds[i]);
        double as_written = 0;
        seam_number_scan(text.text, &as_written);
        if (bounds[i] > -FLT_MAX && bounds[i] < FLT_MAX) {
            put_number(json, keys[i], as_written);
        }
    }
}

static void put_part(seam_json_writer *json, const char *key, const seam_field *field)
{
    open_object(json, key);
    put_text(json, "type", "number");
    put_range(json, field);
    seam_json_end(json);
}

static void put_vector(seam_json_writer *json, const seam_field *field)
{
    const seam_vector_form *form = seam_vector_form_of(field->kind);
    allow(json, (const char *const[]){"array", "object", form->is_colour ? "string" : NULL, NULL});
    put_part(json, "items", field);
    put_number(json, "minItems", form->fewest);
    put_number(json, "maxItems", form->most);
    open_object(json, "properties");
    for (const char *letter = field->kind == SEAM_KIND_VEC2 ? "xyz" : form->letters;
         *letter != '\0'; letter++) {
        put_part(json, (const char[]){*letter, '\0'}, field);
    }
    seam_json_end(json);
    forbid_other_keys(json);
    put_text(json, "pattern",
             form->is_colour ? "^#([0-9a-fA-F]{3,4}|([0-9a-fA-F]{2}){3,4})$" : NULL);
}

static void put_choices(seam_json_writer *json, const seam_field *field)
{
    seam_json_put_key(json, "enum");
    seam_json_begin_array(json);
    for (const char *const *choice = field->choices; *choice != NULL; choice++) {
        seam_json_put_string(json, *choice);
    }
    seam_json_put_null(json);
    seam_json_end(json);
}

static void put_struct(seam_writer *writer, const seam_type *type, const void *defaults,
                       const nesting *outer);

static void put_kind(seam_writer *writer, const seam_field *field, const void *default_item,
                     const nesting *outer)
{
    seam_json_writer *json = &writer->json;
    switch (field->kind) {
    case SEAM_KIND_BOOL:
        allow_one(json, "boolean");
        break;
    case SEAM_KIND_INT:
    case SEAM_KIND_FLOAT:
    case SEAM_KIND_DOUBLE:
        allow_one(json, field->kind == SEAM_KIND_INT ? "integer" : "number");
        put_range(json, field);
        break;
    case SEAM_KIND_ENUM:
        put_choices(json, field);
        break;
    case SEAM_KIND_STRING:
    case SEAM_KIND_ASSET:
    case SEAM_KIND_ENTITY:
        allow_one(json, "string");
        break;
    case SEAM_KIND_STRUCT:
        put_struct(writer, field->type, seam_nested_defaults(field->type, default_item), outer);
        break;
    case SEAM_KIND_LIST:
    case SEAM_KIND_MAP:
        allow(json,
              (const char *const[]){field->kind == SEAM_KIND_LIST ? "array" : "object",
                                    field->is_vector ? "number" : NULL, "boolean", "string", NULL});
        open_object(json, field->kind == SEAM_KIND_LIST ? "items" : "additionalProperties");
        put_kind(writer, field->element, NULL, outer);
        seam_json_end(json);
        break;
    case SEAM_KIND_JSON:
        break;
    default:
        put_vector(json, field);
    }
}

static void put_aliases(seam_writer *writer, const seam_type *type, const seam_field *field,
                        const void *default_item, const nesting *outer)
{
    const char *alias = field->aliases;
    for (size_t length = 0; seam_next_alias(&alias, &length);) {
        char name[128];
        char description[160];
        snprintf(name, sizeof name, "%.*s", (int)length, alias);
        snprintf(description, sizeof description, "Another name for %s", field->name);
        if (seam_type_find_field(type, name) == NULL) {
            open_object(&writer->json, name);
            put_text(&writer->json, "description", description);
            put_kind(writer, field, default_item, outer);
            seam_json_end(&writer->json);
        }
    }
}

static void put_components(seam_writer *writer);

/// Gives their shape to the keys that the format's own tables list as any JSON.
static void put_format_key(seam_writer *writer, const seam_type *type, const seam_field *field)
{
    const bool is_top_level = type == &seam_scene_keys_type;
    if (is_top_level && field->offset == offsetof(seam_scene_keys, entities)) {
        put_text(&writer->json, "type", "object");
        refer(&writer->json, "additionalProperties", "#/definitions/entity");
    } else if (seam_key_holds_entities(field)) {
        allow_one(&writer->json, "object");
        refer(&writer->json, "additionalProperties", "#/definitions/entity");
    } else if (field == &seam_entity_keys_type.fields[SEAM_KEY_COMPONENTS]) {
        put_components(writer);
    }
}

static void put_field(seam_writer *writer, const seam_field *field, const void *defaults,
                      const nesting *owner)
{
    const void *default_item = defaults != NULL ? (const char *)defaults + field->offset : NULL;
    open_object(&writer->json, field->name);
    put_text(&writer->json, "description", field->help);
    put_kind(writer, field, default_item, owner);
    put_format_key(writer, owner->type, field);
    if (seam_has_default(field, defaults)) {
        seam_json_put_key(&writer->json, "default");
        seam_write_default(writer, field, defaults);
    }
    seam_json_end(&writer->json);
    put_aliases(writer, owner->type, field, default_item, owner);
}

static void put_properties(seam_writer *writer, const seam_type *type, const void *defaults,
                           const nesting *outer)
{
    const nesting inner = {outer, type};
    open_object(&writer->json, "properties");
    for (uint32_t i = 0; i < type->field_count; i++) {
        put_field(writer, &type->fields[i], defaults, &inner);
    }
    const seam_ignored_keys ignored = seam_ignored_keys_of(type);
    for (uint32_t i = 0; i < ignored.count; i++) {
        open_object(&writer->json, ignored.keys[i].name);
        put_text(&writer->json, "description", "This key has no effect.");
        seam_json_end(&writer->json);
    }
    seam_json_end(&writer->json);
    forbid_other_keys(&writer->json);
}

static void put_struct(seam_writer *writer, const seam_type *type, const void *defaults,
                       const nesting *outer)
{
    allow_one(&writer->json, "object");
    for (const nesting *each = outer; each != NULL; each = each->outer) {
        if (each->type == type) {
            return;
        }
    }
    put_properties(writer, type, defaults, outer);
}

// ---- The file ----

static void put_components(seam_writer *writer)
{
    allow_one(&writer->json, "object");
    open_object(&writer->json, "properties");
    for (uint32_t i = 0; i < writer->loader->registration_count; i++) {
        const seam_type *type = writer->loader->registrations[i].type;
        open_object(&writer->json, type->name);
        put_text(&writer->json, "description", type->help);
        put_struct(writer, type, type->defaults, NULL);
        seam_json_end(&writer->json);
    }
    seam_json_end(&writer->json);
}

/// A file that is only included may have no entities of its own.
static void put_required(seam_json_writer *json)
{
    const char *const keys[] = {"entities", "prefabs", "include"};
    seam_json_put_key(json, "anyOf");
    seam_json_begin_array(json);
    for (uint32_t i = 0; i < SEAM_COUNT(keys); i++) {
        seam_json_begin_object(json);
        seam_json_put_key(json, "required");
        seam_json_begin_array(json);
        seam_json_put_string(json, keys[i]);
        seam_json_end(json);
        seam_json_end(json);
    }
    seam_json_end(json);
}

bool seam_loader_schema(seam_loader *loader, seam_bytes *text)
{
    seam_writer writer = {{.text.allocator = loader->context.allocator}, loader};
    seam_json_writer *json = &writer.json;
    seam_json_begin_object(json);
    put_text(json, "$schema", "http://json-schema.org/draft-07/schema#");
    put_text(json, "title", "Seam scene");
    put_text(json, "type", "object");
    put_required(json);
    put_properties(&writer, &seam_scene_keys_type, seam_scene_keys_type.defaults, NULL);

    open_object(json, "definitions");
    open_object(json, "entity");
    put_struct(&writer, &seam_entity_keys_type, seam_entity_keys_type.defaults, NULL);
    seam_json_end(json);
    seam_json_end(json);
    seam_json_end(json);
    return seam_writer_finish(&writer, text);
}

// From text such as "Transform.position.y" to the field that it names.
#include "scene/fields.h"
#include "scene/loader.h"

#include <stdio.h>
#include <string.h>

/// One name of a path. A longer one is cut short, and so matches nothing.
typedef struct path_name {
    char text[128];
} path_name;

/// Moves `*rest` past the name and its dot, or to NULL after the last name.
static path_name take_name(const char **rest)
{
    path_name name;
    const size_t length = strcspn(*rest, ".");
    (void)snprintf(name.text, sizeof name.text, "%.*s",
                   (int)(length < sizeof name.text ? length : sizeof name.text), *rest);
    *rest = (*rest)[length] == '.' ? *rest + length + 1 : NULL;
    return name;
}

static bool report_unknown_field(const seam_type *type, const char *name, seam_error *error)
{
    seam_suggestion suggestion = {name};
    char names[200] = "";
    for (uint32_t i = 0; i < type->field_count; i++) {
        const size_t used = strlen(names);
        (void)snprintf(names + used, sizeof names - used, "%s%s", i == 0 ? "; it has " : ", ",
                       type->fields[i].name);
        seam_suggestion_consider(&suggestion, type->fields[i].name);
    }
    const seam_hint hint = seam_suggestion_hint(&suggestion);
    return seam_error_set(error, SEAM_ERROR_NOT_FOUND, "%s has no field \"%.80s\"%s", type->name,
                          name, suggestion.best != NULL ? hint.text : names);
}

static bool take_part(const char *name, seam_field_path *path, seam_error *error)
{
    const seam_vector_form *form = seam_vector_form_of(path->kind);
    const uint32_t count = path->kind == SEAM_KIND_ROTATION ? 3 : form->count;
    if (count == 0) {
        return seam_error_set(error, SEAM_ERROR_NOT_FOUND, "\"%s\" has no parts, so no \"%.80s\"",
                              path->field->name, name);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (seam_equal_ignoring_case(name, form->letters + i, 1)) {
            path->part = i + 1;
            path->kind = SEAM_KIND_FLOAT;
            return true;
        }
    }
    return seam_error_set(error, SEAM_ERROR_NOT_FOUND,
                          "\"%s\" has no part \"%.80s\": its parts are the letters %.*s",
                          path->field->name, name, (int)count, form->letters);
}

bool seam_resolve_members(const seam_type *type, const char *text, seam_field_path *path,
                          seam_error *error)
{
    seam_field_path found = {type};
    for (uint32_t depth = 0; text != NULL && type != NULL; depth++) {
        const path_name name = take_name(&text);
        const uint32_t index = seam_match_key(type, name.text);
        if (index == type->field_count) {
            return report_unknown_field(type, name.text, error);
        }
        if (depth == SEAM_MAX_FIELD_DEPTH) {
            return seam_error_set(error, SEAM_ERROR_LIMIT,
                                  "\"%s\" lies past the limit of %d fields inside each other",
                                  name.text, SEAM_MAX_FIELD_DEPTH);
        }
        found.field = found.fields[depth] = &type->fields[index];
        found.kind = found.field->kind;
        found.offset += found.field->offset;
        type = found.kind == SEAM_KIND_STRUCT ? found.field->type : NULL;
    }
    if (found.field == NULL) {
        return seam_error_set(error, SEAM_ERROR_ARGUMENT, "no field is named");
    }
    if (text != NULL && !take_part(text, &found, error)) {
        return false;
    }
    *path = found;
    return true;
}

static const seam_type *find_type(const seam_world *world, const seam_loader *loader,
                                  const char *name)
{
    const seam_type *in_use = seam_component_find(world, name);
    const uint32_t number =
        in_use == NULL && loader != NULL ? seam_registry_match(loader, name) : 0;
    return number != 0 ? loader->registrations[number - 1].type : in_use;
}

bool seam_resolve_field(const seam_world *world, const seam_loader *loader, const char *text,
                        seam_field_path *path, seam_error *error)
{
    const char *rest = text != NULL ? text : "";
    const path_name name = take_name(&rest);
    const seam_type *type = find_type(world, loader, name.text);
    if (type == NULL) {
        const seam_hint hint =
            loader != NULL ? seam_registry_hint(loader, name.text) : (seam_hint){""};
        return seam_error_set(error, SEAM_ERROR_NOT_FOUND, "there is no component \"%.80s\"%s",
                              name.text, hint.text);
    }
    if (rest == NULL) {
        return seam_error_set(
            error, SEAM_ERROR_FORMAT, "\"%s\" is a whole component; name a field, as in \"%s.%s\"",
            name.text, type->name, type->field_count != 0 ? type->fields[0].name : "field");
    }
    return seam_resolve_members(type, rest, path, error);
}

// ---- Fields that hold the value of another ----

const seam_field *seam_find_namer(const seam_type *type, const seam_field *field)
{
    return field->value_of != NULL ? seam_type_find_field(type, field->value_of) : NULL;
}

seam_field seam_shape_of_path(const seam_field_path *path)
{
    seam_field shape = *path->field;
    if (shape.kind == SEAM_KIND_ROTATION) {
        shape.minimum = shape.maximum = 0;
    }
    shape.kind = path->kind;
    shape.offset = shape.presence = shape.size = 0;
    shape.prefixes_assets = false;
    shape.value_of = NULL;
    return shape;
}

bool seam_shape_named(const seam_loader *loader, const seam_field *namer, const char *text,
                      seam_field *shape)
{
    if (text == NULL) {
        return false;
    }
    if (namer->names_event || namer->defines_event) {
        const seam_bus *bus = seam_world_bus(loader->world);
        const seam_type *payload = seam_bus_event_fields(bus, seam_bus_find(bus, text));
        *shape = (seam_field){"payload", SEAM_KIND_STRUCT, .type = payload};
        return payload != NULL;
    }
    seam_field_path path = {0};
    if (!seam_resolve_field(loader->world, loader, text, &path, NULL) || path.field == NULL) {
        return false;
    }
    *shape = seam_shape_of_path(&path);
    return true;
}

bool seam_find_shape(const seam_loader *loader, const seam_type *type, const seam_field *field,
                     const void *value, seam_field *shape)
{
    const seam_field *namer = seam_find_namer(type, field);
    return namer != NULL &&
           seam_shape_named(loader, namer,
                            *(const char *const *)((const char *)value + namer->offset), shape);
}

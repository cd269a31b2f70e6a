// Questions about field tables.
#include <seam/types.h>

#include <string.h>

/// Stops a table that contains itself by value; lists and maps may refer back to their owner.
enum {
    DEEPEST_NESTING = 32
};

const seam_field *seam_type_find_field(const seam_type *type, const char *name)
{
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (strcmp(type->fields[i].name, name) == 0) {
            return &type->fields[i];
        }
    }
    return NULL;
}

bool seam_type_was_given(const seam_type *type, seam_field_set given, const char *name)
{
    const seam_field *field = seam_type_find_field(type, name);
    return field != NULL && (given >> (field - type->fields) & 1) != 0;
}

uint32_t seam_field_size(const seam_field *field)
{
    static const uint32_t sizes[] = {
        [SEAM_KIND_BOOL] = sizeof(bool),          [SEAM_KIND_INT] = sizeof(int32_t),
        [SEAM_KIND_FLOAT] = sizeof(float),        [SEAM_KIND_DOUBLE] = sizeof(double),
        [SEAM_KIND_ENUM] = sizeof(int),           [SEAM_KIND_VEC2] = sizeof(seam_vec2),
        [SEAM_KIND_VEC3] = sizeof(seam_vec3),     [SEAM_KIND_ROTATION] = sizeof(seam_quat),
        [SEAM_KIND_RGB] = sizeof(seam_rgb),       [SEAM_KIND_RGBA] = sizeof(seam_rgba),
        [SEAM_KIND_STRING] = sizeof(char *),      [SEAM_KIND_ASSET] = sizeof(char *),
        [SEAM_KIND_ENTITY] = sizeof(seam_entity), [SEAM_KIND_LIST] = sizeof(seam_list),
        [SEAM_KIND_MAP] = sizeof(seam_map),       [SEAM_KIND_JSON] = sizeof(char *),
    };
    return field->kind == SEAM_KIND_STRUCT ? field->type->size : sizes[field->kind];
}

static bool field_owns_memory(const seam_field *field)
{
    switch (field->kind) {
    case SEAM_KIND_STRING:
    case SEAM_KIND_ASSET:
    case SEAM_KIND_JSON:
    case SEAM_KIND_LIST:
    case SEAM_KIND_MAP:
        return true;
    case SEAM_KIND_STRUCT:
        return seam_type_owns_memory(field->type);
    default:
        return false;
    }
}

bool seam_type_owns_memory(const seam_type *type)
{
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (field_owns_memory(&type->fields[i])) {
            return true;
        }
    }
    return false;
}

/// The types being checked, outermost first.
typedef struct type_trail {
    const seam_type *types[DEEPEST_NESTING];
    uint32_t depth;
    seam_error *error;
} type_trail;

static bool check_type(type_trail *trail, const seam_type *type);

static bool reject_field(const type_trail *trail, const char *name, const char *cause)
{
    const char *owner = trail->types[trail->depth - 1]->name;
    return seam_error_set(trail->error, SEAM_ERROR_ARGUMENT, "field \"%s\" of type \"%s\" %s", name,
                          owner != NULL ? owner : "", cause);
}

static bool is_on_trail(const type_trail *trail, const seam_type *type)
{
    for (uint32_t i = 0; i < trail->depth; i++) {
        if (trail->types[i] == type) {
            return true;
        }
    }
    return false;
}

static bool check_kind(type_trail *trail, const seam_field *field, const char *name)
{
    const seam_field *item = field;
    for (int depth = 0; item->kind == SEAM_KIND_LIST || item->kind == SEAM_KIND_MAP; depth++) {
        if (item->element == NULL || item->element->offset != 0 || depth == DEEPEST_NESTING) {
            return reject_field(trail, name, "needs an `element` with offset 0");
        }
        item = item->element;
    }
    if ((unsigned)item->kind > SEAM_KIND_JSON) {
        return reject_field(trail, name, "has an unknown kind");
    }
    if (item->kind == SEAM_KIND_ENUM && (item->choices == NULL || item->choices[0] == NULL)) {
        return reject_field(trail, name, "needs `choices`");
    }
    if (item->kind != SEAM_KIND_STRUCT) {
        return true;
    }
    if (item->type == NULL) {
        return reject_field(trail, name, "needs a `type`");
    }
    const bool refers_back = item != field && is_on_trail(trail, item->type);
    return refers_back || check_type(trail, item->type);
}

static bool check_field(type_trail *trail, const seam_type *type, const seam_field *field)
{
    if (field->name == NULL) {
        return reject_field(trail, "", "has no name");
    }
    if (seam_type_find_field(type, field->name) != field) {
        return reject_field(trail, field->name, "is listed twice");
    }
    if (!check_kind(trail, field, field->name)) {
        return false;
    }
    if (field->size != 0 && field->size != seam_field_size(field)) {
        return reject_field(trail, field->name,
                            field->kind == SEAM_KIND_STRUCT
                                ? "has a `type` of another size than its member"
                                : "has a kind of another size than its member");
    }
    if ((uint64_t)field->offset + seam_field_size(field) > type->size ||
        field->presence > type->size) {
        return reject_field(trail, field->name, "does not fit inside the struct");
    }
    if ((field->holds_components && field->kind != SEAM_KIND_JSON) ||
        ((field->prefixes_assets || field->defines_event || field->names_field) &&
         field->kind != SEAM_KIND_STRING) ||
        (field->role == SEAM_ROLE_POSITION && field->kind != SEAM_KIND_VEC3) ||
        (field->role == SEAM_ROLE_ROTATION && field->kind != SEAM_KIND_ROTATION)) {
        return reject_field(trail, field->name, "has a role that its kind cannot play");
    }
    const seam_field *namer =
        field->value_of != NULL ? seam_type_find_field(type, field->value_of) : NULL;
    const seam_kind held = field->kind == SEAM_KIND_LIST ? field->element->kind : field->kind;
    return field->value_of == NULL ||
           (namer != NULL && namer < field && namer->kind == SEAM_KIND_STRING &&
            held == SEAM_KIND_JSON) ||
           reject_field(trail, field->name,
                        "needs JSON, and an earlier string, for its `value_of`");
}

static bool check_type(type_trail *trail, const seam_type *type)
{
    if (trail->depth == DEEPEST_NESTING || type->field_count > SEAM_MAX_FIELDS) {
        return seam_error_set(trail->error, SEAM_ERROR_LIMIT,
                              "type \"%s\" is past the limit of %d fields or %d levels of nesting",
                              type->name != NULL ? type->name : "", SEAM_MAX_FIELDS,
                              DEEPEST_NESTING);
    }
    trail->types[trail->depth++] = type;
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (!check_field(trail, type, &type->fields[i])) {
            return false;
        }
    }
    trail->depth--;
    return true;
}

bool seam_type_check(const seam_type *type, seam_error *error)
{
    return check_type(&(type_trail){.error = error}, type);
}

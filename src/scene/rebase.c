#include "scene/rebase.h"

#include "scene/fields.h"

/// Writes the value of one member of an object or an array.
typedef void (*member_writer)(const seam_rebase *rebase, const void *about, seam_json container,
                              seam_json member);

static void put_members(const seam_rebase *rebase, seam_json container, seam_json_kind kind,
                        member_writer put_member, const void *about)
{
    if (seam_json_kind_of(container) != kind) {
        seam_json_put_value(rebase->json, container);
        return;
    }
    (kind == SEAM_JSON_OBJECT ? seam_json_begin_object : seam_json_begin_array)(rebase->json);
    SEAM_FOR_EACH_JSON (member, container) {
        if (kind == SEAM_JSON_OBJECT) {
            seam_json_put_key(rebase->json, seam_json_key(member));
        }
        put_member(rebase, about, container, member);
    }
    seam_json_end(rebase->json);
}

/// NULL unless it is text, and not empty.
static const char *text_of(seam_json value)
{
    const bool is_text = seam_json_kind_of(value) == SEAM_JSON_STRING;
    return is_text && seam_json_string(value)[0] != '\0' ? seam_json_string(value) : NULL;
}

/// Such a field carries the way to the assets, whose own paths then stay.
static bool gives_prefix(const seam_type *type, seam_json object)
{
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (type->fields[i].prefixes_assets &&
            text_of(seam_find_member(object, &type->fields[i])) != NULL) {
            return true;
        }
    }
    return false;
}

static void put_field(const seam_rebase *rebase, const void *about, seam_json object,
                      seam_json member)
{
    const seam_type *type = about;
    const uint32_t index = seam_match_key(type, seam_json_key(member));
    const seam_field *field = index < type->field_count ? &type->fields[index] : NULL;
    if (field != NULL && field->prefixes_assets && text_of(member) != NULL) {
        rebase->put_path(rebase->user, member);
    } else if (field == NULL || (field->kind != SEAM_KIND_JSON && gives_prefix(type, object))) {
        seam_json_put_value(rebase->json, member);
    } else {
        const seam_field *namer = seam_find_namer(type, field);
        seam_field shape;
        const bool has_shape =
            namer != NULL && seam_shape_named(rebase->loader, namer,
                                              text_of(seam_find_member(object, namer)), &shape);
        seam_put_rebased(rebase, field, has_shape ? &shape : NULL, member);
    }
}

static void put_element(const seam_rebase *rebase, const void *element, seam_json container,
                        seam_json member)
{
    (void)container;
    seam_put_rebased(rebase, element, NULL, member);
}

static void put_component(const seam_rebase *rebase, const void *about, seam_json object,
                          seam_json member)
{
    (void)about, (void)object;
    const uint32_t number = seam_registry_match(rebase->loader, seam_json_key(member));
    if (number != 0) {
        put_members(rebase, member, SEAM_JSON_OBJECT, put_field,
                    rebase->loader->registrations[number - 1].type);
    } else {
        seam_json_put_value(rebase->json, member);
    }
}

void seam_put_rebased_entity(const seam_rebase *rebase, seam_json definition)
{
    put_members(rebase, definition, SEAM_JSON_OBJECT, put_field, &seam_entity_keys_type);
}

static void put_entity(const seam_rebase *rebase, const void *about, seam_json object,
                       seam_json member)
{
    (void)about, (void)object;
    seam_put_rebased_entity(rebase, member);
}

void seam_put_rebased(const seam_rebase *rebase, const seam_field *field, const seam_field *shape,
                      seam_json value)
{
    field = field->kind == SEAM_KIND_JSON && shape != NULL ? shape : field;
    if (field->holds_components || field == &seam_entity_keys_type.fields[SEAM_KEY_COMPONENTS]) {
        put_members(rebase, value, SEAM_JSON_OBJECT, put_component, NULL);
    } else if (seam_key_holds_entities(field)) {
        put_members(rebase, value, SEAM_JSON_OBJECT, put_entity, NULL);
    } else if (field->kind == SEAM_KIND_STRUCT) {
        put_members(rebase, value, SEAM_JSON_OBJECT, put_field, field->type);
    } else if (field->kind == SEAM_KIND_LIST || field->kind == SEAM_KIND_MAP) {
        const seam_field *element =
            field->element->kind == SEAM_KIND_JSON && shape != NULL ? shape : field->element;
        put_members(rebase, value,
                    field->kind == SEAM_KIND_LIST ? SEAM_JSON_ARRAY : SEAM_JSON_OBJECT, put_element,
                    element);
    } else if (field->kind == SEAM_KIND_ASSET && text_of(value) != NULL) {
        rebase->put_path(rebase->user, value);
    } else {
        seam_json_put_value(rebase->json, value);
    }
}

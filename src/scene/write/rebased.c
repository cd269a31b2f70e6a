// Prefabs, and fields that hold components, are kept as the file wrote them. A file in another
// folder needs other asset paths in them, and all else as it was.
#include "scene/live/live.h"
#include "scene/read/relocate.h"
#include "scene/write/writer.h"

/// Writes the value of one member of an object.
typedef void (*member_writer)(seam_writer *writer, const void *about, seam_json object,
                              seam_json member);

static void write_object(seam_writer *writer, seam_json object, member_writer write_member,
                         const void *about)
{
    if (seam_json_kind_of(object) != SEAM_JSON_OBJECT) {
        seam_json_put_value(&writer->json, object);
        return;
    }
    seam_json_begin_object(&writer->json);
    SEAM_FOR_EACH_JSON (member, object) {
        seam_json_put_key(&writer->json, seam_json_key(member));
        write_member(writer, about, object, member);
    }
    seam_json_end(&writer->json);
}

static bool is_text(seam_json value)
{
    return seam_json_kind_of(value) == SEAM_JSON_STRING && seam_json_string(value)[0] != '\0';
}

/// The scene whose paths the JSON has. What the game spawned is read as part of the newest.
static const seam_live_scene *source_of(const seam_writer *writer)
{
    const seam_loader *loader = writer->loader;
    const bool is_spawned = writer->source == NULL && loader->live_count != 0;
    return is_spawned ? loader->live[loader->live_count - 1] : writer->source;
}

static void write_path(seam_writer *writer, seam_json path)
{
    const seam_allocator *allocator = &writer->loader->context.allocator;
    seam_error error;
    char *location = seam_scene_resolve(writer->loader, source_of(writer)->scene,
                                        seam_json_string(path), &error);
    if (location != NULL) {
        seam_write_asset(writer, location);
    } else {
        writer->json.text.failed |= error.code == SEAM_ERROR_MEMORY;
        seam_json_put_value(&writer->json, path);
    }
    seam_free(allocator, location);
}

/// Such a field carries the way to the assets, whose own paths then stay.
static bool gives_prefix(const seam_type *type, seam_json object)
{
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (type->fields[i].prefixes_assets &&
            is_text(seam_find_member(object, &type->fields[i]))) {
            return true;
        }
    }
    return false;
}

static void write_field(seam_writer *writer, const void *about, seam_json object, seam_json member)
{
    static const seam_field unknown = {0};
    const seam_type *type = about;
    const uint32_t index = seam_match_key(type, seam_json_key(member));
    const seam_field *field = index < type->field_count ? &type->fields[index] : &unknown;
    const bool is_prefixed = gives_prefix(type, object);
    if (is_text(member) &&
        (is_prefixed ? field->prefixes_assets : field->kind == SEAM_KIND_ASSET)) {
        write_path(writer, member);
    } else if (field->kind == SEAM_KIND_STRUCT && !is_prefixed) {
        write_object(writer, member, write_field, field->type);
    } else {
        seam_write_rebased(writer, field, member);
    }
}

static void write_component(seam_writer *writer, const void *about, seam_json object,
                            seam_json member)
{
    (void)about;
    (void)object;
    const seam_loader *loader = writer->loader;
    for (uint32_t i = 0; i < loader->registration_count; i++) {
        const seam_type *type = loader->registrations[i].type;
        if (seam_spelling_rank(&(seam_field){type->name}, seam_json_key(member)) != UINT32_MAX) {
            write_object(writer, member, write_field, type);
            return;
        }
    }
    seam_json_put_value(&writer->json, member);
}

static void write_prefab(seam_writer *writer, const void *about, seam_json object, seam_json member)
{
    (void)about;
    (void)object;
    write_object(writer, member, write_field, &seam_entity_keys_type);
}

void seam_write_rebased(seam_writer *writer, const seam_field *field, seam_json value)
{
    const bool moves = writer->folder != NULL && source_of(writer) != NULL;
    if (moves &&
        (field->holds_components || field == &seam_entity_keys_type.fields[SEAM_KEY_COMPONENTS])) {
        write_object(writer, value, write_component, NULL);
    } else if (moves && field == seam_type_find_field(&seam_scene_keys_type, "prefabs")) {
        write_object(writer, value, write_prefab, NULL);
    } else {
        seam_json_put_value(&writer->json, value);
    }
}

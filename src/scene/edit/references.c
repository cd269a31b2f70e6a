// Making the references in drafts follow an entity to its new name.
//
// A reference is known by its key alone, so those in blueprints, payloads and rules are found too.
#include "scene/edit/drafts.h"

#include <string.h>

typedef struct renaming {
    const seam_loader *loader;
    const char *from, *to;
    const char *text, *rest; ///< The draft's, and what of it is not copied yet.
    seam_text_buffer patched;
    bool is_in_payload;
} renaming;

// ---- Keys ----

static bool names_entity(const seam_type *type, const char *key, size_t length, uint32_t depth)
{
    for (uint32_t i = 0; type != NULL && depth < 8 && i < type->field_count; i++) {
        const seam_field *field = &type->fields[i];
        const seam_field *item = field->element != NULL ? field->element : field;
        if (item->kind == SEAM_KIND_ENTITY || field->names_entity
                ? seam_equal_ignoring_case(field->name, key, length)
                : names_entity(item->type, key, length, depth + 1)) {
            return true;
        }
    }
    return false;
}

static bool is_reference_key(const renaming *work, const char *key, size_t length)
{
    const seam_loader *loader = work->loader;
    const seam_bus *bus = seam_world_bus(loader->world);
    bool is_one = seam_equal_ignoring_case("parent", key, length) ||
                  seam_equal_ignoring_case("worldEntity", key, length);
    for (uint32_t i = 0; !is_one && i < loader->registration_count; i++) {
        is_one = names_entity(loader->registrations[i].type, key, length, 0);
    }
    for (seam_event event = {1};
         !is_one && work->is_in_payload && event.id <= seam_bus_event_count(bus); event.id++) {
        is_one = names_entity(seam_bus_event_type(bus, event), key, length, 0);
    }
    return is_one;
}

/// The value that a rule gives a field, or compares it with, goes by the key of that field.
static const char *key_of(seam_json object, seam_json member)
{
    const char *key = seam_json_key(member);
    const char *path_key = strcmp(key, "to") == 0 ? "set" : strcmp(key, "is") == 0 ? "field" : "";
    const seam_json path = seam_json_get(object, path_key);
    const char *dot =
        seam_json_kind_of(path) == SEAM_JSON_STRING ? strrchr(seam_json_string(path), '.') : NULL;
    return dot != NULL ? dot + 1 : key;
}

// ---- Strings ----

/// Whether the name stands at `at`, as all of a reference or as the start of a child's.
static bool is_name_at(const renaming *work, const char *at, const char *endings)
{
    const size_t length = strlen(work->from);
    return strncmp(at, work->from, length) == 0 && strchr(endings, at[length]) != NULL;
}

/// As in Score.scores.Player, alone or in a format.
static bool is_entry_at(const renaming *work, const char *text, const char *at)
{
    if (at == text || at[-1] != '.' || !is_name_at(work, at, "/}:")) {
        return false;
    }
    const char *key = at - 1;
    while (key > text && key[-1] != '.') {
        key--;
    }
    return key > text && is_reference_key(work, key, (size_t)(at - 1 - key));
}

/// A string, or a key, that is written at `offset`.
static void rename_text(renaming *work, const char *text, uint32_t offset, const char *key)
{
    const bool has_paths =
        strcmp(key, "format") == 0 || strcmp(key, "field") == 0 || strcmp(key, "maxField") == 0;
    seam_text_buffer renamed = {work->patched.allocator};
    const char *rest = text;
    for (const char *at = text; *at != '\0'; at++) {
        if (has_paths ? at >= rest && is_entry_at(work, text, at)
                      : at == text && is_name_at(work, at, "/") &&
                            is_reference_key(work, key, strlen(key))) {
            seam_text_append_bytes(&renamed, rest, (size_t)(at - rest));
            seam_text_append(&renamed, work->to);
            rest = at + strlen(work->from);
        }
    }
    if (rest != text) {
        const char *start = work->text + offset;
        seam_text_append(&renamed, rest);
        seam_text_append_bytes(&work->patched, work->rest, (size_t)(start - work->rest));
        seam_json_append_string(&work->patched, renamed.failed ? "" : renamed.data);
        work->patched.failed |= renamed.failed;
        work->rest = seam_json_skip(start);
    }
    seam_text_release(&renamed);
}

static void rename_within(renaming *work, seam_json value, const char *key)
{
    const bool is_object = seam_json_kind_of(value) == SEAM_JSON_OBJECT;
    const bool was_in_payload = work->is_in_payload;
    work->is_in_payload |= strcmp(key, "payload") == 0;
    SEAM_FOR_EACH_JSON (member, value) {
        if (is_object && !seam_json_is_container(member)) {
            rename_text(work, seam_json_key(member), seam_json_key_offset(member), key);
        }
        rename_within(work, member, is_object ? key_of(value, member) : key);
    }
    work->is_in_payload = was_in_payload;
    if (seam_json_kind_of(value) == SEAM_JSON_STRING) {
        rename_text(work, seam_json_string(value), seam_json_offset(value), key);
    }
}

bool seam_drafts_redirect(seam_drafts *drafts, const seam_key_path *scope, const char *from,
                          const char *to)
{
    for (uint32_t i = 0; i < drafts->file_count; i++) {
        seam_draft *draft = drafts->files[i];
        renaming work = {drafts->loader,      from, to, draft->text.data, draft->text.data,
                         {*drafts->allocator}};
        seam_draft_place place;
        if (!draft->is_part) {
            continue;
        }
        if (!seam_draft_find(drafts, draft, scope, &place)) {
            return false;
        }
        rename_within(&work, place.is_there ? place.value : (seam_json){0}, "");
        seam_draft_close(&place);
        seam_text_append(&work.patched, work.rest);
        if (!seam_draft_take_text(drafts, draft, &work.patched)) {
            return false;
        }
    }
    return true;
}

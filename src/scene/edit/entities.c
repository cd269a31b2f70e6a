// Adding, copying, deleting, renaming and reparenting the entities of drafts.
#include "scene/edit/drafts.h"

#include <stdio.h>
#include <string.h>

static bool refuse_inherited(const seam_definition *definition)
{
    return seam_loader_fail(
        definition->drafts->loader, SEAM_ERROR_ARGUMENT,
        "\"%s\" comes with a prefab, so only its components can be changed here",
        definition->record->name);
}

static bool is_child(const seam_definition *definition)
{
    return definition->way.count > 2;
}

static const char *own_name_of(const seam_definition *definition)
{
    return definition->way.keys[definition->way.count - 1].name;
}

// ---- Names ----

/// What an entity beside this one would be called in full.
static seam_entity_label beside(const seam_definition *definition, const char *own_name)
{
    const char *name = definition->record->name;
    seam_entity_label label;
    const int length =
        snprintf(label.text, sizeof label.text, "%.*s%s",
                 (int)(strlen(name) - strlen(own_name_of(definition))), name, own_name);
    // One that is too long is no name.
    label.text[length >= 0 && (size_t)length < sizeof label.text ? length : 0] = '\0';
    return label;
}

static bool is_taken(const seam_drafts *drafts, const char *name)
{
    return seam_loader_has_authored(drafts->loader, name, NULL) ||
           seam_entity_find(drafts->loader->world, name).id != 0;
}

static seam_key_path way_to_root(const char *name)
{
    return (seam_key_path){{{"entities"}, {name, .is_name = true}}, 2};
}

/// By an entity that is live, or one that has been added to a draft since.
static bool is_in_use(const seam_drafts *drafts, const seam_definition *sibling,
                      const char *own_name)
{
    seam_key_path way = sibling != NULL ? sibling->way : way_to_root(own_name);
    way.keys[way.count - 1].name = own_name;
    bool is_used = is_taken(drafts, sibling != NULL ? beside(sibling, own_name).text : own_name);
    for (uint32_t i = 0; !is_used && i < drafts->file_count; i++) {
        seam_draft_place place;
        if (drafts->files[i]->is_part && seam_draft_find(drafts, drafts->files[i], &way, &place)) {
            is_used = place.is_there;
            seam_draft_close(&place);
        }
    }
    return is_used;
}

/// `wanted`, or that with the first number at its end that makes it free. `sibling` may be NULL,
/// for an entity that is no child.
static seam_entity_label free_name(const seam_drafts *drafts, const seam_definition *sibling,
                                   const char *wanted)
{
    const size_t longest = 100;
    size_t stem = strlen(wanted);
    while (stem > 0 && (stem > longest || (wanted[stem - 1] >= '0' && wanted[stem - 1] <= '9') ||
                        seam_utf8_is_continuation(wanted[stem]))) {
        stem--;
    }
    seam_entity_label name;
    (void)snprintf(name.text, sizeof name.text, "%s", wanted);
    for (uint32_t number = 2; is_in_use(drafts, sibling, name.text); number++) {
        (void)snprintf(name.text, sizeof name.text, "%.*s%u", (int)stem, wanted, number);
    }
    return name;
}

// ---- References ----

static bool names_entity(const seam_type *type, const char *key, uint32_t depth)
{
    for (uint32_t i = 0; depth < 8 && i < type->field_count; i++) {
        const seam_field *field = &type->fields[i];
        const seam_field *item = field->element != NULL ? field->element : field;
        if (item->kind == SEAM_KIND_ENTITY || field->names_entity
                ? seam_equal_ignoring_case(field->name, key, strlen(key))
                : item->type != NULL && names_entity(item->type, key, depth + 1)) {
            return true;
        }
    }
    return false;
}

/// By its name alone, so that it also finds those in blueprints and in rules.
static bool is_reference_key(const seam_loader *loader, const char *key)
{
    bool is_one = strcmp(key, "parent") == 0 || strcmp(key, "worldEntity") == 0;
    for (uint32_t i = 0; !is_one && i < loader->registration_count; i++) {
        is_one = names_entity(loader->registrations[i].type, key, 0);
    }
    return is_one;
}

typedef struct renaming {
    const seam_loader *loader;
    const char *from, *to;
    const char *text, *rest; ///< The draft's, and what of it is not copied yet.
    seam_text_buffer patched;
} renaming;

/// A string, or a key, that is written at `offset`.
static void rename_text(renaming *work, const char *name, uint32_t offset, const char *key)
{
    const size_t length = strlen(work->from);
    if (strncmp(name, work->from, length) != 0 || (name[length] != '\0' && name[length] != '/') ||
        !is_reference_key(work->loader, key)) {
        return;
    }
    const char *start = work->text + offset;
    seam_text_buffer renamed = {work->patched.allocator};
    seam_text_append(&renamed, work->to);
    seam_text_append(&renamed, name + length);
    seam_text_append_bytes(&work->patched, work->rest, (size_t)(start - work->rest));
    seam_json_append_string(&work->patched, renamed.failed ? "" : renamed.data);
    work->patched.failed |= renamed.failed;
    work->rest = seam_json_skip(start);
    seam_text_release(&renamed);
}

static void rename_within(renaming *work, seam_json value, const char *key)
{
    const bool is_object = seam_json_kind_of(value) == SEAM_JSON_OBJECT;
    SEAM_FOR_EACH_JSON (member, value) {
        if (is_object && !seam_json_is_container(member)) {
            rename_text(work, seam_json_key(member), seam_json_key_offset(member), key);
        }
        rename_within(work, member, is_object ? seam_json_key(member) : key);
    }
    if (seam_json_kind_of(value) == SEAM_JSON_STRING) {
        rename_text(work, seam_json_string(value), seam_json_offset(value), key);
    }
}

/// In all of the scene's files, below a path.
static bool rename_references(seam_drafts *drafts, const seam_key_path *scope, const char *from,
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

/// A child also goes by its own name, inside its parent.
static bool follow_rename(const seam_definition *definition, const char *own_name, const char *name)
{
    seam_key_path family = definition->way;
    family.count -= 2;
    return rename_references(definition->drafts, &(seam_key_path){0}, definition->record->name,
                             name) &&
           (!is_child(definition) ||
            rename_references(definition->drafts, &family, own_name_of(definition), own_name));
}

bool seam_drafts_rename(seam_drafts *drafts, const char *entity, const char *own_name,
                        seam_entity_label *name)
{
    seam_definition definition;
    if (!seam_definition_find(drafts, entity, &definition)) {
        return false;
    }
    *name = beside(&definition, own_name);
    if (own_name[0] == '\0' || strchr(own_name, '/') != NULL || name->text[0] == '\0' ||
        is_taken(drafts, name->text)) {
        return seam_loader_fail(drafts->loader, SEAM_ERROR_ARGUMENT,
                                "\"%.60s\" is taken, empty or too long, or has a slash", own_name);
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < drafts->file_count; i++) {
        if (drafts->files[i]->is_part &&
            !seam_draft_rename(drafts, drafts->files[i], &definition.way, own_name, &count)) {
            return false;
        }
    }
    return count > 0 ? follow_rename(&definition, own_name, name->text)
                     : refuse_inherited(&definition);
}

// ---- Descendants that name their parent, and so are written apart from it ----

static bool is_below(const seam_scene *scene, const seam_scene_record *record,
                     const seam_scene_record *ancestor)
{
    for (uint64_t above = seam_details_of(record)->keys.parent.id;
         above != 0 && above <= scene->record_count;
         above = seam_details_of(record)->keys.parent.id) {
        record = &scene->records[above - 1];
        if (record == ancestor) {
            return true;
        }
    }
    return false;
}

static bool is_apart_below(const seam_definition *top, const seam_scene_record *record)
{
    return seam_details_of(record)->own_name == NULL && is_below(top->scene, record, top->record);
}

// ---- Deleting ----

static bool remove_everywhere(seam_drafts *drafts, const seam_key_path *way, uint32_t *count)
{
    for (uint32_t i = 0; i < drafts->file_count; i++) {
        if (drafts->files[i]->is_part && !seam_draft_remove(drafts, drafts->files[i], way, count)) {
            return false;
        }
    }
    return true;
}

bool seam_drafts_delete(seam_drafts *drafts, const char *entity)
{
    seam_definition definition;
    uint32_t count = 0;
    if (!seam_definition_find(drafts, entity, &definition) ||
        !remove_everywhere(drafts, &definition.way, &count)) {
        return false;
    }
    if (count == 0) {
        return refuse_inherited(&definition);
    }
    for (uint32_t i = 0; i < definition.scene->record_count; i++) {
        const seam_scene_record *record = &definition.scene->records[i];
        if (is_apart_below(&definition, record)) {
            const seam_key_path way = way_to_root(record->name);
            if (!remove_everywhere(drafts, &way, &count)) {
                return false;
            }
        }
    }
    return true;
}

// ---- Adding and copying ----

bool seam_drafts_add(seam_drafts *drafts, const char *wanted, const char *json,
                     seam_entity_label *name)
{
    const seam_scene *level = drafts->loader->level;
    seam_draft *draft = level != NULL ? seam_drafts_open(drafts, level->origin) : NULL;
    *name = free_name(drafts, NULL, wanted);
    const seam_key_path way = way_to_root(name->text);
    return draft != NULL && seam_draft_set(drafts, draft, &way, json, true);
}

/// The text that says all that is its own. The caller frees it.
static bool copy_whole(const seam_definition *definition, char **json)
{
    seam_drafts *drafts = definition->drafts;
    for (uint32_t i = 0; i < drafts->file_count; i++) {
        const seam_draft *other = drafts->files[i];
        *json = NULL;
        if (other->is_part && other != definition->draft &&
            (!seam_draft_copy(drafts, other, &definition->way, json) || *json != NULL)) {
            const bool is_split = *json != NULL;
            seam_free(drafts->allocator, *json);
            *json = NULL;
            return is_split &&
                   seam_loader_fail(drafts->loader, SEAM_ERROR_ARGUMENT,
                                    "\"%s\" is written in %s too, so it cannot be copied",
                                    definition->record->name, other->path);
        }
    }
    return seam_draft_copy(drafts, definition->draft, &definition->way, json) &&
           (*json != NULL || refuse_inherited(definition));
}

/// `parent` is NULL for one that keeps its own.
static bool copy_branch(const seam_definition *original, const char *parent,
                        seam_entity_label *name)
{
    seam_drafts *drafts = original->drafts;
    seam_definition copy = *original;
    seam_entity_label own_name = free_name(drafts, original, own_name_of(original));
    copy.way.keys[copy.way.count - 1].name = own_name.text;
    char *json = NULL;
    bool is_done = copy_whole(original, &json) &&
                   seam_draft_set(drafts, copy.draft, &copy.way, json, true) &&
                   (parent == NULL || seam_definition_set_text(&copy, "parent", parent));
    seam_free(drafts->allocator, json);
    *name = beside(original, own_name.text);
    for (uint32_t i = 0; is_done && i < original->scene->record_count; i++) {
        const seam_scene_record *record = &original->scene->records[i];
        const seam_scene_details *details = seam_details_of(record);
        seam_definition child;
        seam_entity_label child_name;
        if (details->own_name == NULL &&
            details->keys.parent.id ==
                (uint64_t)(original->record - original->scene->records) + 1) {
            is_done = seam_definition_find(drafts, record->name, &child) &&
                      copy_branch(&child, name->text, &child_name);
        }
    }
    return is_done;
}

bool seam_drafts_duplicate(seam_drafts *drafts, const char *entity, seam_entity_label *name)
{
    seam_definition definition;
    return seam_definition_find(drafts, entity, &definition) &&
           copy_branch(&definition, NULL, name);
}

// ---- Reparenting ----

/// Moves a child's text out of its parent's. `*name` holds the key of its new way.
static bool lift_out(seam_definition *definition, seam_entity_label *name)
{
    seam_drafts *drafts = definition->drafts;
    *name = free_name(drafts, NULL, own_name_of(definition));
    const seam_key_path way = way_to_root(name->text);
    char *json = NULL;
    uint32_t count = 0;
    const bool is_done = follow_rename(definition, name->text, name->text) &&
                         copy_whole(definition, &json) &&
                         seam_draft_remove(drafts, definition->draft, &definition->way, &count) &&
                         seam_draft_set(drafts, definition->draft, &way, json, true);
    seam_free(drafts->allocator, json);
    definition->way = way;
    return is_done;
}

bool seam_drafts_reparent(seam_drafts *drafts, const char *entity, const char *parent,
                          seam_entity_label *name)
{
    seam_definition definition;
    seam_definition above;
    if (!seam_definition_find(drafts, entity, &definition) ||
        (parent != NULL && !seam_definition_find(drafts, parent, &above))) {
        return false;
    }
    if (parent != NULL && (above.record == definition.record ||
                           is_below(definition.scene, above.record, definition.record))) {
        return seam_loader_fail(drafts->loader, SEAM_ERROR_ARGUMENT,
                                "\"%s\" cannot hang from itself or from what hangs from it",
                                entity);
    }
    (void)snprintf(name->text, sizeof name->text, "%s", entity);
    if (is_child(&definition) && !lift_out(&definition, name)) {
        return false;
    }
    const seam_key_path key = seam_key_path_on(definition.way, "parent");
    uint32_t count = 0;
    return parent != NULL ? seam_definition_set_text(&definition, "parent", parent)
                          : remove_everywhere(drafts, &key, &count);
}

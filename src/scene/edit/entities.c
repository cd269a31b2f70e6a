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

// ---- Renaming ----

/// A child also goes by its own name, inside its parent.
static bool follow_rename(const seam_definition *definition, const char *own_name, const char *name)
{
    seam_key_path family = definition->way;
    family.count -= 2;
    return seam_drafts_redirect(definition->drafts, &(seam_key_path){0}, definition->record->name,
                                name) &&
           (!is_child(definition) ||
            seam_drafts_redirect(definition->drafts, &family, own_name_of(definition), own_name));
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

/// Inside a family an own name is enough, and the nearest counts. Outside it takes the whole name.
static bool spell_out_relatives(const seam_definition *child, const seam_key_path *scope)
{
    const seam_scene *scene = child->scene;
    for (const seam_scene_details *own = seam_details_of(child->record); own->own_name != NULL;
         own = seam_details_of(&scene->records[own->keys.parent.id - 1])) {
        for (const seam_scene_record *other = scene->records;
             other < scene->records + scene->record_count; other++) {
            const seam_scene_details *details = seam_details_of(other);
            if (other != child->record && details->own_name != NULL &&
                details->keys.parent.id == own->keys.parent.id &&
                !seam_drafts_redirect(child->drafts, scope, details->own_name, other->name)) {
                return false;
            }
        }
    }
    return true;
}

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
                         seam_draft_set(drafts, definition->draft, &way, json, true) &&
                         spell_out_relatives(definition, &way);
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

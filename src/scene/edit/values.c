// Where an entity is written, and changing its fields and components there.
#include "files/internal.h"
#include "scene/edit/drafts.h"
#include "scene/write/writer.h"

#include <string.h>

// ---- Finding a definition ----

static const seam_scene *scene_of(const seam_loader *loader, const char *entity)
{
    for (uint32_t i = loader->live_count; entity != NULL && i > 0; i--) {
        const seam_scene *scene = loader->live[i - 1]->scene;
        // What is edited in a saved game is meant for its level.
        scene = scene->keys.info.is_saved_game ? loader->level : scene;
        if (scene != NULL && seam_scene_find_record(scene, entity) != 0) {
            return scene;
        }
    }
    return NULL;
}

static const seam_scene_record *record_of(const seam_scene *scene, const char *entity)
{
    return &scene->records[seam_scene_find_record(scene, entity) - 1];
}

bool seam_loader_has_authored(const seam_loader *loader, const char *entity, const seam_type *type)
{
    const seam_scene *scene = scene_of(loader, entity);
    return scene != NULL &&
           (type == NULL || seam_scene_record_component(record_of(scene, entity), type) != NULL);
}

/// Returns the file.
static const char *find_way(const seam_scene *scene, const seam_scene_record *record,
                            seam_key_path *way)
{
    const seam_scene_details *details = seam_details_of(record);
    const bool is_child = details->own_name != NULL;
    const char *file = details->file != NULL ? details->file : scene->origin;
    if (is_child) {
        file = find_way(scene, &scene->records[details->keys.parent.id - 1], way);
    }
    way->keys[way->count++] = (seam_path_key){is_child ? "children" : "entities"};
    way->keys[way->count++] =
        (seam_path_key){is_child ? details->own_name : record->name, .is_name = true};
    return file;
}

const char *seam_loader_included_file_of(const seam_loader *loader, const char *entity)
{
    const seam_scene *scene = scene_of(loader, entity);
    const char *file =
        scene != NULL ? find_way(scene, record_of(scene, entity), &(seam_key_path){0}) : NULL;
    return file != NULL && strcmp(file, scene->origin) != 0 ? file : NULL;
}

bool seam_definition_find(seam_drafts *drafts, const char *entity, seam_definition *definition)
{
    *definition = (seam_definition){drafts, scene_of(drafts->loader, entity)};
    if (definition->scene == NULL) {
        seam_loader_fail(drafts->loader, SEAM_ERROR_ARGUMENT, "no live scene has an entity \"%s\"",
                         entity != NULL ? entity : "");
        return false;
    }
    definition->record = record_of(definition->scene, entity);
    definition->draft =
        seam_drafts_open(drafts, find_way(definition->scene, definition->record, &definition->way));
    seam_key_path root = definition->way;
    root.count = 2;
    seam_draft_place place;
    if (definition->draft == NULL || !seam_draft_find(drafts, definition->draft, &root, &place)) {
        return false;
    }
    seam_draft_close(&place);
    return place.is_there || seam_loader_fail(drafts->loader, SEAM_ERROR_ARGUMENT,
                                              "%s no longer has an entity \"%s\"",
                                              definition->draft->path, root.keys[1].name);
}

bool seam_definition_set_text(const seam_definition *definition, const char *key, const char *text)
{
    seam_drafts *drafts = definition->drafts;
    const seam_key_path path = seam_key_path_on(definition->way, key);
    seam_text_buffer json = {*drafts->allocator};
    seam_json_append_string(&json, text);
    const bool is_set = json.failed
                            ? seam_loader_out_of_memory(drafts->loader)
                            : seam_draft_set(drafts, definition->draft, &path, json.data, false);
    seam_text_release(&json);
    return is_set;
}

static seam_key_path way_to_component(const seam_definition *definition, const seam_type *type)
{
    return seam_key_path_on(seam_key_path_on(definition->way, "components"), type->name);
}

static bool set_at(const seam_definition *definition, const seam_field_path *path, const char *json)
{
    seam_key_path keys = way_to_component(definition, path->type);
    for (uint32_t i = 0; i < SEAM_MAX_FIELD_DEPTH && path->fields[i] != NULL; i++) {
        keys.keys[keys.count++] = (seam_path_key){path->fields[i]->name, path->fields[i]->aliases};
    }
    return seam_draft_set(definition->drafts, definition->draft, &keys, json, false);
}

// ---- Where a pose is written ----

/// The component whose pose filled the entity's Transform, or NULL.
static const seam_type *pose_giver(const seam_definition *definition)
{
    const seam_loader *loader = definition->drafts->loader;
    const seam_registration *giver = NULL;
    for (uint32_t i = 0; definition->record->borrows_pose && i < loader->registration_count; i++) {
        const seam_registration *other = &loader->registrations[i];
        if (!seam_type_has_pose(other->type) ||
            seam_scene_record_component(definition->record, other->type) == NULL) {
            continue;
        }
        if (giver == NULL ||
            seam_pose_outranks(other->type, other->pose_rank, giver->type, giver->pose_rank)) {
            giver = other;
        }
    }
    return giver != NULL ? giver->type : NULL;
}

/// The file may have gained a Transform since it was loaded.
static bool find_giver(const seam_definition *definition, const seam_type **giver)
{
    const seam_key_path transform = way_to_component(definition, &seam_transform_type);
    seam_draft_place place;
    if (!seam_draft_find(definition->drafts, definition->draft, &transform, &place)) {
        return false;
    }
    seam_draft_close(&place);
    *giver = place.is_there ? NULL : pose_giver(definition);
    return true;
}

static seam_role role_of(const seam_field *field_of_transform)
{
    return field_of_transform->kind == SEAM_KIND_ROTATION                     ? SEAM_ROLE_ROTATION
           : field_of_transform->offset == offsetof(seam_transform, position) ? SEAM_ROLE_POSITION
                                                                              : SEAM_ROLE_NONE;
}

/// Moves one part of a pose, as the file has it by now, from its giver into a Transform.
static bool hand_over(const seam_definition *definition, const seam_field_path *from,
                      const seam_field *to)
{
    seam_drafts *drafts = definition->drafts;
    seam_key_path keys = way_to_component(definition, from->type);
    keys.keys[keys.count++] = (seam_path_key){from->fields[0]->name, from->fields[0]->aliases};
    const void *pose = seam_scene_record_component(definition->record, &seam_transform_type);
    seam_bytes json = {0};
    if (!seam_draft_copy(drafts, definition->draft, &keys, &json.data)) {
        return false;
    }
    const bool is_own = json.data != NULL;
    const bool is_usual = !is_own && seam_field_equal(to, pose, seam_transform_type.defaults);
    // Taking the old one out would bring back any that a prefab gives.
    const bool is_done =
        is_usual ||
        ((is_own ||
          seam_loader_spell_field(drafts->loader, definition->record->name, to, pose, &json)) &&
         set_at(definition, &(seam_field_path){&seam_transform_type, {to}}, json.data) &&
         set_at(definition, from, "[0, 0, 0]"));
    seam_free(drafts->allocator, json.data);
    return is_done;
}

/// Adding a Transform turns the pose that another component has into an offset. So that pose is
/// edited; and for what it lacks, such as a scale, it first moves into a Transform.
static bool set_pose(const seam_definition *definition, const seam_field_path *path,
                     const char *json)
{
    const seam_type *giver = NULL;
    if (!find_giver(definition, &giver)) {
        return false;
    }
    const seam_role role = role_of(path->fields[0]);
    const seam_field *own =
        giver != NULL && role != SEAM_ROLE_NONE ? seam_field_with_role(giver, role) : NULL;
    if (own != NULL) {
        return set_at(definition, &(seam_field_path){giver, {own}}, json);
    }
    for (uint32_t i = 0; giver != NULL && i < seam_transform_type.field_count; i++) {
        const seam_field *part = &seam_transform_type.fields[i];
        own = role_of(part) != SEAM_ROLE_NONE ? seam_field_with_role(giver, role_of(part)) : NULL;
        if (own != NULL && !hand_over(definition, &(seam_field_path){giver, {own}}, part)) {
            return false;
        }
    }
    return set_at(definition, path, json);
}

// ---- Fields and components ----

/// Text that is more than one value could change the keys around it.
static bool check_json(seam_loader *loader, const char *json)
{
    seam_json_document document;
    if (!seam_json_parse(&document, json, strlen(json), NULL, &loader->context.allocator,
                         &loader->error)) {
        return seam_loader_report(loader);
    }
    const char *end = seam_json_skip(json + seam_json_offset(seam_json_root(&document)));
    seam_json_release(&document);
    return end[strspn(end, " ")] == '\0' ||
           seam_loader_fail(loader, SEAM_ERROR_FORMAT, "nothing may follow the value");
}

bool seam_drafts_set_field(seam_drafts *drafts, const char *entity, const seam_field_path *path,
                           const char *json)
{
    seam_definition definition;
    return check_json(drafts->loader, json) && seam_definition_find(drafts, entity, &definition) &&
           (path->type == &seam_transform_type ? set_pose : set_at)(&definition, path, json);
}

bool seam_drafts_add_component(seam_drafts *drafts, const char *entity, const seam_type *type)
{
    seam_definition definition;
    if (!seam_definition_find(drafts, entity, &definition)) {
        return false;
    }
    const seam_key_path path = way_to_component(&definition, type);
    return seam_draft_set(drafts, definition.draft, &path, "{}", true);
}

bool seam_drafts_remove_component(seam_drafts *drafts, const char *entity, const seam_type *type)
{
    seam_definition definition;
    if (!seam_definition_find(drafts, entity, &definition)) {
        return false;
    }
    const seam_key_path path = way_to_component(&definition, type);
    uint32_t count = 0;
    for (uint32_t i = 0; i < drafts->file_count; i++) {
        if (drafts->files[i]->is_part &&
            !seam_draft_remove(drafts, drafts->files[i], &path, &count)) {
            return false;
        }
    }
    return true;
}

bool seam_loader_write_back(seam_loader *loader, const char *entity, const seam_field_path *path,
                            const char *json)
{
    seam_drafts *drafts = seam_drafts_create(loader);
    const bool is_written = drafts != NULL && seam_drafts_set_field(drafts, entity, path, json) &&
                            seam_drafts_save(drafts);
    seam_drafts_destroy(drafts);
    return is_written;
}

// ---- A value as its file would have it ----

static const char *name_of(void *world, seam_entity entity)
{
    return seam_entity_name(world, entity);
}

/// The writer breaks long values into lines.
static void join_lines(seam_bytes *json)
{
    size_t length = 0;
    for (const char *at = json->data; *at != '\0'; at++) {
        const bool is_break = *at == '\n';
        at += is_break ? strspn(at + 1, " ") : 0;
        json->data[length] = is_break ? ' ' : *at;
        length += !is_break || at[1] != '\0';
    }
    json->data[length] = '\0';
    json->size = length;
}

bool seam_loader_spell_field(seam_loader *loader, const char *entity, const seam_field *field,
                             const void *value, seam_bytes *json)
{
    const seam_scene *scene = scene_of(loader, entity);
    seam_key_path way = {0};
    const char *file = scene != NULL ? find_way(scene, record_of(scene, entity), &way) : "";
    char *folder =
        seam_location_folder(&loader->desc.files, file, &loader->context.allocator, &loader->error);
    if (folder == NULL) {
        return seam_loader_report(loader);
    }
    seam_writer writer = {{.text.allocator = loader->context.allocator},
                          loader,
                          folder,
                          name_of,
                          loader->world,
                          .owner = entity};
    seam_write_default(&writer, field, value);
    seam_free(&loader->context.allocator, folder);
    if (!seam_writer_finish(&writer, json)) {
        return false;
    }
    join_lines(json);
    return true;
}

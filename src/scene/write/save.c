// The live world as a scene. Components and tags are sorted by name, so that the text does not
// depend on the order in which the world happened to meet them.
#include "ecs/internal.h"
#include "files/internal.h"
#include "scene/read/relocate.h"
#include "scene/write/saver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool reserve(seam_saver *save, void *items_address, uint32_t *capacity, uint32_t count)
{
    const bool reserved = seam_reserve(&save->writer.loader->context.allocator, items_address,
                                       capacity, count + 1, sizeof(void *));
    save->writer.json.text.failed |= !reserved;
    return reserved;
}

// ---- Components ----

static int compare_types(const void *first, const void *second)
{
    return strcmp((*(const seam_type *const *)first)->name,
                  (*(const seam_type *const *)second)->name);
}

typedef struct listed_types {
    bool needs_transform;
    uint32_t count; ///< Of those in `save->types`, which are written after Transform.
} listed_types;

static listed_types list_types(seam_saver *save, seam_entity entity)
{
    const uint32_t count = seam_entity_list_components(save->world, entity, NULL, 0);
    if (!reserve(save, &save->types, &save->type_capacity, count)) {
        return (listed_types){0};
    }
    seam_entity_list_components(save->world, entity, save->types, count);
    listed_types listed = {0};
    for (uint32_t i = 0; i < count; i++) {
        const seam_type *type = save->types[i];
        // Without a Transform in a scene, an offset would be read back as the entity's pose.
        listed.needs_transform |=
            type == &seam_transform_type ||
            (!save->desc.game && !type->transient && seam_type_has_pose(type));
        if (!type->transient && type != &seam_transform_type) {
            save->types[listed.count++] = type;
        }
    }
    qsort((void *)save->types, listed.count, sizeof *save->types, compare_types);
    return listed;
}

void seam_save_component(seam_writer *writer, const seam_type *type, const void *value,
                         const void *authored)
{
    const seam_step step = {NULL, type->name};
    writer->step = &step;
    seam_json_put_key(&writer->json, type->name);
    seam_json_begin_object(&writer->json);
    seam_write_fields(writer, type, (seam_views){value, type->defaults, authored});
    seam_json_end(&writer->json);
    writer->step = NULL;
}

static void write_component(seam_saver *save, seam_entity entity, const seam_type *type,
                            const seam_scene_record *record)
{
    const void *live = seam_entity_get(save->world, entity, type);
    seam_save_component(&save->writer, type, live != NULL ? live : type->defaults,
                        record != NULL ? seam_scene_record_component(record, type) : NULL);
}

/// Writes the unknown components that sort before `name`, or all for NULL, and returns the next.
/// One of that very name is dropped: the game has since given the entity the real thing.
static seam_json write_unknown_before(seam_writer *writer, seam_json unknown, const char *name)
{
    for (; seam_json_exists(unknown); unknown = seam_json_next(unknown)) {
        const int order = name != NULL ? strcmp(seam_json_key(unknown), name) : -1;
        if (order > 0) {
            break;
        }
        if (order < 0) {
            seam_json_put_key(&writer->json, seam_json_key(unknown));
            seam_json_put_value(&writer->json, unknown);
        }
    }
    return unknown;
}

static void write_components(seam_saver *save, seam_entity entity, listed_types listed,
                             const seam_scene_record *record)
{
    seam_writer *writer = &save->writer;
    seam_json_document document;
    seam_writer_parse(writer, record != NULL ? record->details->unknown_components : NULL,
                      &document);
    seam_json unknown = seam_json_first(seam_json_root(&document));

    seam_json_put_key(&writer->json, seam_entity_keys_type.fields[SEAM_KEY_COMPONENTS].name);
    seam_json_begin_object(&writer->json);
    if (listed.needs_transform) {
        write_component(save, entity, &seam_transform_type, record);
    }
    for (uint32_t i = 0; i < listed.count; i++) {
        unknown = write_unknown_before(writer, unknown, save->types[i]->name);
        write_component(save, entity, save->types[i], record);
    }
    write_unknown_before(writer, unknown, NULL);
    seam_json_end(&writer->json);
    seam_json_release(&document);
}

// ---- Entities ----

static int compare_tags(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static seam_list list_tags(seam_saver *save, seam_entity entity)
{
    const uint32_t count = seam_entity_list_tags(save->world, entity, NULL, 0);
    if (!reserve(save, &save->tags, &save->tag_capacity, count)) {
        return (seam_list){0};
    }
    seam_entity_list_tags(save->world, entity, save->tags, count);
    qsort((void *)save->tags, count, sizeof *save->tags, compare_tags);
    return (seam_list){save->tags, count};
}

static seam_list list_disabled(seam_saver *save, seam_entity entity, uint32_t type_count)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < type_count; i++) {
        if (!seam_entity_is_enabled(save->world, entity, save->types[i]) &&
            reserve(save, &save->disabled, &save->disabled_capacity, count)) {
            save->disabled[count++] = save->types[i]->name;
        }
    }
    return (seam_list){save->disabled, count};
}

static void write_entity(seam_saver *save, seam_entity entity, const seam_roster_entry *entry)
{
    seam_writer *writer = &save->writer;
    char owner[96];
    snprintf(owner, sizeof owner, "%s", seam_roster_name(&save->roster, entity));
    writer->owner = owner;
    writer->source = entry->source;
    seam_json_put_key(&writer->json, seam_roster_name(&save->roster, entity));
    seam_json_begin_object(&writer->json);

    const listed_types listed = list_types(save, entity);
    const seam_type *type = &seam_entity_keys_type;
    const seam_entity_keys keys = {
        .parent = seam_entity_parent(save->world, entity),
        .sibling_index = entry->sibling_index,
        .active = seam_entity_is_active(save->world, entity),
        .anonymous = entry->label != 0,
        .tags = list_tags(save, entity),
        .disabled = list_disabled(save, entity, listed.count),
        .slot = (int32_t)seam_slot_of(entity),
        .has_slot = save->desc.game && !save->desc.progress_only,
    };
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (!seam_field_equal(&type->fields[i], &keys, type->defaults)) {
            seam_write_field(writer, &type->fields[i], (seam_views){&keys, type->defaults});
        }
    }
    write_components(save, entity, listed, entry->record);
    if (entry->record != NULL) {
        seam_write_members(writer, entry->record->details->unknown_keys);
    }
    seam_json_end(&writer->json);
    writer->owner = NULL;
}

// ---- The file ----

/// Writes all top-level keys but the entities.
static void write_top_level(seam_writer *writer, int32_t version)
{
    const seam_loader *loader = writer->loader;
    const seam_type *type = &seam_scene_keys_type;
    writer->source = loader->live_count != 0 ? loader->live[0] : NULL;
    const seam_scene_keys *authored = writer->source != NULL ? &writer->source->scene->keys : NULL;
    seam_scene_keys keys = *(authored != NULL ? authored : (const seam_scene_keys *)type->defaults);
    keys.version = version;
    // These two come from the live world, not from the file that it began as.
    keys.has_pools = false;
    keys.info.is_saved_game = false;
    // A name that no longer leads anywhere would be a warning in every later load.
    const seam_entity holder =
        authored != NULL ? writer->source->instance.world_entity : (seam_entity){0};
    if (holder.id != 0) {
        keys.info.world_entity = writer->name_of(writer->user, holder);
    }
    if (version == SEAM_VERSION_PROGRESS) {
        // The level has the rest. These tell whose save it is.
        const seam_scene_info info = keys.info;
        keys = (seam_scene_keys){version, {info.name, info.game_title, .game_id = info.game_id}};
        authored = NULL;
    }
    seam_write_fields(writer, type, (seam_views){&keys, type->defaults, authored});
}

static void write_scene(seam_saver *save)
{
    seam_json_writer *json = &save->writer.json;
    seam_json_begin_object(json);
    const int32_t version = save->writer.is_portable ? SEAM_VERSION_PORTABLE : SEAM_VERSION_PLAIN;
    write_top_level(&save->writer, save->desc.progress_only ? SEAM_VERSION_PROGRESS : version);
    if (save->desc.game) {
        seam_save_game(save);
    }
    seam_json_put_key(json, "entities");
    seam_json_begin_object(json);
    seam_json_keep_open(json);
    for (uint32_t i = 0; i < save->roster.count && json->text.size <= SEAM_MAX_FILE_SIZE; i++) {
        if (!save->roster.entries[i].is_left_out) {
            write_entity(save, save->roster.entities[i], &save->roster.entries[i]);
        }
    }
    seam_json_end(json);
    if (!save->desc.progress_only) {
        seam_save_pools(save);
    }
    seam_json_end(json);
}

bool seam_loader_save_text(seam_loader *loader, const char *origin, const seam_save_desc *desc,
                           seam_bytes *text)
{
    const seam_allocator *allocator = &loader->context.allocator;
    *text = (seam_bytes){0};
    const bool is_portable = desc != NULL && desc->game &&
                             (desc->portable || desc->progress_only) && loader->root != NULL;
    char *folder = seam_location_folder(&loader->desc.files, is_portable ? loader->root : origin,
                                        allocator, &loader->error);
    if (folder == NULL) {
        return seam_loader_report(loader);
    }
    seam_saver save = {
        .writer = {{.text.allocator = *allocator},
                   loader,
                   folder,
                   seam_roster_name,
                   &save.roster,
                   .is_portable = is_portable},
        .world = loader->world,
        .desc = desc != NULL ? *desc : (seam_save_desc){0},
    };
    save.desc.progress_only &= save.desc.game;
    bool saved = seam_roster_make(&save.roster, loader, desc);
    if (saved) {
        write_scene(&save);
        saved = seam_writer_finish(&save.writer, text);
    }
    seam_roster_release(&save.roster);
    seam_free(allocator, save.types);
    seam_free(allocator, save.tags);
    seam_free(allocator, save.disabled);
    seam_free(allocator, folder);
    return saved;
}

bool seam_loader_save(seam_loader *loader, const char *path, const seam_save_desc *desc)
{
    if (path == NULL) {
        return seam_loader_fail(loader, SEAM_ERROR_ARGUMENT, "saving needs a path");
    }
    if (desc != NULL && desc->progress_only &&
        (loader->level == NULL || !seam_location_exists(loader, loader->level->origin))) {
        return seam_loader_fail(loader, SEAM_ERROR_NOT_FOUND,
                                "progress cannot be saved, since the level is no file");
    }
    seam_bytes text;
    if (!seam_loader_save_text(loader, path, desc, &text)) {
        return false;
    }
    const bool written = seam_file_write(path, text.data, text.size, &loader->error);
    seam_free(&loader->context.allocator, text.data);
    return written || seam_loader_report(loader);
}

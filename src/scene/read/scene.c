// A whole file: its top-level keys, then every name, then prefabs and entities.
#include "scene/read/reader.h"

#include <string.h>

/// The top-level values that are more than a row of the table.
typedef struct top_level {
    seam_json entities;
    seam_json prefabs;
    seam_json world_entity;
    seam_json pools;
    seam_json game;
} top_level;

static bool check_version(seam_reader *reader, seam_json version)
{
    return reader->scene->keys.version <= SEAM_SCENE_VERSION ||
           seam_reader_fail(reader, seam_at_value(version), SEAM_ERROR_VERSION,
                            "the scene has version %d, and this Seam reads up to version %d",
                            reader->scene->keys.version, SEAM_SCENE_VERSION);
}

static void read_top_level(seam_reader *reader, seam_json root, top_level *top)
{
    const seam_type *type = &seam_scene_keys_type;
    seam_scene_keys *keys = &reader->scene->keys;
    const seam_json_node *found[SEAM_MAX_FIELDS];
    seam_match_fields(reader, type, root, 0, found);
    seam_keep_strays(reader, 0, type, keys);
    for (uint32_t i = 0; i < type->field_count && !reader->stopped; i++) {
        const seam_json value = {reader->document, found[i]};
        const void *item = (char *)keys + type->fields[i].offset;
        if (item == &keys->entities) {
            top->entities = value;
        } else if (item == &keys->pools) {
            top->pools = value;
        } else if (item == &keys->game) {
            top->game = value;
        } else if (seam_json_exists(value) && seam_read_field(reader, &type->fields[i], keys,
                                                              &(seam_json_layers){1, {value}})) {
            top->prefabs = item == &keys->prefabs ? value : top->prefabs;
            top->world_entity = item == &keys->info.world_entity ? value : top->world_entity;
            if (item == &keys->version) {
                check_version(reader, value);
            }
        }
    }
}

static bool expect_object(seam_reader *reader, seam_json value, const char *wanted)
{
    return seam_json_kind_of(value) == SEAM_JSON_OBJECT ||
           seam_reader_expected(reader, value, wanted);
}

/// `offsets` has where each record's name is written.
static void index_names(seam_reader *reader, const uint32_t *offsets)
{
    seam_scene *scene = reader->scene;
    for (uint32_t i = 0; i < scene->record_count && !reader->stopped; i++) {
        const char *name = scene->records[i].name;
        const uint32_t twin = name[0] != '\0' ? seam_scene_index_record(scene, i) : 0;
        if (name[0] == '\0') {
            seam_reader_fail(reader, (seam_blame){.offset = offsets[i]}, SEAM_ERROR_FORMAT,
                             "an entity's name may not be empty");
        } else if (twin != 0) {
            seam_reader_fail(reader, (seam_blame){.offset = offsets[i]}, SEAM_ERROR_DUPLICATE,
                             "duplicate entity name \"%.80s\": line %u has it too", name,
                             seam_json_locate(reader->document, offsets[twin - 1]).line);
        }
    }
}

/// Names come first, so that a reference may look forwards.
static void name_records(seam_reader *reader, seam_json entities)
{
    seam_scene *scene = reader->scene;
    const uint32_t count = seam_json_count(entities);
    if (count > SEAM_MAX_ENTITIES) {
        seam_reader_fail(reader, seam_at_key(entities), SEAM_ERROR_LIMIT,
                         "%u entities are past the limit of %d", count, SEAM_MAX_ENTITIES);
        return;
    }
    uint32_t *offsets = seam_allocate(reader->allocator, count, sizeof *offsets);
    if (offsets == NULL || !seam_scene_reserve_records(scene, count)) {
        seam_reader_out_of_memory(reader);
    } else {
        for (seam_json member = seam_json_first(entities);
             seam_json_exists(member) && !reader->stopped; member = seam_json_next(member)) {
            offsets[scene->record_count] = seam_json_key_offset(member);
            scene->records[scene->record_count++] =
                (seam_scene_record){seam_reader_copy_text(reader, seam_json_key(member))};
        }
        index_names(reader, offsets);
    }
    seam_free(reader->allocator, offsets);
}

static void read_definitions(seam_reader *reader, seam_json entities)
{
    for (uint32_t i = 0; i < reader->prefab_count && !reader->stopped; i++) {
        seam_read_entity(reader, reader->prefabs[i].definition, NULL);
    }
    seam_scene_record *record = reader->scene->records;
    for (seam_json member = seam_json_first(entities); seam_json_exists(member) && !reader->stopped;
         member = seam_json_next(member), record++) {
        seam_read_entity(reader, member, record);
        reader->scene->child_count +=
            record->details != NULL && record->details->keys.parent.id != 0;
    }
}

static void check_links(seam_reader *reader, const top_level *top)
{
    const seam_scene *scene = reader->scene;
    seam_read_hierarchy(reader);
    const char *world_entity = scene->keys.info.world_entity;
    if (world_entity != NULL && world_entity[0] != '\0' &&
        seam_scene_find_record(scene, world_entity) == 0) {
        seam_reader_warn(reader, seam_at_value(top->world_entity),
                         "worldEntity: no entity is named \"%.80s\"", world_entity);
    }
    // When loading, outsiders wait for a world to be looked for in.
    for (uint32_t i = 0; reader->checking && !reader->stopped && i < scene->outsider_count; i++) {
        if (!seam_loader_report_outsider(reader->loader, scene, &scene->outsiders[i])) {
            seam_reader_note_error(reader);
        }
    }
}

static void read_root(seam_reader *reader, seam_json root)
{
    top_level top = {0};
    if (!expect_object(reader, root, "a scene: a { } object with \"entities\"")) {
        return;
    }
    read_top_level(reader, root, &top);
    if (!seam_json_exists(top.entities)) {
        seam_reader_fail(reader, seam_at_value(root), SEAM_ERROR_FORMAT,
                         "a scene needs an \"entities\" key");
        return;
    }
    if (reader->stopped ||
        !expect_object(reader, top.entities, "a { } object of entities by name")) {
        return;
    }
    if (seam_json_exists(top.prefabs) &&
        expect_object(reader, top.prefabs, "a { } object of prefabs by name") &&
        !seam_index_prefabs(reader, top.prefabs, top.entities)) {
        return;
    }
    name_records(reader, top.entities);
    reader->keeps_poses = seam_json_kind_of(top.game) == SEAM_JSON_OBJECT;
    if (seam_json_kind_of(top.game) == SEAM_JSON_OBJECT) {
        seam_read_paths_as_saved(reader);
    }
    reader->totals.entities = reader->scene->record_count;
    seam_check *check = reader->checking && !reader->keeps_poses ? seam_check_create(reader) : NULL;
    reader->check = check;
    read_definitions(reader, top.entities);
    reader->check = NULL;
    if (!reader->stopped && seam_json_exists(top.pools)) {
        seam_read_pools(reader, top.pools);
    }
    if (!reader->stopped && seam_json_exists(top.game)) {
        seam_read_saved_game(reader, top.game);
    }
    if (!reader->stopped) {
        check_links(reader, &top);
    }
    if (!reader->has_bad_value && !reader->stopped) {
        seam_totals_finish(reader);
    }
    if (check != NULL && !reader->stopped) {
        seam_check_run(check);
    }
    seam_check_destroy(check);
}

static void release_reader(seam_reader *reader)
{
    seam_free(reader->allocator, reader->folder);
    seam_free(reader->allocator, reader->prefabs);
    seam_free(reader->allocator, reader->mentions);
    seam_free(reader->allocator, reader->strays);
    seam_free(reader->allocator, reader->nested);
    seam_free(reader->allocator, reader->totals.pools);
    seam_index_map_release(&reader->totals.geometries, reader->allocator);
    seam_index_map_release(&reader->outsider_numbers, reader->allocator);
    seam_index_map_release(&reader->asset_numbers, reader->allocator);
    seam_index_map_release(&reader->relocated, reader->allocator);
    seam_index_map_release(&reader->event_numbers, reader->allocator);
    seam_index_map_release(&reader->prefab_numbers, reader->allocator);
    seam_index_map_release(&reader->component_numbers, reader->allocator);
}

static seam_scene *read_document(seam_loader *loader, seam_json_document *document,
                                 const char *origin, const char *base, bool relocates,
                                 bool checking)
{
    seam_scene *scene = seam_scene_create(&loader->context.allocator);
    if (scene == NULL) {
        seam_loader_out_of_memory(loader);
        return NULL;
    }
    seam_reader reader = {loader, &loader->context.allocator, document, scene,
                          .checking = checking};
    scene->origin = seam_reader_copy_text(&reader, origin);
    scene->base = seam_reader_copy_text(&reader, base);
    scene->relocates = relocates;
    read_root(&reader, seam_json_root(document));
    release_reader(&reader);
    if (reader.failed) {
        loader->error = reader.first_error;
        seam_scene_release(scene);
        return NULL;
    }
    scene->name = scene->keys.info.name != NULL ? scene->keys.info.name : scene->origin;
    return scene;
}

seam_scene *seam_read_scene(seam_loader *loader, seam_json_document *document, const char *origin,
                            const char *base, bool checking)
{
    return read_document(loader, document, origin, base, false, checking);
}

seam_scene *seam_read_fragment(seam_loader *loader, seam_json_document *document,
                               const seam_scene *whole)
{
    return read_document(loader, document, "(blueprint)", whole != NULL ? whole->base : "",
                         whole != NULL && whole->relocates, false);
}

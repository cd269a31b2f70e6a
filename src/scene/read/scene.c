// A whole scene: its files and their top-level keys, then every name, then prefabs and entities.
#include "scene/read/reader.h"

#include <string.h>

// ---- Top-level keys ----

static bool is_key(const seam_field *field, size_t offset)
{
    return field->offset == offset;
}

#define IS_KEY(field, member) is_key(field, offsetof(seam_scene_keys, member))

static seam_json key_of(const seam_source *source, const char *name)
{
    const seam_type *type = &seam_scene_keys_type;
    return (seam_json){&source->document,
                       source->keys[seam_type_find_field(type, name) - type->fields]};
}

static bool read_key(seam_reader *reader, seam_json value, const char *name, seam_scene_keys *keys)
{
    return seam_json_exists(value) &&
           seam_read_field(reader, seam_type_find_field(&seam_scene_keys_type, name), keys,
                           &(seam_json_layers){1, {value}});
}

static void read_version(seam_reader *reader, const seam_source *source)
{
    seam_scene_keys included = {0};
    seam_scene_keys *keys = source == reader->own ? &reader->scene->keys : &included;
    const seam_json version = key_of(source, "version");
    if (read_key(reader, version, "version", keys) && keys->version > SEAM_SCENE_VERSION) {
        seam_reader_fail(reader, seam_at_value(version), SEAM_ERROR_VERSION,
                         "the scene has version %d, and this Seam reads up to version %d",
                         keys->version, SEAM_SCENE_VERSION);
    }
}

/// Gives nothing for a value of another kind, and notes that the files cannot be used.
static seam_json expect_object(seam_reader *reader, seam_json value, const char *wanted)
{
    if (seam_json_kind_of(value) == SEAM_JSON_OBJECT || !seam_json_exists(value)) {
        return value;
    }
    seam_reader_expected(reader, value, wanted);
    return (seam_json){value.document};
}

/// What saving writes speaks of one whole world.
static void refuse_saved_keys(seam_reader *reader, const seam_source *source)
{
    const char *const names[] = {"savedGame", "pools"};
    for (uint32_t i = 0; i < SEAM_COUNT(names); i++) {
        const seam_json value = key_of(source, names[i]);
        if (seam_json_kind_of(value) > SEAM_JSON_NULL) {
            seam_reader_fail(reader, seam_at_key(value), SEAM_ERROR_FORMAT,
                             "a file with \"%s\" can neither include nor be included", names[i]);
        }
    }
}

void seam_read_source(seam_reader *reader, seam_source *source)
{
    const seam_json root = expect_object(reader, seam_json_root(&source->document),
                                         "a scene: a { } object with \"entities\"");
    seam_match_fields(reader, &seam_scene_keys_type, root, 0, source->keys);
    if (source == reader->own) {
        seam_keep_strays(reader, 0, &seam_scene_keys_type, &reader->scene->keys);
    }
    reader->stray_count = 0;
    read_version(reader, source);
    const seam_json prefabs = key_of(source, "prefabs");
    const seam_json includes = key_of(source, "include");
    source->entities =
        expect_object(reader, key_of(source, "entities"), "a { } object of entities by name");
    if (seam_json_kind_of(prefabs) != SEAM_JSON_NULL) {
        source->prefabs = expect_object(reader, prefabs, "a { } object of prefabs by name");
    }
    if (source != reader->own || seam_json_count(includes) != 0) {
        refuse_saved_keys(reader, source);
    }
    if (seam_json_exists(includes) && !reader->stopped) {
        seam_read_includes(reader, includes);
    }
    *(reader->highest_source != NULL ? &reader->highest_source->higher : &reader->lowest_source) =
        source;
    reader->highest_source = source;
    source->is_listed = true;
}

/// The value of the highest file that has the key. A file's name and schema are its own.
static seam_json find_key(const seam_reader *reader, const seam_field *field)
{
    const bool is_own = IS_KEY(field, info.name) || IS_KEY(field, schema);
    seam_json found = {0};
    for (const seam_source *source = is_own ? reader->own : reader->lowest_source; source != NULL;
         source = source->higher) {
        const seam_json value = key_of(source, field->name);
        found = seam_json_exists(value) ? value : found;
    }
    return found;
}

/// Reads those that are no more than a row of the table.
static void read_plain_keys(seam_reader *reader)
{
    const seam_type *type = &seam_scene_keys_type;
    for (uint32_t i = 0; i < type->field_count && !reader->stopped; i++) {
        const seam_field *field = &type->fields[i];
        if (!IS_KEY(field, version) && !IS_KEY(field, include) && !IS_KEY(field, prefabs) &&
            !IS_KEY(field, entities) && !IS_KEY(field, pools) && !IS_KEY(field, game)) {
            read_key(reader, find_key(reader, field), field->name, &reader->scene->keys);
        }
    }
}

// ---- The rest ----

static bool has_prefabs(const seam_reader *reader)
{
    const seam_source *source = reader->lowest_source;
    while (source != NULL && !seam_json_exists(source->prefabs)) {
        source = source->higher;
    }
    return source != NULL;
}

static void read_definitions(seam_reader *reader)
{
    seam_scene *scene = reader->scene;
    // A fragment's prefabs were checked with their scene.
    for (uint32_t i = 0; i < reader->prefab_count && !reader->is_fragment && !reader->stopped;
         i++) {
        seam_read_prefab(reader, reader->prefabs[i].definition);
    }
    for (uint32_t i = 0; i < scene->record_count && !reader->stopped; i++) {
        seam_read_entity(reader, i);
        scene->child_count += seam_details_of(&scene->records[i])->keys.parent.id != 0;
    }
    // By now their components are known, and so is which of their fields are paths.
    if (has_prefabs(reader) && !reader->is_fragment && !reader->stopped) {
        scene->keys.prefabs = seam_keep_prefabs(reader);
    }
}

static void check_links(seam_reader *reader)
{
    const seam_scene *scene = reader->scene;
    seam_read_hierarchy(reader);
    const char *world_entity = scene->keys.info.world_entity;
    if (world_entity != NULL && world_entity[0] != '\0' &&
        seam_scene_find_record(scene, world_entity) == 0) {
        const seam_field *field = seam_type_find_field(&seam_scene_keys_type, "worldEntity");
        seam_reader_warn(reader, seam_at_value(find_key(reader, field)),
                         "worldEntity: no entity is named \"%.80s\"", world_entity);
    }
    // When loading, outsiders wait for a world to be looked for in; those of progress, for a level.
    const bool are_lost = reader->checking && !scene->keys.game.progress_only;
    for (uint32_t i = 0; are_lost && !reader->stopped && i < scene->outsider_count; i++) {
        if (!seam_loader_report_outsider(reader->loader, &scene->outsiders[i])) {
            seam_reader_note_error(reader);
        }
    }
}

/// Returns whether there is enough to go on with.
static bool read_top_level(seam_reader *reader)
{
    const seam_source *own = reader->own;
    seam_read_source(reader, reader->own);
    if (reader->has_bad_value || reader->stopped) {
        return false;
    }
    if (!seam_json_exists(own->entities) && !has_prefabs(reader) && reader->source_count == 1) {
        return seam_reader_fail(reader, seam_at_value(seam_json_root(&own->document)),
                                SEAM_ERROR_FORMAT, "a scene needs an \"entities\" key");
    }
    reader->keeps_poses = seam_json_kind_of(key_of(own, "savedGame")) == SEAM_JSON_OBJECT;
    if (reader->keeps_poses) {
        seam_read_paths_as_saved(reader);
    }
    read_plain_keys(reader);
    return !reader->stopped;
}

static void read_root(seam_reader *reader)
{
    if (!read_top_level(reader) || !seam_index_prefabs(reader)) {
        return;
    }
    seam_plan_entities(reader);
    reader->totals.entities = reader->scene->record_count;
    seam_check *check = reader->checking && !reader->keeps_poses ? seam_check_create(reader) : NULL;
    reader->check = check;
    read_definitions(reader);
    reader->check = NULL;
    if (!reader->stopped && seam_json_exists(key_of(reader->own, "pools"))) {
        seam_read_pools(reader, key_of(reader->own, "pools"));
    }
    if (!reader->stopped && seam_json_exists(key_of(reader->own, "savedGame"))) {
        seam_read_saved_game(reader, key_of(reader->own, "savedGame"));
    }
    if (!reader->stopped) {
        check_links(reader);
    }
    if (!reader->has_bad_value && !reader->stopped) {
        seam_totals_finish(reader);
    }
    if (check != NULL && !reader->stopped) {
        seam_check_run(check);
    }
    seam_check_destroy(check);
}

// ---- The reader's life ----

static void release_reader(seam_reader *reader)
{
    const void *const arrays[] = {reader->prefabs,     reader->plans,  reader->layers,
                                  reader->mentions,    reader->strays, reader->nested,
                                  reader->totals.pools};
    seam_index_map *const maps[] = {&reader->totals.geometries, &reader->outsider_numbers,
                                    &reader->asset_numbers,     &reader->relocated,
                                    &reader->event_numbers,     &reader->prefab_numbers,
                                    &reader->child_names,       &reader->component_numbers};
    for (uint32_t i = 0; i < SEAM_COUNT(arrays); i++) {
        seam_free(reader->allocator, arrays[i]);
    }
    for (uint32_t i = 0; i < SEAM_COUNT(maps); i++) {
        seam_index_map_release(maps[i], reader->allocator);
    }
    seam_text_release(&reader->scratch_name);
    seam_sources_release(reader);
}

/// Takes over the document. Returns whether reading can begin; end it either way.
static bool begin(seam_reader *reader, seam_json_document *document, const char *origin,
                  const char *base)
{
    reader->allocator = &reader->loader->context.allocator;
    reader->scratch_name.allocator = *reader->allocator;
    reader->scene = seam_scene_create(reader->allocator);
    if (reader->scene == NULL) {
        seam_json_release(document);
        seam_loader_out_of_memory(reader->loader);
        seam_reader_note_error(reader);
        return false;
    }
    reader->scene->origin = seam_reader_copy_text(reader, origin);
    reader->scene->base = seam_reader_copy_text(reader, base);
    return seam_sources_begin(reader, document) && !reader->stopped;
}

static seam_scene *end(seam_reader *reader)
{
    seam_scene *scene = reader->scene;
    release_reader(reader);
    if (reader->failed) {
        reader->loader->error = reader->first_error;
        seam_scene_release(scene);
        return NULL;
    }
    scene->name = scene->keys.info.name != NULL ? scene->keys.info.name : scene->origin;
    return scene;
}

seam_scene *seam_read_scene(seam_loader *loader, seam_json_document *document, const char *origin,
                            const char *base, bool checking)
{
    seam_reader reader = {loader, .checking = checking};
    if (begin(&reader, document, origin, base)) {
        read_root(&reader);
    }
    return end(&reader);
}

seam_scene *seam_read_fragment(seam_loader *loader, seam_json_document *document,
                               const seam_scene *whole, const seam_field *field, void *value)
{
    seam_reader reader = {loader, .is_fragment = true};
    if (!begin(&reader, document, "(blueprint)", whole != NULL ? whole->base : "")) {
        return end(&reader);
    }
    reader.scene->relocates = whole != NULL && whole->relocates;
    if (field == NULL) {
        read_root(&reader);
    } else if (seam_scene_reserve_records(reader.scene, 0) || seam_reader_out_of_memory(&reader)) {
        seam_read_field(&reader, field, value,
                        &(seam_json_layers){1, {seam_json_root(&reader.own->document)}});
    }
    return end(&reader);
}

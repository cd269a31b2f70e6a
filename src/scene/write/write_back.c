#include "scene/internal.h"

#include "base/internal.h"
#include "scene/fields.h"
#include "scene/loader.h"
#include "json/internal.h"

#include <string.h>

/// A key on the way from an entity down to a value.
typedef struct path_key {
    const char *name, *aliases;
    bool is_child; ///< Its letter case counts.
} path_key;

typedef struct key_path {
    path_key keys[2 * SEAM_MAX_CHILD_DEPTH + 2 + SEAM_MAX_FIELD_DEPTH];
    uint32_t count;
} key_path;

typedef struct open_file {
    seam_loader *loader;
    const seam_scene_record *record;
    const seam_scene_record *root; ///< The entity among whose `children` it lies, or itself.
    const char *origin;            ///< The file with the root's highest definition.
    key_path way;                  ///< From the root to the entity.
    bool has_mark;
    seam_text_buffer text;
    seam_json_document document;
    seam_json entity; ///< The root's definition.
} open_file;

// ---- Finding what the file says ----

static seam_json find_key(seam_json object, path_key key)
{
    return key.is_child ? seam_json_get(object, key.name)
                        : seam_find_member(object, &(seam_field){key.name, .aliases = key.aliases});
}

static void find_root(const seam_scene *scene, const seam_scene_record *record, open_file *file)
{
    const seam_scene_details *details = seam_details_of(record);
    if (details->own_name == NULL) {
        file->root = record;
        file->origin = details->file != NULL ? details->file : scene->origin;
        return;
    }
    find_root(scene, &scene->records[details->keys.parent.id - 1], file);
    file->way.keys[file->way.count++] = (path_key){"children"};
    file->way.keys[file->way.count++] = (path_key){details->own_name, .is_child = true};
}

/// The file may have gained one since it was loaded.
static bool gives_transform(const open_file *file)
{
    seam_json entity = file->entity;
    for (uint32_t i = 0; i < file->way.count; i++) {
        entity = find_key(entity, file->way.keys[i]);
    }
    const seam_json components = find_key(entity, (path_key){"components"});
    return !file->record->borrows_pose ||
           seam_json_exists(find_key(components, (path_key){seam_transform_type.name}));
}

// ---- Where a pose is written ----

/// The component whose pose filled the entity's Transform, or NULL.
static const seam_type *pose_giver(const open_file *file)
{
    const seam_registration *giver = NULL;
    for (uint32_t i = 0; i < file->loader->registration_count; i++) {
        const seam_registration *other = &file->loader->registrations[i];
        if (!seam_type_has_pose(other->type) ||
            seam_scene_record_component(file->record, other->type) == NULL) {
            continue;
        }
        if (giver == NULL ||
            seam_pose_outranks(other->type, other->pose_rank, giver->type, giver->pose_rank)) {
            giver = other;
        }
    }
    return giver != NULL ? giver->type : NULL;
}

/// Adding a Transform would turn the pose that the file has into an offset, so that pose is edited.
static bool follow_pose(const open_file *file, seam_field_path *path)
{
    const seam_type *giver =
        path->type == &seam_transform_type && !gives_transform(file) ? pose_giver(file) : NULL;
    if (giver == NULL) {
        return true;
    }
    const seam_field *edited = path->fields[0];
    const seam_role role =
        edited->kind == SEAM_KIND_ROTATION ? SEAM_ROLE_ROTATION : SEAM_ROLE_POSITION;
    const bool is_scale = edited->offset == offsetof(seam_transform, scale);
    *path = (seam_field_path){giver, {is_scale ? NULL : seam_field_with_role(giver, role)}};
    return path->fields[0] != NULL ||
           seam_loader_fail(
               file->loader, SEAM_ERROR_ARGUMENT,
               "%s: entity \"%s\" takes its pose from its %s, which has no %s; give it a Transform",
               file->origin, file->record->name, giver->name, edited->name);
}

// ---- Patching ----

static key_path keys_of(const open_file *file, const seam_field_path *path)
{
    key_path keys = file->way;
    keys.keys[keys.count++] = (path_key){"components"};
    keys.keys[keys.count++] = (path_key){path->type->name};
    for (uint32_t i = 0; i < SEAM_MAX_FIELD_DEPTH && path->fields[i] != NULL; i++) {
        keys.keys[keys.count++] = (path_key){path->fields[i]->name, path->fields[i]->aliases};
    }
    return keys;
}

/// Writes `"a": {"b": json}` for the keys from `first` on.
static void append_nest(seam_text_buffer *text, const key_path *path, uint32_t first,
                        const char *json)
{
    for (uint32_t i = first; i < path->count; i++) {
        seam_json_writer key = {.text.allocator = text->allocator, .compact = true};
        seam_json_put_string(&key, path->keys[i].name);
        seam_text_append(text, i > first ? "{" : "");
        seam_text_append_bytes(text, key.text.data, key.text.size);
        seam_text_append(text, ": ");
        text->failed |= key.text.failed;
        seam_text_release(&key.text);
    }
    seam_text_append(text, json);
    seam_text_repeat(text, '}', path->count - first - 1);
}

static void patch(const open_file *file, const key_path *path, const char *json,
                  seam_text_buffer *patched)
{
    seam_json reached = file->entity;
    uint32_t depth = 0;
    while (depth < path->count && seam_json_exists(find_key(reached, path->keys[depth]))) {
        reached = find_key(reached, path->keys[depth++]);
    }
    if (depth == path->count) {
        seam_json_patch_value(file->text.data, reached, json, patched);
        return;
    }
    // What is not an object here is a null, which stands for an empty one.
    const bool is_object = seam_json_kind_of(reached) == SEAM_JSON_OBJECT;
    seam_text_buffer nest = {patched->allocator};
    seam_text_append(&nest, is_object ? "" : "{");
    append_nest(&nest, path, depth, json);
    seam_text_append(&nest, is_object ? "" : "}");
    patched->failed |= nest.failed;
    if (!nest.failed) {
        if (is_object) {
            seam_json_patch_member(file->text.data, reached, nest.data, patched);
        } else {
            seam_json_patch_value(file->text.data, reached, nest.data, patched);
        }
    }
    seam_text_release(&nest);
}

// ---- The file ----

static const char byte_order_mark[] = "\xef\xbb\xbf";

static bool read_file(open_file *file)
{
    seam_loader *loader = file->loader;
    const char *origin = file->origin;
    const seam_allocator *allocator = &loader->context.allocator;
    if (seam_location_is_url(origin) || loader->desc.files.local.read != NULL) {
        return seam_loader_fail(loader, SEAM_ERROR_ARGUMENT, "%s is not a file on disk", origin);
    }
    seam_bytes bytes;
    if (!seam_file_read(origin, allocator, &bytes, &loader->error)) {
        return seam_loader_report(loader);
    }
    file->has_mark = strncmp(bytes.data, byte_order_mark, strlen(byte_order_mark)) == 0;
    const bool is_read = seam_json_parse(&file->document, bytes.data, bytes.size, origin, allocator,
                                         &loader->error) &&
                         seam_decode_text(bytes.data, bytes.size, &file->text, &loader->error);
    seam_free(allocator, bytes.data);
    if (!is_read) {
        return seam_loader_report(loader);
    }
    file->entity = seam_json_get(find_key(seam_json_root(&file->document), (path_key){"entities"}),
                                 file->root->name);
    return seam_json_exists(file->entity) ||
           seam_loader_fail(loader, SEAM_ERROR_ARGUMENT, "%s no longer has an entity \"%s\"",
                            origin, file->root->name);
}

static bool write_file(const open_file *file, const seam_field_path *path, const char *json)
{
    seam_loader *loader = file->loader;
    seam_text_buffer patched = {loader->context.allocator};
    const key_path keys = keys_of(file, path);
    seam_text_append(&patched, file->has_mark ? byte_order_mark : "");
    patch(file, &keys, json, &patched);
    const bool written = patched.failed ? seam_loader_out_of_memory(loader)
                                        : seam_file_write(file->origin, patched.data, patched.size,
                                                          &loader->error) ||
                                              seam_loader_report(loader);
    seam_text_release(&patched);
    return written;
}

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

bool seam_loader_has_authored(const seam_loader *loader, const char *entity)
{
    return scene_of(loader, entity) != NULL;
}

bool seam_loader_write_back(seam_loader *loader, const char *entity, const seam_field_path *path,
                            const char *json)
{
    const seam_scene *scene = scene_of(loader, entity);
    if (scene == NULL) {
        return seam_loader_fail(loader, SEAM_ERROR_ARGUMENT, "no live scene has an entity \"%s\"",
                                entity);
    }
    open_file file = {loader, &scene->records[seam_scene_find_record(scene, entity) - 1],
                      .text = {loader->context.allocator}};
    find_root(scene, file.record, &file);
    seam_field_path target = *path;
    const bool written =
        read_file(&file) && follow_pose(&file, &target) && write_file(&file, &target, json);
    seam_json_release(&file.document);
    seam_text_release(&file.text);
    return written;
}

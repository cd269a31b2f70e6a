// The files of a scene: its own, and those that it includes.
#include "files/internal.h"
#include "scene/read/reader.h"
#include "scene/read/relocate.h"
#include "scene/rebase.h"

#include <stdio.h>
#include <string.h>

// ---- Paths ----

static const char *folder_of(const seam_reader *reader, seam_source *source, seam_error *error)
{
    if (source->folder == NULL) {
        const char *base = source == reader->own ? reader->scene->base : source->base;
        source->folder =
            seam_location_folder(&reader->loader->desc.files, base, reader->allocator, error);
    }
    return source->folder;
}

char *seam_reader_locate(const seam_reader *reader, seam_json value, const char *reference,
                         seam_error *error)
{
    seam_source *source = seam_source_of(value);
    // A leading slash means one folder in all of a scene's files.
    if (reference[0] == '/' && source != reader->own && !seam_location_is_url(source->base)) {
        source = reader->own;
    }
    const char *folder = folder_of(reader, source, error);
    return folder != NULL ? seam_scene_join(reader->loader, reader->scene, folder, reference, error)
                          : NULL;
}

typedef struct keeping {
    seam_reader *reader;
    seam_json_writer json;
} keeping;

/// A path that is refused has been reported where its field was read.
static void put_path(void *user, seam_json path)
{
    keeping *work = user;
    const seam_reader *reader = work->reader;
    const seam_files *files = &reader->loader->desc.files;
    seam_error error = {0};
    const bool moves = seam_source_of(path) != reader->own;
    char *location =
        moves ? seam_reader_locate(reader, path, seam_json_string(path), &error) : NULL;
    const char *folder = location != NULL ? folder_of(reader, reader->own, &error) : NULL;
    char *reference =
        folder != NULL ? seam_location_reference(files, folder, location, reader->allocator, &error)
                       : NULL;
    work->json.text.failed |= error.code == SEAM_ERROR_MEMORY;
    seam_json_put_string(&work->json, reference != NULL ? reference : seam_json_string(path));
    seam_free(reader->allocator, reference);
    seam_free(reader->allocator, location);
}

const char *seam_keep_json(seam_reader *reader, const seam_field *field, const seam_field *shape,
                           seam_json value)
{
    keeping work = {reader, {.text.allocator = *reader->allocator, .compact = true}};
    seam_put_rebased(&(seam_rebase){&work.json, reader->loader, put_path, &work}, field, shape,
                     value);
    return seam_keep_written(reader, &work.json);
}

const char *seam_keep_prefabs(seam_reader *reader)
{
    keeping work = {reader, {.text.allocator = *reader->allocator, .compact = true}};
    seam_json_begin_object(&work.json);
    for (uint32_t i = 0; i < reader->prefab_count; i++) {
        seam_json_put_key(&work.json, seam_json_key(reader->prefabs[i].definition));
        seam_put_rebased_entity(&(seam_rebase){&work.json, reader->loader, put_path, &work},
                                reader->prefabs[i].definition);
    }
    seam_json_end(&work.json);
    return seam_keep_written(reader, &work.json);
}

// ---- Files ----

/// Takes over the document, also when memory has run out.
static seam_source *add_source(seam_reader *reader, seam_json_document *document,
                               const char *origin)
{
    seam_source *source = seam_allocate(reader->allocator, 1, sizeof *source);
    if (source == NULL) {
        seam_json_release(document);
        seam_reader_out_of_memory(reader);
        return NULL;
    }
    *source = (seam_source){*document, origin, .older = reader->newest_source};
    reader->newest_source = source;
    reader->source_count++;
    reader->text_size += document->text.size;
    return source;
}

bool seam_sources_begin(seam_reader *reader, seam_json_document *document)
{
    reader->own = add_source(reader, document, reader->scene->origin);
    return reader->own != NULL;
}

void seam_sources_release(seam_reader *reader)
{
    for (seam_source *source = reader->newest_source, *older; source != NULL; source = older) {
        older = source->older;
        seam_json_release(&source->document);
        seam_free(reader->allocator, source->folder);
        seam_free(reader->allocator, source);
    }
}

static seam_source *find_source(const seam_reader *reader, const char *location)
{
    seam_source *source = reader->newest_source;
    while (source != NULL &&
           (source->location == NULL || strcmp(source->location, location) != 0)) {
        source = source->older;
    }
    return source;
}

static void append_includers(const seam_source *last, const seam_source *first, char *text,
                             size_t size)
{
    if (last != first) {
        append_includers(last->includer, first, text, size);
    }
    const char *slash = strrchr(last->location, '/');
    const size_t used = strlen(text);
    (void)snprintf(text + used, size - used, "%s > ", slash != NULL ? slash + 1 : last->location);
}

static void refuse_cycle(seam_reader *reader, seam_json item, const seam_source *repeated)
{
    char way[300] = "";
    append_includers(seam_source_of(item), repeated, way, sizeof way);
    seam_reader_fail(reader, seam_at_value(item), SEAM_ERROR_FORMAT,
                     "include: the file would include itself: %s%.100s", way,
                     seam_json_string(item));
}

static seam_source *parse_included(seam_reader *reader, const seam_file *file, const char *location)
{
    seam_loader *loader = reader->loader;
    seam_json_document document;
    if (!seam_json_parse(&document, file->bytes.data, file->bytes.size, location, reader->allocator,
                         &loader->error)) {
        reader->has_bad_value = true;
        seam_loader_report(loader);
        seam_reader_note_error(reader);
        return NULL;
    }
    seam_source *source = add_source(reader, &document, location);
    if (source != NULL) {
        source->location = location;
        source->base =
            file->moved_to != NULL ? seam_reader_copy_text(reader, file->moved_to) : location;
    }
    return source;
}

static seam_source *read_included(seam_reader *reader, seam_json item, const char *location)
{
    const seam_loader *loader = reader->loader;
    if (loader->include_observer.needs != NULL) {
        loader->include_observer.needs(loader->include_observer.user, location);
    }
    seam_file file;
    seam_error error;
    if (!seam_loader_read_file(loader, location, &file, &error)) {
        seam_reader_fail(reader, seam_at_value(item), error.code, "include: %s: %s", location,
                         error.message);
        return NULL;
    }
    seam_source *source = parse_included(reader, &file, location);
    seam_file_release(&file, reader->allocator);
    return source;
}

static bool check_limits(seam_reader *reader, seam_json item)
{
    return (reader->source_count <= SEAM_MAX_INCLUDES + 1 &&
            reader->text_size <= SEAM_MAX_FILE_SIZE) ||
           seam_reader_fail(reader, seam_at_value(item), SEAM_ERROR_LIMIT,
                            "include: the scene's files are past the limit of %d, or of %zu MiB",
                            SEAM_MAX_INCLUDES, SEAM_MAX_FILE_SIZE >> 20);
}

static void include(seam_reader *reader, seam_json item, const char *location)
{
    if (location == NULL || location[0] == '\0') {
        seam_reader_fail(reader, seam_at_value(item), SEAM_ERROR_FORMAT,
                         "include: this names no file that may be read");
        return;
    }
    seam_source *source = find_source(reader, location);
    if (source != NULL && !source->is_listed) {
        refuse_cycle(reader, item, source);
    }
    source = source == NULL ? read_included(reader, item, location) : NULL;
    if (source != NULL && !reader->stopped && check_limits(reader, item)) {
        source->includer = seam_source_of(item);
        seam_read_source(reader, source);
    }
}

static bool locate_own(const seam_reader *reader, seam_error *error)
{
    char *location = seam_location_absolute(&reader->loader->desc.files, reader->scene->base,
                                            reader->allocator, error);
    reader->own->location = location != NULL ? seam_scene_copy_text(reader->scene, location) : NULL;
    seam_free(reader->allocator, location);
    return reader->own->location != NULL;
}

void seam_read_includes(seam_reader *reader, seam_json list)
{
    seam_error ignored;
    seam_scene_keys keys = {0};
    if (reader->own->location == NULL && !locate_own(reader, &ignored)) {
        seam_reader_out_of_memory(reader);
        return;
    }
    seam_read_field(reader, seam_type_find_field(&seam_scene_keys_type, "include"), &keys,
                    &(seam_json_layers){1, {list}});
    seam_json item = seam_json_first(list);
    for (uint32_t i = 0; i < keys.include.count && seam_json_exists(item) &&
                         !reader->has_bad_value && !reader->stopped;
         i++, item = seam_json_next(item)) {
        include(reader, item, ((const char *const *)keys.include.items)[i]);
    }
}

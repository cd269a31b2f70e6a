// Getting a scene's text, and the cache of scenes that have been read.
#include "scene/read/reader.h"

#include <string.h>

static const char *origin_of(const seam_scene_input *input)
{
    return input->location != NULL ? input->location : "(memory)";
}

bool seam_loader_read_file(const seam_loader *loader, const char *location, seam_file *file,
                           seam_error *error)
{
    const seam_file_source *source = &loader->scene_source;
    const seam_allocator *allocator = &loader->context.allocator;
    return source->read != NULL
               ? source->read(source->user, location, allocator, file, error)
               : seam_files_read(&loader->desc.files, location, allocator, file, error);
}

static seam_scene *read_input(seam_loader *loader, const seam_scene_input *input, bool checking)
{
    const seam_allocator *allocator = &loader->context.allocator;
    const char *origin = origin_of(input);
    if (input->is_text ? input->text == NULL && input->size != 0 : input->location == NULL) {
        seam_loader_fail(loader, SEAM_ERROR_ARGUMENT, "no scene was given to read");
        return NULL;
    }
    seam_file file = {0};
    if (!input->is_text && !seam_loader_read_file(loader, origin, &file, &loader->error)) {
        seam_loader_report(loader);
        return NULL;
    }
    seam_json_document document;
    const bool parsed = seam_json_parse(&document, input->is_text ? input->text : file.bytes.data,
                                        input->is_text ? input->size : file.bytes.size, origin,
                                        allocator, &loader->error);
    // The document has its own copy, and a large file need not be held twice.
    seam_free(allocator, file.bytes.data);
    seam_scene *scene = NULL;
    if (parsed) {
        const char *base = file.moved_to != NULL ? file.moved_to : origin;
        scene = seam_read_scene(loader, &document, origin, base, checking);
    } else {
        seam_loader_report(loader);
    }
    seam_free(allocator, file.moved_to);
    return scene;
}

static void pass_errors(void *logger, const seam_diagnostic *diagnostic)
{
    if (diagnostic->severity == SEAM_SEVERITY_ERROR) {
        seam_log_diagnostic(logger, diagnostic);
    }
}

seam_logger seam_errors_only(seam_logger *outer)
{
    return (seam_logger){pass_errors, outer};
}

seam_scene *seam_loader_read_input_quietly(seam_loader *loader, const seam_scene_input *input)
{
    seam_logger logger = loader->context.logger;
    loader->context.logger = seam_errors_only(&logger);
    seam_scene *scene = read_input(loader, input, false);
    loader->context.logger = logger;
    return scene;
}

seam_scene *seam_loader_read_quietly(seam_loader *loader, const char *location)
{
    return seam_loader_read_input_quietly(loader, &(seam_scene_input){location});
}

bool seam_loader_report_outsider(seam_loader *loader, const seam_outsider *outsider)
{
    const seam_text_place place = outsider->place;
    if (outsider->is_parent || loader->desc.strict) {
        seam_error_set(&loader->error, SEAM_ERROR_NOT_FOUND, "%s", outsider->complaint);
        seam_error_locate(&loader->error, outsider->file, place.line, place.column);
        return seam_loader_report(loader);
    }
    const seam_diagnostic warning = {SEAM_SEVERITY_WARNING, outsider->file, place.line,
                                     place.column, outsider->complaint};
    seam_log_diagnostic(&loader->context.logger, &warning);
    return true;
}

static bool check(seam_loader *loader, const seam_scene_input *input)
{
    seam_scene *scene = read_input(loader, input, true);
    const bool passed = scene != NULL;
    seam_scene_release(scene);
    return passed;
}

bool seam_loader_check(seam_loader *loader, const char *location)
{
    return check(loader, &(seam_scene_input){location});
}

bool seam_loader_check_text(seam_loader *loader, const char *origin, const char *text, size_t size)
{
    return check(loader, &(seam_scene_input){origin, text, size, true});
}

// ---- The cache ----

uint32_t seam_loader_find_scene(const seam_loader *loader, const char *name)
{
    return name != NULL ? seam_index_map_get(&loader->scenes_by_name, seam_text_key(name)) : 0;
}

/// There is room in the map, so this cannot fail.
static void put_scene(seam_loader *loader, uint32_t number, seam_scene *scene)
{
    loader->scenes[number - 1] = scene;
    seam_index_map_put(&loader->scenes_by_name, seam_text_key(scene->name), number,
                       &loader->context.allocator);
}

const seam_scene *seam_loader_find(const seam_loader *loader, const char *name)
{
    const uint32_t number = seam_loader_find_scene(loader, name);
    return number != 0 ? loader->scenes[number - 1] : NULL;
}

bool seam_loader_unload(seam_loader *loader, const char *name)
{
    const uint32_t number = seam_loader_find_scene(loader, name);
    if (number == 0) {
        return false;
    }
    seam_scene *scene = loader->scenes[number - 1];
    put_scene(loader, number, loader->scenes[--loader->scene_count]);
    seam_index_map_remove(&loader->scenes_by_name, seam_text_key(scene->name));
    seam_scene_release(scene);
    return true;
}

void seam_loader_announce_failure(seam_loader *loader, const char *origin, const char *name)
{
    // A listener may use the loader, and so replace the error that the caller is about to ask for.
    const seam_error error = loader->error;
    const seam_scene_payload payload = {origin, name, error.message};
    seam_loader_emit(loader, SEAM_SCENE_FAILED, (seam_entity){0}, &payload);
    loader->error = error;
}

seam_scene *seam_loader_begin_load(seam_loader *loader, const seam_scene_input *input)
{
    const seam_scene_payload payload = {origin_of(input)};
    seam_loader_emit(loader, SEAM_SCENE_LOADING, (seam_entity){0}, &payload);
    seam_scene *scene = read_input(loader, input, false);
    if (scene == NULL) {
        seam_loader_announce_failure(loader, payload.url, NULL);
    }
    return scene;
}

void seam_loader_announce_loaded(seam_loader *loader, const seam_scene *scene)
{
    const seam_scene_payload payload = {scene->origin, scene->name, NULL,
                                        (int32_t)scene->record_count};
    seam_loader_emit(loader, SEAM_SCENE_LOADED, (seam_entity){0}, &payload);
}

bool seam_loader_cache(seam_loader *loader, seam_scene *scene)
{
    if (!seam_reserve(&loader->context.allocator, &loader->scenes, &loader->scene_capacity,
                      loader->scene_count + 1, sizeof *loader->scenes) ||
        !seam_index_map_reserve(&loader->scenes_by_name, loader->scene_count + 1,
                                &loader->context.allocator)) {
        return seam_loader_out_of_memory(loader);
    }
    seam_loader_unload(loader, scene->name);
    scene->holders++;
    put_scene(loader, ++loader->scene_count, scene);
    seam_loader_announce_loaded(loader, scene);
    return true;
}

static const seam_scene *load(seam_loader *loader, const seam_scene_input *input)
{
    seam_scene *scene = seam_loader_begin_load(loader, input);
    if (scene == NULL) {
        return NULL;
    }
    if (!seam_loader_cache(loader, scene)) {
        seam_loader_announce_failure(loader, scene->origin, scene->name);
    } else if (scene->holders == 1) {
        seam_loader_fail(loader, SEAM_ERROR_STALE, "a listener unloaded scene \"%s\" as it loaded",
                         scene->name);
    }
    const seam_scene *kept = scene->holders > 1 ? scene : NULL;
    seam_scene_release(scene);
    return kept;
}

const seam_scene *seam_loader_load(seam_loader *loader, const char *location)
{
    return load(loader, &(seam_scene_input){location});
}

const seam_scene *seam_loader_load_text(seam_loader *loader, const char *origin, const char *text,
                                        size_t size)
{
    return load(loader, &(seam_scene_input){origin, text, size, true});
}

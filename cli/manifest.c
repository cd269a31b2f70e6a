#include "manifest.h"

#include "folders.h"

#include <seam/platform.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void add(manifest *files, const char *path)
{
    for (size_t i = 0; i < files->count; i++) {
        if (strcmp(files->paths[i], path) == 0) {
            return;
        }
    }
    char **grown = realloc(files->paths, (files->count + 1) * sizeof *grown);
    files->paths = grown != NULL ? grown : files->paths;
    char *copy = grown != NULL ? strdup(path) : NULL;
    if (copy == NULL) {
        files->has_failed = !fail_on(path, strerror(ENOMEM));
        return;
    }
    files->paths[files->count++] = copy;
}

static bool read_and_add(void *user, const char *location, const seam_allocator *allocator,
                         seam_file *file, seam_error *error)
{
    const bool was_read = seam_file_read(location, allocator, &file->bytes, error);
    if (was_read) {
        add(user, location);
    }
    return was_read;
}

/// Models are told by their first bytes, as when they are loaded.
static bool may_be_model(seam_bytes bytes)
{
    return strncmp(bytes.data, "glTF", 4) == 0 ||
           memmem(bytes.data, bytes.size, "\"asset\"", strlen("\"asset\"")) != NULL;
}

/// Loading a model reads every file that it names.
static void add_parts_of_model(manifest *files, const char *path)
{
    const seam_model_file_desc desc = {
        path, {.local = {read_and_add, files}}, seam_platform_mock_game().image_decoder};
    seam_model_file *model = seam_model_file_open(&desc, NULL);
    files->has_failed |= model == NULL;
    if (model != NULL) {
        seam_model_file_wait(model);
        seam_model_file_close(model);
    }
}

static void add_asset(manifest *files, const char *location)
{
    seam_file file = {0};
    seam_error error;
    if (seam_location_is_url(location)) {
        files->has_failed = !fail_on(
            location, "a site holds all its files; download this one, and name it by its path");
    } else if (!read_and_add(files, location, NULL, &file, &error)) {
        seam_log(NULL, SEAM_SEVERITY_WARNING, "%s is left out of the site: %s", location,
                 error.message);
    } else if (may_be_model(file.bytes)) {
        add_parts_of_model(files, location);
    }
    seam_file_release(&file, NULL);
}

bool manifest_collect(manifest *files, const seam_scene *scene)
{
    uint32_t count = 0;
    const char *const *assets = seam_scene_assets(scene, &count);
    add(files, seam_scene_origin(scene));
    for (uint32_t i = 0; i < count; i++) {
        if (strncasecmp(assets[i], "data:", strlen("data:")) != 0) {
            add_asset(files, assets[i]);
        }
    }
    return !files->has_failed;
}

void manifest_release(manifest *files)
{
    for (size_t i = 0; i < files->count; i++) {
        free(files->paths[i]);
    }
    free(files->paths);
}

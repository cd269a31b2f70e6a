#include "scene/read/relocate.h"

#include "base/internal.h"
#include "files/internal.h"

#include <stdio.h>
#include <string.h>

bool seam_location_exists(const seam_loader *loader, const char *location)
{
    if (seam_location_has_scheme(location)) {
        return true;
    }
    if (loader->desc.files.local.read == NULL) {
        return seam_path_exists(location);
    }
    seam_file file;
    const bool exists =
        seam_files_read(&loader->desc.files, location, &loader->context.allocator, &file, NULL);
    seam_file_release(&file, &loader->context.allocator);
    return exists;
}

typedef struct search {
    const seam_loader *loader;
    const char *lost;
    char found[SEAM_MAX_PATH];
    uint32_t shared; ///< How many names it shares with the end of `lost`; 0 while there is none.
} search;

static void consider(search *work, const char *location, uint32_t shared)
{
    if (shared > work->shared && strlen(location) < sizeof work->found &&
        seam_location_exists(work->loader, location)) {
        memcpy(work->found, location, strlen(location) + 1);
        work->shared = shared;
    }
}

/// Tries each tail of at least `shortest` names in the folder that `steps` lead to from `origin`.
static void try_tails(search *work, const char *origin, const char *steps, uint32_t shortest)
{
    const seam_allocator *allocator = seam_world_allocator(work->loader->world);
    seam_error ignored;
    char *folder =
        seam_files_resolve(&work->loader->desc.files, origin, steps, allocator, &ignored);
    uint32_t names = 0;
    for (size_t i = strlen(work->lost); folder != NULL && i-- > 0;) {
        char path[SEAM_MAX_PATH];
        if (work->lost[i] == '/' && ++names >= shortest &&
            snprintf(path, sizeof path, "%s%s", folder, work->lost + i + 1) < SEAM_MAX_PATH) {
            consider(work, path, names);
        }
    }
    seam_free(allocator, folder);
}

static void try_assets(search *work, const seam_scene *scene)
{
    for (uint32_t i = 0; scene != NULL && i < scene->asset_count; i++) {
        consider(work, scene->assets[i], seam_location_shared_tail(scene->assets[i], work->lost));
    }
}

/// Takes over `location`, and returns it or a better one. NULL when memory has run out.
static char *relocate(const seam_loader *loader, char *location)
{
    if (seam_location_exists(loader, location)) {
        return location;
    }
    search work = {loader, location};
    char program[SEAM_MAX_PATH];
    if (loader->root == NULL) {
        // A game with no scene names its files from the current folder, or from its program's.
        try_tails(&work, NULL, "./", 1);
        try_tails(&work, seam_path_of_program(program) ? program : NULL, "./", 1);
    } else if (!seam_location_is_url(loader->root)) {
        try_tails(&work, loader->root, "./", 1);
        // Levels often lie in a folder beside those of their assets.
        try_tails(&work, loader->root, "../", 2);
    }
    try_assets(&work, loader->level);
    for (uint32_t i = 0; i < loader->scene_count; i++) {
        try_assets(&work, loader->scenes[i]);
    }
    if (work.shared == 0) {
        return location;
    }
    seam_free(&loader->context.allocator, location);
    return seam_string_copy(&loader->context.allocator, work.found);
}

char *seam_scene_join(const seam_loader *loader, const seam_scene *scene, const char *folder,
                      const char *reference, seam_error *error)
{
    char *location = seam_location_join(&loader->desc.files, folder, reference,
                                        &loader->context.allocator, error);
    if (location == NULL || !scene->relocates) {
        return location;
    }
    location = relocate(loader, location);
    if (location == NULL) {
        seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
    }
    return location;
}

char *seam_scene_resolve(const seam_loader *loader, const seam_scene *scene, const char *reference,
                         seam_error *error)
{
    const seam_allocator *allocator = &loader->context.allocator;
    char *folder = seam_location_folder(&loader->desc.files, scene->base, allocator, error);
    char *location =
        folder != NULL ? seam_scene_join(loader, scene, folder, reference, error) : NULL;
    seam_free(allocator, folder);
    return location;
}

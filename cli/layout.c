#include "layout.h"

#include "folders.h"

#include <seam/platform.h>

#include <stdio.h>
#include <string.h>

/// The length of the folder that two whole paths share, with its slash.
static size_t shared_folder_length(const char *first, const char *second)
{
    size_t length = 0;
    for (size_t i = 0; first[i] != '\0' && first[i] == second[i]; i++) {
        length = first[i] == '/' ? i + 1 : length;
    }
    return length;
}

static void append(char path[PATH_MAX], const char *text)
{
    const size_t used = strlen(path);
    (void)snprintf(path + used, PATH_MAX - used, "%.*s", (int)(PATH_MAX - 1 - used), text);
}

/// A scene outside the project reaches it by "..", so it keeps its depth, but not its folders'
/// names. `way` leads down to the root from the folder that the two share.
static void place_apart(layout *made, const char *scene_way, const char *way)
{
    const char *placeholder = path_below("scene/", way) == NULL ? "scene/" : "level/";
    *made = (layout){""};
    append(made->root, way);
    for (const char *slash; (slash = strchr(scene_way, '/')) != NULL; scene_way = slash + 1) {
        append(made->scene, placeholder);
    }
    append(made->scene, scene_way);
}

static const char *last_folder(const char *folder)
{
    const char *name = folder + strlen(folder) - 1;
    while (name > folder && name[-1] != '/') {
        name--;
    }
    return name;
}

// ---- Reading the scene as a page would ----

static const char detour[] =
    "the scene names this by a way that leaves the project and comes back, "
    "which a page cannot follow; name it by the shortest path";

/// The files of a site that is only planned.
typedef struct planned_site {
    const layout *places;
    const manifest *project;
    const char *scene; ///< On the disk.
} planned_site;

static bool read_planned(void *user, const char *location, const seam_allocator *allocator,
                         seam_file *file, seam_error *error)
{
    const planned_site *site = user;
    if (location[0] == '/' && strcmp(location + 1, site->places->scene) == 0) {
        return seam_file_read(site->scene, allocator, &file->bytes, error);
    }
    char path[PATH_MAX];
    const char *name = location[0] == '/' ? path_below(site->places->root, location + 1) : NULL;
    if (name == NULL || !names_have(&site->project->files, name) ||
        !join_path(path, site->project->root, name)) {
        return seam_error_set(error, SEAM_ERROR_ARGUMENT, "%s", detour);
    }
    return seam_file_read(path, allocator, &file->bytes, error);
}

static void ignore(void *user, const seam_diagnostic *diagnostic)
{
    (void)user, (void)diagnostic;
}

/// The first of the scene's published files that `in_page` does not ask for where the site has it.
static const char *find_stray(const layout *tried, const manifest *project, const seam_scene *scene,
                              const seam_scene *in_page)
{
    uint32_t count = 0;
    name_set wanted = {0};
    const char *const *assets = seam_scene_assets(in_page, &count);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = assets[i][0] == '/' ? path_below(tried->root, assets[i] + 1) : NULL;
        if (name != NULL && !names_add(&wanted, name, NULL)) {
            break;
        }
    }
    const char *stray = NULL;
    assets = seam_scene_assets(scene, &count);
    for (uint32_t i = 0; stray == NULL && i < count; i++) {
        const char *name = path_below(project->root, assets[i]);
        const bool is_published = name != NULL && names_have(&project->files, name);
        stray = is_published && !names_have(&wanted, name) ? assets[i] : NULL;
    }
    names_release(&wanted);
    return stray;
}

static bool try_layout(const layout *tried, const manifest *project, const seam_scene *scene,
                       seam_error *error)
{
    char origin[PATH_MAX] = "/";
    char root[PATH_MAX] = "/";
    append(origin, tried->scene);
    append(root, tried->root);
    seam_game_desc desc = seam_platform_mock_game();
    desc.threads = 1;
    desc.context.logger.write = ignore; // The scene's warnings have been logged once.
    planned_site site = {tried, project, seam_scene_origin(scene)};
    desc.files = (seam_files){{read_planned, &site},
                              .assets_root = project->assets_root != NULL ? root : NULL};
    seam_game *game = seam_game_create(&desc, error);
    if (game == NULL) {
        return false;
    }
    const seam_scene *in_page = seam_loader_load(seam_game_loader(game), origin);
    const char *stray = in_page != NULL ? find_stray(tried, project, scene, in_page) : NULL;
    *error = *seam_loader_error(seam_game_loader(game));
    if (stray != NULL) {
        seam_error_set(error, SEAM_ERROR_ARGUMENT, "%s", detour);
        seam_error_locate(error, stray, 0, 0);
    }
    const bool works = in_page != NULL && stray == NULL;
    seam_game_destroy(game);
    return works;
}

bool layout_find(layout *found, const manifest *project, const seam_scene *scene)
{
    const char *path = seam_scene_origin(scene);
    const size_t shared = shared_folder_length(path, project->root);
    const char *way = project->root + shared;
    seam_error error;
    *found = (layout){""};
    if (way[0] == '\0') {
        append(found->scene, path + shared);
    } else {
        place_apart(found, path + shared, last_folder(way));
        if (try_layout(found, project, scene, &error)) {
            return true;
        }
        place_apart(found, path + shared, way);
    }
    const bool works = try_layout(found, project, scene, &error);
    if (!works) {
        seam_log_error(NULL, &error);
    }
    return works;
}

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

/// Loads a scene of the site, and adds the files of the project that it asks for.
static bool add_wanted(seam_loader *loader, const layout *tried, const char *folder,
                       const char *name, name_set *wanted)
{
    char origin[PATH_MAX] = "/";
    append(origin, folder);
    append(origin, name);
    uint32_t count = 0;
    const seam_scene *scene = seam_loader_load(loader, origin);
    const char *const *assets = scene != NULL ? seam_scene_assets(scene, &count) : NULL;
    bool is_added = scene != NULL;
    for (uint32_t i = 0; is_added && i < count; i++) {
        const char *below = assets[i][0] == '/' ? path_below(tried->root, assets[i] + 1) : NULL;
        is_added = below == NULL || names_add(wanted, below, NULL);
    }
    return is_added;
}

/// Fails unless the scenes ask for each of their published files where the site has it.
static bool check_wanted(seam_loader *loader, const layout *tried, const manifest *project,
                         seam_error *error)
{
    name_set wanted = {0};
    bool works = add_wanted(loader, tried, "", tried->scene, &wanted);
    for (uint32_t i = 0; works && i < project->levels.count; i++) {
        works = add_wanted(loader, tried, tried->root, project->levels.items[i].name, &wanted);
    }
    *error = *seam_loader_error(loader);
    for (uint32_t i = 0; works && i < project->named.count; i++) {
        char path[PATH_MAX] = "";
        append(path, project->root);
        append(path, project->named.items[i].name);
        works = names_have(&wanted, project->named.items[i].name) ||
                seam_error_set(error, SEAM_ERROR_ARGUMENT, "%s", detour) ||
                seam_error_locate(error, path, 0, 0);
    }
    names_release(&wanted);
    return works;
}

static bool try_layout(const layout *tried, const manifest *project, const char *scene,
                       seam_error *error)
{
    char root[PATH_MAX] = "/";
    append(root, tried->root);
    seam_game_desc desc = seam_platform_mock_game();
    desc.threads = 1;
    desc.context.logger.write = ignore; // The scene's warnings have been logged once.
    planned_site site = {tried, project, scene};
    desc.files = (seam_files){{read_planned, &site},
                              .assets_root = project->assets_root != NULL ? root : NULL};
    seam_game *game = seam_game_create(&desc, error);
    const bool works = game != NULL && check_wanted(seam_game_loader(game), tried, project, error);
    seam_game_destroy(game);
    return works;
}

bool layout_find(layout *found, const manifest *project, const char *scene)
{
    const size_t shared = shared_folder_length(scene, project->root);
    const char *way = project->root + shared;
    seam_error error;
    *found = (layout){""};
    if (way[0] == '\0') {
        append(found->scene, scene + shared);
    } else {
        place_apart(found, scene + shared, last_folder(way));
        if (try_layout(found, project, scene, &error)) {
            return true;
        }
        place_apart(found, scene + shared, way);
    }
    const bool works = try_layout(found, project, scene, &error);
    if (!works) {
        seam_log_error(NULL, &error);
    }
    return works;
}

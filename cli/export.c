// seam export
#include "commands.h"
#include "folders.h"
#include "layout.h"
#include "listing.h"
#include "reading.h"
#include "site.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// A component that loading had to register came from a plug-in.
static const seam_scene *load_without_plugins(seam_loader *loader, const char *path)
{
    uint32_t built_in = 0;
    uint32_t count = 0;
    seam_loader_registrations(loader, &built_in);
    const seam_scene *scene = seam_loader_load(loader, path);
    const seam_registration *components = seam_loader_registrations(loader, &count);
    for (uint32_t i = built_in; i < count; i++) {
        seam_log(NULL, SEAM_SEVERITY_ERROR,
                 "%s: the component \"%s\" is a native plug-in, which a page cannot load; build it "
                 "into a game for the web",
                 path, components[i].type->name);
    }
    return count == built_in ? scene : NULL;
}

static bool find_real_folder(const char *path, char folder[PATH_MAX])
{
    char real[PATH_MAX];
    return realpath(path, real) != NULL ? as_folder(folder, real) : fail_on(path, strerror(errno));
}

/// As in play, a scene that is a link names its assets from where the link is.
static bool find_scene(const char *given, char folder[PATH_MAX], char path[PATH_MAX])
{
    const char *slash = strrchr(given, '/');
    const char *name = slash != NULL ? slash + 1 : given;
    (void)snprintf(path, PATH_MAX, "%.*s.", (int)(name - given), given);
    if (!find_real_folder(path, folder) || !join_path(path, folder, name)) {
        return false;
    }
    return has_file(folder, name) || fail_on(given, "there is no such file to export");
}

static bool add_project_file(name_set *files, const char *folder, const char *name,
                             const char *source)
{
    char path[PATH_MAX];
    return (snprintf(path, sizeof path, PROJECT_FOLDER "%s%s", folder, name) < PATH_MAX ||
            fail_on(source, strerror(ENAMETOOLONG))) &&
           names_add(files, path, source);
}

static bool list_files(const manifest *project, const layout *places, const char *scene,
                       name_set *files)
{
    char runtime[PATH_MAX];
    char real[PATH_MAX];
    bool listed = find_web_file(runtime, "runtime") && list_tree(runtime, files) &&
                  (realpath(scene, real) != NULL || fail_on(scene, strerror(errno))) &&
                  add_project_file(files, "", places->scene, real);
    for (uint32_t i = 0; listed && i < project->files.count; i++) {
        const named_file *file = &project->files.items[i];
        listed = add_project_file(files, places->root, file->name, file->source);
    }
    return listed;
}

static bool publish(const manifest *project, const char *scene, const char *folder)
{
    layout places;
    if (!layout_find(&places, project, scene)) {
        return false;
    }
    char scene_argument[PATH_MAX + sizeof "./"];
    char root_argument[PATH_MAX + sizeof "--assets=./"];
    (void)snprintf(scene_argument, sizeof scene_argument, "./%s", places.scene);
    (void)snprintf(root_argument, sizeof root_argument, "--assets=./%s", places.root);
    const char *const arguments[] = {scene_argument,
                                     project->assets_root != NULL ? root_argument : NULL, NULL};
    name_set files = {0};
    const bool written =
        list_files(project, &places, scene, &files) && site_write(folder, &files, arguments);
    names_release(&files);
    return written;
}

static bool collect_scene(manifest *project, seam_loader *loader, const char *path)
{
    const seam_scene *scene = load_without_plugins(loader, path);
    return scene != NULL && manifest_collect(project, scene);
}

/// A level may lead to more, which take their places anywhere in the list.
static bool collect_levels(manifest *project, seam_loader *loader, const char *first)
{
    name_set done = {0};
    bool collected = names_add(&done, first, NULL) && collect_scene(project, loader, first);
    for (uint32_t i = 0; collected && i < project->levels.count;) {
        const char *path = project->levels.items[i++].source;
        if (!names_have(&done, path)) {
            collected = names_add(&done, path, NULL) && collect_scene(project, loader, path);
            i = 0;
        }
    }
    names_release(&done);
    return collected;
}

static bool export_scene(seam_game *game, const request *asked)
{
    seam_loader *loader = seam_game_loader(game);
    const char *assets = seam_loader_files(loader)->assets_root;
    manifest project = {.strict = asked->strict};
    project.assets_root = assets != NULL ? project.root : NULL;
    char path[PATH_MAX];
    if (!find_scene(asked->operands[0], project.root, path) ||
        (assets != NULL && !find_real_folder(assets, project.root))) {
        return false;
    }
    const bool written =
        collect_levels(&project, loader, path) && publish(&project, path, asked->output);
    manifest_release(&project);
    if (written) {
        printf("Wrote a site to %s. Any web server can serve it, as `python3 -m http.server` does "
               "in that folder.\n",
               seam_text_printable(asked->output).text);
    }
    return written;
}

int command_export(int argc, char **argv)
{
    return run_reading(&(reading){"SCENE -o DIR ", 1, 1, export_scene, .needs_output = true}, argc,
                       argv);
}

#include "manifest.h"

#include "folders.h"

#include <seam/platform.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

/// The checking of one asset, during which every file is read through here.
typedef struct inspection {
    manifest *project;
    const char *asset;
} inspection;

static bool is_hidden(const char *name)
{
    return name[0] == '.' || strstr(name, "/.") != NULL;
}

static const char *ending_of(const char *path)
{
    const char *dot = strrchr(strrchr(path, '/'), '.');
    return dot != NULL ? dot : "";
}

static bool check_place(const char *root, const char *path, const char *real, seam_error *error)
{
    const char *name = path_below(root, path);
    const char *real_name = path_below(root, real);
    if (name == NULL) {
        return seam_error_set(error, SEAM_ERROR_ARGUMENT,
                              "this lies outside the project; to publish it, copy it in, or give "
                              "--assets a folder that holds it too, in place of %s",
                              root);
    }
    if (real_name == NULL) {
        return seam_error_set(
            error, SEAM_ERROR_ARGUMENT,
            "a link leads from here out of the project; to publish the file, copy "
            "it in, or give --assets a folder that also holds %s",
            real);
    }
    return !(is_hidden(name) || is_hidden(real_name)) ||
           seam_error_set(error, SEAM_ERROR_ARGUMENT,
                          "%s is hidden; to publish it, give it a path with no name that starts "
                          "with a dot",
                          is_hidden(name) ? name : real_name);
}

/// Fills `real`, and opens nothing: reading a pipe or a device might never end.
static bool check_path(const inspection *work, const char *path, char real[PATH_MAX],
                       seam_error *error)
{
    struct stat status;
    if (realpath(path, real) == NULL || stat(real, &status) != 0) {
        return seam_error_set(error, errno == ENOENT ? SEAM_ERROR_NOT_FOUND : SEAM_ERROR_IO,
                              "cannot open the file: %s", strerror(errno));
    }
    if (!check_place(work->project->root, path, real, error)) {
        return false;
    }
    if (!S_ISREG(status.st_mode)) {
        return seam_error_set(error, SEAM_ERROR_ARGUMENT,
                              "this is a folder, a pipe or a device; only a file can be published");
    }
    // A model's buffer is told by its ending, which a link could lend to any file.
    return strcmp(path, work->asset) == 0 || strcasecmp(ending_of(path), ending_of(real)) == 0 ||
           seam_error_set(error, SEAM_ERROR_ARGUMENT,
                          "this is a link to a file of another kind; to publish it, put a copy of "
                          "%s in its place",
                          real);
}

static bool read_and_list(void *user, const char *path, const seam_allocator *allocator,
                          seam_file *file, seam_error *error)
{
    const inspection *work = user;
    char real[PATH_MAX];
    if (!check_path(work, path, real, error)) {
        return false;
    }
    return (names_add(&work->project->files, path_below(work->project->root, path), real) ||
            seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory")) &&
           seam_file_read(real, allocator, &file->bytes, error);
}

static bool refuse_url(void *user, const char *url, const seam_allocator *allocator,
                       seam_file *file, seam_error *error)
{
    (void)user, (void)url, (void)allocator, (void)file;
    return seam_error_set(error, SEAM_ERROR_UNAVAILABLE,
                          "a site holds all its files; download this one, and name it by its path");
}

static bool add_asset(manifest *project, const char *location, seam_asset_kind kind)
{
    inspection work = {project, location};
    const seam_asset_file_desc desc = {
        location,
        kind,
        {{read_and_list, &work}, {refuse_url}, project->assets_root, .allow_network = true},
        seam_platform_mock_game().image_decoder,
        .strict_buffers = true,
        .map_decoders = seam_platform_mock_game().map_decoders,
        .text_adapter = seam_platform_mock_game().text_adapter,
        .mesh_decoders = seam_platform_mock_game().mesh_decoders,
    };
    seam_error error;
    if (seam_asset_file_check(&desc, &error)) {
        const char *name = path_below(project->root, location);
        return names_add(&project->named, name, NULL) &&
               (kind != SEAM_ASSET_SCENE || names_add(&project->levels, name, location));
    }
    struct stat status;
    if (!project->strict && error.code == SEAM_ERROR_NOT_FOUND && stat(location, &status) != 0) {
        seam_log(NULL, SEAM_SEVERITY_WARNING, "%s is left out of the site: %s", location,
                 error.message);
        return true;
    }
    seam_log_error(NULL, &error);
    if (error.code == SEAM_ERROR_FORMAT) {
        seam_log(NULL, SEAM_SEVERITY_NOTE,
                 "a file is published only if it is what its field says; mend it, or name another");
    }
    return false;
}

bool manifest_collect(manifest *project, const seam_scene *scene)
{
    uint32_t count = 0;
    const char *const *assets = seam_scene_assets(scene, &count);
    bool all_may_go = true;
    for (uint32_t i = 0; i < count; i++) {
        const bool is_embedded = strncasecmp(assets[i], "data:", strlen("data:")) == 0;
        uint32_t kinds = is_embedded ? 0 : seam_scene_asset_kinds(scene, i);
        for (seam_asset_kind kind = 0; kinds != 0; kind++, kinds >>= 1) {
            all_may_go &= (kinds & 1) == 0 || add_asset(project, assets[i], kind);
        }
    }
    return all_may_go;
}

void manifest_release(manifest *project)
{
    names_release(&project->files);
    names_release(&project->named);
    names_release(&project->levels);
}

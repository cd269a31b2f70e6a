#include "game/plugins.h"

#include "scene/internal.h"

#include <seam/game.h>

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_NAME_LENGTH = 200,
    MAX_PATH_LENGTH = 4096,
};

/// A scene chooses the name, so it must not be able to reach outside the folder.
static bool is_plain_name(const char *name)
{
    static const char allowed[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";
    const size_t length = strspn(name, allowed);
    return length > 0 && length <= MAX_NAME_LENGTH && name[length] == '\0';
}

static bool offers(const seam_plugin *plugin, const char *name)
{
    for (uint32_t i = 0; plugin->components != NULL && i < plugin->component_count; i++) {
        const seam_type *type = plugin->components[i].type;
        if (type != NULL && type->name != NULL && strcmp(type->name, name) == 0) {
            return true;
        }
    }
    return false;
}

/// `name` is that of a component that it must have, or NULL.
static bool check_entry(const seam_plugin *plugin, const char *path, const char *name,
                        seam_error *error)
{
    if (plugin == NULL) {
        return seam_error_set(error, SEAM_ERROR_FORMAT,
                              "%s is not a plug-in: it does not define seam_plugin_entry", path);
    }
    if (plugin->version != SEAM_PLUGIN_VERSION) {
        return seam_error_set(error, SEAM_ERROR_VERSION,
                              "%s was built for plug-in version %u, and Seam %s takes version %d; "
                              "build it again",
                              path, plugin->version, seam_version(), SEAM_PLUGIN_VERSION);
    }
    return name == NULL || offers(plugin, name) ||
           seam_error_set(error, SEAM_ERROR_FORMAT, "%s has no component named \"%s\"", path, name);
}

static bool register_components(seam_loader *loader, const seam_plugin *plugin, const char *path,
                                seam_error *error)
{
    return seam_loader_register_all(loader, plugin->components, plugin->component_count) ||
           seam_error_set(error, seam_loader_error(loader)->code, "%s: %s", path,
                          seam_loader_error(loader)->message);
}

/// The library stays open until the plug-ins are released, since tables and callbacks point into
/// it.
static const seam_plugin *open_entry(seam_plugins *plugins, const char *path, const char *name,
                                     int binding, seam_error *error)
{
    if (!seam_reserve(&plugins->allocator, &plugins->libraries, &plugins->capacity,
                      (size_t)plugins->count + 1, sizeof *plugins->libraries)) {
        seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for a plug-in");
        return NULL;
    }
    void *library = dlopen(path, binding | RTLD_LOCAL);
    if (library == NULL) {
        seam_error_set(error, SEAM_ERROR_FORMAT, "the plug-in does not load: %s", dlerror());
        return NULL;
    }
    const seam_plugin *plugin = dlsym(library, "seam_plugin_entry");
    if (!check_entry(plugin, path, name, error)) {
        dlclose(library);
        return NULL;
    }
    plugins->libraries[plugins->count++] = library;
    return plugin;
}

bool seam_plugins_watch(seam_plugins *plugins, const char *path, seam_error *error)
{
    return !plugins->watches || seam_watch_part(&plugins->files, path, &plugins->allocator) ||
           seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory to watch %s", path);
}

static bool load(seam_plugins *plugins, seam_loader *loader, const char *path, const char *name,
                 seam_error *error)
{
    if (!seam_plugins_watch(plugins, path, error)) {
        return false;
    }
    // Binding lazily lets a plug-in of another version load far enough to say which it is.
    const seam_plugin *plugin = open_entry(plugins, path, name, RTLD_LAZY, error);
    return plugin != NULL && register_components(loader, plugin, path, error);
}

// ---- One that was built again ----

/// By way of a copy, since the system gives the old library again for a name that it has loaded.
static const seam_plugin *open_again(seam_plugins *plugins, const char *path, seam_error *error)
{
    char copy[MAX_PATH_LENGTH + 64];
    (void)snprintf(copy, sizeof copy, "%s%.4096s.%ld-%u", strchr(path, '/') != NULL ? "" : "./",
                   path, (long)getpid(), plugins->count);
    seam_bytes code = {0};
    const bool is_copied = seam_file_read(path, &plugins->allocator, &code, error) &&
                           seam_file_write(copy, code.data, code.size, error);
    seam_free(&plugins->allocator, code.data);
    // A function that it lacks should refuse it now, and not end the game when it is called.
    const seam_plugin *plugin = is_copied ? open_entry(plugins, copy, NULL, RTLD_NOW, error) : NULL;
    seam_file_remove(copy);
    return plugin;
}

void seam_plugins_catch_up(seam_plugins *plugins, seam_loader *loader, const seam_logger *logger)
{
    for (uint32_t i = 0; i < plugins->files.file_count; i++) {
        if (!seam_watched_file_changed(&plugins->files.files[i])) {
            continue;
        }
        const char *path = plugins->files.files[i].path;
        seam_error error;
        const seam_plugin *plugin = open_again(plugins, path, &error);
        if (plugin == NULL) {
            seam_log(logger, SEAM_SEVERITY_WARNING, "%s; the old code goes on", error.message);
        } else if (seam_loader_swap(loader, plugin->components, plugin->component_count)) {
            seam_log_diagnostic(
                logger, &(seam_diagnostic){SEAM_SEVERITY_NOTE, path, .message = "reloaded"});
        }
    }
}

// ---- The folder ----

bool seam_plugins_resolve(void *user, seam_loader *loader, const char *name, seam_error *error)
{
    seam_plugins *plugins = user;
    if (!is_plain_name(name)) {
        return true;
    }
    char path[MAX_PATH_LENGTH];
    if (snprintf(path, sizeof path, "%s/%s%s", plugins->folder, name, SEAM_PLUGIN_EXTENSION) >=
        MAX_PATH_LENGTH) {
        return seam_error_set(error, SEAM_ERROR_LIMIT, "the plug-in folder's path is too long");
    }
    return access(path, F_OK) != 0 || load(plugins, loader, path, name, error);
}

static bool cannot_read_folder(const seam_plugins *plugins, seam_error *error)
{
    seam_error_set(error, SEAM_ERROR_IO, "cannot read the plug-in folder: %s", strerror(errno));
    return seam_error_locate(error, plugins->folder, 0, 0);
}

bool seam_plugins_check_folder(const seam_plugins *plugins, seam_error *error)
{
    DIR *folder = plugins->folder != NULL ? opendir(plugins->folder) : NULL;
    if (folder != NULL) {
        closedir(folder);
    }
    return folder != NULL || plugins->folder == NULL || cannot_read_folder(plugins, error);
}

static bool load_if_plugin(seam_plugins *plugins, seam_loader *loader, char *file_name,
                           seam_error *error)
{
    char *dot = strrchr(file_name, '.');
    if (dot == NULL || strcmp(dot, SEAM_PLUGIN_EXTENSION) != 0) {
        return true;
    }
    *dot = '\0';
    return seam_registry_find(loader, file_name) != 0 ||
           seam_plugins_resolve(plugins, loader, file_name, error);
}

bool seam_plugins_load_all(seam_plugins *plugins, seam_loader *loader, seam_error *error)
{
    if (plugins->folder == NULL) {
        return true;
    }
    struct dirent **entries = NULL;
    const int count = scandir(plugins->folder, &entries, NULL, alphasort);
    if (count < 0) {
        return cannot_read_folder(plugins, error);
    }
    bool loaded = true;
    for (int i = 0; i < count; i++) {
        loaded = loaded && load_if_plugin(plugins, loader, entries[i]->d_name, error);
        free(entries[i]);
    }
    free(entries);
    return loaded;
}

void seam_plugins_release(seam_plugins *plugins)
{
    for (uint32_t i = 0; i < plugins->count; i++) {
        dlclose(plugins->libraries[i]);
    }
    seam_free(&plugins->allocator, plugins->libraries);
    seam_watched_asset_release(&plugins->files, &plugins->allocator);
}

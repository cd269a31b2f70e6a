// In place of plugins.c, in a page and on Windows.
#include "game/plugins.h"

bool seam_plugins_check_folder(const seam_plugins *plugins, seam_error *error)
{
    return plugins->folder == NULL ||
           seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "this platform cannot load plug-ins");
}

bool seam_plugins_resolve(void *user, seam_loader *loader, const char *name, seam_error *error)
{
    (void)loader;
    (void)name;
    return seam_plugins_check_folder(user, error);
}

bool seam_plugins_load_all(seam_plugins *plugins, seam_loader *loader, seam_error *error)
{
    (void)loader;
    return seam_plugins_check_folder(plugins, error);
}

bool seam_plugins_watch(seam_plugins *plugins, const char *path, seam_error *error)
{
    (void)path;
    return seam_plugins_check_folder(plugins, error);
}

void seam_plugins_catch_up(seam_plugins *plugins, seam_loader *loader, const seam_logger *logger)
{
    (void)plugins, (void)loader, (void)logger;
}

void seam_plugins_release(seam_plugins *plugins)
{
    (void)plugins;
}

// Going to another level, and starting one again.
#include "scene/live/carry.h"

#include <string.h>

static const seam_instance *report_no_level(seam_loader *loader)
{
    seam_loader_fail(loader, SEAM_ERROR_NOT_FOUND, "there is no scene to restart");
    return NULL;
}

/// A saved game whose level cannot be found stands for it.
static seam_scene *hold_level(const seam_loader *loader)
{
    const bool has_none = loader->level == NULL && loader->live_count > 0;
    return seam_scene_hold(has_none ? loader->live[0]->scene : loader->level);
}

const seam_instance *seam_loader_change_level(seam_loader *loader, const char *location,
                                              const seam_instantiate_desc *desc)
{
    seam_scene *scene = location != NULL
                            ? seam_loader_begin_load(loader, &(seam_scene_input){location})
                            : hold_level(loader);
    if (scene == NULL) {
        return location != NULL ? NULL : report_no_level(loader);
    }
    if (location != NULL) {
        seam_loader_announce_loaded(loader, scene);
    }
    seam_instantiate_desc chosen = desc != NULL ? *desc : (seam_instantiate_desc){0};
    chosen.replace = true;
    const seam_instance *instance = seam_instantiate_held(loader, scene, &chosen);
    loader->level_changes += instance != NULL && location != NULL;
    return instance;
}

const seam_instance *seam_loader_restart(seam_loader *loader)
{
    if (loader->arrival == NULL || loader->level == NULL) {
        return seam_loader_change_level(loader, NULL, NULL);
    }
    if (!seam_live_enter(loader)) {
        return NULL;
    }
    const seam_scene_input input = {loader->root, loader->arrival, strlen(loader->arrival), true};
    seam_scene *progress = seam_loader_read_input_quietly(loader, &input);
    const seam_live_scene *live =
        progress != NULL ? seam_resume_progress(loader, progress, loader->level) : NULL;
    loader->is_changing_world = false;
    seam_scene_release(progress);
    return live != NULL ? &live->instance : NULL;
}

static bool is_pending(const seam_loader *loader, const char *location)
{
    seam_error error = {0};
    seam_open_file_close(
        seam_files_open(&loader->desc.files, location, &loader->context.allocator, &error));
    return error.code == SEAM_ERROR_PENDING;
}

bool seam_loader_awaits(seam_loader *loader, const char *location)
{
    if (location == NULL || (!SEAM_IS_PAGE && loader->desc.files.local.read == NULL)) {
        return false;
    }
    const seam_logger logger = loader->context.logger;
    const seam_error earlier = loader->error;
    loader->context.logger = seam_silent_logger();
    seam_scene *scene = seam_loader_read_quietly(loader, location);
    bool awaits = scene == NULL && loader->error.code == SEAM_ERROR_PENDING;
    loader->context.logger = logger;
    loader->error = earlier;
    // Asking for each starts them all on their way.
    for (uint32_t i = 0; scene != NULL && i < scene->asset_count; i++) {
        awaits |= is_pending(loader, scene->assets[i]);
    }
    seam_scene_release(scene);
    return awaits;
}

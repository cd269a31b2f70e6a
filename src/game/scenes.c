// Scenes as a game uses them: with a background and a title, and perhaps watched.
#include "game/game.h"

#include <stdio.h>
#include <string.h>

static const seam_rgba default_background = {0.2F, 0.2F, 0.3F, 1};

static void show_title(const seam_game *game, const seam_scene_info *info)
{
    const char *title = info->game_title != NULL ? info->game_title : info->scene_title;
    title = title != NULL ? title : info->name;
    if (game->display.window != NULL && game->desc.title == NULL && title != NULL) {
        game->desc.host->set_title(game->display.window, title);
    }
}

static void take_on(seam_game *game, const seam_scene *scene, bool is_alone)
{
    const seam_scene_info *info = seam_scene_get_info(scene);
    if (info->has_clear_color || is_alone) {
        seam_renderer_set_clear_color(
            game->display.renderer, info->has_clear_color ? info->clear_color : default_background);
    }
    show_title(game, info);
    seam_hud_show_hints(game, info);
    game->watch.edition++;
    seam_assets_note_scene(game, scene);
    seam_saves_choose_folder(game, info);
}

const seam_scene *seam_scenes_read(seam_game *game, const char *location)
{
    const bool can_watch = !seam_location_is_url(location) && game->desc.files.local.read == NULL;
    if (game->desc.watch && !can_watch) {
        seam_log(&game->desc.context.logger, SEAM_SEVERITY_WARNING,
                 "only a file on disk can be watched, and %s is not one", location);
    }
    // The file is looked at first, so that a save during the load is not missed.
    const bool watches = game->desc.watch && can_watch;
    const seam_file_stamp stamp = watches ? seam_file_stamp_of(location) : (seam_file_stamp){0};
    const seam_scene *scene = seam_loader_load(game->loader, location);
    if (scene == NULL) {
        seam_game_adopt(game, seam_loader_error(game->loader));
    }
    // A first scene is watched even when it is broken, since the next save may mend it.
    if (watches && (scene != NULL || !seam_watch_is_active(&game->watch)) &&
        !seam_watch_scene(&game->watch, location, stamp, &game->desc.context.allocator)) {
        seam_game_fail(game, SEAM_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    return scene;
}

bool seam_scenes_start(seam_game *game, const char *name, bool replace)
{
    const seam_instance *instance =
        seam_loader_instantiate(game->loader, name, &(seam_instantiate_desc){.replace = replace});
    if (instance == NULL) {
        return seam_game_adopt(game, seam_loader_error(game->loader));
    }
    take_on(game, instance->scene, replace);
    return true;
}

bool seam_game_load(seam_game *game, const char *location)
{
    if (location == NULL) {
        return seam_game_fail(game, SEAM_ERROR_ARGUMENT, "seam_game_load needs a path or URL");
    }
    const seam_scene *scene = seam_scenes_read(game, location);
    if (scene == NULL) {
        return false;
    }
    if (!game->is_updating) {
        return seam_scenes_start(game, seam_scene_name(scene), true);
    }
    const seam_allocator *allocator = &game->desc.context.allocator;
    seam_free(allocator, game->next_scene);
    game->next_scene = seam_string_copy(allocator, seam_scene_name(scene));
    return game->next_scene != NULL || seam_game_fail(game, SEAM_ERROR_MEMORY, "out of memory");
}

static void reload(seam_game *game, const char *path)
{
    const seam_instance *instance = seam_loader_reload(game->loader, path);
    if (instance != NULL) {
        take_on(game, instance->scene, true);
        seam_assets_note_edit(game, instance->scene);
    }
}

void seam_scenes_catch_up(seam_game *game)
{
    if (game->next_scene != NULL) {
        char *name = game->next_scene;
        game->next_scene = NULL;
        seam_scenes_start(game, name, true);
        seam_free(&game->desc.context.allocator, name);
    }
    if (seam_watch_is_active(&game->watch) && seam_watched_file_changed(&game->watch.scene)) {
        reload(game, game->watch.scene.path);
    }
    seam_assets_catch_up(game);
}

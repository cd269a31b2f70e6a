// Scenes as a game uses them: with a background and a title, and perhaps watched.
#include "game/game.h"
#include "game/saves/saves.h"
#include "scene/internal.h"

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

static bool can_watch(const seam_game *game, const char *location)
{
    return !seam_location_is_url(location) && game->desc.files.local.read == NULL;
}

/// It runs before the file is read, so a scene that fails to load is watched in all its parts.
static void watch_include(void *user, const char *path)
{
    seam_game *game = user;
    if (game->desc.watch && can_watch(game, path) &&
        !seam_watch_part(&game->watch.includes, path, &game->desc.context.allocator)) {
        seam_game_fail(game, SEAM_ERROR_MEMORY, "out of memory to watch %s", path);
    }
}

/// For a level that was read before any scene was watched.
static void watch_includes(seam_game *game, const seam_scene *scene)
{
    uint32_t count = 0;
    const char *const *locations = seam_scene_assets(scene, &count);
    seam_loader_observe_includes(game->loader, (seam_file_observer){watch_include, game});
    for (uint32_t i = 0; i < count; i++) {
        if ((seam_scene_asset_kinds(scene, i) & 1U << SEAM_ASSET_INCLUDE) != 0) {
            watch_include(game, locations[i]);
        }
    }
}

static void take_on(seam_game *game, const seam_scene *scene, bool is_alone)
{
    const seam_scene_info *info = seam_scene_get_info(scene);
    if (info->has_clear_color || is_alone) {
        seam_renderer_set_clear_color(
            game->display.renderer, info->has_clear_color ? info->clear_color : default_background);
    }
    if (info->has_fonts || is_alone) {
        seam_fonts_set_defaults(game->assets.fonts, info->fonts.items, info->fonts.count);
    }
    show_title(game, info);
    seam_hud_show_hints(game, info);
    game->watch.edition++;
    watch_includes(game, scene);
    seam_assets_note_scene(game, scene);
    seam_saves_meet_scene(game, scene);
    seam_settings_load(game);
}

static void take_on_saved_level(seam_game *game, const seam_scene *save)
{
    const seam_scene *level = seam_loader_level(game->loader);
    game->level_changes = seam_loader_level_changes(game->loader);
    take_on(game, level != NULL ? level : save, true);
    seam_assets_note_scene(game, save);
    const char *path = seam_scene_origin(level != NULL ? level : save);
    if (game->desc.watch && level != NULL && can_watch(game, path) &&
        !seam_watch_scene(&game->watch, path, seam_file_stamp_of(path),
                          &game->desc.context.allocator)) {
        seam_game_fail(game, SEAM_ERROR_MEMORY, "out of memory to watch %s", path);
    }
}

void seam_scenes_follow_save(seam_game *game)
{
    if (game->level_changes == seam_loader_level_changes(game->loader)) {
        return;
    }
    // The level may have been restarted since.
    const seam_scene *save = seam_loader_live_save(game->loader);
    const seam_scene *scene = save != NULL ? save : seam_loader_level(game->loader);
    if (scene != NULL) {
        take_on_saved_level(game, scene);
    }
}

const seam_scene *seam_scenes_read(seam_game *game, const char *location)
{
    if (!seam_saves_expect_scene(game, location)) {
        return NULL;
    }
    if (game->desc.watch && !can_watch(game, location)) {
        seam_log(&game->desc.context.logger, SEAM_SEVERITY_WARNING,
                 "only a file on disk can be watched, and %s is not one", location);
    }
    // The file is looked at first, so that a save during the load is not missed.
    const bool watches = game->desc.watch && can_watch(game, location);
    const seam_file_stamp stamp = watches ? seam_file_stamp_of(location) : (seam_file_stamp){0};
    seam_loader_observe_includes(game->loader, (seam_file_observer){watch_include, game});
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

const seam_instance *seam_game_instantiate(seam_game *game, const char *name,
                                           const seam_instantiate_desc *desc)
{
    // Hooks may use the saves and the settings already. A saved game must first find its level.
    const seam_scene *scene = seam_loader_find(game->loader, name);
    if (scene != NULL && !seam_scene_get_info(scene)->is_saved_game) {
        seam_saves_meet_scene(game, scene);
        seam_settings_load(game);
    }
    const seam_instance *instance = seam_loader_instantiate(game->loader, name, desc);
    if (instance == NULL) {
        seam_game_adopt(game, seam_loader_error(game->loader));
    } else if (seam_scene_get_info(instance->scene)->is_saved_game) {
        take_on_saved_level(game, instance->scene);
    } else {
        take_on(game, instance->scene, desc != NULL && desc->replace);
    }
    return instance;
}

static bool replace_with(seam_game *game, const char *name)
{
    return seam_game_instantiate(game, name, &(seam_instantiate_desc){.replace = true}) != NULL;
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
        return replace_with(game, seam_scene_name(scene));
    }
    const seam_allocator *allocator = &game->desc.context.allocator;
    seam_free(allocator, game->next_scene);
    game->next_scene = seam_string_copy(allocator, seam_scene_name(scene));
    return game->next_scene != NULL || seam_game_fail(game, SEAM_ERROR_MEMORY, "out of memory");
}

bool seam_scenes_reload(seam_game *game, const char *path)
{
    const seam_instance *instance = seam_loader_reload(game->loader, path);
    if (instance != NULL) {
        take_on(game, instance->scene, true);
        seam_assets_note_edit(game, instance->scene);
        for (uint32_t i = 0; i < game->watch.includes.file_count; i++) {
            seam_tally_forgive(&game->desc.context.logger, game->watch.includes.files[i].path);
        }
    }
    return instance != NULL;
}

void seam_scenes_catch_up(seam_game *game)
{
    seam_plugins_catch_up(&game->plugins, game->loader, &game->desc.context.logger);
    seam_scenes_follow_save(game);
    if (game->next_scene != NULL) {
        char *name = game->next_scene;
        game->next_scene = NULL;
        replace_with(game, name);
        seam_free(&game->desc.context.allocator, name);
    }
    if (seam_watched_scene_changed(&game->watch)) {
        seam_scenes_reload(game, game->watch.scene.path);
    }
    seam_assets_catch_up(game);
}

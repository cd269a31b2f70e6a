// Where a game's saves go when it does not say.
#include "arcade/slot_files.h"
#include "base/system.h"
#include "game/game.h"

static const char *name_of_game(const seam_game *game, const seam_scene_info *info)
{
    const char *const names[] = {game->desc.title, info->game_title, info->name};
    for (uint32_t i = 0; i < SEAM_COUNT(names); i++) {
        if (seam_slot_name_fits(names[i])) {
            return names[i];
        }
    }
    return "game";
}

void seam_saves_choose_folder(seam_game *game, const seam_scene_info *info)
{
    char data[SEAM_MAX_PATH];
    const bool is_settled = game->saves.folder != NULL && !game->saves_await_scene;
    if (is_settled || !seam_folder_of_user_data(data)) {
        return;
    }
    seam_text_buffer path = {game->desc.context.allocator};
    seam_text_append(&path, data);
    seam_text_append(&path, "/seam/");
    seam_slot_append_name(&path, name_of_game(game, info != NULL ? info : &(seam_scene_info){0}));
    seam_bytes folder;
    if (seam_text_finish(&path, &folder, &game->error)) {
        seam_free(&game->desc.context.allocator, game->own_saves_folder);
        game->saves_await_scene = info == NULL;
        game->saves.folder = game->own_saves_folder = folder.data;
    } else {
        seam_game_report(game);
    }
}

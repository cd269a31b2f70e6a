// Where a game's saves go when it does not say.
#include "arcade/slot_files.h"
#include "game/game.h"

#include <stdlib.h>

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
    // As the XDG base directory specification has it.
    const char *data = getenv("XDG_DATA_HOME");
    const bool has_data = data != NULL && data[0] == '/';
    const char *home = getenv("HOME");
    if (game->saves.folder != NULL || (!has_data && home == NULL)) {
        return;
    }
    seam_text_buffer path = {game->desc.context.allocator};
    seam_text_append(&path, has_data ? data : home);
    seam_text_append(&path, has_data ? "/seam/" : "/.local/share/seam/");
    seam_slot_append_name(&path, name_of_game(game, info));
    seam_bytes folder;
    if (seam_text_finish(&path, &folder, &game->error)) {
        game->saves.folder = game->own_saves_folder = folder.data;
    } else {
        seam_game_report(game);
    }
}

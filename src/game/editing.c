// A game whose scene is open in the editor.
#include "game/game.h"

static bool load(void *user)
{
    seam_game *game = user;
    return seam_game_load(game, game->desc.scene);
}

static bool reload(void *user)
{
    seam_game *game = user;
    return seam_scenes_reload(game, game->desc.scene);
}

static void quit(void *game)
{
    ((seam_game *)game)->is_running = false;
}

bool seam_game_start_editor(seam_game *game)
{
    const char *scene = game->desc.scene;
    if (SEAM_IS_PAGE || scene == NULL || seam_location_is_url(scene) ||
        game->desc.files.local.read != NULL) {
        return seam_game_fail(game, SEAM_ERROR_ARGUMENT,
                              "the editor needs a scene that is a file on disk");
    }
    if (!seam_game_show_inspector(game, true)) {
        return false;
    }
    game->editor =
        seam_editor_create(game->inspector, &(seam_editor_host){load, reload, quit, game});
    return game->editor != NULL;
}

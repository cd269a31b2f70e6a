// The settings, as a Toggle, a Slider or a TextField names them.
#include "game/game.h"

#include <seam/components/authoring.h>

#include <math.h>

static bool get_number(void *user, const char *name, double *number)
{
    seam_game *game = user;
    const double value = seam_same_text(name, "fullscreen")
                             ? game->display.state.fullscreen
                             : seam_settings_get_number(game, name, NAN);
    *number = isnan(value) ? *number : value;
    return !isnan(value);
}

static void set_number(void *game, const char *name, double number, bool is_bool)
{
    if (seam_same_text(name, "fullscreen")) {
        seam_game_set_fullscreen(game, number != 0);
    } else if (is_bool) {
        seam_settings_set_json(game, name, number != 0 ? "true" : "false");
    } else {
        seam_settings_set_number(game, name, number);
    }
}

static const char *get_text(void *game, const char *name)
{
    return seam_settings_get_text(game, name, NULL);
}

static void set_text(void *game, const char *name, const char *text)
{
    seam_settings_set_text(game, name, text);
}

bool seam_settings_start(seam_game *game)
{
    game->settings.owner = (seam_settings_owner){get_number, get_text, set_number, set_text, game};
    return seam_service_provide(game->world, &seam_settings_owner_service, &game->settings.owner);
}

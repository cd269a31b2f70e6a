// The game's state, shared by the files of this folder.
#ifndef SEAM_GAME_GAME_H
#define SEAM_GAME_GAME_H

#include "editor/internal.h"
#include "game/internal.h"
#include "game/plugins.h"
#include "game/settings/settings.h"
#include "game/watch.h"

#include <seam/canvas/widgets.h>
#include <seam/game.h>

enum {
    SEAM_MOST_HINTS = 24
};

/// The scene's control hints, which point into `words`.
typedef struct seam_hints {
    seam_control_hint items[SEAM_MOST_HINTS];
    uint32_t count;
    char words[2048];
} seam_hints;

/// The window, and all that draws into it.
typedef struct seam_display {
    void *window; ///< NULL when headless.
    seam_window_state state;
    bool wanted_lock;
    bool alt_is_down;
    seam_device *device;
    seam_compositor *compositor;
    seam_layers *layers;
    seam_renderer *renderer;
    seam_canvas *canvas; ///< NULL when the engine cannot draw one.
    bool wanted_text;    ///< By the UI.
    seam_stats_overlay *overlay;
} seam_display;

struct seam_game {
    seam_game_desc desc;
    seam_error error;
    bool is_running;
    bool is_updating; ///< The world's systems are at work.

    seam_jobs *jobs;
    seam_world *world;
    seam_loader *loader;
    seam_input *input;
    seam_physics *physics;
    seam_audio *audio;
    seam_display display;
    seam_hints hints;
    seam_inspector *inspector; ///< NULL until it is first shown.
    seam_editor *editor;       ///< NULL unless its scene is being edited.
    seam_tracer outer_tracer;  ///< The descriptor's, for which the game's own stands in.
    seam_tracer tracer; ///< The game's own, which is zero in a frame whose times nobody wants.
    seam_plugins plugins;
    seam_watch watch;
    char *next_scene; ///< The name of one that was loaded during an update.
    seam_asset_source assets;
    struct seam_game_saves *saves;
    seam_game_settings settings;
    uint32_t level_changes; ///< The loader's count, as last followed.
};

/// Logs the failure that is in `game->error` already. Returns false.
bool seam_game_report(seam_game *game);

/// Keeps a failure that a part of the game has logged already. Returns false.
bool seam_game_adopt(seam_game *game, const seam_error *cause);

/// NULL also in a page, which is so spared the editor's code.
static inline seam_editor *seam_editor_of(const seam_game *game)
{
    return SEAM_IS_PAGE ? NULL : game->editor;
}

// assets.c
/// Tells the observer of the files that a scene needs, and watches them if the scene is watched.
void seam_assets_note_scene(seam_game *game, const seam_scene *scene);
/// Follows that, when the scene is a new version of the last.
void seam_assets_note_edit(seam_game *game, const seam_scene *scene);
/// Announces the assets that were saved.
void seam_assets_catch_up(seam_game *game);

// display.c
bool seam_display_open(seam_game *game);
void seam_display_close(seam_game *game);
bool seam_display_draw(seam_game *game);

// window_input.c
/// Passes on the window's input and size.
bool seam_display_poll(seam_game *game);

// hud.c
/// Joins the game to the world's UI.
bool seam_hud_start(seam_game *game);
bool seam_hud_open(seam_game *game);
void seam_hud_show_hints(seam_game *game, const seam_scene_info *info);

// scenes.c
/// Reads the scene of the descriptor, or gives NULL.
const seam_scene *seam_scenes_read(seam_game *game, const char *location);
/// Applies what has changed in the files of a live scene.
bool seam_scenes_reload(seam_game *game, const char *path);
/// Carries out a load that had to wait, and the changes of watched files.
void seam_scenes_catch_up(seam_game *game);
/// Takes on the level of a saved game that was loaded since the last call.
void seam_scenes_follow_save(seam_game *game);

#endif

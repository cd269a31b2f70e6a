// A world, its scenes and the ports, wired into a loop.
//
//     int main(int argc, char **argv)
//     {
//         const seam_game_desc game = {
//             .renderer = seam_soft_adapter(), .host = seam_sdl_host(), .setup = setup};
//         return seam_game_main(&game, argc, argv);
//     }
//
// To own the loop, use seam_game_create and seam_game_frame instead.
#ifndef SEAM_GAME_H
#define SEAM_GAME_H

#include <seam/arcade.h>
#include <seam/host.h>

SEAM_BEGIN_DECLARATIONS

#define SEAM_MAX_OTHER_RENDERERS 8

typedef struct seam_game seam_game;

/// All that it points to is borrowed for the game's life.
typedef struct seam_game_desc {
    const seam_render_adapter *renderer; ///< Required. The one line that chooses the engine.
    const seam_host *host;               ///< Gives a window and input. NULL is headless.
    /// Registers components, whose systems are then added, and may add other systems and spawn
    /// entities. Returning false ends the game.
    bool (*setup)(seam_game *game, void *user);
    const char *scene; ///< A path or URL that is loaded after `setup`. May be NULL.
    /// Asked in each frame, for a cause from outside such as a signal. May be NULL.
    bool (*should_quit)(void *user);
    void *user;

    const seam_canvas_adapter *canvas;   ///< NULL draws 2D with the renderer.
    const seam_physics_adapter *physics; ///< With NULL, bodies stand still.
    const seam_audio_adapter *audio;     ///< NULL is silence, and so is having no host.

    const char *title;      ///< Of the window. NULL takes it from the scene.
    uint32_t width, height; ///< Both 0 means 1280 x 720.
    bool fullscreen, no_vsync;
    uint32_t samples; ///< Antialiasing; 1 is off. 0 means 4 in a GPU's window, and otherwise 1.
    uint32_t threads; ///< 0 means one for each processor.
    uint64_t seed;    ///< 0 means 1.
    uint32_t steps_per_second; ///< 0 means 60.

    seam_files files;
    seam_image_decoder image_decoder;
    /// See seam_asset_source. seam_game_main sets it for --frames, --input and --record.
    bool waits_for_assets;
    const char *plugins; ///< A folder in which an unknown component is looked for. May be NULL.
    const char *saves; ///< The folder of slots and settings. NULL is one in the user's data folder.
    /// Makes a scene's warnings errors, and seam_game_main fail after any other. It also turns on
    /// seam_world_check_writes.
    bool strict;
    /// Applies each saved change of a scene file to the running game, and emits asset.changed for
    /// a file that it, or a model, atlas or map of it, names. A scene that does not load is then no
    /// failure, since the next save may mend it.
    bool watch;
    /// Turns on seam_world_detect_races, and has it watch the calls to the renderer too.
    bool detect_races;
    bool no_inspector_key; ///< Leaves F1 to the game.
    seam_context context;

    /// For seam_game_main: if not NULL, the program takes one argument, such as a "MODEL", and
    /// `*operand` is set to it before `setup` runs.
    const char *operand_name;
    const char **operand;
    /// For seam_game_main: what else --renderer may name. NULL entries are skipped.
    const seam_render_adapter *other_renderers[SEAM_MAX_OTHER_RENDERERS];

    /// Tells this game from every other, so that it always finds its own saves. NULL takes the
    /// `gameId` of the first scene.
    const char *game_id;
    /// Leaves out the components of <seam/arcade.h> that are not in <seam/components.h>, which
    /// frees their names and their events for the game's own.
    bool no_arcade;
    /// As in seam_loader_desc, with `user`, to register components only when a scene names them. It
    /// takes the place of `plugins`.
    bool (*resolve)(void *user, seam_loader *loader, const char *name, seam_error *error);
    seam_map_decoders map_decoders; ///< Without them, a TileMap reads neither XML nor Zstandard.
    /// The text of a file of settings, in place of the player's, which is then neither read nor
    /// written. seam_game_main sets it for --input.
    const char *settings;
    /// Reads font files, and sets scripts other than Latin, Greek and Cyrillic. May be NULL.
    const seam_text_adapter *text_adapter;
    seam_mesh_decoders mesh_decoders; ///< Without them, a model has neither Draco nor meshopt.
    /// A plug-in that is built from the same source as the game's own components. It is loaded only
    /// when `watch` sees it built again, and its components then take their place. May be NULL.
    const char *module;
} seam_game_desc;

/// Plays a game with the options of `seam run`, which override `desc`; `--help` lists them. A game
/// with no `setup` and no `scene` takes its scene from the arguments. Returns the exit status: 0
/// when done, 1 after bad input, a failure or a logged error that lost something, 2 for wrong
/// usage. No output replaces a file that is read through `files`, as all that scenes name is.
SEAM_API int seam_game_main(const seam_game_desc *desc, int argc, char **argv);

/// Opens the window, runs `setup` and loads the scene. Unlike other objects, it logs the cause of a
/// failure as well as filling `error`.
SEAM_API seam_game *seam_game_create(const seam_game_desc *desc, seam_error *error);

/// Not to be called from the game's own callbacks.
SEAM_API void seam_game_destroy(seam_game *game);

/// All are the game's, and valid while it lives. Systems reach the ports with seam_world_renderer
/// and the like.
SEAM_API const seam_error *seam_game_error(const seam_game *game);
SEAM_API seam_world *seam_game_world(const seam_game *game);
SEAM_API seam_loader *seam_game_loader(const seam_game *game);
SEAM_API seam_layers *seam_game_layers(const seam_game *game);

/// The game that a world belongs to, or NULL.
SEAM_API seam_game *seam_world_game(const seam_world *world);

/// Logs a failure and keeps it, as a `setup` that is about to return false should. Returns false.
SEAM_API bool seam_game_refuse(seam_game *game, const seam_error *cause);

/// Replaces what is in the world with a scene, and takes on its background and title. After a
/// failure nothing has changed. Inside a system or listener it only checks the scene, and the
/// replacement follows when the frame's systems are done.
SEAM_API bool seam_game_load(seam_game *game, const char *location);

/// As seam_loader_instantiate, for a scene that the game's loader keeps. The game also takes on its
/// background, title and hints.
SEAM_API const seam_instance *seam_game_instantiate(seam_game *game, const char *name,
                                                    const seam_instantiate_desc *desc);

/// Treats a file as one that a scene names: with `watch`, each save of it, or of a file that it
/// names as a model, emits asset.changed with this location. Fails only when memory has run out.
SEAM_API bool seam_game_watch_asset(seam_game *game, const char *location, seam_asset_kind kind);

/// Takes input, advances the world by `seconds` of real time, draws and shows the frame. Returns
/// false after a failure. Not to be called from the game's own callbacks.
SEAM_API bool seam_game_frame(seam_game *game, double seconds);

/// Runs frames in real time while the game is running. Returns false after a failure.
SEAM_API bool seam_game_run(seam_game *game);

/// False once the window was closed or the game has quit.
SEAM_API bool seam_game_is_running(const seam_game *game);
SEAM_API void seam_game_quit(seam_game *game);

/// Measures the layers, and draws the figures over the frame.
SEAM_API bool seam_game_show_stats(seam_game *game, bool shown);

/// Shows the inspector over the frame, as F1 does. See docs/inspector.md.
SEAM_API bool seam_game_show_inspector(seam_game *game, bool shown);

/// These do nothing without a window. Alt+Enter and F11 switch fullscreen too.
SEAM_API void seam_game_set_fullscreen(seam_game *game, bool fullscreen);
SEAM_API void seam_game_set_vsync(seam_game *game, bool vsync);
SEAM_API void seam_game_set_text_input(seam_game *game, bool enabled);

/// The last frame, with all its layers: as seam_compositor_read_pixels, and as a PNG file.
SEAM_API bool seam_game_read_pixels(seam_game *game, uint8_t *pixels, size_t size);
SEAM_API bool seam_game_save_png(seam_game *game, const char *path);

// ---- Plug-ins ----

/// Raised whenever a plug-in built before could no longer run. Other versions are refused.
#define SEAM_PLUGIN_VERSION 2

/// What a shared library named after its component exports, under the name `seam_plugin_entry`.
typedef struct seam_plugin {
    uint32_t version; ///< SEAM_PLUGIN_VERSION.
    const seam_registration *components;
    uint32_t component_count;
} seam_plugin;

/// A plug-in defines this; the library does not.
SEAM_API extern const seam_plugin seam_plugin_entry;

/// Loads every plug-in in the folder, as a list of all components needs. Playing loads only those
/// that a scene uses.
SEAM_API bool seam_game_load_plugins(seam_game *game);

SEAM_END_DECLARATIONS

#endif

// The files that a game's scenes and assets name: who is told of them, and what follows a save.
#include "assets/internal.h"
#include "base/internal.h"
#include "files/internal.h"
#include "game/game.h"
#include "game/internal.h"

typedef struct asset_search {
    seam_game *game;
    seam_watched_asset *watched; ///< NULL when nothing is watched.
    bool is_whole;
} asset_search;

static void note_file(void *user, const char *location)
{
    asset_search *search = user;
    const seam_game_desc *desc = &search->game->desc;
    if (seam_location_has_scheme(location)) {
        return;
    }
    if (desc->files.observer.needs != NULL) {
        desc->files.observer.needs(desc->files.observer.user, location);
    }
    if (search->watched != NULL) {
        search->is_whole &= seam_watch_part(search->watched, location, &desc->context.allocator);
    }
}

/// Only a file on disk is looked into, since a pipe or a game's own source may not read twice.
static bool note_files(seam_game *game, const char *path, seam_asset_kind kind,
                       seam_watched_asset *watched)
{
    asset_search search = {game, watched, true};
    note_file(&search, path);
    if (seam_asset_kind_names_files(kind) && game->desc.files.local.read == NULL &&
        seam_file_identity_of(path).type == SEAM_FILE_REGULAR) {
        const seam_asset_file_desc desc = {path, kind, game->desc.files,
                                           .context = game->desc.context,
                                           .map_decoders = game->desc.map_decoders};
        seam_asset_file_list(&desc, note_file, &search);
    }
    return search.is_whole ||
           seam_game_fail(game, SEAM_ERROR_MEMORY, "out of memory to watch %s", path);
}

static bool note_asset(seam_game *game, const char *location, seam_asset_kind kind, bool watches)
{
    if (seam_location_has_scheme(location) ||
        (!watches && game->desc.files.observer.needs == NULL)) {
        return true;
    }
    seam_watched_asset *watched = NULL;
    if (watches) {
        watched = seam_watch_asset(&game->watch, location, &game->desc.context.allocator);
        if (watched == NULL) {
            return seam_game_fail(game, SEAM_ERROR_MEMORY, "out of memory to watch %s", location);
        }
        watched->kind = seam_asset_kind_names_files(kind) ? kind : watched->kind;
    }
    return note_files(game, location, kind, watched);
}

bool seam_game_watch_asset(seam_game *game, const char *location, seam_asset_kind kind)
{
    if (location == NULL) {
        return seam_game_fail(game, SEAM_ERROR_ARGUMENT, "seam_game_watch_asset needs a path");
    }
    return note_asset(game, location, kind, game->desc.watch);
}

void seam_assets_note_scene(seam_game *game, const seam_scene *scene)
{
    uint32_t count = 0;
    const char *const *locations = seam_scene_assets(scene, &count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t kinds = seam_scene_asset_kinds(scene, i);
        for (seam_asset_kind kind = 0; kinds != 0; kind++, kinds >>= 1) {
            if ((kinds & 1) != 0) {
                note_asset(game, locations[i], kind,
                           seam_watch_is_active(&game->watch) && kind != SEAM_ASSET_INCLUDE);
            }
        }
    }
}

// ---- Saves ----

static void note_reload(const seam_game *game, const char *path)
{
    const seam_diagnostic note = {SEAM_SEVERITY_NOTE, path, .message = "reloaded"};
    seam_log_diagnostic(&game->desc.context.logger, &note);
}

static void forgive(const seam_game *game, const seam_watched_asset *asset)
{
    for (uint32_t i = 0; i < asset->file_count; i++) {
        seam_tally_forgive(&game->desc.context.logger, asset->files[i].path);
    }
}

void seam_assets_note_edit(seam_game *game, const seam_scene *scene)
{
    seam_tally_forgive(&game->desc.context.logger, seam_scene_origin(scene));
    // What the edit took out of the scene is no longer missed.
    for (uint32_t i = 0; i < game->watch.asset_count; i++) {
        if (game->watch.assets[i].edition + 1 == game->watch.edition) {
            forgive(game, &game->watch.assets[i]);
        }
    }
    if (seam_editor_is_playing(seam_editor_of(game))) {
        note_reload(game, seam_scene_origin(scene));
    }
}

static void announce(seam_game *game, seam_watched_asset *asset)
{
    const char *path = asset->files[0].path;
    // If this version is broken too, whoever reads it will say so anew.
    forgive(game, asset);
    note_files(game, path, asset->kind, asset);
    seam_bus *bus = seam_world_bus(game->world);
    const seam_event changed = seam_bus_define(bus, "asset.changed", &seam_asset_payload_type);
    if (changed.id != 0 &&
        seam_bus_emit(bus, changed, (seam_entity){0}, &(seam_asset_payload){path})) {
        note_reload(game, path);
    }
}

void seam_assets_catch_up(seam_game *game)
{
    for (uint32_t i = 0; i < game->watch.asset_count; i++) {
        if (seam_watched_asset_changed(&game->watch.assets[i])) {
            announce(game, &game->watch.assets[i]);
        }
    }
}

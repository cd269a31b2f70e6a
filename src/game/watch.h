// Noticing that files were saved.
//
// Files are polled by path. That sees a save by renaming, a file that comes back after it was
// deleted, and a link that points somewhere new, on any file system.
#ifndef SEAM_GAME_WATCH_H
#define SEAM_GAME_WATCH_H

#include "base/internal.h"

#include <seam/types.h>

typedef struct seam_watched_file {
    char *path;
    seam_file_stamp reported, seen;
    uint32_t polls_unchanged;
} seam_watched_file;

typedef struct seam_watched_asset {
    seam_watched_file *files; ///< Its own, and then those that it names.
    uint32_t file_count, file_capacity;
    seam_asset_kind kind; ///< Any that it has which can name other files.
    uint32_t edition;     ///< The last that named it.
} seam_watched_asset;

typedef struct seam_watch {
    seam_watched_file scene;
    seam_watched_asset includes; ///< Of every scene that was read.
    seam_watched_asset *assets;
    uint32_t asset_count, asset_capacity;
    uint32_t edition; ///< Counts the scenes, and the versions of them, that have started.
} seam_watch;

/// Watches this scene, from this version, in place of any other.
bool seam_watch_scene(seam_watch *watch, const char *path, seam_file_stamp version,
                      const seam_allocator *allocator);

/// Finds or adds an asset of this edition. It is valid until the next is added; NULL when memory
/// has run out.
seam_watched_asset *seam_watch_asset(seam_watch *watch, const char *path,
                                     const seam_allocator *allocator);

/// Adds a file to an asset's, unless it is among them.
bool seam_watch_part(seam_watched_asset *asset, const char *path, const seam_allocator *allocator);

void seam_watched_asset_release(seam_watched_asset *asset, const seam_allocator *allocator);

bool seam_watch_is_active(const seam_watch *watch);
void seam_watch_release(seam_watch *watch, const seam_allocator *allocator);

/// True once for each new version, when it has stayed the same for a few polls.
bool seam_watched_file_changed(seam_watched_file *file);
bool seam_watched_asset_changed(seam_watched_asset *asset);
bool seam_watched_scene_changed(seam_watch *watch);

#endif

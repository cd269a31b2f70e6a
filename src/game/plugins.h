// Components that live in shared libraries, each named after its component.
#ifndef SEAM_GAME_PLUGINS_H
#define SEAM_GAME_PLUGINS_H

#include "game/internal.h"
#include "game/watch.h"

/// Set the first three members and leave the rest zero.
typedef struct seam_plugins {
    const char *folder; ///< NULL when there are no plug-ins.
    seam_allocator allocator;
    bool watches;
    seam_watched_asset files;
    void **libraries;
    uint32_t count, capacity;
} seam_plugins;

bool seam_plugins_check_folder(const seam_plugins *plugins, seam_error *error);

/// A loader's resolver; `user` is the seam_plugins.
bool seam_plugins_resolve(void *user, seam_loader *loader, const char *name, seam_error *error);

bool seam_plugins_load_all(seam_plugins *plugins, seam_loader *loader, seam_error *error);

/// If they are watched, so is this library. Each that is loaded is.
bool seam_plugins_watch(seam_plugins *plugins, const char *path, seam_error *error);

/// Swaps in each watched library that has been built again. Call it between frames.
void seam_plugins_catch_up(seam_plugins *plugins, seam_loader *loader, const seam_logger *logger);

/// Only after the world and the loader, which point into the libraries.
void seam_plugins_release(seam_plugins *plugins);

#endif

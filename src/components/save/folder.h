// The folder of a world's saves, which its owner may look after.
#ifndef SEAM_COMPONENTS_SAVE_FOLDER_H
#define SEAM_COMPONENTS_SAVE_FOLDER_H

#include <seam/arcade/saves.h>

/// Those that can fail return false and fill `error`.
typedef struct seam_saves_owner {
    /// Runs before each use of the folder, and may choose another.
    bool (*open)(void *user, bool writes, seam_error *error);
    /// Runs before a slot is deleted, to delete what it could come back from.
    bool (*forget)(void *user, const char *key, const char *name, seam_error *error);
    void *user;
} seam_saves_owner;

/// A seam_saves_owner. It is optional.
extern const seam_service seam_saves_owner_service;

/// Sets `*folder`, to NULL if none is known.
bool seam_saves_open(const seam_world *world, bool writes, const char **folder, seam_error *error);
bool seam_saves_forget(const seam_world *world, const char *key, const char *name,
                       seam_error *error);

#endif

// What the game takes from the components, besides <seam/components.h>: saves and settings.
#ifndef SEAM_COMPONENTS_INTERNAL_H
#define SEAM_COMPONENTS_INTERNAL_H

#include "base/internal.h"

#include <seam/arcade/camera.h>
#include <seam/arcade/saves.h>

// ---- The folder of a world's saves, which its owner may look after ----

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

/// Lets each Menu that opens once open again, as in a game that has just started.
void seam_world_forget_menus(const seam_world *world);

// ---- The settings, as widgets reach them ----

/// A name is "fullscreen", or that of a value of the game's own.
typedef struct seam_settings_owner {
    /// These two fail quietly for a value that is missing or of another kind.
    bool (*get_number)(void *user, const char *name, double *number);
    const char *(*get_text)(void *user, const char *name);
    void (*set_number)(void *user, const char *name, double number, bool is_bool);
    void (*set_text)(void *user, const char *name, const char *text);
    void *user;
} seam_settings_owner;

/// A seam_settings_owner. It is optional.
extern const seam_service seam_settings_owner_service;

// ---- Names ----
// The name of a slot or a storage key, as the name of a file or a folder.

#define SEAM_SLOT_EXTENSION ".json"

typedef struct seam_slot_spelling {
    char text[3 * SEAM_MAX_SLOT_NAME + sizeof SEAM_SLOT_EXTENSION];
} seam_slot_spelling;

bool seam_slot_name_fits(const char *name);

/// Windows keeps some names for devices, with any extension and in any folder.
bool seam_slot_name_is_device(const char *name);

/// Writes as %XX every ASCII character but letters, digits, `-` and `_`, and all of the first
/// `escaped` characters. The name must fit; `extension` is SEAM_SLOT_EXTENSION or empty.
seam_slot_spelling seam_slot_spell(const char *name, uint32_t escaped, const char *extension);

/// Undoes that. False for an entry of a folder that it would not have named so.
bool seam_slot_read_name(const char *entry, const char *extension,
                         char name[SEAM_MAX_SLOT_NAME + 1]);

/// The entry of `folder` that has this name. If there is none, the plainest spelling that is free
/// on every system: one that is no device, and differs from each entry by more than case.
seam_slot_spelling seam_slot_entry(const char *folder, const char *name, const char *extension);

// ---- Files ----
// Slots as files in a folder. Those that can fail return false and fill `error`.

typedef struct seam_slot_folder {
    const char *root; ///< May be NULL, which is an error.
    const char *key;  ///< Names a folder in it.
    const seam_allocator *allocator;
} seam_slot_folder;

/// The caller frees the path. A NULL name gives the folder itself.
bool seam_slot_path(const seam_slot_folder *folder, const char *name, seam_bytes *path,
                    seam_error *error);

bool seam_slot_remove(const char *path, seam_error *error);

/// Makes the folders on the way to a file.
bool seam_slot_make_folders(char *path, seam_error *error);

/// Makes the folders too.
bool seam_slot_write(char *path, const seam_bytes *text, seam_error *error);

typedef bool (*seam_slot_visitor)(void *user, const char *name, const char *path);

/// Calls `visit` for each slot, until it returns false.
bool seam_slot_visit_names(const seam_slot_folder *folder, seam_slot_visitor visit, void *user,
                           seam_error *error);

/// As seam_slot_list.
bool seam_slot_visit_newest_first(const seam_slot_folder *folder,
                                  void (*visit)(void *user, const seam_slot_info *slot), void *user,
                                  seam_error *error);

// ---- Bookmarks ----
// A place that is kept from one run of a game to the next, in its folder of saves.

/// The storage key that places are kept under.
#define SEAM_BOOKMARK_KEY "places"

/// Returns false, leaving `place` alone, when none was kept or it cannot be read.
bool seam_bookmark_read(const seam_world *world, const char *key, seam_place_payload *place);

/// Returns false after a warning.
bool seam_bookmark_write(const seam_world *world, const char *key, const seam_place_payload *place);

#endif

// What tells one game from another, and the marker file that says whose a folder of saves is.
#ifndef SEAM_GAME_IDENTITY_H
#define SEAM_GAME_IDENTITY_H

#include "base/internal.h"
#include "components/internal.h"
#include "scene/internal.h"

/// No storage key is spelt with a dot, so none has this name.
#define SEAM_MARKER_FILE ".game.json"

/// All of it is in the marker. Text that is not known is empty.
typedef struct seam_identity {
    uint64_t id, title;                    ///< Hashes; 0 for none.
    char location[SEAM_MAX_PATH];          ///< Of its first scene, or of its program.
    char root[SEAM_MAX_PATH];              ///< As a reference from there.
    seam_fingerprint names;                ///< Of its entities and its own components.
    char old_name[SEAM_MAX_SLOT_NAME + 1]; ///< Of the folder that version 1.0 gave it.
} seam_identity;

// marker.c

/// Fails when the folder has none that can be read. A failure of the disk gives a warning.
bool seam_marker_read(const char *folder, const seam_context *context, seam_identity *marker,
                      seam_error *error);

/// Makes the folder if need be. A marker that says the same already is left alone.
bool seam_marker_write(const char *folder, const seam_allocator *allocator,
                       const seam_identity *marker, seam_error *error);

// identity.c

/// Whether two locations end with the same name.
bool seam_same_file_name(const char *a, const char *b);

/// The start of a folder's name, for people to know it by.
typedef struct seam_slug {
    char text[25];
} seam_slug;

seam_slug seam_slug_of(const char *name);

/// Finds the folder in `home` that is the game's, or else a free name for it. It writes nothing.
bool seam_identity_find_folder(const seam_identity *game, const char *home, seam_slug slug,
                               const seam_context *context, char folder[SEAM_MAX_PATH],
                               seam_error *error);

#endif

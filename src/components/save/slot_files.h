// Slots as files in a folder. Those that can fail return false and fill `error`.
#ifndef SEAM_COMPONENTS_SAVE_SLOT_FILES_H
#define SEAM_COMPONENTS_SAVE_SLOT_FILES_H

#include "base/internal.h"
#include "components/save/slot_names.h"

typedef struct seam_slot_shelf {
    const char *root; ///< May be NULL, which is an error.
    const char *key;  ///< Names a folder in it.
    const seam_allocator *allocator;
} seam_slot_shelf;

/// The caller frees the path. A NULL name gives the shelf's own folder.
bool seam_slot_path(const seam_slot_shelf *shelf, const char *name, seam_bytes *path,
                    seam_error *error);

bool seam_slot_remove(const char *path, seam_error *error);

/// Makes the folders on the way to a file.
bool seam_slot_make_folders(char *path, seam_error *error);

/// Makes the folders too.
bool seam_slot_write(char *path, const seam_bytes *text, seam_error *error);

typedef bool (*seam_slot_visitor)(void *user, const char *name, const char *path);

/// Calls `visit` for each slot, until it returns false.
bool seam_slot_visit_names(const seam_slot_shelf *shelf, seam_slot_visitor visit, void *user,
                           seam_error *error);

/// As seam_slot_list.
bool seam_slot_visit_newest_first(const seam_slot_shelf *shelf,
                                  void (*visit)(void *user, const seam_slot_info *slot), void *user,
                                  seam_error *error);

#endif

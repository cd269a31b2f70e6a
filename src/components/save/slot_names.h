// The name of a slot or a storage key, as the name of a file or a folder.
#ifndef SEAM_COMPONENTS_SAVE_SLOT_NAMES_H
#define SEAM_COMPONENTS_SAVE_SLOT_NAMES_H

#include <seam/arcade/saves.h>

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

#endif

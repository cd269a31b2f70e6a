// Saved games in named slots.
//
// A slot is a portable saved game (see seam_save_desc) in the file
// <folder>/<storageKey>/<name>.json. Any name of 1 to 80 bytes will do, and case counts: what a
// file system could mistake is written as %XX. docs/saving.md says which folder a game gets.
#ifndef SEAM_ARCADE_SAVES_H
#define SEAM_ARCADE_SAVES_H

#include <seam/scene.h>

SEAM_BEGIN_DECLARATIONS

#define SEAM_MAX_SLOT_NAME 80

/// What slots need. A game provides it; without one, provide your own as seam_saves_service.
typedef struct seam_saves {
    seam_loader *loader;
    const char *folder; ///< It is made when first needed. A game's may change until then.
} seam_saves;

SEAM_API extern const seam_service seam_saves_service;

/// "SaveLoad". The oldest one counts; with none, its defaults do. Loading a whole world leaves its
/// settings as they are now.
typedef struct seam_save_load {
    bool auto_save_enabled;
    float auto_save_interval; ///< In real seconds.
    const char *auto_save_slot;
    int32_t max_slots;
    const char *storage_key;
    bool progress_only;
} seam_save_load;

SEAM_API extern const seam_type seam_save_load_type;

/// While an active entity has this tag, automatic saves wait. A Round that is lost has it, so that
/// the last save which can be played on is kept.
#define SEAM_NO_AUTOSAVE_TAG "noAutosave"

// Each function below needs seam_components_install. When it fails it returns false, logs the cause
// and emits saveload.error.

/// These two act at once, so call them between steps and outside any loop. From a system or a
/// listener, emit saveload.save or saveload.load, which wait for the end of the step.
/// `metadata` is any JSON, or NULL. A new slot beyond `max_slots` is refused.
SEAM_API bool seam_slot_save(seam_world *world, const char *name, const char *metadata);
/// Its level becomes the one that a restart starts. A slot that is missing or has a mistake in it
/// changes nothing.
SEAM_API bool seam_slot_load(seam_world *world, const char *name);

/// A slot that is not there is no failure.
SEAM_API bool seam_slot_exists(seam_world *world, const char *name);

SEAM_API bool seam_slot_delete(seam_world *world, const char *name);

/// The slot's JSON, which the caller frees with the world's allocator.
SEAM_API bool seam_slot_export(seam_world *world, const char *name, seam_bytes *text);

/// Checks exported text, and stores it under any name.
SEAM_API bool seam_slot_import(seam_world *world, const char *name, const char *text, size_t size);

typedef struct seam_slot_info {
    const char *name;
    double timestamp;     ///< Milliseconds since 1970; 0 if the file is damaged.
    const char *metadata; ///< JSON, or NULL.
} seam_slot_info;

/// Calls `visit` for each slot, newest first. What it is given lasts for the call.
SEAM_API bool seam_slot_list(seam_world *world,
                             void (*visit)(void *user, const seam_slot_info *slot), void *user);

/// Of every saveload event. What does not apply is NULL or 0.
typedef struct seam_slot_payload {
    const char *slot_name;
    double timestamp;
    int32_t entity_count;
    const char *error;
} seam_slot_payload;

SEAM_API extern const seam_type seam_slot_payload_type;

SEAM_END_DECLARATIONS

#endif

// What the SaveLoad component (save_load.c) and the slot functions (slots.c) share.
#ifndef SEAM_COMPONENTS_SAVE_SAVE_LOAD_H
#define SEAM_COMPONENTS_SAVE_SAVE_LOAD_H

#include "components/library.h"

#define SEAM_SAVE_LOAD_SYSTEM "SaveLoad"

typedef enum seam_slot_event {
    SEAM_SLOT_SAVING,
    SEAM_SLOT_SAVED,
    SEAM_SLOT_CREATED,
    SEAM_SLOT_AUTOSAVE,
    SEAM_SLOT_LOADING,
    SEAM_SLOT_LOADED,
    SEAM_SLOT_DELETED,
    SEAM_SLOT_ERROR,
    SEAM_SLOT_EVENT_COUNT,
} seam_slot_event;

/// The oldest SaveLoad, or the defaults.
const seam_save_load *seam_save_load_settings(const seam_system *system);

#endif

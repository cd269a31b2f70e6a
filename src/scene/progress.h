// The keys of a file that hold a game's progress: "pools" and "savedGame".
#ifndef SEAM_SCENE_PROGRESS_H
#define SEAM_SCENE_PROGRESS_H

#include "scene/internal.h"

typedef struct seam_saved_pool {
    const char *name;
    seam_list live, parked; ///< Of seam_entity, oldest first.
    const char *blueprint;  ///< It is read as an entity is, into a record of its own.
    seam_entity original;
} seam_saved_pool;

typedef struct seam_saved_timer {
    const char *event;
    seam_entity entity;
    double due, seconds;
    bool repeats;
} seam_saved_timer;

typedef struct seam_saved_pack {
    const char *name;
    seam_list slots; ///< Of int32_t.
} seam_saved_pack;

/// JSON has no numbers of 64 bits, so those are hexadecimal text.
typedef struct seam_saved_game {
    double timestamp;
    const char *metadata;
    double step, game_seconds;
    float time_scale;
    bool paused;
    const char *seed, *random;
    seam_list timers;       ///< Of seam_saved_timer, oldest first.
    seam_list pages;        ///< Of text: the signature of each page's group.
    seam_list packs;        ///< Of seam_saved_pack.
    const char *singletons; ///< Read as an entity is.
    const char *level;      ///< A path, written as those of assets are.
    const char *systems;    ///< Each member is read by the table of its seam_saved_state.
    bool progress_only;
    bool has_progress_only;
    const char *arrival; ///< See the loader's.
} seam_saved_game;

extern const seam_type seam_saved_pool_type, seam_saved_game_type;
extern const seam_field seam_saved_pool_element;

#endif

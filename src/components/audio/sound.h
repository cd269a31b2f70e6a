// What the files of Sound share.
#ifndef SEAM_COMPONENTS_AUDIO_SOUND_H
#define SEAM_COMPONENTS_AUDIO_SOUND_H

#include "assets/internal.h"
#include "audio/internal.h"
#include "components/shared.h"

typedef enum sound_file_state {
    SOUND_FILE_UNUSABLE,
    SOUND_FILE_PENDING, ///< On its way to a page. `asset.changed` tells when it has come.
    SOUND_FILE_READABLE,
} sound_file_state;

// ---- sound.c ----

/// What a Sound has been asked to do, and how far it has got. It goes by steps, whether or not
/// anything can be heard.
typedef struct seam_sound_cue {
    int32_t edition;      ///< Changes when the sync is to look. It compares nothing else.
    uint64_t source_hash; ///< Of the `src` that was last looked at.
    uint64_t event_hash;  ///< Of the `play_on` that was last looked at.
    uint32_t starts;      ///< Counts each time that it was to play.
    uint32_t fades;       ///< Counts each time that its volume was to glide.
    seam_playhead start;  ///< Where the newest play was to begin: at the start, but after a load.
    seam_playhead head;   ///< Where that play is now.
    seam_volume_ramp volume;
    sound_file_state file_state;
    bool was_wanted; ///< By `playing` and `autoplay`, when they were last looked at.
} seam_sound_cue;

extern const seam_type seam_sound_cue_type;

/// Has the sync start a play that has got so far.
void seam_sound_cue_play(seam_sound_cue *cue, seam_playhead head);

/// Has the sync bring the volume from where it is to `goal`.
void seam_sound_cue_fade(seam_sound_cue *cue, float goal, float seconds);

// ---- files.c ----

typedef struct sound_file {
    seam_cached_asset cached;
    sound_file_state state;
    seam_audio_clip clip; ///< Null without an audio port, and when it cannot be decoded.
    /// That of the version before, on which voices play until the sync has moved them.
    seam_audio_clip older_clip;
} sound_file;

/// These make the system's state the world's cache of files, and free it.
bool seam_sound_files_open(seam_system *system);
void seam_sound_files_close(seam_system *system);

/// NULL while that system is not there.
seam_asset_cache *seam_sound_files(const seam_world *world);

/// The file is left in the cache, where the sync finds it in this frame.
sound_file_state seam_sound_file_state(const seam_world *world, const char *location);

/// Reads a file again, if a Sound has it. A version that is broken does not replace a good one.
void seam_sound_file_refresh(seam_world *world, const char *location);

// ---- voices.c ----

extern const seam_sync_desc seam_sound_sync;
extern const seam_system_desc seam_sound_listener_system;

// ---- saves.c ----

extern const seam_saved_state seam_sound_saved_state;

#endif

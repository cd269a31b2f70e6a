// What a Sound has been asked to do, for the system that tells the audio port.
#ifndef SEAM_COMPONENTS_AUDIO_SOUND_H
#define SEAM_COMPONENTS_AUDIO_SOUND_H

#include "assets/internal.h"

#include <seam/arcade.h>

typedef struct seam_sound_file {
    seam_cached_asset cached;
    bool is_readable;
    seam_audio_clip clip; ///< Null without an audio port, and when it cannot be decoded.
    /// That of the version before, on which voices play until the sync has moved them.
    seam_audio_clip older_clip;
} seam_sound_file;

/// The world's cache of seam_sound_file.
seam_asset_cache *seam_sound_files(const seam_world *world);

typedef struct seam_sound_cue {
    uint64_t source_hash; ///< Of the `src` that was last looked at.
    uint64_t event_hash;  ///< Likewise of `play_on`.
    int64_t start_step;   ///< When it was at its start, by seam_sound_now.
    double start_seconds; ///< How far in it was last to play from: 0 but after a load.
    uint32_t edition;     ///< Rises when its file is read again, so that the sync looks.
    uint32_t starts;      ///< Counts each time that it was to play.
    bool is_readable;
    bool is_on;
    bool was_wanted; ///< By `playing` and `autoplay`, when they were last looked at.
    bool unused[5];  ///< It fills what would be padding.
} seam_sound_cue;

extern const seam_type seam_sound_cue_type;

/// The steps that have begun. Like sounds, they go on in a pause and ignore the time scale.
int64_t seam_sound_now(const seam_world *world);

#endif

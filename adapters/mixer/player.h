// One play of a clip, brought to the device's rate and to its pitch.
#ifndef SEAM_MIXER_PLAYER_H
#define SEAM_MIXER_PLAYER_H

#include "clip.h"

#include <seam/audio_adapter.h>

enum {
    FRAMES_PER_SECOND = 48000,
    FRAMES_PER_BUFFER = 1024,
};

typedef struct mixer_player mixer_player;

typedef struct player_desc {
    mixer_clip clip;
    bool loops;
    double seconds;
    seam_audio_mix mix;
} player_desc;

/// NULL when there is nothing to play. A fine one resamples with libsamplerate's sinc filter. Any
/// other does so linearly, which is far cheaper, and its clip must have its samples.
mixer_player *seam_mixer_player_create(const player_desc *desc, bool is_fine);
void seam_mixer_player_destroy(mixer_player *player);

/// Adds at most FRAMES_PER_BUFFER frames to `output`. Returns false when the clip has finished.
bool seam_mixer_player_mix(mixer_player *player, const seam_audio_mix *mix, float *output,
                           uint32_t frame_count);

#endif

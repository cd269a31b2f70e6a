// What the files of the audio port share.
#ifndef SEAM_AUDIO_PORT_H
#define SEAM_AUDIO_PORT_H

#include "audio/internal.h"
#include "base/internal.h"

enum {
    BUS_COUNT = SEAM_AUDIO_BUS_MASTER + 1
};

typedef struct audio_listener {
    seam_vec3 position;
    seam_vec3 right; ///< Of length 1.
} audio_listener;

typedef struct clip_record {
    uint64_t id;
    uint32_t voices;
    bool is_claimed;
    seam_open_file *file; ///< NULL unless the adapter streams from it.
} clip_record;

/// Its slot is its channel in the adapter. A voice keeps the plays that have ended, to use again.
typedef struct play_record {
    uint64_t id;
    uint32_t older; ///< The voice's next play, or SEAM_NO_SLOT.
    bool is_active;
    bool is_paused; ///< Whether the world is, as it was last told.
    seam_playhead head;
    seam_audio_mix mix; ///< As the adapter has it.
} play_record;

typedef struct voice_record {
    uint64_t id;
    uint32_t clip;
    uint32_t newest_play;
    uint32_t play_count, active_count;
    seam_voice_desc desc;
    seam_volume_ramp volume;
} voice_record;

struct seam_audio {
    seam_audio_desc desc;
    bool has_tried_device;
    void *engine; ///< NULL in silence.
    seam_error error;
    audio_listener listener;
    float bus_volumes[BUS_COUNT];
    seam_random random;
    seam_handle_pool clips, voices, plays;
};

// ---- audio.c. A failure is reported as one of `function`. ----

/// Returns false.
bool seam_audio_fail(seam_audio *audio, const char *function, seam_error_code code,
                     const char *cause);
bool seam_audio_check_numbers(seam_audio *audio, const char *function, const void *floats,
                              size_t size);
bool seam_audio_check_bus(seam_audio *audio, const char *function, seam_audio_bus bus);
void *seam_audio_find(seam_audio *audio, const char *function, const seam_handle_pool *pool,
                      uint64_t id);
void *seam_audio_add(seam_audio *audio, const char *function, seam_handle_pool *pool);

/// Only the first call tries.
void seam_audio_open_device(seam_audio *audio);

// ---- clips.c ----

void seam_audio_free_clip_if_unused(seam_audio *audio, const clip_record *clip);

// ---- gains.c ----

/// How loud a voice is on the left and on the right.
seam_vec2 seam_audio_gains_of(const seam_audio *audio, const voice_record *voice);

// ---- plays.c ----

/// Gives a voice all the plays that `desc` lets it have at once, so that playing never allocates.
bool seam_plays_reserve(seam_audio *audio, const char *function, voice_record *voice,
                        const seam_voice_desc *desc);
void seam_plays_release(seam_audio *audio, voice_record *voice);

bool seam_plays_start(seam_audio *audio, const char *function, voice_record *voice,
                      const seam_playhead *head, bool is_paused);
void seam_plays_stop(seam_audio *audio, voice_record *voice);
void seam_plays_advance(seam_audio *audio, voice_record *voice, float seconds, bool is_paused);

/// Ends the plays that have faded out or come to the end of their clip.
void seam_plays_prune(seam_audio *audio, voice_record *voice);

/// Tells the adapter of what has changed in how they sound.
void seam_plays_mix(seam_audio *audio, const voice_record *voice);

#endif

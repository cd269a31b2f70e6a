// Sounds, the same on every engine. The Sound component uses this; see docs/audio.md.
//
// A call with a null or stale handle, or a number that is not finite, changes nothing, returns
// false or null and is reported; destroying a null handle is silent.
#ifndef SEAM_AUDIO_H
#define SEAM_AUDIO_H

#include <seam/audio_adapter.h>

SEAM_BEGIN_DECLARATIONS

typedef struct seam_audio seam_audio;

// clang-format off
typedef struct seam_audio_clip { uint64_t id; } seam_audio_clip;
typedef struct seam_voice { uint64_t id; } seam_voice;
// clang-format on

typedef struct seam_audio_desc {
    const seam_audio_adapter *adapter; ///< Borrowed. NULL is silence.
    seam_context context;
    seam_audio_tap tap; ///< Optional.
} seam_audio_desc;

/// The device is opened for the first clip. If there is none, one notice says so, and every call
/// goes on succeeding in silence.
SEAM_API seam_audio *seam_audio_create(const seam_audio_desc *desc, seam_error *error);
SEAM_API void seam_audio_destroy(seam_audio *audio);

/// The last failure; valid while it lives.
SEAM_API const seam_error *seam_audio_error(const seam_audio *audio);

/// Where the ears are, and the direction of the right one. At first the origin, and +X.
SEAM_API bool seam_audio_set_listener(seam_audio *audio, seam_vec3 position, seam_vec3 right);

// ---- Clips ----

/// Whether these bytes start as a WAV or an Ogg file does.
SEAM_API bool seam_audio_recognizes(const void *bytes, size_t size);

/// Decodes a WAV or Ogg Vorbis file. The bytes are not kept.
SEAM_API seam_audio_clip seam_audio_clip_create(seam_audio *audio, const void *bytes, size_t size);

/// Voices that have it keep it, and go on.
SEAM_API bool seam_audio_clip_destroy(seam_audio *audio, seam_audio_clip clip);

// ---- Voices ----

/// As in Web Audio, with d the distance kept at or above `min_distance`:
typedef enum seam_distance_model {
    SEAM_DISTANCE_INVERSE,     ///< min / (min + rolloff * (d - min))
    SEAM_DISTANCE_LINEAR,      ///< 1 - rolloff * (d - min) / (max - min), with d at most max
    SEAM_DISTANCE_EXPONENTIAL, ///< (d / min) ^ -rolloff
} seam_distance_model;

/// Start from seam_voice_defaults().
typedef struct seam_voice_desc {
    float volume; ///< Each ear gets at most 1.
    seam_vec3 position;
    float min_distance, max_distance, rolloff;
    seam_distance_model distance_model;
    bool is_spatial; ///< Otherwise the position does not count.
    bool loops;      ///< Read when it starts to play.
} seam_voice_desc;

/// Volume 1, not spatial, and fading inversely from 1 unit away.
SEAM_API seam_voice_desc seam_voice_defaults(void);

/// A voice plays one clip, and starts out stopped. NULL is the defaults.
SEAM_API seam_voice seam_voice_create(seam_audio *audio, seam_audio_clip clip,
                                      const seam_voice_desc *desc);
SEAM_API bool seam_voice_destroy(seam_audio *audio, seam_voice voice);
SEAM_API bool seam_voice_set(seam_audio *audio, seam_voice voice, const seam_voice_desc *desc);

/// Plays it from its start.
SEAM_API bool seam_voice_play(seam_audio *audio, seam_voice voice);
/// Plays it as if it had started `seconds` ago: a loop wraps round, and any other sound may be
/// over. On an adapter that cannot seek, a loop plays from its start and any other sound is over.
SEAM_API bool seam_voice_play_from(seam_audio *audio, seam_voice voice, double seconds);
SEAM_API bool seam_voice_stop(seam_audio *audio, seam_voice voice);

/// It runs in real time, so gameplay should not ask. In silence a voice plays until it is stopped.
SEAM_API bool seam_voice_is_playing(seam_audio *audio, seam_voice voice);

/// How loud it is in the left and the right ear.
SEAM_API bool seam_voice_get_gains(seam_audio *audio, seam_voice voice, seam_vec2 *gains);

SEAM_END_DECLARATIONS

#endif

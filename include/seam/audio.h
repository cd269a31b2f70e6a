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

/// Lets `seconds` of real time pass for fades. A game calls this after each frame, with its world's
/// pause. A pause holds each play that began before the frame in which the pause did, unless its
/// voice is unpausable. Later plays, such as a menu's clicks, are heard.
SEAM_API bool seam_audio_update(seam_audio *audio, float seconds, bool is_paused);

// ---- Buses ----

/// The volume of a voice is multiplied by that of its bus. Effects and music then pass through the
/// master.
typedef enum seam_audio_bus {
    SEAM_AUDIO_BUS_EFFECTS,
    SEAM_AUDIO_BUS_MUSIC,
    SEAM_AUDIO_BUS_MASTER,
} seam_audio_bus;

/// At first 1. It is brought within 0 and 1, and is the player's setting, which no saved game
/// holds.
SEAM_API bool seam_audio_set_bus_volume(seam_audio *audio, seam_audio_bus bus, float volume);
/// 0 for a bus that does not exist.
SEAM_API float seam_audio_get_bus_volume(seam_audio *audio, seam_audio_bus bus);

// ---- Clips ----

/// Whether these bytes start as a WAV, Ogg, MP3 or FLAC file does.
SEAM_API bool seam_audio_recognizes(const void *bytes, size_t size);

/// Takes a WAV, Ogg, MP3 or FLAC file, whose bytes need last only for the call. A short one is
/// decoded whole. A long one is copied, and decoded as it plays.
SEAM_API seam_audio_clip seam_audio_clip_create(seam_audio *audio, const void *bytes, size_t size);

/// The same for the file at a path. A long one is not copied: it stays open, and is read as it
/// plays. If it is written to, its plays end.
SEAM_API seam_audio_clip seam_audio_clip_open(seam_audio *audio, const char *path);

/// Voices that have it keep it, and go on.
SEAM_API bool seam_audio_clip_destroy(seam_audio *audio, seam_audio_clip clip);

// ---- Voices ----

/// As in Web Audio, with d the distance kept at or above `min_distance`:
typedef enum seam_distance_model {
    SEAM_DISTANCE_INVERSE,     ///< min / (min + rolloff * (d - min))
    SEAM_DISTANCE_LINEAR,      ///< 1 - rolloff * (d - min) / (max - min), with d at most max
    SEAM_DISTANCE_EXPONENTIAL, ///< (d / min) ^ -rolloff
} seam_distance_model;

#define SEAM_MIN_PITCH 0.0625F
#define SEAM_MAX_PITCH 16.0F
#define SEAM_MAX_POLYPHONY 64

/// Start from seam_voice_defaults(). A number outside its range is brought within it.
typedef struct seam_voice_desc {
    float volume; ///< Each ear gets at most 1.
    seam_vec3 position;
    float min_distance, max_distance, rolloff;
    seam_distance_model distance_model;
    bool is_spatial; ///< Otherwise the position does not count.
    bool loops;      ///< Read when it starts to play.
    bool unpausable; ///< It plays on in a pause.
    /// Its speed: 2 is an octave higher, and half as long. 0 counts as 1.
    float pitch;
    /// From 0 to 1. With 0.1, each play takes a pitch at random within a tenth of `pitch`. The
    /// world's random numbers are not used.
    float pitch_variation;
    float fade_in;  ///< The seconds in which a play rises from silence.
    float fade_out; ///< The seconds in which a play that is stopped falls from its full volume.
    /// How many plays may sound at once; one more ends the oldest. 0 counts as 1, and a loop has 1.
    int32_t polyphony;
    seam_audio_bus bus;
} seam_voice_desc;

/// An effect with a volume, pitch and polyphony of 1. It is not spatial, and would get quieter
/// inversely from 1 unit away.
SEAM_API seam_voice_desc seam_voice_defaults(void);

/// A voice plays one clip, and starts out stopped. NULL is the defaults.
SEAM_API seam_voice seam_voice_create(seam_audio *audio, seam_audio_clip clip,
                                      const seam_voice_desc *desc);
/// Its plays end at once.
SEAM_API bool seam_voice_destroy(seam_audio *audio, seam_voice voice);

/// Plays that are under way change too. Another volume ends what seam_voice_fade began.
SEAM_API bool seam_voice_set(seam_audio *audio, seam_voice voice, const seam_voice_desc *desc);
/// Gives what was last set. During a fade, the volume is the one that it will end at.
SEAM_API bool seam_voice_get(seam_audio *audio, seam_voice voice, seam_voice_desc *desc);

/// Brings its volume evenly to `volume` over `seconds`, also in a pause. At 0 it goes on playing.
SEAM_API bool seam_voice_fade(seam_audio *audio, seam_voice voice, float volume, float seconds);

/// Plays it from its start.
SEAM_API bool seam_voice_play(seam_audio *audio, seam_voice voice);
/// Plays it from `seconds` into its clip. Past the end a loop wraps round, and any other is over.
SEAM_API bool seam_voice_play_from(seam_audio *audio, seam_voice voice, double seconds);
/// Ends all its plays, after their `fade_out`. One that a pause holds ends at once.
SEAM_API bool seam_voice_stop(seam_audio *audio, seam_voice voice);

/// True also while it fades out or is held. It runs in real time, so gameplay should not ask. In
/// silence a voice plays until it is stopped.
SEAM_API bool seam_voice_is_playing(seam_audio *audio, seam_voice voice);

/// How loud it is in the left and the right ear, after its bus and before any fade in or out.
SEAM_API bool seam_voice_get_gains(seam_audio *audio, seam_voice voice, seam_vec2 *gains);

SEAM_END_DECLARATIONS

#endif

// What an engine must do to play Seam's sounds. Games never include this header.
//
// The port (audio.h) works out buses, fades, overlap, pause and where a sound comes from. An
// adapter decodes clips, and mixes channels, each of which plays one clip at a time.
#ifndef SEAM_AUDIO_ADAPTER_H
#define SEAM_AUDIO_ADAPTER_H

#include <seam/files.h>
#include <seam/math.h>

SEAM_BEGIN_DECLARATIONS

/// Raised whenever a struct or rule in this header changes. Other versions are refused.
#define SEAM_AUDIO_ADAPTER_VERSION 2

/// Hears what goes to the speakers, on any thread: pairs of left and right, from -1 to 1.
typedef struct seam_audio_tap {
    void (*hear)(void *user, const float *samples, uint32_t frame_count,
                 uint32_t frames_per_second);
    void *user;
} seam_audio_tap;

/// How a channel sounds.
typedef struct seam_audio_mix {
    seam_vec2 gains; ///< Left and right, from 0 to 1.
    float pitch;     ///< The speed, from 1/16 to 16.
    bool is_paused;  ///< It is silent, and keeps its place.
} seam_audio_mix;

/// `self` is what `create` returned. Seam chooses the ids of clips and of channels, counting from 0
/// for each and reusing freed ones. A function that can fail fills `error`, which is never NULL.
/// All are required.
typedef struct seam_audio_adapter {
    uint32_t version; ///< SEAM_AUDIO_ADAPTER_VERSION.
    const char *name;

    /// Opens the device; with none it fails. The tap's `hear` may be NULL.
    void *(*create)(const seam_context *context, seam_audio_tap tap, seam_error *error);
    /// Frees every clip that is left, too.
    void (*destroy)(void *self);

    /// Takes a WAV, Ogg, MP3 or FLAC file, with no ID3 tag before it, and leaves a long one to be
    /// decoded as it plays. The file is open only for the call, or until the clip is freed if
    /// `*keeps_file` is made true. Seam closes it.
    bool (*load_clip)(void *self, uint32_t clip, seam_open_file *file, bool *keeps_file,
                      seam_error *error);
    /// Each channel that played it has been stopped.
    void (*free_clip)(void *self, uint32_t clip);

    /// Starts a clip on a channel that is stopped, `seconds` in. Past its end a loop wraps round,
    /// with no gap, and any other clip has finished.
    bool (*play)(void *self, uint32_t channel, uint32_t clip, bool loops, double seconds,
                 const seam_audio_mix *mix, seam_error *error);
    /// These three are called only between `play` and `stop`.
    void (*stop)(void *self, uint32_t channel);
    /// A fade comes as a step in each frame, so new gains are to be reached smoothly, within about
    /// 25 ms.
    void (*set_mix)(void *self, uint32_t channel, const seam_audio_mix *mix);
    /// Whether its clip has yet to finish.
    bool (*is_playing)(void *self, uint32_t channel);
} seam_audio_adapter;

SEAM_END_DECLARATIONS

#endif

// What an engine must do to play Seam's sounds. Games never include this header.
//
// The port (audio.h) works out how loud each sound is in each ear. An adapter decodes and mixes.
#ifndef SEAM_AUDIO_ADAPTER_H
#define SEAM_AUDIO_ADAPTER_H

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

/// `self` is what `create` returned. Seam chooses the ids of clips and of voices, counting from 0
/// for each and reusing freed ones. A function that can fail fills `error`, which is never NULL.
/// All but `play_from` are required.
typedef struct seam_audio_adapter {
    uint32_t version; ///< SEAM_AUDIO_ADAPTER_VERSION.
    const char *name;

    /// Opens the device; with none it fails. The tap's `hear` may be NULL.
    void *(*create)(const seam_context *context, seam_audio_tap tap, seam_error *error);
    /// Frees every clip that is left, too.
    void (*destroy)(void *self);

    /// Decodes a WAV or Ogg Vorbis file, whose bytes last only for the call.
    bool (*load_clip)(void *self, uint32_t clip, const void *bytes, size_t size, seam_error *error);
    /// No voice is playing it.
    void (*free_clip)(void *self, uint32_t clip);

    /// Starts a clip on a voice, in place of what that was playing. Gains run from 0 to 1.
    bool (*play)(void *self, uint32_t voice, uint32_t clip, bool loops, seam_vec2 gains,
                 seam_error *error);
    /// These three are called only for a voice that has played.
    void (*stop)(void *self, uint32_t voice);
    void (*set_gains)(void *self, uint32_t voice, seam_vec2 gains);
    bool (*is_playing)(void *self, uint32_t voice);

    /// As `play`, but `seconds` into the clip, which is above 0. Past its end a loop wraps round,
    /// and any other clip has finished.
    bool (*play_from)(void *self, uint32_t voice, uint32_t clip, bool loops, seam_vec2 gains,
                      double seconds, seam_error *error);
} seam_audio_adapter;

SEAM_END_DECLARATIONS

#endif

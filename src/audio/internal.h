// What Sound uses of src/audio, to follow its plays step by step and bring them back after a load.
#ifndef SEAM_AUDIO_INTERNAL_H
#define SEAM_AUDIO_INTERNAL_H

#include <seam/audio.h>

#define SEAM_VOICE_DEFAULTS                                                                        \
    {                                                                                              \
        .volume = 1, .min_distance = 1, .max_distance = 100, .rolloff = 1, .pitch = 1,             \
        .polyphony = 1                                                                             \
    }

// ---- How far a play has got ----

typedef struct seam_playhead {
    double seconds;  ///< Into the clip, whose length is not known here; so perhaps past its end.
    float variation; ///< From -1 to 1: its share of the voice's pitch_variation.
    float level;     ///< From 0 to 1: how far it has faded in, and not yet out.
    bool is_stopping;
    /// It began in this pause or in this frame, so a pause does not hold it.
    bool is_exempt;
} seam_playhead;

/// That of a new play.
seam_playhead seam_playhead_make(const seam_voice_desc *voice, seam_random *random);

float seam_playhead_pitch(const seam_playhead *head, const seam_voice_desc *voice);
bool seam_playhead_is_held(const seam_playhead *head, const seam_voice_desc *voice, bool is_paused);

void seam_playhead_advance(seam_playhead *head, const seam_voice_desc *voice, float seconds,
                           bool is_paused);
void seam_playhead_stop(seam_playhead *head, const seam_voice_desc *voice, bool is_paused);

/// Whether it was stopped, and has faded out.
bool seam_playhead_has_ended(const seam_playhead *head);

// ---- A volume on its way to another ----

typedef struct seam_volume_ramp {
    float now, goal;
    float seconds; ///< That are left.
} seam_volume_ramp;

/// With no seconds it is there at once.
void seam_volume_ramp_aim(seam_volume_ramp *ramp, float goal, float seconds);

/// Jumps to `goal`, unless it is already on its way there.
void seam_volume_ramp_follow(seam_volume_ramp *ramp, float goal);

void seam_volume_ramp_advance(seam_volume_ramp *ramp, float seconds);

// ---- The port ----

/// Makes a clip of a file that seam_sound_prepare has passed. The file is the port's to close,
/// whether or not it succeeds. A failure is not logged, but fills `error`.
seam_audio_clip seam_audio_clip_adopt(seam_audio *audio, seam_open_file *file, seam_error *error);

/// Starts a play that has got so far. It is told of the pause, which may be new in this frame.
bool seam_voice_resume(seam_audio *audio, seam_voice voice, const seam_playhead *head,
                       bool is_paused);

#endif

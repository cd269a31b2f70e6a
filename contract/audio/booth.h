// Where the audio suite plays a tone of half strength, and measures what the device is given.
#ifndef SEAM_CONTRACT_AUDIO_BOOTH_H
#define SEAM_CONTRACT_AUDIO_BOOTH_H

#include "../verdict.h"

#include <seam/audio.h>

#define EXPECT(test, condition) seam_verdict_expect(&(test)->judge, condition, #condition)

#define TONE_HERTZ 440.0F

typedef struct booth {
    verdict judge;
    seam_audio *audio;
    seam_audio_clip tone; ///< A tenth of a second, which loops without a seam.

    // The tap writes the rest, perhaps on another thread.

    atomic_uint buffers;
    _Atomic float gains[2], hertz; ///< Of the last buffer.
    /// The largest step from one sample to the next, as a share of the tone's own at full volume.
    _Atomic float steepness;
    atomic_uint sounding_microseconds;
    float last_frame[2];
} booth;

seam_audio_tap seam_booth_tap(booth *test);

/// A mono WAV file of 16 bits: the tone for `sounding` seconds, and then silence.
seam_audio_clip seam_booth_make_tone(booth *test, float seconds, float sounding);

void seam_booth_wait(booth *test, unsigned buffers);

/// Each gives the device a while to come to what is expected, which must then last.
void seam_booth_expect_gains(booth *test, float left, float right);
void seam_booth_expect_hertz(booth *test, float hertz);

/// Waits for a voice to finish. Then there must have been sound for so long, since the last call.
void seam_booth_expect_length(booth *test, seam_voice voice, float seconds, float tolerance);

#endif

// An audio adapter that notes what it is told. A channel plays until it is stopped or finished.
#ifndef TESTS_SUPPORT_SPEAKER_H
#define TESTS_SUPPORT_SPEAKER_H

#include <seam/audio_adapter.h>

enum {
    TEST_MOST_CHANNELS = 128,
    TEST_MOST_CLIPS = 8,
};

typedef struct test_channel {
    uint32_t serial; ///< Counts the speaker's plays, from 1. It is 0 on a channel that is stopped.
    bool has_finished; ///< A test sets it.
    bool loops;
    double seconds; ///< That it started from.
    size_t clip_size;
    seam_audio_mix mix;
} test_channel;

/// Of the one device that is open. Opening and closing clear it.
typedef struct test_speaker {
    test_channel channels[TEST_MOST_CHANNELS];
    size_t clip_sizes[TEST_MOST_CLIPS];
    uint32_t plays;
} test_speaker;

extern test_speaker speaker;

/// It keeps the file of every clip, and fails the test when a rule of the table is broken.
extern const seam_audio_adapter speaker_adapter;

/// How many channels are not stopped.
uint32_t speaker_count(void);

/// The channel of the play with this serial, or NULL once it is stopped.
test_channel *speaker_play(uint32_t serial);

/// That of the latest play, which must not have been stopped.
test_channel *speaker_newest(void);

/// A WAV file of two samples.
#define TEST_WAV                                                                                   \
    "RIFF\x28\0\0\0WAVEfmt "                                                                       \
    "\x10\0\0\0\1\0\1\0\x40\x1f\0\0\x80\x3e\0\0\2\0\x10\0data\4\0\0\0\0\0\0\0"

#endif

#include "speaker.h"

#include "support.h"

test_speaker speaker;

static void destroy(void *self)
{
    *(test_speaker *)self = (test_speaker){0};
}

static void *create(const seam_context *context, seam_audio_tap tap, seam_error *error)
{
    (void)context, (void)tap, (void)error;
    destroy(&speaker);
    return &speaker;
}

static bool load_clip(void *self, uint32_t clip, seam_open_file *file, bool *keeps_file,
                      seam_error *error)
{
    (void)self, (void)error;
    assert_in_range(clip, 0, TEST_MOST_CLIPS - 1);
    speaker.clip_sizes[clip] = seam_open_file_size(file);
    *keeps_file = true;
    return true;
}

static void free_clip(void *self, uint32_t clip)
{
    (void)self;
    assert_int_not_equal(speaker.clip_sizes[clip], 0);
    speaker.clip_sizes[clip] = 0;
}

static test_channel *started(uint32_t channel)
{
    assert_int_not_equal(speaker.channels[channel].serial, 0);
    return &speaker.channels[channel];
}

static void set_mix(void *self, uint32_t channel, const seam_audio_mix *mix)
{
    (void)self;
    assert_true(mix->gains.x >= 0 && mix->gains.x <= 1 && mix->gains.y >= 0 && mix->gains.y <= 1);
    assert_true(mix->pitch >= 1 / 16.0F && mix->pitch <= 16);
    started(channel)->mix = *mix;
}

static bool play(void *self, uint32_t channel, uint32_t clip, bool loops, double seconds,
                 const seam_audio_mix *mix, seam_error *error)
{
    (void)error;
    assert_in_range(channel, 0, TEST_MOST_CHANNELS - 1);
    assert_int_equal(speaker.channels[channel].serial, 0);
    assert_int_not_equal(speaker.clip_sizes[clip], 0);
    speaker.channels[channel] =
        (test_channel){++speaker.plays, false, loops, seconds, speaker.clip_sizes[clip]};
    set_mix(self, channel, mix);
    return true;
}

static void stop(void *self, uint32_t channel)
{
    (void)self;
    started(channel)->serial = 0;
}

static bool is_playing(void *self, uint32_t channel)
{
    (void)self;
    return !started(channel)->has_finished;
}

const seam_audio_adapter speaker_adapter = {SEAM_AUDIO_ADAPTER_VERSION,
                                            "speaker",
                                            create,
                                            destroy,
                                            load_clip,
                                            free_clip,
                                            play,
                                            stop,
                                            set_mix,
                                            is_playing};

uint32_t speaker_count(void)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < TEST_MOST_CHANNELS; i++) {
        count += speaker.channels[i].serial != 0;
    }
    return count;
}

test_channel *speaker_play(uint32_t serial)
{
    for (uint32_t i = 0; i < TEST_MOST_CHANNELS; i++) {
        if (speaker.channels[i].serial == serial) {
            return &speaker.channels[i];
        }
    }
    return NULL;
}

test_channel *speaker_newest(void)
{
    assert_int_not_equal(speaker.plays, 0);
    assert_non_null(speaker_play(speaker.plays));
    return speaker_play(speaker.plays);
}

// The audio suite. It plays a tone of half strength, and listens to what the device is given.
#include "verdict.h"

#include <seam/audio.h>

#include <math.h>
#include <string.h>
#include <time.h>

#define EXPECT(test, condition) seam_verdict_expect(&(test)->judge, condition, #condition)

enum {
    TONE_RATE = 22050,
    TONE_FRAMES = TONE_RATE / 10,
    WAV_HEADER = 44,
    /// How many buffers to let pass before one is believed, and how long to wait for them.
    SETTLING_BUFFERS = 3,
    MOST_NAPS = 5000,
};

typedef struct booth {
    verdict judge;
    seam_audio *audio;
    seam_audio_clip tone;
    bool can_seek;
    atomic_uint buffers;
    atomic_uint peaks[2]; ///< Of the last buffer, in thousandths.
    atomic_uint sounding_microseconds;
} booth;

static void hear(void *user, const float *samples, uint32_t frame_count, uint32_t frames_per_second)
{
    booth *test = user;
    float peaks[2] = {0};
    uint32_t sounding = 0;
    for (size_t i = 0; i < 2 * (size_t)frame_count; i++) {
        peaks[i % 2] = fmaxf(peaks[i % 2], fabsf(samples[i]));
        sounding += fabsf(samples[i]) > 0.002F;
    }
    test->peaks[0] = (unsigned)(peaks[0] * 1000);
    test->peaks[1] = (unsigned)(peaks[1] * 1000);
    test->sounding_microseconds += (unsigned)(5e5 * sounding / frames_per_second);
    test->buffers++;
}

static void wait_for_buffers(booth *test, unsigned count)
{
    const unsigned start = test->buffers;
    for (uint32_t nap = 0; nap < MOST_NAPS && test->buffers - start < count; nap++) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    EXPECT(test, test->buffers - start >= count);
}

static void expect_gains(booth *test, float left, float right)
{
    wait_for_buffers(test, SETTLING_BUFFERS);
    seam_verdict_expect_near(&test->judge, (float)test->peaks[0] / 500, left, 0.04F,
                             "the left gain");
    seam_verdict_expect_near(&test->judge, (float)test->peaks[1] / 500, right, 0.04F,
                             "the right gain");
}

static uint8_t *put(uint8_t *next, uint32_t number, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++) {
        *next++ = (uint8_t)(number >> 8 * i);
    }
    return next;
}

/// A tenth of a second as a mono WAV file of 16 bits: 440 Hz for `sounding` frames, then silence.
static seam_audio_clip make_tone(seam_audio *audio, uint32_t sounding)
{
    uint8_t file[WAV_HEADER + 2 * TONE_FRAMES];
    memcpy(file, "RIFF....WAVEfmt \20\0\0\0\1\0\1\0........\2\0\20\0data...", WAV_HEADER);
    put(file + 4, sizeof file - 8, 4);
    put(put(file + 24, TONE_RATE, 4), 2 * TONE_RATE, 4);
    uint8_t *next = put(file + 40, 2 * TONE_FRAMES, 4);
    for (uint32_t i = 0; i < TONE_FRAMES; i++) {
        const float sample = i < sounding ? seam_sin(2 * SEAM_PI * 440 * (float)i / TONE_RATE) : 0;
        next = put(next, (uint32_t)(int32_t)(16384 * sample), 2);
    }
    return seam_audio_clip_create(audio, file, sizeof file);
}

static seam_voice start_loop(booth *test, seam_voice_desc *desc)
{
    desc->loops = true;
    const seam_voice voice = seam_voice_create(test->audio, test->tone, desc);
    seam_voice_play(test->audio, voice);
    return voice;
}

static void expect_to_sound_for(booth *test, seam_voice voice, float seconds)
{
    for (uint32_t i = 0;
         i < 100 && seam_voice_is_playing(test->audio, voice) && test->judge.failure[0] == '\0';
         i++) {
        wait_for_buffers(test, 1);
    }
    expect_gains(test, 0, 0);
    EXPECT(test, !seam_voice_is_playing(test->audio, voice));
    seam_verdict_expect_near(&test->judge, (float)test->sounding_microseconds / 1e6F, seconds,
                             0.005F, "its length");
    test->sounding_microseconds = 0;
}

static void once(booth *test)
{
    const seam_voice voice = seam_voice_create(test->audio, test->tone, NULL);
    expect_gains(test, 0, 0);
    seam_voice_play(test->audio, voice);
    expect_to_sound_for(test, voice, 0.1F);
}

static void seek(booth *test)
{
    const seam_voice voice =
        seam_voice_create(test->audio, make_tone(test->audio, TONE_FRAMES / 2), NULL);
    seam_voice_play_from(test->audio, voice, 0.02);
    expect_to_sound_for(test, voice, test->can_seek ? 0.03F : 0);
    seam_voice_play_from(test->audio, voice, 0.12);
    expect_to_sound_for(test, voice, 0);

    seam_voice_desc desc = seam_voice_defaults();
    desc.loops = true;
    desc.volume = 0.5F;
    seam_voice_play_from(test->audio, seam_voice_create(test->audio, test->tone, &desc), 7.09);
    wait_for_buffers(test, 6);
    expect_gains(test, 0.5F, 0.5F);
}

static void loops_and_volume(booth *test)
{
    seam_voice_desc desc = seam_voice_defaults();
    desc.volume = 0.5F;
    const seam_voice voice = start_loop(test, &desc);
    seam_audio_clip_destroy(test->audio, test->tone);
    wait_for_buffers(test, 12);
    expect_gains(test, 0.5F, 0.5F);
    EXPECT(test, seam_voice_is_playing(test->audio, voice));
    desc.volume = 1;
    seam_voice_set(test->audio, voice, &desc);
    expect_gains(test, 1, 1);
    seam_voice_stop(test->audio, voice);
    expect_gains(test, 0, 0);
}

static void position(booth *test)
{
    seam_voice_desc desc = seam_voice_defaults();
    desc.is_spatial = true;
    desc.position = seam_vec3_make(2, 0, 0);
    const seam_voice voice = start_loop(test, &desc);
    expect_gains(test, 0, 0.5F);
    seam_audio_set_listener(test->audio, seam_vec3_make(6, 0, 0), seam_vec3_make(1, 0, 0));
    expect_gains(test, 0.25F, 0);
    seam_voice_destroy(test->audio, voice);
    expect_gains(test, 0, 0);
}

static void many_voices(booth *test)
{
    seam_voice_desc desc = seam_voice_defaults();
    for (uint32_t i = 0; i < 40; i++) {
        desc.volume = i == 39 ? 0.75F : 0;
        start_loop(test, &desc);
    }
    expect_gains(test, 0.75F, 0.75F);
}

static void broken_files(booth *test)
{
    const char cut[] = "RIFF\xff\0\0\0WAVEfmt ";
    const bool made = seam_audio_clip_create(test->audio, cut, sizeof cut).id != 0;
    seam_verdict_expect_refusal(&test->judge, made, seam_audio_error(test->audio),
                                SEAM_ERROR_FORMAT, "a cut file");
}

static const struct {
    const char *name;
    void (*run)(booth *test);
} CASES[] = {
    {"audio.once", once},          {"audio.loop", loops_and_volume}, {"audio.position", position},
    {"audio.voices", many_voices}, {"audio.broken", broken_files},   {"audio.seek", seek},
};

bool seam_contract_check_audio(const seam_audio_adapter *adapter, const seam_contract_desc *desc,
                               seam_contract_summary *summary)
{
    const seam_contract_desc suite = desc != NULL ? *desc : (seam_contract_desc){0};
    seam_contract_summary counted = {0};
    for (uint32_t i = 0; i < SEAM_COUNT(CASES); i++) {
        if (!seam_suite_includes(&suite, CASES[i].name)) {
            continue;
        }
        booth test = {.can_seek = adapter != NULL && adapter->play_from != NULL};
        const seam_audio_desc setup = {
            adapter, seam_verdict_begin(&test.judge, &suite.context), {hear, &test}};
        test.audio = seam_audio_create(&setup, NULL);
        if (test.audio != NULL) {
            test.tone = make_tone(test.audio, TONE_FRAMES);
            CASES[i].run(&test);
        }
        seam_audio_destroy(test.audio);
        seam_suite_tally(&suite, seam_verdict_end(&test.judge, CASES[i].name, NULL), &counted);
    }
    return seam_suite_end(counted, summary);
}

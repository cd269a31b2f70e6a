#include "booth.h"

#include <math.h>
#include <string.h>
#include <time.h>

#define TONE_PEAK 0.5F
#define GAIN_TOLERANCE 0.04F
#define HERTZ_TOLERANCE 2.0F

enum {
    TONE_RATE = 22050,
    WAV_HEADER = 44,
    /// For how many buffers a value must hold, and how many may pass before it does.
    STEADY_BUFFERS = 3,
    MOST_BUFFERS = 200,
    MOST_NAPS = 5000,
};

// ---- Measuring ----

/// From the first and the last time that the left ear rises through zero.
static float frequency_of(const float *samples, uint32_t frame_count, uint32_t frames_per_second)
{
    float first = 0;
    float last = 0;
    uint32_t rises = 0;
    for (size_t i = 1; i < frame_count; i++) {
        const float before = samples[2 * (i - 1)];
        if (before < 0 && samples[2 * i] >= 0) {
            last = (float)i + before / (before - samples[2 * i]);
            first = rises++ == 0 ? last : first;
        }
    }
    return rises > 1 ? (float)(rises - 1) * (float)frames_per_second / (last - first) : 0;
}

static void hear(void *user, const float *samples, uint32_t frame_count, uint32_t frames_per_second)
{
    booth *test = user;
    float peaks[2] = {0};
    float step = 0;
    uint32_t sounding = 0;
    for (size_t i = 0; i < 2 * (size_t)frame_count; i++) {
        peaks[i % 2] = fmaxf(peaks[i % 2], fabsf(samples[i]));
        step = fmaxf(step, fabsf(samples[i] - (i < 2 ? test->last_frame[i] : samples[i - 2])));
        sounding += fabsf(samples[i]) > 0.002F;
    }
    if (frame_count > 0) {
        memcpy(test->last_frame, samples + 2 * ((size_t)frame_count - 1), sizeof test->last_frame);
    }
    const float tone_step = TONE_PEAK * 2 * SEAM_PI * TONE_HERTZ / (float)frames_per_second;
    test->gains[0] = peaks[0] / TONE_PEAK;
    test->gains[1] = peaks[1] / TONE_PEAK;
    test->hertz = frequency_of(samples, frame_count, frames_per_second);
    test->steepness = fmaxf(test->steepness, step / tone_step);
    test->sounding_microseconds += (unsigned)(5e5 * sounding / frames_per_second);
    test->buffers++;
}

seam_audio_tap seam_booth_tap(booth *test)
{
    return (seam_audio_tap){hear, test};
}

// ---- Expecting ----

static bool is_well(const booth *test)
{
    return test->judge.failure[0] == '\0';
}

void seam_booth_wait(booth *test, unsigned buffers)
{
    const unsigned start = test->buffers;
    for (uint32_t nap = 0; nap < MOST_NAPS && test->buffers - start < buffers && is_well(test);
         nap++) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    EXPECT(test, test->buffers - start >= buffers);
}

typedef struct reading {
    const _Atomic float *actual;
    float expected, tolerance;
    const char *name;
} reading;

static void expect_steady(booth *test, const reading *readings, uint32_t count)
{
    uint32_t steady = 0;
    for (uint32_t i = 0; i < MOST_BUFFERS && steady < STEADY_BUFFERS; i++) {
        seam_booth_wait(test, 1);
        steady++;
        for (const reading *each = readings; each < readings + count; each++) {
            steady *= fabsf(*each->actual - each->expected) <= each->tolerance;
        }
    }
    for (const reading *each = readings; steady < STEADY_BUFFERS && each < readings + count;
         each++) {
        seam_verdict_expect_near(&test->judge, *each->actual, each->expected, each->tolerance,
                                 each->name);
    }
    EXPECT(test, steady == STEADY_BUFFERS);
}

void seam_booth_expect_gains(booth *test, float left, float right)
{
    const reading readings[] = {{&test->gains[0], left, GAIN_TOLERANCE, "the left gain"},
                                {&test->gains[1], right, GAIN_TOLERANCE, "the right gain"}};
    expect_steady(test, readings, SEAM_COUNT(readings));
}

void seam_booth_expect_hertz(booth *test, float hertz)
{
    expect_steady(test, &(reading){&test->hertz, hertz, HERTZ_TOLERANCE, "the frequency"}, 1);
}

void seam_booth_expect_length(booth *test, seam_voice voice, float seconds, float tolerance)
{
    for (uint32_t i = 0; i < MOST_BUFFERS && seam_voice_is_playing(test->audio, voice); i++) {
        seam_booth_wait(test, 1);
    }
    seam_booth_expect_gains(test, 0, 0);
    EXPECT(test, !seam_voice_is_playing(test->audio, voice));
    seam_verdict_expect_near(&test->judge, (float)test->sounding_microseconds / 1e6F, seconds,
                             tolerance, "its length");
    test->sounding_microseconds = 0;
}

// ---- The tone ----

static uint8_t *put(uint8_t *next, uint32_t number, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++) {
        *next++ = (uint8_t)(number >> 8 * i);
    }
    return next;
}

seam_audio_clip seam_booth_make_tone(booth *test, float seconds, float sounding)
{
    const uint32_t frames = (uint32_t)lroundf(seconds * TONE_RATE);
    const uint32_t size = WAV_HEADER + 2 * frames;
    uint8_t *file = seam_allocate(&test->judge.outer.allocator, size, 1);
    if (!EXPECT(test, file != NULL) || file == NULL) {
        return (seam_audio_clip){0};
    }
    memcpy(file, "RIFF....WAVEfmt \20\0\0\0\1\0\1\0........\2\0\20\0data...", WAV_HEADER);
    put(file + 4, size - 8, 4);
    put(put(file + 24, TONE_RATE, 4), 2 * TONE_RATE, 4);
    uint8_t *next = put(file + 40, 2 * frames, 4);
    for (uint32_t i = 0; i < frames; i++) {
        // A tenth of a second holds whole waves, and a small angle keeps its precision.
        const float angle = 2 * SEAM_PI * TONE_HERTZ * (float)(i % (TONE_RATE / 10)) / TONE_RATE;
        const float sample = (float)i < sounding * TONE_RATE ? TONE_PEAK * seam_sin(angle) : 0;
        next = put(next, (uint32_t)(int32_t)(32768 * sample), 2);
    }
    const seam_audio_clip clip = seam_audio_clip_create(test->audio, file, size);
    seam_free(&test->judge.outer.allocator, file);
    return clip;
}

#include "track.h"

#include <seam/math.h>

#include <sndfile.h>

#include <string.h>

#define NOISE 0.03F

enum {
    /// A tenth of a second at the highest rate.
    MOST_BLOCK_FRAMES = 4800
};

static const struct {
    const char *name;
    int format, rate;
} FORMATS[] = {
    {"ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS, 44100},
    {"opus", SF_FORMAT_OGG | SF_FORMAT_OPUS, 48000},
    {"mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, 44100},
    {"flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 44100},
    {"wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 44100},
};

static bool write_tone(SNDFILE *file, int rate, uint32_t seconds)
{
    seam_random random = {1};
    float samples[MOST_BLOCK_FRAMES][2];
    bool is_written = true;
    for (uint32_t block = 0; is_written && block < 10 * seconds; block++) {
        for (int i = 0; i < rate / 10; i++) {
            const float angle = 2 * SEAM_PI * 440 * (float)i / (float)rate;
            samples[i][0] = seam_cos(angle) / 2 + seam_random_between(&random, -NOISE, NOISE);
            samples[i][1] = seam_sin(angle) / 2 + seam_random_between(&random, -NOISE, NOISE);
        }
        is_written = sf_writef_float(file, samples[0], rate / 10) == rate / 10;
    }
    return is_written;
}

bool bench_write_track(const char *path, const char *format, uint32_t seconds)
{
    for (uint32_t i = 0; i < SEAM_COUNT(FORMATS); i++) {
        if (strcmp(FORMATS[i].name, format) == 0) {
            SF_INFO info = {0, FORMATS[i].rate, 2, FORMATS[i].format};
            SNDFILE *file = sf_open(path, SFM_WRITE, &info);
            const bool is_written = file != NULL && write_tone(file, FORMATS[i].rate, seconds);
            return file != NULL && sf_close(file) == 0 && is_written;
        }
    }
    return false;
}

// Makes the sounds that the example games use: `compose FOLDER`. Each is a run of notes whose pitch
// glides and whose strength dies away, with some noise mixed in.
#include <seam/files.h>
#include <seam/math.h>

#include <stdio.h>
#include <string.h>

enum {
    RATE = 22050,
    HEADER = 44,
    MOST_NOTES = 5,
    MOST_FRAMES = 2 * RATE,
};

typedef struct note {
    float seconds;
    float from, to; ///< Pitches, in hertz.
} note;

typedef struct sound {
    const char *name;
    float noise; ///< From 0 to 1.
    note notes[MOST_NOTES];
} sound;

static const sound SOUNDS[] = {
    {"coin", 0, {{0.05F, 1319, 1319}, {0.18F, 1976, 1976}}},
    {"gem", 0, {{0.07F, 784, 784}, {0.07F, 988, 988}, {0.07F, 1175, 1175}, {0.3F, 1568, 1568}}},
    {"jump", 0, {{0.16F, 260, 620}}},
    {"shot", 0.15F, {{0.07F, 1100, 280}}},
    {"blast", 0.8F, {{0.35F, 150, 40}}},
    {"hurt", 0.35F, {{0.25F, 330, 90}}},
    {"win", 0, {{0.13F, 523, 523}, {0.13F, 659, 659}, {0.13F, 784, 784}, {0.6F, 1047, 1047}}},
    {"lose", 0.05F, {{0.22F, 392, 392}, {0.22F, 330, 330}, {0.6F, 262, 196}}},
};

static uint8_t *put(uint8_t *next, uint32_t number, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++) {
        *next++ = (uint8_t)(number >> 8 * i);
    }
    return next;
}

static uint8_t *put_note(uint8_t *next, const note *played, float noise)
{
    const uint32_t count = (uint32_t)(played->seconds * RATE);
    seam_random random = {1};
    float phase = 0;
    float rumble = 0;
    for (uint32_t i = 0; i < count; i++) {
        const float progress = (float)i / (float)count;
        const float strength = seam_clamp((float)i / 60, 0, 1) * (1 - progress) * (1 - progress);
        phase += 2 * SEAM_PI * (played->from + (played->to - played->from) * progress) / RATE;
        rumble += (seam_random_between(&random, -2, 2) - rumble) / 5;
        const float tone = 0.8F * seam_sin(phase) + 0.2F * seam_sin(3 * phase);
        next =
            put(next, (uint32_t)(int32_t)(16000 * strength * (tone + (rumble - tone) * noise)), 2);
    }
    return next;
}

/// A mono WAV file of 16 bits.
static bool write_sound(const char *folder, const sound *made)
{
    static uint8_t file[HEADER + 2 * MOST_FRAMES];
    uint8_t *end = file + HEADER;
    for (uint32_t i = 0; i < MOST_NOTES; i++) {
        end = put_note(end, &made->notes[i], made->noise);
    }
    const uint32_t size = (uint32_t)(end - file);
    memcpy(file, "RIFF....WAVEfmt \20\0\0\0\1\0\1\0........\2\0\20\0data...", HEADER);
    put(file + 4, size - 8, 4);
    put(put(file + 24, RATE, 4), 2 * RATE, 4);
    put(file + 40, size - HEADER, 4);

    char path[1024];
    (void)snprintf(path, sizeof path, "%s/%s.wav", folder, made->name);
    seam_error error;
    const bool written = seam_file_write(path, file, size, &error);
    if (!written) {
        seam_log_error(NULL, &error);
    }
    return written;
}

int main(int argc, char **argv)
{
    bool written = true;
    for (uint32_t i = 0; written && i < SEAM_COUNT(SOUNDS); i++) {
        written = write_sound(argc > 1 ? argv[1] : ".", &SOUNDS[i]);
    }
    return written ? 0 : 1;
}

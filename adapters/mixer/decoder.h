// A sound file, and the library that decodes it.
#ifndef SEAM_MIXER_DECODER_H
#define SEAM_MIXER_DECODER_H

#include <seam/files.h>

enum {
    WINDOW_SIZE = 16 << 10
};

typedef struct mixer_decoder mixer_decoder;

typedef struct decoder_kind {
    /// Sets `state`, and what the file says of itself.
    bool (*open)(mixer_decoder *decoder, seam_error *error);
    void (*close)(mixer_decoder *decoder);
    /// Makes `frame_count` exact, which may take a pass over the file. NULL if it always is.
    void (*measure)(mixer_decoder *decoder);
    bool (*seek)(mixer_decoder *decoder, int64_t frame);
    /// Gives frames with all the file's channels, and returns how many; 0 at the end.
    uint32_t (*read)(mixer_decoder *decoder, float *samples, uint32_t frame_count);
} decoder_kind;

/// It must not move while it is open.
struct mixer_decoder {
    const decoder_kind *kind;
    seam_open_file *file;
    int64_t size, next_byte;
    void *state;
    int64_t frame_count;
    int frames_per_second, channels;
    /// The part of the file that was last read. The libraries ask for a few bytes at a time.
    uint8_t *window;
    int64_t window_start, window_end;
};

/// Close it whether or not this succeeds. The file is borrowed.
bool seam_mixer_decoder_open(mixer_decoder *decoder, seam_open_file *file, seam_error *error);
void seam_mixer_decoder_close(mixer_decoder *decoder);

#endif

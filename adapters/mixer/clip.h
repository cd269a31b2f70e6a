// Clips, and reading them as pairs of left and right.
#ifndef SEAM_MIXER_CLIP_H
#define SEAM_MIXER_CLIP_H

#include "decoder.h"

#include <SDL.h>

enum {
    EARS = 2,
    /// The most that one read gives.
    BLOCK_FRAMES = 256,
};

/// It has either its samples or, if it is long, its borrowed file.
typedef struct mixer_clip {
    float *samples;
    seam_open_file *file;
    int64_t frame_count; ///< For one that streams, as its file says, which may be a guess.
    int frames_per_second;
} mixer_clip;

bool seam_mixer_clip_load(mixer_clip *clip, seam_open_file *file, const seam_allocator *allocator,
                          seam_error *error);
void seam_mixer_clip_release(mixer_clip *clip, const seam_allocator *allocator);

/// A place in a clip. It must not move while it is open.
typedef struct clip_reader {
    mixer_clip clip;
    int64_t next_frame;    ///< Of a clip that has its samples.
    mixer_decoder decoder; ///< Of any other.
    SDL_AudioCVT to_stereo;
} clip_reader;

/// Close it whether or not this succeeds.
bool seam_mixer_reader_open(clip_reader *reader, const mixer_clip *clip);
void seam_mixer_reader_close(clip_reader *reader);

/// In frames. It may take a pass over the file.
int64_t seam_mixer_reader_length(clip_reader *reader);

bool seam_mixer_reader_seek(clip_reader *reader, int64_t frame);

/// Returns how many frames there were, which is 0 at the end.
uint32_t seam_mixer_reader_read(clip_reader *reader, float *samples, uint32_t frame_count);

#endif

#include "clip.h"

#include <string.h>

enum {
    /// A clip of more frames streams. This is ten seconds at 48 kHz, and 3.8 MB of samples.
    MOST_DECODED_FRAMES = 480000,
    /// Those of 7.1, the most that SDL mixes down.
    MOST_CHANNELS = 8,
    /// Two seconds at 48 kHz, which is more than a page of Ogg usually holds.
    RUN_UP_FRAMES = 96000,
};

// ---- Reading ----

static bool streams(const clip_reader *reader)
{
    return reader->clip.file != NULL;
}

static bool open_decoder(clip_reader *reader, seam_error *error)
{
    mixer_decoder *decoder = &reader->decoder;
    if (!seam_mixer_decoder_open(decoder, reader->clip.file, error)) {
        return false;
    }
    if (decoder->channels > MOST_CHANNELS) {
        return seam_error_set(error, SEAM_ERROR_LIMIT, "a sound may have at most %d channels",
                              MOST_CHANNELS);
    }
    reader->clip.frames_per_second = decoder->frames_per_second;
    // Only the channels are converted, so any rate will do that is the same on both sides.
    return SDL_BuildAudioCVT(&reader->to_stereo, AUDIO_F32SYS, (Uint8)decoder->channels, 1,
                             AUDIO_F32SYS, EARS, 1) >= 0 ||
           seam_error_set(error, SEAM_ERROR_FORMAT, "%s", SDL_GetError());
}

bool seam_mixer_reader_open(clip_reader *reader, const mixer_clip *clip)
{
    *reader = (clip_reader){*clip};
    return !streams(reader) || open_decoder(reader, &(seam_error){0});
}

void seam_mixer_reader_close(clip_reader *reader)
{
    seam_mixer_decoder_close(&reader->decoder);
}

int64_t seam_mixer_reader_length(clip_reader *reader)
{
    if (streams(reader) && reader->decoder.kind->measure != NULL) {
        reader->decoder.kind->measure(&reader->decoder);
    }
    return streams(reader) ? reader->decoder.frame_count : reader->clip.frame_count;
}

/// A decoder is wrong just after a jump: an MP3 frame borrows bits from those before it, and
/// libsndfile 1.2 misses a place in an Ogg file's last page. So it takes a run-up.
static bool seek_with_run_up(mixer_decoder *decoder, int64_t frame)
{
    int64_t left = SDL_min(frame, RUN_UP_FRAMES);
    if (!decoder->kind->seek(decoder, frame - left)) {
        return false;
    }
    float block[BLOCK_FRAMES * MOST_CHANNELS];
    for (uint32_t count = 1; count > 0 && left > 0; left -= count) {
        count = decoder->kind->read(decoder, block, (uint32_t)SDL_min(left, BLOCK_FRAMES));
    }
    return true;
}

bool seam_mixer_reader_seek(clip_reader *reader, int64_t frame)
{
    reader->next_frame = frame;
    return !streams(reader) || seek_with_run_up(&reader->decoder, frame);
}

static uint32_t decode(clip_reader *reader, float *samples, uint32_t frame_count)
{
    float block[BLOCK_FRAMES * MOST_CHANNELS];
    const uint32_t count = reader->decoder.kind->read(&reader->decoder, block, frame_count);
    SDL_AudioCVT to_stereo = reader->to_stereo;
    to_stereo.buf = (Uint8 *)block;
    to_stereo.len = (int)count * reader->decoder.channels * (int)sizeof(float);
    SDL_ConvertAudio(&to_stereo);
    memcpy(samples, block, (size_t)count * EARS * sizeof(float));
    return count;
}

uint32_t seam_mixer_reader_read(clip_reader *reader, float *samples, uint32_t frame_count)
{
    frame_count = SDL_min(frame_count, BLOCK_FRAMES);
    if (streams(reader)) {
        return decode(reader, samples, frame_count);
    }
    const int64_t count = SDL_min(frame_count, reader->clip.frame_count - reader->next_frame);
    memcpy(samples, reader->clip.samples + reader->next_frame * EARS,
           (size_t)count * EARS * sizeof(float));
    reader->next_frame += count;
    return (uint32_t)count;
}

// ---- Clips ----

/// A file that is cut short gives what it has.
static bool decode_whole(clip_reader *reader, mixer_clip *clip, const seam_allocator *allocator,
                         seam_error *error)
{
    const uint32_t most = (uint32_t)reader->decoder.frame_count;
    float *samples = seam_allocate(allocator, (size_t)most + 1, EARS * sizeof(float));
    if (samples == NULL) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
    }
    uint32_t filled = 0;
    for (uint32_t count = 1; count > 0 && filled < most; filled += count) {
        count = seam_mixer_reader_read(reader, samples + (size_t)filled * EARS, most - filled);
    }
    *clip = (mixer_clip){samples, .frame_count = filled,
                         .frames_per_second = reader->clip.frames_per_second};
    return true;
}

/// Only a file that says it is short is measured.
static bool is_long(clip_reader *reader)
{
    return reader->decoder.frame_count > MOST_DECODED_FRAMES ||
           seam_mixer_reader_length(reader) > MOST_DECODED_FRAMES;
}

bool seam_mixer_clip_load(mixer_clip *clip, seam_open_file *file, const seam_allocator *allocator,
                          seam_error *error)
{
    clip_reader reader = {{.file = file}};
    bool is_loaded = open_decoder(&reader, error);
    if (is_loaded && is_long(&reader)) {
        *clip = reader.clip;
        clip->frame_count = reader.decoder.frame_count;
    } else if (is_loaded) {
        is_loaded = decode_whole(&reader, clip, allocator, error);
    }
    seam_mixer_reader_close(&reader);
    return is_loaded;
}

void seam_mixer_clip_release(mixer_clip *clip, const seam_allocator *allocator)
{
    seam_free(allocator, clip->samples);
    *clip = (mixer_clip){0};
}

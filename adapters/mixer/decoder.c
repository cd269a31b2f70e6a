#include "decoder.h"

#include <mpg123.h>
#include <sndfile.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int64_t clamp(int64_t value, int64_t low, int64_t high)
{
    return value < low ? low : value > high ? high : value;
}

static int64_t seek_in_file(mixer_decoder *decoder, int64_t offset, int whence)
{
    const int64_t base = whence == SEEK_SET   ? 0
                         : whence == SEEK_CUR ? decoder->next_byte
                                              : decoder->size;
    decoder->next_byte = base + clamp(offset, -base, decoder->size - base);
    return decoder->next_byte;
}

/// Brings the next byte into the window. False at the end, and when the file has changed.
static bool move_window(mixer_decoder *decoder)
{
    if (decoder->next_byte < decoder->window_start || decoder->next_byte >= decoder->window_end) {
        const size_t count = seam_open_file_read(decoder->file, (size_t)decoder->next_byte,
                                                 decoder->window, WINDOW_SIZE);
        decoder->window_start = decoder->next_byte;
        decoder->window_end = decoder->next_byte + (int64_t)count;
    }
    return decoder->next_byte < decoder->window_end;
}

static int64_t read_from_file(mixer_decoder *decoder, uint8_t *bytes, int64_t wanted)
{
    int64_t filled = 0;
    while (filled < wanted && move_window(decoder)) {
        const int64_t count = clamp(wanted - filled, 0, decoder->window_end - decoder->next_byte);
        memcpy(bytes + filled, decoder->window + (decoder->next_byte - decoder->window_start),
               (size_t)count);
        decoder->next_byte += count;
        filled += count;
    }
    return filled;
}

// ---- libsndfile ----

static sf_count_t sndfile_length(void *decoder)
{
    return ((const mixer_decoder *)decoder)->size;
}

static sf_count_t sndfile_place(void *decoder)
{
    return ((const mixer_decoder *)decoder)->next_byte;
}

static sf_count_t sndfile_move(sf_count_t offset, int whence, void *decoder)
{
    return seek_in_file(decoder, offset, whence);
}

static sf_count_t sndfile_fetch(void *bytes, sf_count_t count, void *decoder)
{
    return read_from_file(decoder, bytes, count);
}

static bool open_sndfile(mixer_decoder *decoder, seam_error *error)
{
    SF_VIRTUAL_IO file = {sndfile_length, sndfile_move, sndfile_fetch, NULL, sndfile_place};
    SF_INFO info = {0};
    decoder->state = sf_open_virtual(&file, SFM_READ, &info, decoder);
    decoder->frame_count = info.frames;
    decoder->frames_per_second = info.samplerate;
    decoder->channels = info.channels;
    return decoder->state != NULL ||
           seam_error_set(error, SEAM_ERROR_FORMAT, "%s", sf_strerror(NULL));
}

static void close_sndfile(mixer_decoder *decoder)
{
    sf_close(decoder->state);
}

static bool seek_sndfile(mixer_decoder *decoder, int64_t frame)
{
    return sf_seek(decoder->state, frame, SF_SEEK_SET) >= 0;
}

static uint32_t read_sndfile(mixer_decoder *decoder, float *samples, uint32_t frame_count)
{
    return (uint32_t)clamp(sf_readf_float(decoder->state, samples, frame_count), 0, frame_count);
}

static const decoder_kind sndfile_kind = {open_sndfile, close_sndfile, NULL, seek_sndfile,
                                          read_sndfile};

// ---- libmpg123 ----

static off_t mp3_move(void *decoder, off_t offset, int whence)
{
    return (off_t)seek_in_file(decoder, offset, whence);
}

static ssize_t mp3_fetch(void *decoder, void *bytes, size_t count)
{
    return (ssize_t)read_from_file(decoder, bytes, (int64_t)count);
}

static bool open_mp3(mixer_decoder *decoder, seam_error *error)
{
    mpg123_handle *mp3 = decoder->state = mpg123_new(NULL, NULL);
    if (mp3 == NULL) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
    }
    // With stereo forced, a file that changes its channels midway keeps one format.
    mpg123_param(mp3, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_FORCE_FLOAT | MPG123_FORCE_STEREO, 0);
    mpg123_replace_reader_handle(mp3, mp3_fetch, mp3_move, NULL);
    long rate = 0;
    if (mpg123_open_handle(mp3, decoder) != MPG123_OK ||
        mpg123_getformat(mp3, &rate, &decoder->channels, NULL) != MPG123_OK) {
        return seam_error_set(error, SEAM_ERROR_FORMAT, "the MP3 sound has no frame that decodes");
    }
    decoder->frames_per_second = (int)rate;
    decoder->frame_count = clamp(mpg123_length(mp3), 0, INT64_MAX);
    return true;
}

static void close_mp3(mixer_decoder *decoder)
{
    mpg123_delete(decoder->state);
}

static void measure_mp3(mixer_decoder *decoder)
{
    mpg123_scan(decoder->state);
    decoder->frame_count = clamp(mpg123_length(decoder->state), 0, INT64_MAX);
}

static bool seek_mp3(mixer_decoder *decoder, int64_t frame)
{
    return mpg123_seek(decoder->state, (off_t)frame, SEEK_SET) >= 0;
}

static uint32_t read_mp3(mixer_decoder *decoder, float *samples, uint32_t frame_count)
{
    const size_t frame_size = (size_t)decoder->channels * sizeof(float);
    size_t size = 0;
    mpg123_read(decoder->state, samples, frame_count * frame_size, &size);
    return (uint32_t)(size / frame_size);
}

static const decoder_kind mp3_kind = {open_mp3, close_mp3, measure_mp3, seek_mp3, read_mp3};

// ---- Either ----

bool seam_mixer_decoder_open(mixer_decoder *decoder, seam_open_file *file, seam_error *error)
{
    *decoder = (mixer_decoder){
        .file = file, .size = (int64_t)seam_open_file_size(file), .window = malloc(WINDOW_SIZE)};
    if (decoder->window == NULL) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
    }
    // libsndfile reads MP3 too, but stops at the length that it first guessed. That cuts short a
    // file of varying bit rate that has no Xing header. Of the formats, only MP3 starts with 0xff.
    decoder->kind = move_window(decoder) && decoder->window[0] == 0xff ? &mp3_kind : &sndfile_kind;
    return decoder->kind->open(decoder, error);
}

void seam_mixer_decoder_close(mixer_decoder *decoder)
{
    if (decoder->state != NULL) {
        decoder->kind->close(decoder);
    }
    free(decoder->window);
}

#include "player.h"

#include <samplerate.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// The most by which libsamplerate converts, up or down.
#define MOST_RATIO 256.0

struct mixer_player {
    clip_reader reader;
    bool loops;
    SRC_STATE *resampler; ///< NULL for one that is not fine.
    double place;         ///< The frame that such a one is at.
    seam_vec2 gains;      ///< At the end of the last buffer.
    float block[BLOCK_FRAMES * EARS];
};

static uint32_t read_looping(mixer_player *player, float *samples, uint32_t frame_count)
{
    const uint32_t count = seam_mixer_reader_read(&player->reader, samples, frame_count);
    return count == 0 && player->loops && seam_mixer_reader_seek(&player->reader, 0)
               ? seam_mixer_reader_read(&player->reader, samples, frame_count)
               : count;
}

/// Gives whole blocks, the last filled up with silence, so that the resampler plays a clip out.
static long feed(void *user, float **samples)
{
    mixer_player *player = user;
    uint32_t filled = 0;
    for (uint32_t count = 1; count > 0 && filled < BLOCK_FRAMES; filled += count) {
        count = read_looping(player, player->block + (size_t)filled * EARS, BLOCK_FRAMES - filled);
    }
    memset(player->block + (size_t)filled * EARS, 0,
           (size_t)(BLOCK_FRAMES - filled) * EARS * sizeof(float));
    *samples = player->block;
    return filled > 0 ? BLOCK_FRAMES : 0;
}

/// False when the clip has finished by then. A loop that cannot get there plays from its start.
static bool skip_to(mixer_player *player, double seconds)
{
    const double frame = seconds * player->reader.clip.frames_per_second;
    // A file that does not say how long it is counts as endless.
    const double length = fmin((double)seam_mixer_reader_length(&player->reader), 0x1p62);
    if (length == 0 || !isfinite(frame) || (frame >= length && !player->loops)) {
        return player->loops;
    }
    return seam_mixer_reader_seek(&player->reader, (int64_t)fmod(frame, length)) || player->loops;
}

mixer_player *seam_mixer_player_create(const player_desc *desc, bool is_fine)
{
    mixer_player *player = calloc(1, sizeof *player);
    if (player == NULL) {
        return NULL;
    }
    player->loops = desc->loops;
    player->gains = desc->mix.gains;
    player->resampler =
        is_fine ? src_callback_new(feed, SRC_SINC_FASTEST, EARS, &(int){0}, player) : NULL;
    if ((is_fine && player->resampler == NULL) ||
        !seam_mixer_reader_open(&player->reader, &desc->clip) ||
        (desc->seconds > 0 && !skip_to(player, desc->seconds))) {
        seam_mixer_player_destroy(player);
        return NULL;
    }
    player->place = (double)player->reader.next_frame;
    return player;
}

void seam_mixer_player_destroy(mixer_player *player)
{
    seam_mixer_reader_close(&player->reader);
    src_delete(player->resampler);
    free(player);
}

/// Straight from the clip's samples. libsamplerate's linear converter is too slow for a thousand.
static long interpolate(mixer_player *player, double step, uint32_t frame_count, float *samples)
{
    static const float silence[EARS] = {0};
    const mixer_clip *clip = &player->reader.clip;
    const double length = (double)clip->frame_count;
    const float *after_last = player->loops ? clip->samples : silence;
    double place = player->place;
    long count = 0;
    for (; count < frame_count && place < length; count++) {
        const int64_t frame = (int64_t)place;
        const float share = (float)(place - (double)frame);
        const float *here = clip->samples + EARS * frame;
        const float *next = frame + 1 < clip->frame_count ? here + EARS : after_last;
        samples[EARS * count] = here[0] + share * (next[0] - here[0]);
        samples[EARS * count + 1] = here[1] + share * (next[1] - here[1]);
        place += step;
        if (place >= length && player->loops) {
            place = fmod(place, length);
        }
    }
    player->place = place;
    return count;
}

static long resample(mixer_player *player, float pitch, uint32_t frame_count, float *samples)
{
    const double step = (double)player->reader.clip.frames_per_second * pitch / FRAMES_PER_SECOND;
    if (player->resampler == NULL) {
        return interpolate(player, step, frame_count, samples);
    }
    const double ratio = fmax(1 / MOST_RATIO, fmin(1 / step, MOST_RATIO));
    return src_callback_read(player->resampler, ratio, frame_count, samples);
}

bool seam_mixer_player_mix(mixer_player *player, const seam_audio_mix *mix, float *output,
                           uint32_t frame_count)
{
    const seam_vec2 from = player->gains;
    player->gains = mix->gains;
    if (mix->is_paused) {
        return true;
    }
    float samples[FRAMES_PER_BUFFER * EARS];
    const long count = resample(player, mix->pitch, frame_count, samples);
    // Gains that jumped would click, so they go evenly across the buffer.
    const float left_step = (mix->gains.x - from.x) / (float)frame_count;
    const float right_step = (mix->gains.y - from.y) / (float)frame_count;
    for (long i = 0; i < count; i++) {
        output[EARS * i] += samples[EARS * i] * (from.x + left_step * (float)i);
        output[EARS * i + 1] += samples[EARS * i + 1] * (from.y + right_step * (float)i);
    }
    return count == frame_count;
}

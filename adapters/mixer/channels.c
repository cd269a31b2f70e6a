#include "channels.h"

#include <math.h>

enum {
    /// A play of a short clip that starts while this many plays are fine is not.
    MOST_FINE_PLAYERS = 16,
    /// Each has a decoder, and is fine.
    MOST_STREAMS = 24,
    /// How many times louder a stream must be to take another's place. Since that costs a seek, two
    /// that are about as loud should not keep swapping.
    LOUDER = 2,
};

static void drop_player(mixer_channels *channels, mixer_channel *channel)
{
    if (channel->player != NULL) {
        seam_mixer_player_destroy(channel->player);
        channel->player = NULL;
        channels->fine_count -= channel->is_fine;
        channels->stream_count -= channel->streams;
    }
}

static void add_player(mixer_channels *channels, mixer_channel *channel)
{
    player_desc desc = channel->taken.play;
    desc.seconds = channel->seconds;
    channel->is_fine = channel->streams || channels->fine_count < MOST_FINE_PLAYERS;
    channel->player = seam_mixer_player_create(&desc, channel->is_fine);
    channel->is_playing = channel->player != NULL;
    if (channel->player != NULL) {
        channels->fine_count += channel->is_fine;
        channels->stream_count += channel->streams;
    }
}

static void follow_order(mixer_channels *channels, mixer_channel *channel)
{
    drop_player(channels, channel);
    channel->followed_serial = channel->taken.serial;
    channel->is_playing = channel->taken.is_on;
    channel->seconds = channel->taken.play.seconds;
    channel->streams = channel->taken.play.clip.file != NULL;
    if (channel->is_playing && (!channel->streams || channels->stream_count < MOST_STREAMS)) {
        add_player(channels, channel);
    }
}

static float loudness_of(const mixer_channel *channel)
{
    const seam_audio_mix *mix = &channel->taken.play.mix;
    return mix->is_paused ? 0 : fmaxf(mix->gains.x, mix->gains.y);
}

/// Lets the loudest stream that is unheard be heard, if need be in place of the quietest.
static void admit_stream(mixer_channels *channels)
{
    mixer_channel *loudest = NULL;
    mixer_channel *quietest = NULL;
    for (uint32_t i = 0; i < channels->count; i++) {
        mixer_channel *each = &channels->items[i];
        if (each->is_playing && each->player == NULL) {
            loudest = loudest == NULL || loudness_of(each) > loudness_of(loudest) ? each : loudest;
        } else if (each->is_playing && each->streams) {
            quietest =
                quietest == NULL || loudness_of(each) < loudness_of(quietest) ? each : quietest;
        }
    }
    if (loudest != NULL && quietest != NULL && channels->stream_count == MOST_STREAMS &&
        loudness_of(loudest) > LOUDER * loudness_of(quietest)) {
        drop_player(channels, quietest);
    }
    if (loudest != NULL && channels->stream_count < MOST_STREAMS) {
        add_player(channels, loudest);
    }
}

/// Returns whether it goes on.
static bool advance(mixer_channel *channel, float *output, uint32_t frame_count)
{
    const player_desc *play = &channel->taken.play;
    if (!play->mix.is_paused) {
        channel->seconds += (double)play->mix.pitch * frame_count / FRAMES_PER_SECOND;
    }
    if (channel->player != NULL) {
        return seam_mixer_player_mix(channel->player, &play->mix, output, frame_count);
    }
    return play->loops ||
           channel->seconds * play->clip.frames_per_second < (double)play->clip.frame_count;
}

void seam_mixer_channels_mix(mixer_channels *channels, float *output, uint32_t frame_count)
{
    for (uint32_t i = 0; i < channels->count; i++) {
        if (channels->items[i].followed_serial != channels->items[i].taken.serial) {
            follow_order(channels, &channels->items[i]);
        }
    }
    admit_stream(channels);
    for (uint32_t i = 0; i < channels->count; i++) {
        mixer_channel *channel = &channels->items[i];
        if (channel->is_playing && !advance(channel, output, frame_count)) {
            channel->is_playing = false;
            drop_player(channels, channel);
        }
    }
}

void seam_mixer_channels_release(mixer_channels *channels, const seam_allocator *allocator)
{
    for (uint32_t i = 0; i < channels->count; i++) {
        drop_player(channels, &channels->items[i]);
    }
    seam_free(allocator, channels->items);
}

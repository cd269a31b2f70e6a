// The channels, as the device's thread mixes them. The work of a crowd of sounds is bounded here.
#ifndef SEAM_MIXER_CHANNELS_H
#define SEAM_MIXER_CHANNELS_H

#include "player.h"

typedef struct channel_order {
    uint32_t serial; ///< Changes with each play and each stop.
    bool is_on;
    player_desc play;
} channel_order;

typedef struct mixer_channel {
    /// The game's thread shares these two, under a lock.
    channel_order order;
    uint32_t finished_serial;
    /// The rest is the device thread's.
    channel_order taken;
    uint32_t followed_serial;
    bool is_playing;
    double seconds; ///< Into the clip.
    /// NULL also for a stream that there is no room for, which keeps time unheard.
    mixer_player *player;
    bool is_fine, streams;
} mixer_channel;

typedef struct mixer_channels {
    mixer_channel *items;
    uint32_t count, capacity;
    uint32_t fine_count, stream_count; ///< Of those with a player.
} mixer_channels;

/// Follows the orders that were taken, and adds at most FRAMES_PER_BUFFER frames to `output`.
void seam_mixer_channels_mix(mixer_channels *channels, float *output, uint32_t frame_count);

void seam_mixer_channels_release(mixer_channels *channels, const seam_allocator *allocator);

#endif

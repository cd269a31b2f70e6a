// The device and its channels. The game's thread only leaves orders, and the device's thread opens,
// decodes and mixes, so that a frame waits for none of that.
#include "player.h"

#include <seam/adapters/mixer.h>

#include <math.h>
#include <stdatomic.h>
#include <string.h>

/// A play that starts while this many are fine is not, which bounds the work of a crowd of sounds.
enum {
    MOST_FINE_PLAYERS = 16
};

static atomic_flag device_is_taken = ATOMIC_FLAG_INIT;

typedef struct channel_order {
    uint32_t serial; ///< Changes with each play and each stop.
    bool is_on;
    player_desc play;
} channel_order;

typedef struct mixer_channel {
    /// These two are under `orders_lock`.
    channel_order order;
    uint32_t finished_serial;
    /// The rest is the device thread's.
    channel_order taken;
    uint32_t player_serial;
    mixer_player *player;
    bool is_fine;
} mixer_channel;

typedef struct mixer {
    seam_allocator allocator;
    seam_audio_tap tap;
    SDL_AudioDeviceID device;
    SDL_mutex *orders_lock;
    mixer_clip *clips;
    uint32_t clip_count, clip_capacity;
    mixer_channel *channels; ///< It grows only while the device is locked.
    uint32_t channel_count, channel_capacity;
    uint32_t fine_count;
} mixer;

// ---- The device's thread ----

static void drop_player(mixer *engine, mixer_channel *channel)
{
    if (channel->player != NULL) {
        seam_mixer_player_destroy(channel->player);
        channel->player = NULL;
        engine->fine_count -= channel->is_fine;
    }
}

static void take_orders(const mixer *engine)
{
    SDL_LockMutex(engine->orders_lock);
    for (uint32_t i = 0; i < engine->channel_count; i++) {
        engine->channels[i].taken = engine->channels[i].order;
    }
    SDL_UnlockMutex(engine->orders_lock);
}

static void report_finished(const mixer *engine)
{
    SDL_LockMutex(engine->orders_lock);
    for (uint32_t i = 0; i < engine->channel_count; i++) {
        if (engine->channels[i].player == NULL) {
            engine->channels[i].finished_serial = engine->channels[i].player_serial;
        }
    }
    SDL_UnlockMutex(engine->orders_lock);
}

static void follow_order(mixer *engine, mixer_channel *channel)
{
    drop_player(engine, channel);
    channel->player_serial = channel->taken.serial;
    if (channel->taken.is_on) {
        const bool streams = channel->taken.play.clip.bytes != NULL;
        channel->is_fine = streams || engine->fine_count < MOST_FINE_PLAYERS;
        channel->player = seam_mixer_player_create(&channel->taken.play, channel->is_fine);
        engine->fine_count += channel->player != NULL && channel->is_fine;
    }
}

static void fill_buffer(void *self, Uint8 *stream, int size)
{
    mixer *engine = self;
    float *output = (float *)(void *)stream;
    const uint32_t frame_count =
        SDL_min((uint32_t)((size_t)size / (EARS * sizeof(float))), FRAMES_PER_BUFFER);
    memset(stream, 0, (size_t)size);
    take_orders(engine);
    for (uint32_t i = 0; i < engine->channel_count; i++) {
        mixer_channel *channel = &engine->channels[i];
        if (channel->player_serial != channel->taken.serial) {
            follow_order(engine, channel);
        }
        if (channel->player != NULL &&
            !seam_mixer_player_mix(channel->player, &channel->taken.play.mix, output,
                                   frame_count)) {
            drop_player(engine, channel);
        }
    }
    for (uint32_t i = 0; i < EARS * frame_count; i++) {
        output[i] = isnan(output[i]) ? 0 : seam_clamp(output[i], -1, 1);
    }
    if (engine->tap.hear != NULL) {
        engine->tap.hear(engine->tap.user, output, frame_count, FRAMES_PER_SECOND);
    }
    report_finished(engine);
}

// ---- Life ----

static bool open_device(mixer *engine, seam_error *error)
{
    // Ctrl+C is the program's to handle.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "%s", SDL_GetError());
    }
    const SDL_AudioSpec wanted = {.freq = FRAMES_PER_SECOND,
                                  .format = AUDIO_F32SYS,
                                  .channels = EARS,
                                  .samples = FRAMES_PER_BUFFER,
                                  .callback = fill_buffer,
                                  .userdata = engine};
    engine->orders_lock = SDL_CreateMutex();
    engine->device =
        engine->orders_lock != NULL ? SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0) : 0;
    if (engine->device == 0) {
        seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "%s", SDL_GetError());
        SDL_DestroyMutex(engine->orders_lock);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return false;
    }
    SDL_PauseAudioDevice(engine->device, false);
    return true;
}

static void *create(const seam_context *context, seam_audio_tap tap, seam_error *error)
{
    if (atomic_flag_test_and_set(&device_is_taken)) {
        seam_error_set(error, SEAM_ERROR_UNAVAILABLE,
                       "another game in this process has the device");
        return NULL;
    }
    seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
    mixer *engine = seam_allocate(&context->allocator, 1, sizeof *engine);
    if (engine != NULL) {
        *engine = (mixer){context->allocator, tap};
    }
    if (engine == NULL || !open_device(engine, error)) {
        seam_free(&context->allocator, engine);
        atomic_flag_clear(&device_is_taken);
        return NULL;
    }
    return engine;
}

static void destroy(void *self)
{
    mixer *engine = self;
    const seam_allocator allocator = engine->allocator;
    SDL_CloseAudioDevice(engine->device);
    SDL_DestroyMutex(engine->orders_lock);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    for (uint32_t i = 0; i < engine->channel_count; i++) {
        drop_player(engine, &engine->channels[i]);
    }
    for (uint32_t i = 0; i < engine->clip_count; i++) {
        seam_mixer_clip_release(&engine->clips[i], &allocator);
    }
    seam_free(&allocator, engine->channels);
    seam_free(&allocator, engine->clips);
    seam_free(&allocator, engine);
    atomic_flag_clear(&device_is_taken);
}

// ---- Clips ----

static bool load_clip(void *self, uint32_t clip, const void *bytes, size_t size, bool *keeps_bytes,
                      seam_error *error)
{
    mixer *engine = self;
    if (!seam_reserve(&engine->allocator, &engine->clips, &engine->clip_capacity, (size_t)clip + 1,
                      sizeof *engine->clips)) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
    }
    while (engine->clip_count <= clip) {
        engine->clips[engine->clip_count++] = (mixer_clip){0};
    }
    if (!seam_mixer_clip_load(&engine->clips[clip], bytes, size, &engine->allocator, error)) {
        return false;
    }
    *keeps_bytes = engine->clips[clip].bytes != NULL;
    return true;
}

/// A buffer that is being filled may still read the clip. The next will see that its channels have
/// stopped, and closing a decoder reads nothing.
static void free_clip(void *self, uint32_t clip)
{
    mixer *engine = self;
    SDL_LockAudioDevice(engine->device);
    seam_mixer_clip_release(&engine->clips[clip], &engine->allocator);
    SDL_UnlockAudioDevice(engine->device);
}

// ---- Channels ----

static bool reserve_channel(mixer *engine, uint32_t channel)
{
    if (channel < engine->channel_count) {
        return true;
    }
    SDL_LockAudioDevice(engine->device);
    const bool has_room =
        seam_reserve(&engine->allocator, &engine->channels, &engine->channel_capacity,
                     (size_t)channel + 1, sizeof *engine->channels);
    while (has_room && engine->channel_count < engine->channel_capacity) {
        engine->channels[engine->channel_count++] = (mixer_channel){0};
    }
    SDL_UnlockAudioDevice(engine->device);
    return has_room;
}

static bool play(void *self, uint32_t channel, uint32_t clip, bool loops, double seconds,
                 const seam_audio_mix *mix, seam_error *error)
{
    mixer *engine = self;
    if (!reserve_channel(engine, channel)) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
    }
    channel_order *order = &engine->channels[channel].order;
    SDL_LockMutex(engine->orders_lock);
    *order = (channel_order){order->serial + 1, true, {engine->clips[clip], loops, seconds, *mix}};
    SDL_UnlockMutex(engine->orders_lock);
    return true;
}

static void stop(void *self, uint32_t channel)
{
    const mixer *engine = self;
    channel_order *order = &engine->channels[channel].order;
    SDL_LockMutex(engine->orders_lock);
    *order = (channel_order){order->serial + 1};
    SDL_UnlockMutex(engine->orders_lock);
}

static void set_mix(void *self, uint32_t channel, const seam_audio_mix *mix)
{
    const mixer *engine = self;
    SDL_LockMutex(engine->orders_lock);
    engine->channels[channel].order.play.mix = *mix;
    SDL_UnlockMutex(engine->orders_lock);
}

static bool is_playing(void *self, uint32_t channel)
{
    const mixer *engine = self;
    SDL_LockMutex(engine->orders_lock);
    const bool has_finished =
        engine->channels[channel].finished_serial == engine->channels[channel].order.serial;
    SDL_UnlockMutex(engine->orders_lock);
    return !has_finished;
}

const seam_audio_adapter *seam_mixer_adapter(void)
{
    static const seam_audio_adapter table = {
        .version = SEAM_AUDIO_ADAPTER_VERSION,
        .name = "mixer",
        .create = create,
        .destroy = destroy,
        .load_clip = load_clip,
        .free_clip = free_clip,
        .play = play,
        .stop = stop,
        .set_mix = set_mix,
        .is_playing = is_playing,
    };
    return &table;
}

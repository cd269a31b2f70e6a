// The device and its clips. The game's thread only leaves orders, and the device's thread opens,
// decodes and mixes, so that a frame waits for none of that.
#include "channels.h"

#include <seam/adapters/mixer.h>

#include <math.h>
#include <stdatomic.h>
#include <string.h>

static atomic_flag device_is_taken = ATOMIC_FLAG_INIT;

typedef struct mixer {
    seam_allocator allocator;
    seam_audio_tap tap;
    SDL_AudioDeviceID device;
    SDL_mutex *orders_lock;
    mixer_clip *clips;
    uint32_t clip_count, clip_capacity;
    mixer_channels channels; ///< They grow only while the device is locked.
} mixer;

// ---- The device's thread ----

static void take_orders(const mixer *engine)
{
    SDL_LockMutex(engine->orders_lock);
    for (uint32_t i = 0; i < engine->channels.count; i++) {
        engine->channels.items[i].taken = engine->channels.items[i].order;
    }
    SDL_UnlockMutex(engine->orders_lock);
}

static void report_finished(const mixer *engine)
{
    SDL_LockMutex(engine->orders_lock);
    for (uint32_t i = 0; i < engine->channels.count; i++) {
        if (!engine->channels.items[i].is_playing) {
            engine->channels.items[i].finished_serial = engine->channels.items[i].followed_serial;
        }
    }
    SDL_UnlockMutex(engine->orders_lock);
}

static void fill_buffer(void *self, Uint8 *stream, int size)
{
    mixer *engine = self;
    float *output = (float *)(void *)stream;
    const uint32_t frame_count =
        SDL_min((uint32_t)((size_t)size / (EARS * sizeof(float))), FRAMES_PER_BUFFER);
    memset(stream, 0, (size_t)size);
    take_orders(engine);
    seam_mixer_channels_mix(&engine->channels, output, frame_count);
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
    seam_mixer_channels_release(&engine->channels, &allocator);
    for (uint32_t i = 0; i < engine->clip_count; i++) {
        seam_mixer_clip_release(&engine->clips[i], &allocator);
    }
    seam_free(&allocator, engine->clips);
    seam_free(&allocator, engine);
    atomic_flag_clear(&device_is_taken);
}

// ---- Clips ----

static bool load_clip(void *self, uint32_t clip, seam_open_file *file, bool *keeps_file,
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
    if (!seam_mixer_clip_load(&engine->clips[clip], file, &engine->allocator, error)) {
        return false;
    }
    *keeps_file = engine->clips[clip].file != NULL;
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
    if (channel < engine->channels.count) {
        return true;
    }
    SDL_LockAudioDevice(engine->device);
    const bool has_room =
        seam_reserve(&engine->allocator, &engine->channels.items, &engine->channels.capacity,
                     (size_t)channel + 1, sizeof *engine->channels.items);
    while (has_room && engine->channels.count < engine->channels.capacity) {
        engine->channels.items[engine->channels.count++] = (mixer_channel){0};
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
    channel_order *order = &engine->channels.items[channel].order;
    SDL_LockMutex(engine->orders_lock);
    *order = (channel_order){order->serial + 1, true, {engine->clips[clip], loops, seconds, *mix}};
    SDL_UnlockMutex(engine->orders_lock);
    return true;
}

static void stop(void *self, uint32_t channel)
{
    const mixer *engine = self;
    channel_order *order = &engine->channels.items[channel].order;
    SDL_LockMutex(engine->orders_lock);
    *order = (channel_order){order->serial + 1};
    SDL_UnlockMutex(engine->orders_lock);
}

static void set_mix(void *self, uint32_t channel, const seam_audio_mix *mix)
{
    const mixer *engine = self;
    SDL_LockMutex(engine->orders_lock);
    engine->channels.items[channel].order.play.mix = *mix;
    SDL_UnlockMutex(engine->orders_lock);
}

static bool is_playing(void *self, uint32_t channel)
{
    const mixer *engine = self;
    SDL_LockMutex(engine->orders_lock);
    const bool has_finished = engine->channels.items[channel].finished_serial ==
                              engine->channels.items[channel].order.serial;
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

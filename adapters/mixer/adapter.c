// A voice is a channel of SDL2_mixer, and a clip is a chunk.
#include <seam/adapters/mixer.h>

#include <SDL.h>
#include <SDL_mixer.h>

#include <stdatomic.h>

enum {
    FRAMES_PER_SECOND = 48000,
    FRAMES_PER_BUFFER = 1024,
    EARS = 2,
};

static atomic_flag device_is_taken = ATOMIC_FLAG_INIT;

typedef struct mixer {
    seam_allocator allocator;
    seam_audio_tap tap;
    Mix_Chunk **chunks;
    uint32_t chunk_count, chunk_capacity;
} mixer;

static void pass_to_tap(void *self, Uint8 *stream, int size)
{
    const mixer *engine = self;
    engine->tap.hear(engine->tap.user, (const float *)(void *)stream,
                     (uint32_t)((size_t)size / (EARS * sizeof(float))), FRAMES_PER_SECOND);
}

static bool open_device(seam_error *error)
{
    // Ctrl+C is the program's to handle.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "%s", SDL_GetError());
    }
    if (Mix_OpenAudioDevice(FRAMES_PER_SECOND, AUDIO_F32SYS, EARS, FRAMES_PER_BUFFER, NULL, 0) !=
        0) {
        seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "%s", Mix_GetError());
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return false;
    }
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
    if (engine == NULL || !open_device(error)) {
        seam_free(&context->allocator, engine);
        atomic_flag_clear(&device_is_taken);
        return NULL;
    }
    *engine = (mixer){context->allocator, tap};
    Mix_SetPostMix(tap.hear != NULL ? pass_to_tap : NULL, engine);
    return engine;
}

static void free_clip(void *self, uint32_t clip)
{
    const mixer *engine = self;
    Mix_FreeChunk(engine->chunks[clip]);
    engine->chunks[clip] = NULL;
}

static void destroy(void *self)
{
    mixer *engine = self;
    const seam_allocator allocator = engine->allocator;
    Mix_SetPostMix(NULL, NULL);
    Mix_HaltChannel(-1);
    for (uint32_t clip = 0; clip < engine->chunk_count; clip++) {
        free_clip(engine, clip);
    }
    Mix_CloseAudio();
    Mix_Quit();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    seam_free(&allocator, engine->chunks);
    seam_free(&allocator, engine);
    atomic_flag_clear(&device_is_taken);
}

static bool load_clip(void *self, uint32_t clip, const void *bytes, size_t size, seam_error *error)
{
    mixer *engine = self;
    if (size > INT32_MAX) {
        return seam_error_set(error, SEAM_ERROR_LIMIT, "a sound may have at most 2 GiB");
    }
    if (!seam_reserve(&engine->allocator, &engine->chunks, &engine->chunk_capacity,
                      (size_t)clip + 1, sizeof *engine->chunks)) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
    }
    while (engine->chunk_count <= clip) {
        engine->chunks[engine->chunk_count++] = NULL;
    }
    engine->chunks[clip] = Mix_LoadWAV_RW(SDL_RWFromConstMem(bytes, (int)size), 1);
    return engine->chunks[clip] != NULL ||
           seam_error_set(error, SEAM_ERROR_FORMAT, "%s", Mix_GetError());
}

static void set_gains(void *self, uint32_t voice, seam_vec2 gains)
{
    (void)self;
    Mix_SetPanning((int)voice, (Uint8)(gains.x * 255 + 0.5F), (Uint8)(gains.y * 255 + 0.5F));
}

static void stop(void *self, uint32_t voice)
{
    (void)self;
    Mix_HaltChannel((int)voice);
}

static bool play(void *self, uint32_t voice, uint32_t clip, bool loops, seam_vec2 gains,
                 seam_error *error)
{
    const mixer *engine = self;
    if (Mix_AllocateChannels(-1) <= (int)voice) {
        Mix_AllocateChannels(2 * (int)voice + 1);
    }
    // Stopping a channel takes its panning away, so that comes first, and the sound last.
    stop(self, voice);
    set_gains(self, voice, gains);
    return Mix_PlayChannel((int)voice, engine->chunks[clip], loops ? -1 : 0) >= 0 ||
           seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "%s", Mix_GetError());
}

static bool is_playing(void *self, uint32_t voice)
{
    (void)self;
    return Mix_Playing((int)voice) != 0;
}

const seam_audio_adapter *seam_mixer_adapter(void)
{
    static const seam_audio_adapter table = {SEAM_AUDIO_ADAPTER_VERSION,
                                             "mixer",
                                             create,
                                             destroy,
                                             load_clip,
                                             free_clip,
                                             play,
                                             stop,
                                             set_gains,
                                             is_playing};
    return &table;
}

// A voice is a channel of SDL2_mixer, and a clip is a chunk.
#include <seam/adapters/mixer.h>

#include <SDL.h>
#include <SDL_mixer.h>

#include <math.h>
#include <stdatomic.h>
#include <string.h>

enum {
    FRAMES_PER_SECOND = 48000,
    FRAMES_PER_BUFFER = 1024,
    EARS = 2,
    FRAME_SIZE = EARS * sizeof(float),
};

static atomic_flag device_is_taken = ATOMIC_FLAG_INIT;

/// SDL2_mixer cannot seek in a chunk. So a voice plays a chunk of the length that is left, and an
/// effect fills in the samples from here.
typedef struct playhead {
    Mix_Chunk chunk;
    const Mix_Chunk *clip;
    Uint32 next; ///< In bytes.
} playhead;

typedef struct mixer {
    seam_allocator allocator;
    seam_audio_tap tap;
    Mix_Chunk **chunks;
    uint32_t chunk_count, chunk_capacity;
    playhead **heads; ///< By voice. They never move, since the device's thread uses them.
    uint32_t head_count, head_capacity;
} mixer;

static void pass_to_tap(void *self, Uint8 *stream, int size)
{
    const mixer *engine = self;
    engine->tap.hear(engine->tap.user, (const float *)(void *)stream,
                     (uint32_t)((size_t)size / FRAME_SIZE), FRAMES_PER_SECOND);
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
    for (uint32_t voice = 0; voice < engine->head_count; voice++) {
        seam_free(&allocator, engine->heads[voice]);
    }
    seam_free(&allocator, engine->heads);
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

static void clear_channel(void *self, uint32_t voice)
{
    if (Mix_AllocateChannels(-1) <= (int)voice) {
        Mix_AllocateChannels(2 * (int)voice + 1);
    }
    stop(self, voice);
}

/// Stopping a channel takes its panning away, so that comes first, and the sound last.
static bool start(void *self, uint32_t voice, Mix_Chunk *chunk, bool loops, seam_vec2 gains,
                  seam_error *error)
{
    set_gains(self, voice, gains);
    return Mix_PlayChannel((int)voice, chunk, loops ? -1 : 0) >= 0 ||
           seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "%s", Mix_GetError());
}

static bool play(void *self, uint32_t voice, uint32_t clip, bool loops, seam_vec2 gains,
                 seam_error *error)
{
    const mixer *engine = self;
    clear_channel(self, voice);
    return start(self, voice, engine->chunks[clip], loops, gains, error);
}

static playhead *playhead_of(mixer *engine, uint32_t voice)
{
    if (!seam_reserve(&engine->allocator, &engine->heads, &engine->head_capacity, (size_t)voice + 1,
                      sizeof *engine->heads)) {
        return NULL;
    }
    while (engine->head_count <= voice) {
        engine->heads[engine->head_count++] = NULL;
    }
    if (engine->heads[voice] == NULL) {
        engine->heads[voice] = seam_allocate(&engine->allocator, 1, sizeof(playhead));
    }
    return engine->heads[voice];
}

static void fill_from_playhead(int channel, void *stream, int size, void *user)
{
    (void)channel;
    playhead *head = user;
    for (Uint32 filled = 0; filled < (Uint32)size;) {
        const Uint32 part = SDL_min((Uint32)size - filled, head->clip->alen - head->next);
        memcpy((Uint8 *)stream + filled, head->clip->abuf + head->next, part);
        head->next = (head->next + part) % head->clip->alen;
        filled += part;
    }
}

static bool play_from(void *self, uint32_t voice, uint32_t clip, bool loops, seam_vec2 gains,
                      double seconds, seam_error *error)
{
    mixer *engine = self;
    const Mix_Chunk *whole = engine->chunks[clip];
    const Uint32 frames = whole->alen / FRAME_SIZE;
    const double length = (double)frames / FRAMES_PER_SECOND;
    clear_channel(self, voice);
    if (frames == 0 || (!loops && seconds >= length)) {
        return true;
    }
    playhead *head = playhead_of(engine, voice);
    if (head == NULL) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
    }
    const Uint32 first = (Uint32)(fmod(seconds, length) * FRAMES_PER_SECOND);
    *head = (playhead){*whole, whole, SDL_min(first, frames - 1) * FRAME_SIZE};
    head->chunk.alen -= loops ? 0 : head->next;
    // Effects run in the order they were added, and panning must come after this one.
    Mix_UnregisterAllEffects((int)voice);
    if (Mix_RegisterEffect((int)voice, fill_from_playhead, NULL, head) == 0) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "%s", Mix_GetError());
    }
    return start(self, voice, &head->chunk, loops, gains, error);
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
                                             is_playing,
                                             play_from};
    return &table;
}

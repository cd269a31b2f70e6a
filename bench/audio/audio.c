// What a long track costs a frame and the heap beside a short one, and what mixing costs the
// device's thread. The device is SDL's dummy, which takes buffers in real time.
#include "../bench.h"

#include <seam/adapters/mixer.h>
#include <seam/adapters/mock.h>
#include <seam/seam.h>

#include <sndfile.h>

#include <malloc.h>
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    RATE = 44100,
    BLOCK = RATE / 10,
    ROUNDS = 15,
};

static const struct {
    const char *name;
    int format;
} FORMATS[] = {
    {"ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS},
    {"mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III},
    {"flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16},
};

/// A stereo tone under noise, which compresses about as badly as music.
static bool write_track(const char *path, int format, uint32_t seconds)
{
    SNDFILE *file = sf_open(path, SFM_WRITE, &(SF_INFO){0, RATE, 2, format});
    seam_random random = {1};
    float samples[BLOCK][2];
    bool is_written = file != NULL;
    for (uint32_t block = 0; is_written && block < 10 * seconds; block++) {
        for (uint32_t i = 0; i < BLOCK; i++) {
            const float tone = 0.3F * seam_sin(2 * SEAM_PI * 440 * (float)i / RATE);
            samples[i][0] = tone + seam_random_between(&random, -0.03F, 0.03F);
            samples[i][1] = tone + seam_random_between(&random, -0.03F, 0.03F);
        }
        is_written = sf_writef_float(file, samples[0], BLOCK) == BLOCK;
    }
    return file != NULL && sf_close(file) == 0 && is_written;
}

// ---- A game that is listened to ----

typedef struct stage {
    seam_game *game;
    seam_audio *audio;
    atomic_uint loud_buffers;
    _Atomic double device_milliseconds; ///< Its thread's processor time, at the last buffer.
} stage;

static void hear(void *user, const float *samples, uint32_t frame_count, uint32_t rate)
{
    (void)rate;
    stage *place = user;
    float peak = 0;
    for (uint32_t i = 0; i < frame_count; i++) {
        peak = fmaxf(peak, samples[i]);
    }
    place->device_milliseconds = bench_thread_milliseconds();
    place->loud_buffers += peak > 0.1F;
}

static bool wait_for_sound(const stage *place, uint32_t buffers)
{
    const uint32_t start = place->loud_buffers;
    for (uint32_t nap = 0; nap < 10000 && place->loud_buffers - start < buffers; nap++) {
        usleep(1000);
    }
    return place->loud_buffers - start >= buffers;
}

static bool open_stage(stage *place)
{
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    place->game = seam_game_create(&(seam_game_desc){.renderer = seam_mock_adapter()}, NULL);
    place->audio = seam_audio_create(
        &(seam_audio_desc){.adapter = seam_mixer_adapter(), .tap = {hear, place}}, NULL);
    return place->game != NULL && place->audio != NULL &&
           seam_service_provide(seam_game_world(place->game), &seam_audio_service, place->audio);
}

static double frame_since(const stage *place, double start)
{
    seam_game_frame(place->game, 1.0 / 60);
    return bench_thread_milliseconds() - start;
}

/// Of every thread, so with what the decoders and the resampler hold.
static double heap_megabytes(void)
{
    const struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / 1e6;
}

// ---- Starting a track ----

enum {
    SPAWN,
    PLAY,
    MEMORY,
    COSTS,
};

static bool measure_round(const stage *place, const char *path, double costs[COSTS])
{
    seam_world *world = seam_game_world(place->game);
    seam_bus *bus = seam_world_bus(world);
    seam_sound sound = *(const seam_sound *)seam_sound_type.defaults;
    sound.src = path;
    const double heap = heap_megabytes();
    double start = bench_thread_milliseconds();
    const seam_entity entity =
        seam_entity_spawn(world, &(seam_entity_desc){SEAM_COMPONENTS({&seam_sound_type, &sound})});
    costs[SPAWN] = frame_since(place, start);
    const bool is_heard = wait_for_sound(place, 2);
    costs[MEMORY] = heap_megabytes() - heap;

    start = bench_thread_milliseconds();
    seam_bus_emit(bus, seam_bus_find(bus, "sound.play"), entity, NULL);
    costs[PLAY] = frame_since(place, start);

    seam_entity_destroy(world, entity);
    frame_since(place, 0);
    usleep(50000); // For the device to let go of the play.
    return is_heard;
}

static bool measure_track(const stage *place, int format, uint32_t seconds, uint32_t rounds,
                          double medians[COSTS])
{
    char path[] = "/tmp/seam-bench-XXXXXX";
    const int descriptor = mkstemp(path);
    if (descriptor < 0) {
        return false;
    }
    close(descriptor);
    double samples[COSTS][ROUNDS] = {0};
    bool is_right = write_track(path, format, seconds);
    for (uint32_t round = 0; is_right && round < rounds; round++) {
        double costs[COSTS];
        is_right = measure_round(place, path, costs);
        for (uint32_t cost = 0; cost < COSTS; cost++) {
            samples[cost][round] = costs[cost];
        }
    }
    for (uint32_t cost = 0; cost < COSTS; cost++) {
        medians[cost] = bench_median(samples[cost], rounds);
    }
    unlink(path);
    return is_right;
}

static bool compare_tracks(const bench_options *options, const stage *place, uint32_t kind)
{
    static const char *const labels[COSTS][2] = {{"spawn", "ms"}, {"play", "ms"}, {"heap", "MB"}};
    const uint32_t rounds = options->quick ? 1 : ROUNDS;
    double brief[COSTS];
    double lengthy[COSTS];
    if (!measure_track(place, FORMATS[kind].format, options->quick ? 1 : 5, rounds, brief) ||
        !measure_track(place, FORMATS[kind].format, options->quick ? 2 : 300, rounds, lengthy)) {
        return false;
    }
    for (uint32_t cost = 0; cost < COSTS; cost++) {
        char name[32];
        (void)snprintf(name, sizeof name, "track_%s_%s", FORMATS[kind].name, labels[cost][0]);
        bench_report(
            options,
            &(bench_result){name, labels[cost][1], lengthy[cost], {{"five seconds", brief[cost]}}});
    }
    return true;
}

// ---- Mixing ----

static bool measure_mixing(const bench_options *options, const stage *place, const char *name,
                           uint32_t count)
{
    seam_bytes file;
    if (!seam_file_read(EXAMPLES "/sounds/win.wav", NULL, &file, NULL)) {
        return false;
    }
    seam_audio *audio = place->audio;
    const seam_audio_clip clip = seam_audio_clip_create(audio, file.data, file.size);
    seam_free(NULL, file.data);
    seam_voice voices[256];
    for (uint32_t i = 0; i < count; i++) {
        voices[i] = seam_voice_create(
            audio, clip, &(seam_voice_desc){.volume = 1, .loops = true, .pitch_variation = 0.3F});
        seam_voice_play_from(audio, voices[i], 0.1 * i);
    }
    bool is_heard = wait_for_sound(place, 2);
    const double start = place->device_milliseconds;
    const uint32_t first = place->loud_buffers;
    is_heard = is_heard && wait_for_sound(place, options->quick ? 2 : 100);
    const double each = (place->device_milliseconds - start) / (place->loud_buffers - first);
    for (uint32_t i = 0; i < count; i++) {
        seam_voice_destroy(audio, voices[i]);
    }
    seam_audio_clip_destroy(audio, clip);
    bench_report(options, &(bench_result){name, "ms", each, {{"real time", 1024 / 48.0}}});
    return is_heard;
}

bool bench_audio(const bench_options *options)
{
    stage place = {0};
    bool is_right = open_stage(&place);
    for (uint32_t kind = 0; is_right && kind < SEAM_COUNT(FORMATS); kind++) {
        char name[32];
        (void)snprintf(name, sizeof name, "track_%s", FORMATS[kind].name);
        is_right = !bench_wants(options, name) || compare_tracks(options, &place, kind);
    }
    if (is_right && bench_wants(options, "mix_16")) {
        is_right = measure_mixing(options, &place, "mix_16", 16);
    }
    if (is_right && bench_wants(options, "mix_256")) {
        is_right = measure_mixing(options, &place, "mix_256", 256);
    }
    seam_game_destroy(place.game);
    seam_audio_destroy(place.audio);
    if (!is_right) {
        fputs("seam-bench: error: a sound could not be written, or was not heard\n", stderr);
    }
    return is_right;
}

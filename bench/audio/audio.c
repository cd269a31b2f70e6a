// What a long track costs a frame and the heap beside a short one, and what mixing costs the
// device's thread. The device is SDL's dummy, which takes buffers in real time.
#include "../bench.h"
#include "track.h"

#include <seam/adapters/mixer.h>
#include <seam/adapters/mock.h>
#include <seam/seam.h>

#include <malloc.h>
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    ROUNDS = 15,
    CROWD = 1000,
};

static const char *const FORMATS[] = {"ogg", "mp3", "flac", "wav"};

#define TRACK_PATH "/tmp/seam-bench-XXXXXX"

/// `path` is a copy of TRACK_PATH, and gets the file's name.
static bool make_track(char *path, const char *format, uint32_t seconds)
{
    const int descriptor = mkstemp(path);
    return descriptor >= 0 && close(descriptor) == 0 && bench_write_track(path, format, seconds);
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

static bool measure_track(const stage *place, const char *format, uint32_t seconds, uint32_t rounds,
                          double medians[COSTS])
{
    char path[] = TRACK_PATH;
    double samples[COSTS][ROUNDS] = {0};
    bool is_right = make_track(path, format, seconds);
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
    if (!measure_track(place, FORMATS[kind], options->quick ? 1 : 5, rounds, brief) ||
        !measure_track(place, FORMATS[kind], options->quick ? 2 : 300, rounds, lengthy)) {
        return false;
    }
    for (uint32_t cost = 0; cost < COSTS; cost++) {
        char name[32];
        (void)snprintf(name, sizeof name, "track_%s_%s", FORMATS[kind], labels[cost][0]);
        bench_report(
            options,
            &(bench_result){name, labels[cost][1], lengthy[cost], {{"five seconds", brief[cost]}}});
    }
    return true;
}

// ---- Mixing ----

static bool measure_mixing(const bench_options *options, const stage *place, const char *name,
                           const char *path, uint32_t count)
{
    if (!bench_wants(options, name)) {
        return true;
    }
    seam_audio *audio = place->audio;
    const seam_audio_clip clip = seam_audio_clip_open(audio, path);
    seam_voice voices[CROWD];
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

static bool measure_crowds(const bench_options *options, const stage *place)
{
    const char *effect = EXAMPLES "/sounds/win.wav";
    char track[] = TRACK_PATH;
    const bool is_right = measure_mixing(options, place, "mix_16", effect, 16) &&
                          measure_mixing(options, place, "mix_1000", effect, CROWD) &&
                          (!bench_wants(options, "mix_streams") ||
                           (make_track(track, "ogg", options->quick ? 1 : 30) &&
                            measure_mixing(options, place, "mix_streams", track, CROWD)));
    unlink(track);
    return is_right;
}

bool bench_audio(const bench_options *options)
{
    stage place = {0};
    bool is_right = open_stage(&place);
    for (uint32_t kind = 0; is_right && kind < SEAM_COUNT(FORMATS); kind++) {
        char name[32];
        (void)snprintf(name, sizeof name, "track_%s", FORMATS[kind]);
        is_right = !bench_wants(options, name) || compare_tracks(options, &place, kind);
    }
    is_right = is_right && measure_crowds(options, &place);
    seam_game_destroy(place.game);
    seam_audio_destroy(place.audio);
    if (!is_right) {
        fputs("seam-bench: error: a sound could not be written, or was not heard\n", stderr);
    }
    return is_right;
}

// The three games, each playing its recorded round with no window.
#include "../bench.h"
#include "storm.h"

#include <seam/adapters/bullet.h>
#include <seam/adapters/gl.h>
#include <seam/adapters/soft.h>

#include <stdio.h>

enum {
    MOST_FRAMES = 3600
};

typedef struct frame_times {
    double median, slow, worst; ///< In milliseconds. `slow` is the 99th percentile.
} frame_times;

static bool play_recording(seam_world *world, const char *game)
{
    char path[4096];
    snprintf(path, sizeof path, EXAMPLES "/%s/win.txt", game);
    seam_bytes text = {0};
    const bool plays = seam_file_read(path, NULL, &text, NULL) &&
                       seam_input_play(seam_world_input(world), path, text.data, text.size, NULL);
    seam_free(NULL, text.data);
    return plays;
}

/// The storm would be over in a third of the frames.
static void make_immortal(seam_world *world, const char *name)
{
    seam_health *health = seam_entity_edit(world, seam_entity_find(world, name), &seam_health_type);
    health->hp = health->max_hp = 10000;
}

/// Plays until the round ends. The first frame belongs to starting up, and is left out.
static bool time_frames(seam_game *game, const char *name, uint32_t most, frame_times *times)
{
    static double samples[MOST_FRAMES];
    seam_world *world = seam_game_world(game);
    uint32_t count = 0;
    bool played = play_recording(world, name) && seam_game_frame(game, 1.0 / 60);
    while (played && count < most && !seam_world_clock(world)->paused) {
        const double start = seam_seconds();
        played = seam_game_frame(game, 1.0 / 60);
        seam_renderer_finish(seam_world_renderer(world));
        samples[count++] = 1000 * (seam_seconds() - start);
        if (seam_entity_find(world, "Core").id != 0 &&
            !seam_input_is_playing(seam_world_input(world))) {
            played = played && play_recording(world, name);
        }
    }
    if (played && count > 0) {
        const double median = bench_median(samples, count);
        *times = (frame_times){median, samples[count * 99 / 100], samples[count - 1]};
    }
    return played;
}

static bool time_game(const bench_options *options, const char *name,
                      const seam_render_adapter *renderer, frame_times *times)
{
    char scene[4096];
    snprintf(scene, sizeof scene, EXAMPLES "/%s/scene.json", name);
    const seam_game_desc desc = {renderer,
                                 .setup = storm_setup,
                                 .scene = scene,
                                 .physics = seam_bullet_adapter(),
                                 .width = options->quick ? 160 : 1280,
                                 .height = options->quick ? 90 : 720};
    seam_game *game = seam_game_create(&desc, NULL);
    if (game != NULL && seam_entity_find(seam_game_world(game), "Core").id != 0) {
        make_immortal(seam_game_world(game), "Core");
        make_immortal(seam_game_world(game), "Pilot");
    }
    const bool played =
        game != NULL && time_frames(game, name, options->quick ? 2 : MOST_FRAMES, times);
    seam_game_destroy(game);
    return played;
}

static void report_tail(const bench_options *options, const char *game, const char *suffix,
                        double value, double median)
{
    char name[64];
    snprintf(name, sizeof name, "%s_%s", game, suffix);
    bench_report(options, &(bench_result){name, "ms", value, {{"median", median}}});
}

bool bench_games(const bench_options *options)
{
    static const char *const games[] = {"coins", "siege", "storm"};
    for (uint32_t i = 0; i < SEAM_COUNT(games); i++) {
        frame_times soft = {0};
        frame_times gl = {0};
        if (!bench_wants(options, games[i])) {
            continue;
        }
        if (!time_game(options, games[i], seam_soft_adapter(), &soft) ||
            !time_game(options, games[i], seam_gl_adapter(), &gl)) {
            return false;
        }
        bench_report(options, &(bench_result){games[i], "ms", soft.median, {{"gl", gl.median}}});
        report_tail(options, games[i], "p99", soft.slow, soft.median);
        report_tail(options, games[i], "worst", soft.worst, soft.median);
    }
    return true;
}

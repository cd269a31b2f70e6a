// One case at one count: its game, and the clock.
#include "growth.h"

#include <seam/adapters/bullet.h>
#include <seam/adapters/mock.h>

#include <math.h>
#include <stdio.h>
#include <time.h>

/// Processor time, which other programs disturb less than the clock's.
static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

void growth_require(growth_run *run, bool has_succeeded)
{
    run->has_failed |= !has_succeeded;
}

static bool play_frame(const growth_run *run)
{
    return seam_game_frame(run->game, 1.0 / 60);
}

static bool play_step(const growth_run *run)
{
    return seam_world_step(run->world);
}

static double time_median(growth_run *run, bool (*play)(const growth_run *run))
{
    double samples[8] = {0};
    for (uint32_t i = 0; i < run->steady_frames; i++) {
        const double start = milliseconds();
        growth_require(run, play(run));
        samples[i] = milliseconds() - start;
    }
    return bench_median(samples, run->steady_frames);
}

void growth_begin_making(growth_run *run)
{
    run->tally.peak = run->empty_bytes = run->tally.bytes;
    run->started = milliseconds();
}

void growth_end_making(growth_run *run)
{
    growth_require(run, play_frame(run));
    run->costs.of[GROWTH_FIRST] = milliseconds() - run->started;
    run->costs.of[GROWTH_FRAME] = time_median(run, play_frame);
    run->costs.of[GROWTH_STEP] = time_median(run, play_step);
}

void growth_begin_removing(growth_run *run)
{
    run->started = milliseconds();
}

void growth_end_removing(growth_run *run)
{
    growth_require(run, run->game == NULL || play_frame(run));
    run->costs.of[GROWTH_END] = milliseconds() - run->started;
    run->costs.of[GROWTH_MEMORY] = (double)(run->tally.peak - run->empty_bytes) / 1e6;
}

uint32_t growth_removal_order(const growth_run *run, uint32_t turn)
{
    return turn % 2 == 0 ? turn / 2 : run->count - 1 - turn / 2;
}

seam_vec3 growth_place(const growth_run *run, uint32_t index)
{
    const uint32_t side = (uint32_t)sqrt(run->count) + 1;
    const uint32_t row = index / side;
    return (seam_vec3){3.0F * (index % side), 1, 3.0F * row};
}

/// Warnings are expected: many components count only once in a scene.
static void hear(void *user, const seam_diagnostic *diagnostic)
{
    growth_run *run = user;
    if (diagnostic->severity == SEAM_SEVERITY_ERROR && !run->has_failed) {
        fprintf(stderr, "seam-bench: %s\n", diagnostic->message);
        run->has_failed = true;
    }
}

bool growth_play(const bench_options *options, const growth_case *chosen, uint32_t count,
                 growth_costs *costs)
{
    growth_run run = {count, .steady_frames = options->quick ? 1 : 5};
    const seam_game_desc desc = {seam_mock_adapter(),
                                 .physics = seam_bullet_adapter(),
                                 .threads = 1,
                                 .files.local = growth_assets(),
                                 .waits_for_assets = true,
                                 .saves = "unused",
                                 .context = {bench_tally_allocator(&run.tally), {hear, &run}}};
    run.game = seam_game_create(&desc, NULL);
    growth_require(&run, run.game != NULL && play_frame(&run));
    if (!run.has_failed) {
        run.world = seam_game_world(run.game);
        chosen->play(&run, chosen->subject);
    }
    seam_game_destroy(run.game);
    if (run.has_failed) {
        fprintf(stderr, "seam-bench: %s failed with %u things\n", chosen->name, count);
    }
    *costs = run.costs;
    return !run.has_failed;
}

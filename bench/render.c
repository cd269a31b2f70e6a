// Whole frames of moving, lit, shadowed shapes, drawn through the public API by each renderer.
#include "bench.h"
#include "render_picture.h"
#include "render_scene.h"

#include <seam/adapters/soft.h>
#ifdef SEAM_HAS_GL
#include <seam/adapters/gl.h>
#endif

#include <stdio.h>
#include <stdlib.h>

enum {
    WARM_UP_FRAMES = 3,
    FEWEST_FRAMES = 7,
    MOST_FRAMES = 61,
};

/// Past the fewest frames, a renderer is timed for about this long.
static const double SECONDS_EACH = 1;

typedef struct render_case {
    const char *name;
    bool (*fill)(const bench_scene *world);
    uint32_t count;
} render_case;

typedef struct contender {
    const char *name;
    const seam_render_adapter *(*adapter)(void);
    bool threaded; ///< Is given a thread for each processor.
} contender;

/// The first is Seam's own figure, and its picture is the one that the others must match.
static const contender contenders[] = {
    {"soft", seam_soft_adapter, true},
#ifdef SEAM_HAS_GL
    {"gl", seam_gl_adapter, true},
#endif
    {"soft_one_thread", seam_soft_adapter, false},
    {"soft_portable", seam_soft_portable_adapter, true},
};

/// Takes the scene's picture, and checks that it shows all that the case claims to draw.
static bool take_picture(const bench_scene *world, const char *name, const bench_picture *image)
{
    if (!seam_renderer_read_pixels(world->renderer, image->pixels, bench_picture_size(image))) {
        return false;
    }
    const seam_render_stats stats = seam_renderer_stats(world->renderer);
    if (stats.instances != world->count + 1 || stats.shadow_casters != world->count) {
        fprintf(stderr, "%s drew %u of %u meshes and %u of %u shadows\n", name, stats.instances,
                world->count + 1, stats.shadow_casters, world->count);
        return false;
    }
    if (bench_picture_is_blank(image)) {
        fprintf(stderr, "%s drew a blank picture\n", name);
        return false;
    }
    return true;
}

/// One case, as each renderer in turn plays it.
typedef struct trial {
    const bench_options *options;
    render_case work;
    seam_jobs *jobs;
    bench_dancer *dancers;
    bench_picture reference, other;
} trial;

static bool time_frames(const bench_scene *world, bool quick, double *milliseconds)
{
    double samples[MOST_FRAMES];
    uint32_t count = 0;
    const double end = seam_seconds() + SECONDS_EACH;
    const uint32_t most = quick ? 1 : MOST_FRAMES;
    while (count < most && (count < FEWEST_FRAMES || seam_seconds() < end)) {
        const double start = seam_seconds();
        if (!bench_scene_play(world)) {
            return false;
        }
        samples[count++] = (seam_seconds() - start) * 1000;
    }
    *milliseconds = bench_median(samples, count);
    return true;
}

static bool measure(const trial *run, const contender *who, const bench_picture *image,
                    double *milliseconds)
{
    const seam_renderer_desc desc = {
        .adapter = who->adapter(),
        .jobs = who->threaded ? run->jobs : NULL,
        .width = image->width,
        .height = image->height,
    };
    const bench_scene world = {seam_renderer_create(&desc, NULL), run->dancers, run->work.count};
    if (world.renderer == NULL) {
        return false;
    }
    bool good = run->work.fill(&world);
    for (int frame = 0; good && frame < WARM_UP_FRAMES; frame++) {
        good = bench_scene_play(&world);
    }
    good = good && take_picture(&world, who->name, image) &&
           time_frames(&world, run->options->quick, milliseconds);
    seam_renderer_destroy(world.renderer);
    return good;
}

static bool compare_renderers(const trial *run)
{
    bench_result result = {.name = run->work.name, .unit = "ms"};
    if (!measure(run, &contenders[0], &run->reference, &result.seam)) {
        return false;
    }
    for (uint32_t i = 1; i < SEAM_COUNT(contenders); i++) {
        const contender *who = &contenders[i];
        bench_baseline *baseline = &result.baselines[i - 1];
        baseline->name = who->name;
        if (!measure(run, who, &run->other, &baseline->value) ||
            !bench_picture_matches(who->name, &run->other, &run->reference)) {
            return false;
        }
    }
    bench_report(run->options, &result);
    return true;
}

static bool run_case(const bench_options *options, render_case work, seam_jobs *jobs)
{
    const uint32_t quick_count = 100;
    work.count = options->quick && work.count > quick_count ? quick_count : work.count;
    const trial run = {
        .options = options,
        .work = work,
        .jobs = jobs,
        .dancers = calloc(work.count, sizeof(bench_dancer)),
        .reference = bench_picture_allocate(options->quick),
        .other = bench_picture_allocate(options->quick),
    };
    const bool passed = run.dancers != NULL && run.reference.pixels != NULL &&
                        run.other.pixels != NULL && compare_renderers(&run);
    if (!passed) {
        fprintf(stderr, "%s failed\n", work.name);
    }
    free(run.dancers);
    free(run.reference.pixels);
    free(run.other.pixels);
    return passed;
}

bool bench_render(const bench_options *options)
{
    static const render_case cases[] = {
        {"cubes_1000", bench_scene_cubes, 1000},
        {"cubes_10000", bench_scene_cubes, 10000},
        {"cubes_100000", bench_scene_cubes, 100000},
        {"spheres_1000", bench_scene_spheres, 1000},
        {"textured_25", bench_scene_textured, 25},
        {"water", bench_scene_water, 400},
        {"characters_100", bench_scene_characters, 100},
    };
    seam_jobs *jobs = seam_jobs_create(NULL, NULL);
    if (jobs == NULL) {
        return false;
    }
    bool passed = true;
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        if (bench_wants(options, cases[i].name)) {
            passed = run_case(options, cases[i], jobs) && passed;
        }
    }
    seam_jobs_destroy(jobs);
    return passed;
}

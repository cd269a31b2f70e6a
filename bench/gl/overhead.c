// What the gl adapter costs over OpenGL by hand. The two take turns, a frame each.
#include "../bench.h"
#include "bare_gl.h"

#include <seam/adapters/gl.h>
#include <seam/adapters/mock.h>

#include <stdlib.h>

enum {
    WARM_UP_FRAMES = 3,
    FRAMES = 41,
};

typedef struct rivals {
    bench_scene seam, bare;
    bench_bare_gl *gl;
    bench_picture pictures[2];
} rivals;

static bench_scene open_cubes(const seam_render_adapter *adapter, const bench_picture *picture,
                              uint32_t count)
{
    const seam_renderer_desc desc = {adapter, .width = picture->width, .height = picture->height};
    return (bench_scene){seam_renderer_create(&desc, NULL), calloc(count, sizeof(bench_dancer)),
                         count};
}

static bool is_filled(const bench_scene *scene)
{
    return scene->renderer != NULL && scene->dancers != NULL && bench_scene_cubes(scene);
}

static bool race(const rivals *both, const bench_options *options)
{
    double samples[2][WARM_UP_FRAMES + FRAMES];
    const uint32_t frames = options->quick ? 1 : FRAMES;
    for (uint32_t frame = 0; frame < WARM_UP_FRAMES + frames; frame++) {
        const double start = seam_seconds();
        if (!bench_scene_play(&both->seam)) {
            return false;
        }
        const double middle = seam_seconds();
        bench_bare_gl_play(both->gl);
        samples[0][frame] = 1000 * (middle - start);
        samples[1][frame] = 1000 * (seam_seconds() - middle);
    }
    bench_bare_gl_read(both->gl, &both->pictures[1]);
    if (!seam_renderer_read_pixels(both->seam.renderer, both->pictures[0].pixels,
                                   bench_picture_size(both->pictures)) ||
        !bench_picture_matches("bare_gl", &both->pictures[1], &both->pictures[0])) {
        return false;
    }
    bench_report(options,
                 &(bench_result){"gl_cubes_10000",
                                 "ms",
                                 bench_median(samples[0] + WARM_UP_FRAMES, frames),
                                 {{"bare_gl", bench_median(samples[1] + WARM_UP_FRAMES, frames)}}});
    return true;
}

bool bench_gl_overhead(const bench_options *options)
{
    if (!bench_wants(options, "gl_cubes_10000")) {
        return true;
    }
    const uint32_t count = options->quick ? 100 : 10000;
    rivals both = {.pictures = {bench_picture_allocate(options->quick),
                                bench_picture_allocate(options->quick)}};
    both.seam = open_cubes(seam_gl_adapter(), both.pictures, count);
    both.bare = open_cubes(seam_mock_adapter(), both.pictures, count);
    if (is_filled(&both.seam) && is_filled(&both.bare) && bench_scene_play(&both.bare)) {
        both.gl = bench_bare_gl_create(&both.bare, seam_mock_inspect(both.bare.renderer).frame,
                                       both.pictures);
    }
    const bool passed = both.gl != NULL && both.pictures[0].pixels != NULL &&
                        both.pictures[1].pixels != NULL && race(&both, options);
    bench_bare_gl_destroy(both.gl);
    seam_renderer_destroy(both.seam.renderer);
    seam_renderer_destroy(both.bare.renderer);
    free(both.seam.dancers);
    free(both.bare.dancers);
    free(both.pictures[0].pixels);
    free(both.pictures[1].pixels);
    return passed;
}

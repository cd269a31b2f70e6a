// A frame of a very large tile map, beside one of a map that just fills the window.
#include "bench.h"

#include <seam/adapters/mock.h>
#include <seam/adapters/soft.h>
#include <seam/assets/image.h>
#include <seam/seam.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TILE = 16,
    SHEET_SIDE = 8 * TILE,
    COLUMNS = 80,
    ROWS = 45,
    FRAMES = 256,
};

// ---- The files ----

/// Any bytes are a sheet of noise.
static bool measure_sheet(void *user, const uint8_t *data, size_t size, uint32_t *width,
                          uint32_t *height)
{
    (void)user, (void)data, (void)size;
    *width = *height = SHEET_SIDE;
    return true;
}

static bool decode_sheet(void *user, const uint8_t *data, size_t size, const seam_image *image,
                         seam_error *error)
{
    (void)user, (void)data, (void)size, (void)error;
    seam_random random = {1};
    for (size_t i = 0; i < (size_t)image->width * image->height * 4; i++) {
        image->pixels[i] = i % 4 == 3 ? 255 : (uint8_t)seam_random_next(&random);
    }
    return true;
}

/// Two layers of random tiles, of which the second is mostly empty. The caller frees it.
static seam_bytes write_map(uint32_t width, uint32_t height)
{
    seam_bytes text = {0};
    FILE *stream = open_memstream(&text.data, &text.size);
    if (stream == NULL) {
        return text;
    }
    fprintf(stream,
            "{\"type\": \"map\", \"width\": %u, \"height\": %u, \"tilewidth\": %d, \"tileheight\": "
            "%d, \"tilesets\": "
            "[{\"firstgid\": 1, \"image\": \"sheet\", \"tilewidth\": %d, \"tileheight\": %d}], "
            "\"layers\": [",
            width, height, TILE, TILE, TILE, TILE);
    seam_random random = {2};
    for (uint32_t layer = 0; layer < 2; layer++) {
        fprintf(stream, "{\"type\": \"tilelayer\", \"width\": %u, \"height\": %u, \"data\": [",
                width, height);
        for (uint32_t i = 0; i < width * height; i++) {
            const bool is_empty = layer == 1 && seam_random_below(&random, 4) != 0;
            fprintf(stream, "%u,", is_empty ? 0 : 1 + seam_random_below(&random, 64));
        }
        fputs("]},", stream);
    }
    fputs("]}", stream);
    fclose(stream);
    return text;
}

// ---- A game ----

typedef struct viewer {
    seam_bytes map;
    seam_memory_file files[3];
    seam_game *game;
    seam_entity camera;
    seam_vec2 start;
    double milliseconds;
} viewer;

static bool open_viewer(viewer *view, const seam_render_adapter *adapter, uint32_t width,
                        uint32_t height)
{
    *view = (viewer){write_map(width, height),
                     .start = {(float)width * TILE / 2, -(float)height * TILE / 2}};
    view->files[0] = (seam_memory_file){"map", view->map.data, view->map.size};
    view->files[1] = (seam_memory_file){"sheet", "noise", strlen("noise")};
    view->game = seam_game_create(&(seam_game_desc){adapter, .threads = 1,
                                                    .files = {seam_memory_source(view->files)},
                                                    .image_decoder = {measure_sheet, decode_sheet}},
                                  NULL);
    if (view->game == NULL) {
        return false;
    }
    seam_world *world = seam_game_world(view->game);
    seam_tile_map map = seam_tile_map_defaults();
    map.source = "map";
    const seam_entity level = seam_entity_spawn(
        world, &(seam_entity_desc){SEAM_COMPONENTS(SEAM_VALUE(seam_tile_map, &map))});
    view->camera =
        seam_entity_spawn(world, &(seam_entity_desc){SEAM_COMPONENTS({&seam_camera_2d_type})});
    seam_tile_map_info info;
    return seam_tile_map_get_info(world, level, &info);
}

static bool draw_at(viewer *view, float shift, bool is_timed)
{
    seam_entity_set_world_position(seam_game_world(view->game), view->camera,
                                   seam_vec3_make(view->start.x + shift, view->start.y - shift, 0));
    const double start = bench_thread_milliseconds();
    const bool drawn = seam_game_frame(view->game, 1.0 / 60);
    view->milliseconds += is_timed ? bench_thread_milliseconds() - start : 0;
    return drawn;
}

/// The mean, so that the frames which gather tiles anew count too. The small map trembles by a
/// pixel, since a layer in which nothing moves is not drawn.
static bool compare(const bench_options *options, const char *name,
                    const seam_render_adapter *adapter, float speed)
{
    const uint32_t side = options->quick ? 100 : 1000;
    const uint32_t frames = options->quick ? 1 : FRAMES;
    viewer large = {0};
    viewer small = {0};
    bool played =
        open_viewer(&large, adapter, side, side) && open_viewer(&small, adapter, COLUMNS, ROWS);
    for (uint32_t frame = 0; played && frame <= frames; frame++) {
        played = draw_at(&large, speed * (float)frame, frame > 0) &&
                 draw_at(&small, (float)(frame % 2), frame > 0);
    }
    bench_report(options, &(bench_result){name,
                                          "ms",
                                          large.milliseconds / frames,
                                          {{"one_screen", small.milliseconds / frames}}});
    seam_game_destroy(large.game);
    seam_game_destroy(small.game);
    free(large.map.data);
    free(small.map.data);
    return played;
}

static bool draw_nothing(void *self, const seam_frame *frame, seam_error *error)
{
    (void)self, (void)frame, (void)error;
    return true;
}

static bool compose_nothing(void *self, seam_resource target, const seam_resource *sources,
                            uint32_t count, seam_error *error)
{
    (void)self, (void)target, (void)sources, (void)count, (void)error;
    return true;
}

bool bench_tile_map(const bench_options *options)
{
    seam_render_adapter idle = *seam_mock_adapter();
    idle.draw = draw_nothing;
    idle.composite = compose_nothing;
    const struct {
        const char *name;
        const seam_render_adapter *adapter;
        float speed; ///< Pixels a frame, along both axes.
    } cases[] = {{"walking", seam_soft_adapter(), 2},
                 {"racing", seam_soft_adapter(), 25},
                 {"walking_before_adapter", &idle, 2},
                 {"racing_before_adapter", &idle, 25}};
    bool passed = true;
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        passed &= !bench_wants(options, cases[i].name) ||
                  compare(options, cases[i].name, cases[i].adapter, cases[i].speed);
    }
    return passed;
}

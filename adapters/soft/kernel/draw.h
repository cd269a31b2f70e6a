// Draws one tile, of the shadow map or of the image, from start to finish.
#ifndef SOFT_KERNEL_DRAW_H
#define SOFT_KERNEL_DRAW_H

#include "soft/kernel/background.h"
#include "soft/kernel/glow.h"
#include "soft/kernel/group.h"
#include "soft/kernel/resolve.h"

static inline piece_list pieces_in_tile(const soft_pass *pass, uint32_t index)
{
    const soft_bins *bins = &pass->bins;
    return (piece_list){&bins->entries[bins->starts[index]],
                        &bins->entries[bins->starts[index + 1]]};
}

/// Blocks are drawn whole, so they may have spilled over the edge of the map.
static inline void clear_outside_map(const soft_tile *tile)
{
    const soft_area area = tile->area;
    if (area.left == 0 && area.top == 0 && area.right == TILE_SIZE - 1 &&
        area.bottom == TILE_SIZE - 1) {
        return;
    }
    for (int32_t y = 0; y < TILE_SIZE; y++) {
        for (int32_t x = 0; x < TILE_SIZE; x++) {
            if (x < area.left || x > area.right || y < area.top || y > area.bottom) {
                tile->depths[y * TILE_SIZE + x] = 1;
            }
        }
    }
}

static inline void start_shader(soft_tile *tile, tile_shader *shader, uint32_t worker)
{
    shader->queue.count = 0;
    shader->queue.draw = NULL;
    forget_faces(&shader->cache);
    tile->shader = shader;
    tile->worker = worker;
}

static inline void draw_shadow_tile(void *user, uint32_t index, uint32_t worker)
{
    const soft_scene *scene = user;
    const piece_list pieces = pieces_in_tile(scene->light, index);
    float nearest = 1;
    if (pieces.first < pieces.end) {
        soft_tile tile = locate_tile(scene, scene->light, index);
        tile_shader shader;
        start_shader(&tile, &shader, worker);
        tile.mode = WRITE_DEPTH;
        tile.depths = &scene->shadow_map.depths[(size_t)index * TILE_AREA];
        fill_tile(tile.depths, splat(1));
        draw_pieces(&tile, pieces);
        clear_outside_map(&tile);
    }
    for (const uint32_t *entry = pieces.first; entry < pieces.end; entry++) {
        const float piece_nearest = scene->light->pieces[*entry].nearest;
        nearest = piece_nearest < nearest ? piece_nearest : nearest;
    }
    scene->shadow_map.nearest[index] = nearest;
}

static inline void choose_sample(soft_tile *tile, soft_scratch *scratch, uint32_t sample)
{
    // In eighths of a pixel: a turned square, so that near-level edges get four steps.
    static const int8_t offsets[MOST_SAMPLES][2] = {{-1, -3}, {3, -1}, {-3, 1}, {1, 3}};
    const int32_t unit = tile->pass->sample_count > 1 ? SUBPIXELS / 8 : 0;
    const size_t plane = (size_t)sample * TILE_AREA;
    tile->sample_x = offsets[sample][0] * unit;
    tile->sample_y = offsets[sample][1] * unit;
    tile->depths = &scratch->depths[plane];
    tile->faces = &scratch->faces[plane];
    tile->colors = &scratch->colors[plane];
    tile->glows = tile->scene->glow.cells != NULL ? &scratch->glows[plane] : NULL;
}

/// A later sample starts as a copy of the first, and shades only where it sees another face.
static inline void draw_opaque(soft_tile *tile, piece_list pieces, const soft_scratch *first_sample)
{
    tile->mode = WRITE_FACE;
    fill_tile(tile->depths, splat(1));
    fill_tile(tile->faces, (floats)splat_int(NO_FACE));
    draw_pieces(tile, pieces);
    if (first_sample != NULL) {
        memcpy(tile->colors, first_sample->colors, TILE_AREA * sizeof *tile->colors);
    }
    if (first_sample != NULL && tile->glows != NULL) {
        memcpy(tile->glows, first_sample->glows, TILE_AREA * sizeof *tile->glows);
    }
    const floats clear_pixels = (floats)splat_int((int32_t)clear_pixel(tile->scene->frame));
    for (int32_t y = 0; y <= tile->area.bottom; y += BLOCK_HEIGHT) {
        for (int32_t x = 0; x <= tile->area.right; x += BLOCK_WIDTH) {
            const int32_t at = y * TILE_SIZE + x;
            const ints faces = (ints)load_block(&tile->faces[at], TILE_SIZE);
            const ints wanted =
                first_sample == NULL
                    ? splat_int(-1)
                    : faces != (ints)load_block(&first_sample->faces[at], TILE_SIZE);
            const ints empty = faces == NO_FACE;
            if (any(wanted & empty)) {
                paint_background(tile, x, y, wanted & empty, clear_pixels);
            }
            queue_faces(tile, x, y, faces, wanted & ~empty);
        }
    }
    shade_queue(tile);
}

static inline void draw_color_tile(void *user, uint32_t index, uint32_t worker)
{
    const soft_scene *scene = user;
    soft_tile tile = locate_tile(scene, scene->camera, index);
    piece_list opaque = pieces_in_tile(scene->camera, index);
    if (opaque.first == opaque.end && !has_sky(scene->frame)) {
        fill_viewport_tile(&tile, index, clear_pixel(scene->frame));
        return;
    }
    piece_list blended = {opaque.end, opaque.end};
    while (opaque.first < opaque.end && opaque.end[-1] >= scene->first_blended_piece) {
        blended.first = --opaque.end;
    }
    soft_scratch *scratch = &scene->scratch[worker];
    tile_shader shader;
    start_shader(&tile, &shader, worker);
    for (uint32_t sample = 0; sample < tile.pass->sample_count; sample++) {
        choose_sample(&tile, scratch, sample);
        draw_opaque(&tile, opaque, sample > 0 ? scratch : NULL);
    }
    tile.mode = BLEND;
    for (uint32_t sample = 0; sample < tile.pass->sample_count; sample++) {
        choose_sample(&tile, scratch, sample);
        draw_pieces(&tile, blended);
        shade_queue(&tile);
    }
    resolve_tile(&tile, index, scratch);
    if (tile.glows != NULL) {
        gather_glow(&tile, scratch->glows);
    }
}

#endif

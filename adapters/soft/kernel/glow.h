// The stages of seam_frame_glow: into cells, blurred both ways, and added to the image.
#ifndef SOFT_KERNEL_GLOW_H
#define SOFT_KERNEL_GLOW_H

#include "soft/kernel/pixels.h"
#include "soft/kernel/tile.h"

enum {
    CELL_FLOATS = 4
};

/// The cells start black, and those of one tile are no other's.
SILHOUETTE void gather_glow(const soft_tile *tile, const uint32_t *glows)
{
    const soft_glow_map *map = &tile->scene->glow;
    const int32_t block = (int32_t)tile->scene->frame->glow.block;
    const float share = 1 / (float)(block * block);
    for (int32_t y = 0; y <= tile->area.bottom; y++) {
        float *row = &map->cells[(size_t)((tile->y + y) / block) * map->stride];
        for (int32_t first = 0; first <= tile->area.right; first += LANES) {
            const uints pixels = (uints)load(&glows[y * TILE_SIZE + first]) << 8;
            const ints shines = (pixels != 0) & (lane_numbers() + first <= tile->area.right);
            for (uint32_t left = mask_bits(shines); left != 0; left &= left - 1) {
                const int lane = __builtin_ctz(left);
                float *cell = &row[(size_t)((tile->x + first + lane) / block) * CELL_FLOATS];
                for (int channel = 0; channel < 3; channel++) {
                    cell[channel] += (float)(pixels[lane] >> (8 + 8 * channel) & 255) * share;
                }
            }
        }
    }
}

/// `step` is the distance in floats between the cells that are mixed.
INLINE void blur_row(const soft_glow_map *map, const float *source, float *result, ptrdiff_t step)
{
    for (size_t at = 0; at < (size_t)map->columns * CELL_FLOATS; at += LANES) {
        const float *middle = &source[at];
        floats sum = load(middle) * map->weights[0];
        for (ptrdiff_t distance = 1; distance <= GLOW_RADIUS; distance++) {
            const floats pair = load(middle - distance * step) + load(middle + distance * step);
            sum = multiply_add(pair, splat(map->weights[distance]), sum);
        }
        store(&result[at], sum);
    }
}

static inline void blur_glow_across(void *user, uint32_t row, uint32_t worker)
{
    (void)worker;
    const soft_glow_map *map = &((const soft_scene *)user)->glow;
    blur_row(map, &map->cells[row * map->stride], &map->blurred[row * map->stride], CELL_FLOATS);
}

static inline void blur_glow_down(void *user, uint32_t row, uint32_t worker)
{
    (void)worker;
    const soft_glow_map *map = &((const soft_scene *)user)->glow;
    blur_row(map, &map->blurred[row * map->stride], &map->cells[row * map->stride],
             (ptrdiff_t)map->stride);
}

/// The glow along one row of cells, above each of LANES pixels from `x` on.
INLINE floats3 enlarge_row(const soft_scene *scene, int32_t row, int32_t x)
{
    const soft_glow_map *map = &scene->glow;
    const int32_t last = (int32_t)map->columns - 1;
    const float *cells = &map->cells[least(greatest(row, 0), (int32_t)map->rows - 1) * map->stride];
    const floats centres = to_floats(lane_numbers() + x) + 0.5F;
    const floats place =
        clamp(centres * (1 / (float)scene->frame->glow.block) - 0.5F, 0, (float)last);
    const ints columns = to_ints(place);
    const void *left[LANES];
    const void *right[LANES];
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) {
        left[lane] = &cells[(size_t)columns[lane] * CELL_FLOATS];
        right[lane] = &cells[(size_t)least(columns[lane] + 1, last) * CELL_FLOATS];
    }
    return scale3(mix3(gather3(left, 0), gather3(right, 0), place - to_floats(columns)),
                  splat(scene->frame->glow.intensity / 255));
}

INLINE void add_to_pixels(uint32_t *first, size_t count, floats3 glow)
{
    floats pixels = {0};
    if (count == LANES) {
        pixels = load(first);
    } else {
        memcpy(&pixels, first, count * sizeof *first);
    }
    const floats4 below = unpack_pixels(pixels);
    pixels = pack_pixels(add3(first3(below), glow), below.w);
    if (count == LANES) {
        store(first, pixels);
    } else {
        memcpy(first, &pixels, count * sizeof *first);
    }
}

/// Covers the pixels between the middles of one row of cells and of the one above it.
static inline void add_glow(void *user, uint32_t row, uint32_t worker)
{
    (void)worker;
    const soft_scene *scene = user;
    const soft_viewport *viewport = &scene->viewport;
    const int32_t block = (int32_t)scene->frame->glow.block;
    const int32_t top = (int32_t)row * block - block / 2;
    const int32_t end = least(top + block, (int32_t)viewport->height);
    for (int32_t x = 0; x < (int32_t)viewport->width; x += LANES) {
        const floats3 above = enlarge_row(scene, (int32_t)row - 1, x);
        const floats3 below = enlarge_row(scene, (int32_t)row, x);
        const floats3 most = maximum3(above, below);
        if (all(maximum(most.x, maximum(most.y, most.z)) < 0.49F / 255)) {
            continue;
        }
        for (int32_t y = greatest(top, 0); y < end; y++) {
            add_to_pixels(&viewport->pixels[(size_t)y * viewport->stride + (size_t)x],
                          (size_t)least(LANES, (int32_t)viewport->width - x),
                          mix3(above, below, splat(((float)(y - top) + 0.5F) / (float)block)));
        }
    }
}

#endif

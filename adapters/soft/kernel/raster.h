// Walks over the blocks of one triangle. A pixel a lane.
#ifndef SOFT_KERNEL_RASTER_H
#define SOFT_KERNEL_RASTER_H

#include "soft/kernel/setup.h"
#include "soft/kernel/shade.h"

/// The three edge functions and the depth at a block's pixels, or their change over a step.
typedef struct raster_values {
    ints sides[3];
    floats depth; ///< Less that of the first pixel, so that stepping loses no precision.
} raster_values;

/// How much the values change over some columns and rows.
INLINE raster_values change_over(const triangle_setups *setups, int lane, ints columns, ints rows)
{
    raster_values change;
    UNROLLED
    for (int side = 0; side < 3; side++) {
        const edges *edge = &setups->sides[side];
        change.sides[side] = columns * edge->step_x[lane] + rows * edge->step_y[lane];
    }
    change.depth = multiply_add(to_floats(columns), splat(setups->depth_step_x[lane]),
                                to_floats(rows) * setups->depth_step_y[lane]);
    return change;
}

INLINE void advance(raster_values *values, const raster_values *step)
{
    UNROLLED
    for (int side = 0; side < 3; side++) {
        values->sides[side] += step->sides[side];
    }
    values->depth += step->depth;
}

/// Walks in a mode that is known when compiling, so that each mode gets a loop of its own.
INLINE void walk_triangle(const soft_tile *tile, tile_mode mode, const triangle_setups *setups,
                          int lane, int32_t face)
{
    const raster_values across = change_over(setups, lane, splat_int(BLOCK_WIDTH), splat_int(0));
    const raster_values down = change_over(setups, lane, splat_int(0), splat_int(BLOCK_HEIGHT));
    raster_values row = change_over(setups, lane, lane_columns(), lane_rows());
    UNROLLED
    for (int side = 0; side < 3; side++) {
        row.sides[side] += setups->sides[side].start[lane];
    }
    const float first_depth = setups->depth[lane];
    const int32_t left = setups->left[lane];
    const int32_t right = setups->right[lane];
    const int32_t bottom = setups->bottom[lane];
    float *const depths = tile->depths;
    int32_t *const faces = tile->faces;

    for (int32_t y = setups->top[lane]; y <= bottom; y += BLOCK_HEIGHT, advance(&row, &down)) {
        raster_values block = row;
        for (int32_t x = left; x <= right; x += BLOCK_WIDTH, advance(&block, &across)) {
            const int32_t at = y * TILE_SIZE + x;
            const floats depth = block.depth + first_depth;
            const floats old_depth = load_block(&depths[at], TILE_SIZE);
            const ints inside = (block.sides[0] | block.sides[1] | block.sides[2]) >= 0;
            const ints passed = inside & (depth < old_depth);
            if (mode != BLEND) {
                store_block(&depths[at], TILE_SIZE, choose(passed, depth, old_depth));
            }
            if (mode == WRITE_FACE) {
                const floats old_faces = load_block(&faces[at], TILE_SIZE);
                store_block(&faces[at], TILE_SIZE,
                            choose(passed, (floats)splat_int(face), old_faces));
            }
            if (mode == BLEND && any(passed)) {
                queue_block(tile, x, y, splat_int(face), passed);
            }
        }
    }
}

OUTLINE void blend_triangle(const soft_tile *tile, const triangle_setups *setups, int lane,
                            int32_t face)
{
    walk_triangle(tile, BLEND, setups, lane, face);
}

INLINE void rasterize(const soft_tile *tile, const triangle_setups *setups, int lane, int32_t face)
{
    switch (tile->mode) {
    case WRITE_DEPTH:
        walk_triangle(tile, WRITE_DEPTH, setups, lane, face);
        break;
    case WRITE_FACE:
        walk_triangle(tile, WRITE_FACE, setups, lane, face);
        break;
    case BLEND:
        blend_triangle(tile, setups, lane, face);
        break;
    }
}

#endif

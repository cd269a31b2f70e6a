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

INLINE ints within_clip(const soft_tile *tile, soft_area clip, int32_t x, int32_t y)
{
    const ints columns = lane_columns() + (tile->x + x);
    const ints rows = lane_rows() + (tile->y + y);
    return (columns >= clip.left) & (columns <= clip.right) & (rows >= clip.top) &
           (rows <= clip.bottom);
}

/// Draws the covered pixels of one block. `mode` and `cut_out` are known when compiling wherever
/// speed counts, so that each case gets a loop of its own.
INLINE void draw_block(const soft_tile *tile, tile_mode mode, bool cut_out, const soft_draw *draw,
                       int32_t face, int32_t x, int32_t y, ints inside, floats depth)
{
    const int32_t at = y * TILE_SIZE + x;
    const floats old_depth = load_block(&tile->depths[at], TILE_SIZE);
    ints passed = inside & (depth < old_depth);
    if (mode == BLEND) {
        passed = (draw->style.on_top ? inside : passed) & within_clip(tile, draw->clip, x, y);
    }
    if (cut_out && draw->style.tested && mode != BLEND) {
        if (any(passed)) {
            queue_test(tile, draw, x, y, face, passed, depth);
        }
        return;
    }
    if (cut_out && !draw->style.tested && any(passed)) {
        passed &= survives_cutoff(tile, draw, x, y, face);
    }
    if (mode != BLEND) {
        store_block(&tile->depths[at], TILE_SIZE, choose(passed, depth, old_depth));
    }
    if (mode == WRITE_FACE) {
        const floats old_faces = load_block(&tile->faces[at], TILE_SIZE);
        store_block(&tile->faces[at], TILE_SIZE,
                    choose(passed, (floats)splat_int(face), old_faces));
    }
    if (mode == BLEND && any(passed)) {
        queue_block(tile, draw, x, y, splat_int(face), passed);
    }
}

INLINE void walk_triangle(const soft_tile *shared_tile, tile_mode mode, bool cut_out,
                          const soft_draw *draw, const triangle_setups *setups, int lane,
                          int32_t face)
{
    // A copy, whose pointers stay in registers however the pixels that they point to change.
    const soft_tile tile = *shared_tile;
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

    for (int32_t y = setups->top[lane]; y <= bottom; y += BLOCK_HEIGHT, advance(&row, &down)) {
        raster_values block = row;
        for (int32_t x = left; x <= right; x += BLOCK_WIDTH, advance(&block, &across)) {
            const ints inside = (block.sides[0] | block.sides[1] | block.sides[2]) >= 0;
            draw_block(&tile, mode, cut_out, draw, face, x, y, inside, block.depth + first_depth);
        }
    }
}

/// For triangles whose pixels cost so much that the walk does not matter.
SILHOUETTE void walk_slow_triangle(const soft_tile *tile, const soft_draw *draw,
                                   const triangle_setups *setups, int lane, int32_t face)
{
    walk_triangle(tile, tile->mode, draw->style.cut_out, draw, setups, lane, face);
}

INLINE void rasterize(const soft_tile *tile, const soft_draw *draw, const triangle_setups *setups,
                      int lane, int32_t face)
{
    if (tile->mode == BLEND || draw->style.cut_out) {
        walk_slow_triangle(tile, draw, setups, lane, face);
    } else if (tile->mode == WRITE_FACE) {
        walk_triangle(tile, WRITE_FACE, false, draw, setups, lane, face);
    } else {
        walk_triangle(tile, WRITE_DEPTH, false, draw, setups, lane, face);
    }
}

#endif

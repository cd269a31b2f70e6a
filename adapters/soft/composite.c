// Lays targets over each other, a row of tiles for each job. Transparent tiles are passed over.
#include "soft/renderer.h"

#include <string.h>

typedef struct layer_stack {
    const soft_renderer *renderer;
    soft_target *target;
    const seam_resource *sources;
    uint32_t source_count;
} layer_stack;

/// With no source, clears the row.
static void copy_row(soft_target *target, const soft_target *source, uint32_t row)
{
    const size_t first_pixel = (size_t)row * TILE_SIZE * target->stride;
    const size_t size = tile_side(target->height, row) * target->stride * sizeof *target->pixels;
    const size_t first_tile = (size_t)row * target->grid.columns;
    const size_t fills_size = target->grid.columns * sizeof *target->fills;
    if (source == NULL) {
        memset(&target->pixels[first_pixel], 0, size);
        memset(&target->fills[first_tile], 0, fills_size);
    } else {
        memcpy(&target->pixels[first_pixel], &source->pixels[first_pixel], size);
        memcpy(&target->fills[first_tile], &source->fills[first_tile], fills_size);
    }
}

static void lay_row(const layer_stack *stack, const soft_target *source, uint32_t row)
{
    soft_target *target = stack->target;
    for (uint32_t column = 0; column < target->grid.columns; column++) {
        const size_t tile = (size_t)row * target->grid.columns + column;
        if (!source->fills[tile].mixed && source->fills[tile].color == 0) {
            continue;
        }
        const size_t first = (row * target->stride + column) * TILE_SIZE;
        stack->renderer->kernel.lay_over(&target->pixels[first], &source->pixels[first],
                                         tile_side(target->stride, column),
                                         tile_side(target->height, row), target->stride);
        target->fills[tile].mixed = true;
    }
}

static void composite_row(void *user, uint32_t row, uint32_t worker)
{
    (void)worker;
    const layer_stack *stack = user;
    const soft_target *targets = stack->renderer->targets;
    copy_row(stack->target, stack->source_count > 0 ? &targets[stack->sources[0]] : NULL, row);
    for (uint32_t i = 1; i < stack->source_count; i++) {
        lay_row(stack, &targets[stack->sources[i]], row);
    }
}

void seam_soft_composite(const soft_renderer *renderer, seam_resource target,
                         const seam_resource *sources, uint32_t source_count)
{
    layer_stack stack = {renderer, &renderer->targets[target], sources, source_count};
    seam_jobs_run(renderer->jobs, stack.target->grid.rows, composite_row, &stack);
}

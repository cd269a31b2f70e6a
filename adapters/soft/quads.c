// A frame of the canvas. It needs no depth and no triangles, so each job draws the quads that reach
// into its row of tiles straight onto the target.
#include "soft/renderer.h"

#include <math.h>
#include <string.h>

typedef struct quad_work {
    const soft_kernel *kernel;
    soft_quad_scene scene;
    uint32_t background;
} quad_work;

/// The first pixel whose centre is not before `place`, within a span.
static uint16_t first_pixel(float place, uint32_t start, uint32_t length)
{
    const float within = seam_clamp(place - 0.5F, (float)start, (float)(start + length));
    const int32_t below = (int32_t)within;
    return (uint16_t)(below + ((float)below < within));
}

static float below_zero(float value)
{
    return value < 0 ? value : 0;
}

static float above_zero(float value)
{
    return value > 0 ? value : 0;
}

static soft_quad bound(const seam_canvas_matrix *place, seam_pixel_rect clip, uint32_t batch)
{
    const float left = place->origin.x + below_zero(place->x_axis.x) + below_zero(place->y_axis.x);
    const float top = place->origin.y + below_zero(place->x_axis.y) + below_zero(place->y_axis.y);
    const float right = place->origin.x + above_zero(place->x_axis.x) + above_zero(place->y_axis.x);
    const float bottom =
        place->origin.y + above_zero(place->x_axis.y) + above_zero(place->y_axis.y);
    const soft_quad quad = {first_pixel(snap_to_subpixel(left), clip.x, clip.width),
                            first_pixel(snap_to_subpixel(top), clip.y, clip.height),
                            first_pixel(snap_to_subpixel(right), clip.x, clip.width),
                            first_pixel(snap_to_subpixel(bottom), clip.y, clip.height), batch};
    return quad.left < quad.right && quad.top < quad.bottom ? quad : (soft_quad){0};
}

static void mark_tiles(const soft_target *target, soft_quad quad)
{
    for (uint32_t row = quad.top / TILE_SIZE; row * TILE_SIZE < quad.bottom; row++) {
        for (uint32_t column = quad.left / TILE_SIZE; column * TILE_SIZE < quad.right; column++) {
            target->fills[row * target->grid.columns + column].touched = true;
        }
    }
}

static void clear_tile(const soft_target *target, uint32_t column, uint32_t row, uint32_t color)
{
    uint32_t line[TILE_SIZE];
    for (uint32_t x = 0; x < TILE_SIZE; x++) {
        line[x] = color;
    }
    uint32_t *first = &target->pixels[(row * target->stride + column) * TILE_SIZE];
    for (size_t y = 0; y < tile_side(target->height, row); y++) {
        memcpy(first + y * target->stride, line, tile_side(target->stride, column) * sizeof *line);
    }
}

static void draw_row(void *user, uint32_t row, uint32_t worker)
{
    (void)worker;
    const quad_work *work = user;
    const soft_target *target = work->scene.target;
    bool has_quads = false;
    for (uint32_t column = 0; column < target->grid.columns; column++) {
        soft_tile_fill *fill = &target->fills[row * target->grid.columns + column];
        if (fill->mixed || fill->color != work->background) {
            clear_tile(target, column, row, work->background);
        }
        has_quads |= fill->touched;
        *fill = (soft_tile_fill){work->background, fill->touched};
    }
    if (has_quads) {
        work->kernel->draw_quads(&work->scene, row);
    }
}

static uint32_t pack(seam_rgba color)
{
    const float channels[] = {color.r, color.g, color.b, color.a};
    uint32_t pixel = 0;
    for (uint32_t i = 0; i < SEAM_COUNT(channels); i++) {
        pixel |= (uint32_t)lrintf(channels[i] * 255) << (8 * i);
    }
    return pixel;
}

bool seam_soft_draw_quads(soft_renderer *renderer, seam_resource target,
                          const seam_canvas_frame *frame, seam_error *error)
{
    if (!seam_soft_reserve_ahead(&renderer->allocator, &renderer->quads, &renderer->quad_capacity,
                                 frame->quad_count, sizeof *renderer->quads)) {
        return seam_soft_out_of_memory(error, "the quads of a canvas");
    }
    const double start = seam_trace_begin(&renderer->tracer);
    const soft_target *image = &renderer->targets[target];
    for (uint32_t number = 0; number < frame->batch_count; number++) {
        const seam_canvas_batch *batch = &frame->batches[number];
        for (uint32_t i = batch->first_quad; i < batch->first_quad + batch->quad_count; i++) {
            renderer->quads[i] = bound(&frame->quads[i].place, batch->clip, number);
            mark_tiles(image, renderer->quads[i]);
        }
    }
    quad_work work = {&renderer->kernel,
                      {frame, renderer->quads, renderer->textures, image},
                      pack(seam_rgba_premultiply(frame->background))};
    seam_jobs_run(renderer->jobs, image->grid.rows, draw_row, &work);
    seam_trace_end(&renderer->tracer, "engine", "Quads", start);
    return true;
}

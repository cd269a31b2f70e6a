// Draws the quads of the canvas into a row of tiles. A pixel a lane, along a row.
#ifndef SOFT_KERNEL_QUADS_H
#define SOFT_KERNEL_QUADS_H

#include "soft/kernel.h"
#include "soft/kernel/texels.h"

#include <float.h>

enum {
    /// Quads are sought this many at a time, so that those that are found can be fetched ahead.
    SOUGHT_QUADS = 512,
};

/// A texture coordinate at the centre of a quad's first pixel, and its change for a column and a
/// row.
typedef struct ramp {
    float first, step_x, step_y;
} ramp;

/// A quad, cut to the rows that are being drawn.
typedef struct quad_piece {
    const soft_target *target;
    const soft_level *image;
    int32_t left, top, right, bottom;
    ramp u, v;
    paint paint;
    bool nearest;
} quad_piece;

/// A vector that would pass the end of its row starts sooner, since the next row may be another
/// job's.
INLINE int32_t fit_in_row(const quad_piece *piece, int32_t x)
{
    const int32_t last = (int32_t)piece->target->stride - LANES;
    return x < last ? x : last;
}

INLINE ints lanes_between(int32_t start, int32_t left, int32_t right)
{
    const ints columns = lane_numbers() + start;
    return (columns >= left) & (columns < right);
}

INLINE uint32_t *pixels_at(const quad_piece *piece, int32_t x, int32_t y)
{
    return &piece->target->pixels[(size_t)y * piece->target->stride + (size_t)x];
}

// ---- Any quad ----

INLINE floats along_row(ramp coordinate, floats columns, int32_t row)
{
    return multiply_add(columns, splat(coordinate.step_x),
                        splat(coordinate.first + coordinate.step_y * (float)row));
}

INLINE void draw_span(const quad_piece *piece, int32_t y, int32_t left, int32_t right)
{
    for (int32_t x = left; x < right; x += LANES) {
        const int32_t start = fit_in_row(piece, x);
        const floats columns = to_floats(lane_numbers() + (start - piece->left));
        const floats u = along_row(piece->u, columns, y - piece->top);
        const floats v = along_row(piece->v, columns, y - piece->top);
        const channels color = piece->nearest ? read_nearest_texels(piece->image, u, v)
                                              : read_filtered_texels(piece->image, u, v);
        lay_texels(pixels_at(piece, start, y), color, &piece->paint,
                   lanes_between(start, x, right));
    }
}

/// The first and last x within a quad, for a row in each lane.
typedef struct spans {
    floats left, right;
} spans;

/// It goes from the upper end whichever way it is given, so two quads agree on an edge that they
/// share.
INLINE spans cross_edge(spans found, seam_vec2 a, seam_vec2 b, floats y)
{
    const seam_vec2 upper = a.y < b.y ? a : b;
    const seam_vec2 lower = a.y < b.y ? b : a;
    const ints crosses = (y >= upper.y) & (y < lower.y);
    const floats x = (y - upper.y) * (lower.x - upper.x) / (lower.y - upper.y) + upper.x;
    return (spans){choose(crosses, minimum(x, found.left), found.left),
                   choose(crosses, maximum(x, found.right), found.right)};
}

INLINE ints first_columns(const quad_piece *piece, floats x)
{
    const floats within = clamp(x - 0.5F, (float)piece->left, (float)piece->right);
    return to_ints(within) - (to_floats(to_ints(within)) < within);
}

INLINE seam_vec2 corner_of(const seam_canvas_matrix *place, float s, float t)
{
    return (seam_vec2){
        snap_to_subpixel(place->origin.x + s * place->x_axis.x + t * place->y_axis.x),
        snap_to_subpixel(place->origin.y + s * place->x_axis.y + t * place->y_axis.y)};
}

SILHOUETTE void draw_any_quad(const quad_piece *given, const seam_canvas_matrix *place)
{
    const quad_piece piece = *given;
    const seam_vec2 corners[] = {corner_of(place, 0, 0), corner_of(place, 1, 0),
                                 corner_of(place, 1, 1), corner_of(place, 0, 1)};
    for (int32_t top = piece.top; top < piece.bottom; top += LANES) {
        const floats y = to_floats(lane_numbers() + top) + 0.5F;
        spans found = {splat(FLT_MAX), splat(-FLT_MAX)};
        UNROLLED
        for (int side = 0; side < 4; side++) {
            found = cross_edge(found, corners[side], corners[(side + 1) % 4], y);
        }
        const ints left = first_columns(&piece, found.left);
        const ints right = first_columns(&piece, found.right);
        for (int32_t lane = 0; lane < LANES && top + lane < piece.bottom; lane++) {
            draw_span(&piece, top + lane, left[lane], right[lane]);
        }
    }
}

// ---- A texel to a pixel ----

/// Where the texels of an unscaled quad start, along one axis.
typedef struct texel_offset {
    int32_t first;
    uint16_t weight; ///< Of the next one.
} texel_offset;

/// False if filtering would reach past an edge of the texture.
INLINE bool find_offset(float first, int32_t count, int32_t size, bool nearest, texel_offset *found)
{
    const float place = nearest ? first : first - 0.5F + 0.5F / WHOLE;
    if (!(place >= 0 && place < (float)size)) {
        return false;
    }
    const int32_t fixed = (int32_t)(place * WHOLE);
    *found = (texel_offset){fixed / WHOLE, nearest ? 0 : (uint16_t)(fixed % WHOLE)};
    return found->first + count + (found->weight != 0) <= size;
}

INLINE channels load_texels(const uint32_t *texels)
{
    return split((uints)load(texels));
}

INLINE channels load_blended(const uint32_t *texels, uint16_t weight)
{
    return blend_channels(load_texels(texels), load_texels(texels + 1), (shorts){0} + weight);
}

/// One vector's width, from top to bottom, so that each row of texels is filtered once.
INLINE void copy_strip(const quad_piece *piece, int32_t x, texel_offset column, texel_offset row)
{
    const int32_t start = fit_in_row(piece, x);
    const ints covered = lanes_between(start, x, piece->right);
    const size_t stride = piece->target->stride;
    const size_t width = (size_t)piece->image->width;
    const uint32_t *texels =
        &piece->image->texels[(size_t)row.first * width + (size_t)column.first] +
        (start - piece->left);
    uint32_t *pixels = pixels_at(piece, start, piece->top);
    const size_t height = (size_t)(piece->bottom - piece->top);
    if (row.weight == 0) {
        for (size_t y = 0; y < height; y++) {
            const channels color = column.weight == 0
                                       ? load_texels(&texels[y * width])
                                       : load_blended(&texels[y * width], column.weight);
            lay_texels(&pixels[y * stride], color, &piece->paint, covered);
        }
        return;
    }
    channels above = load_blended(texels, column.weight);
    for (size_t y = 0; y < height; y++) {
        const channels below = load_blended(&texels[(y + 1) * width], column.weight);
        lay_texels(&pixels[y * stride], blend_channels(above, below, (shorts){0} + row.weight),
                   &piece->paint, covered);
        above = below;
    }
}

/// Returns false, having drawn nothing, for a quad that is scaled, mirrored or at a texture's edge.
INLINE bool copy_quad(const quad_piece *piece)
{
    texel_offset column;
    texel_offset row;
    if (piece->u.step_x != 1 || piece->v.step_y != 1 ||
        !find_offset(piece->u.first, piece->right - piece->left, piece->image->width,
                     piece->nearest, &column) ||
        !find_offset(piece->v.first, piece->bottom - piece->top, piece->image->height,
                     piece->nearest, &row)) {
        return false;
    }
    for (int32_t x = piece->left; x < piece->right; x += LANES) {
        copy_strip(piece, x, column, row);
    }
    return true;
}

// ---- A row of tiles ----

INLINE void find_ramps(quad_piece *piece, const seam_canvas_quad *drawn)
{
    const seam_canvas_matrix *place = &drawn->place;
    const seam_canvas_box source = drawn->source;
    const float area = place->x_axis.x * place->y_axis.y - place->x_axis.y * place->y_axis.x;
    // Dividing last keeps a step of one texel exact.
    const quad steps =
        (quad){source.width, source.width, source.height, source.height} *
        (quad){place->y_axis.y, -place->y_axis.x, -place->x_axis.y, place->x_axis.x} / area;
    const float x = (float)piece->left + 0.5F - place->origin.x;
    const float y = (float)piece->top + 0.5F - place->origin.y;
    piece->u = (ramp){source.x + (x * steps[0] + y * steps[1]), steps[0], steps[1]};
    piece->v = (ramp){source.y + (x * steps[2] + y * steps[3]), steps[2], steps[3]};
}

INLINE void draw_quad(const soft_quad_scene *scene, uint32_t index, int32_t top)
{
    const soft_quad bounds = scene->quads[index];
    const seam_canvas_quad *drawn = &scene->frame->quads[index];
    const seam_canvas_batch *batch = &scene->frame->batches[bounds.batch];
    quad_piece piece = {
        .target = scene->target,
        .image = &scene->textures[batch->texture].levels[0],
        .left = bounds.left,
        .top = bounds.top > top ? bounds.top : top,
        .right = bounds.right,
        .bottom = bounds.bottom < top + TILE_SIZE ? bounds.bottom : top + TILE_SIZE,
        .paint = paint_of(drawn->color, batch->additive),
        .nearest = batch->nearest,
    };
    find_ramps(&piece, drawn);
    const bool is_upright = drawn->place.x_axis.y == 0 && drawn->place.y_axis.x == 0;
    if (!is_upright || !copy_quad(&piece)) {
        const quad_piece spilled = piece;
        draw_any_quad(&spilled, &drawn->place);
    }
}

static inline void draw_quads(const soft_quad_scene *scene, uint32_t row)
{
    const int32_t top = (int32_t)row * TILE_SIZE;
    const uint32_t count = scene->frame->quad_count;
    for (uint32_t first = 0; first < count; first += SOUGHT_QUADS) {
        const uint32_t end = count - first < SOUGHT_QUADS ? count : first + SOUGHT_QUADS;
        uint32_t found[SOUGHT_QUADS];
        uint32_t found_count = 0;
        for (uint32_t i = first; i < end; i++) {
            found[found_count] = i;
            found_count += (scene->quads[i].top < top + TILE_SIZE) & (scene->quads[i].bottom > top);
        }
        for (uint32_t i = 0; i < found_count; i++) {
            __builtin_prefetch(&scene->frame->quads[found[i]].place);
            __builtin_prefetch(&scene->frame->quads[found[i]].color.a);
        }
        for (uint32_t i = 0; i < found_count; i++) {
            draw_quad(scene, found[i], top);
        }
    }
}

#endif

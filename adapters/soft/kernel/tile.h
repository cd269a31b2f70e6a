// The tile being drawn, and the blocks of LANES pixels that it is drawn in.
#ifndef SOFT_KERNEL_TILE_H
#define SOFT_KERNEL_TILE_H

#include "soft/kernel.h"
#include "soft/kernel/vector.h"

enum {
    BLOCK_WIDTH = LANES / BLOCK_HEIGHT
};

/// What becomes of a pixel that a triangle covers and that passes the depth test.
typedef enum tile_mode {
    WRITE_DEPTH, ///< For the shadow map.
    WRITE_FACE,  ///< Its depth and its face are noted, to be shaded later.
    BLEND,       ///< It is shaded and laid over the image.
} tile_mode;

typedef struct soft_tile {
    const soft_scene *scene;
    const soft_pass *pass;
    tile_mode mode;
    int32_t x, y;   ///< Of its first pixel, in the image. All else counts from there.
    soft_area area; ///< The part that lies in the image.
    struct tile_shader *shader;
    uint32_t worker;

    // The sample being drawn: how far it lies from each pixel's centre, in subpixels, and its
    // planes of TILE_SIZE rows of TILE_SIZE. A shadow tile has only depths.
    int32_t sample_x, sample_y;
    float *depths;
    int32_t *faces;
    uint32_t *colors;
    uint32_t *glows; ///< NULL when nothing glows.
} soft_tile;

INLINE int32_t least(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

INLINE int32_t greatest(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

/// The part of `area` inside a tile that starts at (x, y), counted from there.
INLINE soft_area area_in_tile(soft_area area, int32_t x, int32_t y)
{
    return (soft_area){
        .left = (int16_t)greatest(area.left - x, 0),
        .top = (int16_t)greatest(area.top - y, 0),
        .right = (int16_t)least(area.right - x, TILE_SIZE - 1),
        .bottom = (int16_t)least(area.bottom - y, TILE_SIZE - 1),
    };
}

static inline soft_tile locate_tile(const soft_scene *scene, const soft_pass *pass, uint32_t index)
{
    const soft_grid *grid = &pass->grid;
    const int32_t step = TILE_SIZE - grid->overlap;
    const int32_t x = (int32_t)(index % grid->columns) * step - grid->overlap;
    const int32_t y = (int32_t)(index / grid->columns) * step - grid->overlap;
    const soft_area image = {0, 0, (int16_t)(grid->width - 1), (int16_t)(grid->height - 1)};
    return (soft_tile){
        .scene = scene, .pass = pass, .x = x, .y = y, .area = area_in_tile(image, x, y)};
}

// ---- Faces ----
//
// A face names one side of one triangle of one piece. What is drawn later has a higher number.

enum {
    NO_FACE = -1,
    FACE_CLOCKWISE = 1, ///< The side from which the corners run clockwise.
    FACE_TRIANGLE_SHIFT = 1,
    FACE_PIECE_SHIFT = FACE_TRIANGLE_SHIFT + CLUSTER_TRIANGLE_BITS,
};

INLINE int32_t make_face(uint32_t piece, uint32_t triangle)
{
    return (int32_t)(piece << FACE_PIECE_SHIFT | triangle << FACE_TRIANGLE_SHIFT);
}

INLINE uint32_t face_piece(int32_t face)
{
    return (uint32_t)face >> FACE_PIECE_SHIFT;
}

INLINE uint32_t face_triangle(int32_t face)
{
    return ((uint32_t)face >> FACE_TRIANGLE_SHIFT) % CLUSTER_TRIANGLES;
}

INLINE const soft_draw *draw_of_face(const soft_pass *pass, int32_t face)
{
    return &pass->draws[pass->pieces[face_piece(face)].draw];
}

INLINE int32_t face_with_piece(int32_t face, uint32_t piece)
{
    return make_face(piece, 0) | (face & ((1 << FACE_PIECE_SHIFT) - 1));
}

// ---- Blocks ----

/// Where each lane lies in its block.
INLINE ints lane_columns(void)
{
    return lane_numbers() & (BLOCK_WIDTH - 1);
}

INLINE ints lane_rows(void)
{
    return (lane_numbers() >= BLOCK_WIDTH) & 1;
}

/// `first` is the block's first pixel, in rows of `stride` pixels of four bytes.
INLINE floats load_block(const void *first, size_t stride)
{
    return load_halves(first, (const char *)first + 4 * stride);
}

INLINE void store_block(void *first, size_t stride, floats value)
{
    store_halves(first, (char *)first + 4 * stride, value);
}

INLINE void fill_tile(void *pixels, floats value)
{
    for (size_t i = 0; i < TILE_AREA; i += LANES) {
        store((char *)pixels + 4 * i, value);
    }
}

#endif

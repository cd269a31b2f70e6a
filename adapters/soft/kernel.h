// The vector code, as the rest of the adapter sees it. It is compiled once for each instruction
// set. Nothing in it allocates or fails, and different tiles may be drawn at the same time.
#ifndef SOFT_KERNEL_H
#define SOFT_KERNEL_H

#include "soft/pass.h"

enum {
    /// Tiles of a shadow map overlap, so that the 3 x 3 texels of a lookup always lie in one tile.
    SHADOW_OVERLAP = 2,
    /// A target's memory holds whole blocks of this size, whatever size its picture has.
    WIDEST_BLOCK = MOST_LANES / 2,
    BLOCK_HEIGHT = 2,
};

typedef struct soft_target {
    uint32_t *pixels; ///< R, G, B, A bytes, top row first.
    uint32_t width, height;
    size_t stride; ///< In pixels.
} soft_target;

/// A depth map kept tile by tile. An empty tile is not even cleared.
typedef struct soft_shadow_map {
    float *depths; ///< TILE_AREA for each tile, and MOST_LANES to spare.
    uint32_t depth_capacity;
    float *nearest; ///< For each tile: none of its depths is less. 1 when it is empty.
    uint32_t nearest_capacity;
} soft_shadow_map;

/// All that a frame's tiles are drawn from, and into.
typedef struct soft_scene {
    const seam_frame *frame;
    const soft_pass *camera;
    uint32_t first_blended_piece;
    const soft_pass *light; ///< NULL when there is no shadow.
    soft_shadow_map shadow_map;
    soft_target target;
} soft_scene;

typedef struct soft_kernel {
    const char *name;
    /// Fills in `area` and `nearest` of a run of pieces.
    void (*bound_pieces)(const soft_pass *pass, soft_piece *pieces, uint32_t count);
    void (*draw_shadow_tile)(const soft_scene *scene, uint32_t index);
    void (*draw_picture_tile)(const soft_scene *scene, uint32_t index);
} soft_kernel;

soft_kernel seam_soft_portable_kernel(void);
soft_kernel seam_soft_avx2_kernel(void);

#endif

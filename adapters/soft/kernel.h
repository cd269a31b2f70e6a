// The vector code, as the rest of the adapter sees it. It is compiled once for each instruction
// set. Nothing in it allocates or fails, and different tiles may be drawn at the same time.
#ifndef SOFT_KERNEL_H
#define SOFT_KERNEL_H

#include "soft/target.h"
#include "soft/texture.h"

#include <seam/canvas_adapter.h>

enum {
    /// Tiles of a shadow map overlap, so that the 3 x 3 texels of a lookup always lie in one tile.
    SHADOW_OVERLAP = 2,
    BLOCK_HEIGHT = 2,
    MOST_SAMPLES = 4,
    /// In cells.
    GLOW_RADIUS = 12,
    VERTICES_PER_JOB = 1024,
};

/// The part of a target that a frame fills.
typedef struct soft_viewport {
    uint32_t *pixels;
    uint32_t width, height;
    size_t stride;
    soft_tile_fill *fills; ///< The target's own, or NULL when they cannot be kept up.
} soft_viewport;

/// A thread's memory for the tile that it draws: a plane for each sample.
typedef struct soft_scratch {
    float depths[MOST_SAMPLES * TILE_AREA];
    int32_t faces[MOST_SAMPLES * TILE_AREA];
    uint32_t colors[MOST_SAMPLES * TILE_AREA];
    uint32_t glows[MOST_SAMPLES * TILE_AREA];
} soft_scratch;

/// The glow of each square of pixels, in levels of 255. Each cell is R, G, B and an unused float.
typedef struct soft_glow_map {
    float *cells;   ///< NULL when nothing glows. Its rows lie between GLOW_RADIUS black cells.
    float *blurred; ///< Along rows. It lies between GLOW_RADIUS black rows.
    uint32_t columns, rows;
    size_t stride;                  ///< In floats, for both.
    float weights[GLOW_RADIUS + 1]; ///< By distance.
} soft_glow_map;

/// A depth map kept tile by tile. An empty tile is not even cleared.
typedef struct soft_shadow_map {
    float *depths; ///< TILE_AREA for each tile, and MOST_LANES to spare.
    uint32_t depth_capacity;
    float *nearest; ///< For each tile: none of its depths is less. 1 when it is empty.
    uint32_t nearest_capacity;
} soft_shadow_map;

/// The direction, of any length, of the ray through the first pixel, and its change for a column
/// and a row.
typedef struct soft_rays {
    seam_vec3 first, step_x, step_y;
} soft_rays;

/// All that a frame's tiles are drawn from, and into.
typedef struct soft_scene {
    const seam_frame *frame;
    const soft_pass *camera;
    uint32_t first_blended_piece;
    const soft_pass *light; ///< NULL when there is no shadow.
    soft_shadow_map shadow_map;
    const soft_texture *textures;
    soft_viewport viewport;
    soft_rays rays;
    soft_glow_map glow;
    soft_scratch *scratch;  ///< For each worker.
    soft_machine *machines; ///< For each worker, if there are shaders.
} soft_scene;

/// A draw whose vertex stage is being run.
typedef struct soft_moving {
    const soft_scene *scene;
    const soft_draw *draw;
    const soft_stored_geometry *rest;
    uint32_t vertex_count; ///< Of all its instances.
} soft_moving;

/// The pixels that a quad of the canvas may cover within its clip, up to but without `right` and
/// `bottom`.
typedef struct soft_quad {
    uint16_t left, top, right, bottom;
    uint32_t batch;
} soft_quad;

/// To 1/256 of a pixel, so that corners which are meant to meet do. The sum has no room for more
/// bits.
static inline float snap_to_subpixel(float place)
{
    const float shift = 0x1.8p15F;
    const float sum = place + shift;
    return sum - shift;
}

/// All that a frame of the canvas is drawn from, and into.
typedef struct soft_quad_scene {
    const seam_canvas_frame *frame;
    const soft_quad *quads; ///< For each of the frame's.
    const soft_texture *textures;
    const soft_target *target;
} soft_quad_scene;

/// The stages of a frame are seam_jobs whose `user` is the soft_scene.
typedef struct soft_kernel {
    const char *name;
    /// Fills in `area` and `nearest` of a run of pieces.
    void (*bound_pieces)(const soft_pass *pass, soft_piece *pieces, uint32_t count);
    seam_job draw_shadow_tile;
    seam_job draw_color_tile;
    seam_job blur_glow_across; ///< For each row of cells.
    seam_job blur_glow_down;   ///< For each row of cells.
    seam_job add_glow;         ///< For each row of cells, and one more.
    /// Lays rows of whole vectors of pixels over those of an image with the same stride.
    void (*lay_over)(uint32_t *below, const uint32_t *above, uint32_t width, uint32_t height,
                     size_t stride);
    /// Draws what lies in one row of tiles.
    void (*draw_quads)(const soft_quad_scene *scene, uint32_t row);
    seam_job move_vertices; ///< For each VERTICES_PER_JOB. Its `user` is a soft_moving.
} soft_kernel;

soft_kernel seam_soft_portable_kernel(void);
soft_kernel seam_soft_avx2_kernel(void);

#endif

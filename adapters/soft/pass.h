// A pass is the scene as one eye sees it, the camera's or the light's, sorted into tiles.
#ifndef SOFT_PASS_H
#define SOFT_PASS_H

#include "soft/geometry.h"
#include "soft/shader.h"

enum {
    TILE_SIZE = 64,
    TILE_AREA = TILE_SIZE * TILE_SIZE,
    /// Corners are snapped to a 256th of a pixel, as GPUs do.
    SUBPIXEL_BITS = 8,
    SUBPIXELS = 1 << SUBPIXEL_BITS,
    RECIPROCAL_BITS = 22,
    /// So that a piece, one of its triangles and a side fit a positive 32-bit number.
    MOST_PIECES = 1 << (31 - CLUSTER_TRIANGLE_BITS - 1),
    PLAIN_STYLE = 0,
};

/// What lighting needs of a batch, as floats that load in groups of four.
typedef struct soft_finish {
    seam_rgb specular;
    float specular_power;
    seam_rgb emissive;
    float receives_shadow; ///< 1 or 0.
} soft_finish;

/// Pixels from `left` to `right` and from `top` to `bottom`, both ends included.
typedef struct soft_area {
    int16_t left, top, right, bottom;
} soft_area;

/// Which stages of shading a batch needs in this frame.
typedef struct soft_style {
    const seam_material_data *material;
    /// Draws with the same number can be shaded side by side in one block. All that need nothing
    /// but their soft_finish have PLAIN_STYLE.
    uint32_t number;
    uint8_t maps;    ///< A bit for each seam_map_kind that is read.
    uint8_t uv_sets; ///< How many are interpolated.
    bool lit;
    bool colored; ///< By its vertices.
    bool windowed;
    bool cut_out;
    bool tone_mapped;
    bool fogged;
    bool glows;
    bool additive;
    bool on_top;
    bool has_normals; ///< And the way to the eye.

    const soft_shader *shader; ///< May be NULL.
    bool moved;                ///< It has a vertex stage.
    bool customized;           ///< It has a fragment stage.
    bool tested;               ///< That stage decides what is cut out.
    uint8_t varying_vectors;   ///< How many are interpolated.
} soft_style;

static inline bool reads_map(const soft_style *style, seam_map_kind kind)
{
    return (style->maps >> kind & 1) != 0;
}

/// A batch, with its resources looked up.
typedef struct soft_draw {
    soft_finish finish;
    soft_geometry geometry;
    soft_style style;
    soft_area clip; ///< It draws no other pixel.
    uint32_t first_instance;
    uint32_t first_piece;
    uint32_t end_piece;
    /// The pieces of all the draws around this one that have its style.
    uint32_t first_alike, end_alike;
    bool mirrored;
    bool two_sided;
    /// With a vertex stage, `geometry` has the clusters and the vertices of all instances, one
    /// instance after another, but the indices of only one.
    uint32_t vertices_each;
    seam_resource geometry_id;
} soft_draw;

/// One cluster of one instance. Pieces are numbered in the order in which the frame draws them.
typedef struct soft_piece {
    uint32_t draw;
    uint32_t instance;
    uint32_t cluster;
    float nearest;  ///< No depth of it is less.
    soft_area area; ///< It covers no other pixel. When it covers none, `right` is below 0.
} soft_piece;

/// How an image is cut into tiles. Neighbours share `overlap` pixels, and the first tile starts
/// that far outside the image.
typedef struct soft_grid {
    int32_t width, height;
    int32_t overlap;
    uint32_t columns, rows;
} soft_grid;

/// For each tile, the pieces that may touch it, in rising order.
typedef struct soft_bins {
    uint32_t *entries;
    uint32_t entry_capacity;
    uint32_t *starts; ///< Into `entries`, for each tile and one more.
    uint32_t start_capacity;
    uint32_t *cursors; ///< For each slice of the pieces and each tile.
    uint32_t cursor_capacity;
} soft_bins;

/// The zero value is ready for use. Its arrays are kept from frame to frame.
typedef struct soft_pass {
    soft_grid grid;
    /// From the world to homogeneous coordinates whose x and y count subpixels from the middle of
    /// the image, with +y down, and whose z is depth, from 0 to w.
    seam_mat4 to_screen;
    const seam_mat4 *matrices;
    uint32_t sample_count;
    bool has_lines; ///< Or points.
    bool has_glow;
    bool has_moved;
    soft_block moved; ///< What vertex stages make.

    soft_draw *draws;
    uint32_t draw_count;
    uint32_t draw_capacity;
    soft_piece *pieces;
    uint32_t piece_count;
    uint32_t piece_capacity;
    soft_bins bins;
} soft_pass;

struct soft_renderer;
struct soft_scene;

/// `pixel * reciprocal_of(step) >> RECIPROCAL_BITS` is `pixel / step`, for the distance between
/// tiles and every pixel of the largest image.
static inline uint32_t reciprocal_of(uint32_t step)
{
    return ((1U << RECIPROCAL_BITS) + step - 1) / step;
}

soft_grid seam_soft_grid_make(uint32_t width, uint32_t height, int32_t overlap);

/// Empties the pass and aims it, with one sample a pixel.
void seam_soft_pass_begin(soft_pass *pass, soft_grid grid, const seam_mat4 *view,
                          const seam_mat4 *projection, const seam_mat4 *matrices);

typedef struct soft_batches {
    const seam_frame *frame;
    const seam_batch *items;
    uint32_t count;
    bool blended;
} soft_batches;

bool seam_soft_pass_add(soft_pass *pass, const struct soft_renderer *renderer, soft_batches batches,
                        seam_error *error);

/// `number` is one that no other draw of the pass has, and not PLAIN_STYLE.
soft_style seam_soft_choose_style(const seam_frame *frame, const seam_material_data *material,
                                  const soft_shader *shaders, const soft_geometry *geometry,
                                  uint32_t flags, uint32_t number);

/// Runs the vertex stages of the draws that have one.
bool seam_soft_pass_move(soft_pass *pass, const struct soft_renderer *renderer,
                         const struct soft_scene *scene, seam_error *error);

/// Finds where each piece lies and fills the bins.
bool seam_soft_pass_sort(soft_pass *pass, const struct soft_renderer *renderer, seam_error *error);

void seam_soft_pass_free(soft_pass *pass, const seam_allocator *allocator);

#endif

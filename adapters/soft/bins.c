// Sorts the pieces of a pass into tiles, by counting.
//
// Threads count slices of the pieces side by side, the caller's thread turns the counts into places
// and finds the memory, and the threads fill them. The bins come out the same for any slicing.
#include "soft/renderer.h"

#include <string.h>

enum {
    MOST_SLICES = 16,
    /// Fewer pieces are not worth another thread.
    SMALLEST_SLICE = 512,
    /// Pieces are listed, bounded and counted in runs that stay in the nearest cache.
    RUN_LENGTH = 256,
    MOST_ENTRIES = 1 << 28,
};

typedef struct sorting {
    soft_pass *pass;
    const soft_kernel *kernel;
    uint32_t tile_count;
    uint32_t slice_count;
    uint32_t tiles_per_pixel; ///< From reciprocal_of().
} sorting;

static uint32_t slice_start(const sorting *sort, uint32_t slice)
{
    return (uint32_t)((uint64_t)sort->pass->piece_count * slice / sort->slice_count);
}

static uint32_t *slice_cursors(const sorting *sort, uint32_t slice)
{
    return &sort->pass->bins.cursors[(size_t)slice * sort->tile_count];
}

static int16_t tile_at(const sorting *sort, int32_t pixel)
{
    return (int16_t)((uint32_t)pixel * sort->tiles_per_pixel >> RECIPROCAL_BITS);
}

/// The columns and rows of the tiles that a visible piece may touch.
static soft_area tiles_under(const sorting *sort, const soft_piece *piece)
{
    const int32_t overlap = sort->pass->grid.overlap;
    return (soft_area){
        .left = tile_at(sort, piece->area.left),
        .top = tile_at(sort, piece->area.top),
        .right = tile_at(sort, piece->area.right + overlap),
        .bottom = tile_at(sort, piece->area.bottom + overlap),
    };
}

/// Moves a cursor on for each tile of each piece, and writes the piece there if `entries` is given.
static inline void visit_tiles(const sorting *sort, uint32_t first, uint32_t end,
                               uint32_t *restrict cursors, uint32_t *restrict entries)
{
    const size_t columns = sort->pass->grid.columns;
    for (uint32_t index = first; index < end; index++) {
        const soft_piece *piece = &sort->pass->pieces[index];
        if (piece->area.right < 0) {
            continue;
        }
        const soft_area tiles = tiles_under(sort, piece);
        for (int32_t row = tiles.top; row <= tiles.bottom; row++) {
            for (int32_t column = tiles.left; column <= tiles.right; column++) {
                const uint32_t place = cursors[(size_t)row * columns + (size_t)column]++;
                if (entries != NULL) {
                    entries[place] = index;
                }
            }
        }
    }
}

/// Says which draw, instance and cluster each piece of a run is. `draw_index` is no later than the
/// draw of the first; the draw of the last is returned.
static uint32_t list_pieces(soft_pass *pass, uint32_t draw_index, uint32_t first, uint32_t end)
{
    for (uint32_t index = first; index < end;) {
        while (pass->draws[draw_index].end_piece <= index) {
            draw_index++;
        }
        const soft_draw *draw = &pass->draws[draw_index];
        const uint32_t cluster_count = draw->geometry.cluster_count;
        const uint32_t stop = draw->end_piece < end ? draw->end_piece : end;
        uint32_t instance = draw->first_instance + (index - draw->first_piece) / cluster_count;
        uint32_t cluster = (index - draw->first_piece) % cluster_count;
        const bool is_moved = draw->style.moved;
        for (; index < stop; index++) {
            pass->pieces[index] =
                (soft_piece){draw_index, instance, is_moved ? index - draw->first_piece : cluster};
            if (++cluster == cluster_count) {
                cluster = 0;
                instance++;
            }
        }
    }
    return draw_index;
}

static void count_slice(void *user, uint32_t slice, uint32_t worker)
{
    (void)worker;
    const sorting *sort = user;
    uint32_t *counts = slice_cursors(sort, slice);
    memset(counts, 0, sort->tile_count * sizeof *counts);

    const uint32_t slice_end = slice_start(sort, slice + 1);
    uint32_t draw_index = 0;
    for (uint32_t first = slice_start(sort, slice); first < slice_end; first += RUN_LENGTH) {
        const uint32_t end = slice_end - first > RUN_LENGTH ? first + RUN_LENGTH : slice_end;
        draw_index = list_pieces(sort->pass, draw_index, first, end);
        sort->kernel->bound_pieces(sort->pass, &sort->pass->pieces[first], end - first);
        visit_tiles(sort, first, end, counts, NULL);
    }
}

/// Turns each count into the place of its first entry. Returns the number of entries.
static uint64_t assign_places(const sorting *sort)
{
    uint32_t *starts = sort->pass->bins.starts;
    uint64_t total = 0;
    for (uint32_t tile = 0; tile < sort->tile_count; tile++) {
        starts[tile] = (uint32_t)total;
        for (uint32_t slice = 0; slice < sort->slice_count; slice++) {
            uint32_t *cursor = &slice_cursors(sort, slice)[tile];
            const uint32_t count = *cursor;
            *cursor = (uint32_t)total;
            total += count;
        }
    }
    starts[sort->tile_count] = (uint32_t)total;
    return total;
}

static void fill_slice(void *user, uint32_t slice, uint32_t worker)
{
    (void)worker;
    const sorting *sort = user;
    visit_tiles(sort, slice_start(sort, slice), slice_start(sort, slice + 1),
                slice_cursors(sort, slice), sort->pass->bins.entries);
}

static uint32_t most_slices(const seam_jobs *jobs)
{
    const uint32_t threads = seam_jobs_thread_count(jobs);
    return threads < MOST_SLICES ? threads : MOST_SLICES;
}

static bool reserve_tables(soft_pass *pass, const soft_renderer *renderer, size_t tile_count)
{
    const seam_allocator *allocator = &renderer->allocator;
    soft_bins *bins = &pass->bins;
    return seam_soft_reserve_ahead(allocator, &pass->pieces, &pass->piece_capacity,
                                   pass->piece_count, sizeof(soft_piece)) &&
           seam_reserve(allocator, &bins->starts, &bins->start_capacity, tile_count + 1,
                        sizeof(uint32_t)) &&
           seam_reserve(allocator, &bins->cursors, &bins->cursor_capacity,
                        tile_count * most_slices(renderer->jobs), sizeof(uint32_t));
}

bool seam_soft_pass_sort(soft_pass *pass, const soft_renderer *renderer, seam_error *error)
{
    const uint32_t step = (uint32_t)(TILE_SIZE - pass->grid.overlap);
    const uint32_t worthwhile = pass->piece_count / SMALLEST_SLICE + 1;
    const uint32_t allowed = most_slices(renderer->jobs);
    sorting sort = {
        .pass = pass,
        .kernel = &renderer->kernel,
        .tile_count = pass->grid.columns * pass->grid.rows,
        .slice_count = worthwhile < allowed ? worthwhile : allowed,
        .tiles_per_pixel = reciprocal_of(step),
    };
    if (!reserve_tables(pass, renderer, sort.tile_count)) {
        return seam_soft_out_of_memory(error, "a frame's instances");
    }
    seam_jobs_run(renderer->jobs, sort.slice_count, count_slice, &sort);

    const uint64_t entry_count = assign_places(&sort);
    if (entry_count > MOST_ENTRIES) {
        return seam_error_set(error, SEAM_ERROR_LIMIT,
                              "a frame is past the limit of %d overlaps of meshes with tiles",
                              MOST_ENTRIES);
    }
    if (!seam_soft_reserve_ahead(&renderer->allocator, &pass->bins.entries,
                                 &pass->bins.entry_capacity, entry_count, sizeof(uint32_t))) {
        return seam_soft_out_of_memory(error, "a frame's tiles");
    }
    seam_jobs_run(renderer->jobs, sort.slice_count, fill_slice, &sort);
    return true;
}

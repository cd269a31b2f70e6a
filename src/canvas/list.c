// Lists what a layer shows, as quads in pixels from back to front.
//
// The tree is walked in the order of its nodes' arrival, which is as a rule their order in memory.
// Only what is in view is then sorted, and only among siblings that came out of order.
#include "canvas/placement.h"
#include "canvas/shaders.h"

/// Zooming makes images at this many sizes for each doubling, and not anew in every frame.
static const float densities_per_octave = 4;

/// A matrix that strays further than this from the layer is not drawn.
static const float farthest_pixel = 1e12F;

enum {
    MOST_GLYPH_HALVINGS = 4
};

// ---- One node's quads ----

/// To a sixteenth of a pixel, which every rasteriser holds exactly. Unfiltered texels are kept off
/// the centres of pixels, where rounding would make some wider than others.
static float snap(float place, bool is_nearest)
{
    if (!(fabsf(place) < 0x1p20F)) {
        return place;
    }
    const int32_t sixteenths = (int32_t)(place * 16 + (place < 0 ? -0.5F : 0.5F));
    return (float)(sixteenths - (is_nearest && (sixteenths & 15) == 8)) / 16;
}

static seam_vec2 snap_point(const seam_canvas_matrix *upright, float x, float y, bool is_nearest)
{
    return (seam_vec2){snap(upright->x_axis.x * x + upright->origin.x, is_nearest),
                       snap(upright->y_axis.y * y + upright->origin.y, is_nearest)};
}

static bool is_upright(const seam_canvas_matrix *matrix)
{
    return matrix->x_axis.y == 0 && matrix->y_axis.x == 0;
}

/// Quads that join are placed by their corners, so that two get the same numbers for one edge.
static seam_canvas_matrix place_in_pixels(const seam_canvas_matrix *to_pixels,
                                          const seam_canvas_matrix *place, seam_canvas_look look)
{
    if (!look.joins || !is_upright(to_pixels) ||
        !(is_upright(place) || (place->x_axis.x == 0 && place->y_axis.y == 0))) {
        return seam_canvas_compose(to_pixels, place);
    }
    const seam_vec2 start = snap_point(to_pixels, place->origin.x, place->origin.y, look.nearest);
    const seam_vec2 end =
        snap_point(to_pixels, place->origin.x + place->x_axis.x + place->y_axis.x,
                   place->origin.y + place->x_axis.y + place->y_axis.y, look.nearest);
    const seam_vec2 across = {end.x - start.x, 0};
    const seam_vec2 down = {0, end.y - start.y};
    return is_upright(place) ? (seam_canvas_matrix){across, down, start}
                             : (seam_canvas_matrix){down, across, start};
}

static inline void add_quads(seam_canvas_list *list, const seam_canvas_record *record,
                             const seam_canvas_placement *placement, uint32_t from, uint32_t end)
{
    seam_canvas_matrix to_pixels = placement->to_pixels;
    const seam_canvas_look look = record->look;
    if (look.snaps && is_upright(&to_pixels)) {
        to_pixels.origin = (seam_vec2){roundf(to_pixels.origin.x), roundf(to_pixels.origin.y)};
    }
    const uint32_t first = list->quad_count;
    uint32_t count = 0;
    for (uint32_t i = from; i < end; i++) {
        const seam_canvas_quad *quad = &record->quads[i];
        const seam_canvas_matrix place = place_in_pixels(&to_pixels, &quad->place, look);
        const float area = place.x_axis.x * place.y_axis.y - place.x_axis.y * place.y_axis.x;
        list->quads[first + count] =
            (seam_canvas_quad){place, quad->source, seam_canvas_tint(quad->color, placement->tint)};
        count += isnormal(area) && isfinite(place.origin.x + place.origin.y);
    }
    list->batches[list->batch_count] = (seam_canvas_batch){
        look.texture, look.nearest, look.additive, placement->clip, first, count};
    list->batch_count += count != 0;
    list->quad_count += count;
}

static bool reserve_quads(seam_canvas_list *list, size_t more, const seam_allocator *allocator)
{
    if (list->quad_count + more <= list->quad_capacity) {
        return true;
    }
    const seam_parallel_array arrays[] = {SEAM_PARALLEL(list->quads),
                                          SEAM_PARALLEL(list->spare_quads)};
    return seam_reserve_parallel(arrays, SEAM_COUNT(arrays), &list->quad_capacity,
                                 list->quad_count + more, allocator);
}

static bool reserve_batches(seam_canvas *canvas)
{
    seam_canvas_list *list = &canvas->list;
    const seam_parallel_array arrays[] = {
        SEAM_PARALLEL(list->batches), SEAM_PARALLEL(list->spare_batches),
        SEAM_PARALLEL(list->branches), SEAM_PARALLEL(list->spare_branches)};
    return seam_reserve_parallel(arrays, SEAM_COUNT(arrays), &list->node_capacity,
                                 (size_t)canvas->records.slot_count + list->extra_batches,
                                 &canvas->context.allocator);
}

SEAM_NOINLINE static bool add_shaded_quads(seam_canvas *canvas, const seam_canvas_record *record,
                                           const seam_canvas_placement *placement)
{
    seam_canvas_list *list = &canvas->list;
    const uint32_t first_batch = list->batch_count;
    const uint32_t extra_before = list->extra_batches;
    list->extra_batches += record->quad_count;
    bool added = reserve_batches(canvas);
    for (uint32_t i = 0; added && i < record->quad_count; i++) {
        const uint32_t before = list->batch_count;
        add_quads(list, record, placement, i, i + 1);
        added = list->batch_count == before ||
                seam_canvas_shade_quad(canvas, record, &record->quads[i]);
    }
    const uint32_t count = list->batch_count - first_batch;
    list->extra_batches = extra_before + count - (count != 0);
    return added;
}

static bool is_in_view(const seam_canvas_record *record, const seam_canvas_placement *placement)
{
    const seam_canvas_box box = seam_canvas_cover(&placement->to_pixels, record->bounds);
    // Smooth edges, a shadow and the tails of letters reach beyond the bounds.
    const float margin = 1 + (record->content.kind == SEAM_CONTENT_TEXT ? box.height : 0);
    const seam_pixel_rect clip = placement->clip;
    return box.width < farthest_pixel && box.height < farthest_pixel &&
           box.x - margin < (float)(clip.x + clip.width) &&
           box.x + box.width + margin > (float)clip.x &&
           box.y - margin < (float)(clip.y + clip.height) &&
           box.y + box.height + margin > (float)clip.y;
}

static float choose_density(const seam_canvas *canvas, const seam_canvas_record *record,
                            const seam_canvas_matrix *to_pixels)
{
    if (record->content.kind == SEAM_CONTENT_SPRITE || record->content.kind == SEAM_CONTENT_TILES ||
        (record->content.kind == SEAM_CONTENT_TEXT && record->content.text.pixelated)) {
        return 1;
    }
    const float ratio = canvas->size.pixel_ratio;
    const float scale = fmaxf(hypotf(to_pixels->x_axis.x, to_pixels->x_axis.y),
                              hypotf(to_pixels->y_axis.x, to_pixels->y_axis.y));
    const float octaves = seam_clamp(log2f(scale / ratio), -30, 30);
    return ratio * exp2f(roundf(octaves * densities_per_octave) / densities_per_octave);
}

/// Text that a matrix mirrors is mirrored once more, along the axis that leaves it upright.
static void keep_readable(seam_canvas_record *record, const seam_canvas_matrix *matrix)
{
    const bool mirrors = matrix->x_axis.x * matrix->y_axis.y < matrix->x_axis.y * matrix->y_axis.x;
    const uint8_t axes = record->stays_readable && mirrors ? 1 + (matrix->y_axis.y < 0) : 0;
    record->density = axes == record->mirrored_axes ? record->density : 0;
    record->mirrored_axes = axes;
}

static seam_atlas_result list_content(seam_canvas *canvas, seam_canvas_record *record,
                                      const seam_canvas_placement *placement)
{
    if (record->content.kind == SEAM_CONTENT_TEXT) {
        keep_readable(record, &placement->to_pixels);
    }
    const float density = choose_density(canvas, record, &placement->to_pixels);
    if (record->density != density || record->atlas_epoch != canvas->atlas_epoch) {
        const seam_atlas_result result = seam_canvas_make_quads(canvas, record, density);
        if (result != SEAM_ATLAS_OK) {
            return result;
        }
    }
    if (!reserve_quads(&canvas->list, record->quad_count, &canvas->context.allocator)) {
        return SEAM_ATLAS_NO_MEMORY;
    }
    if (record->binding != 0) {
        return add_shaded_quads(canvas, record, placement) ? SEAM_ATLAS_OK : SEAM_ATLAS_NO_MEMORY;
    }
    add_quads(&canvas->list, record, placement, 0, record->quad_count);
    return SEAM_ATLAS_OK;
}

// ---- Order ----

/// Reorders the batches of the branches at the top of the stack.
static void sort_branches(seam_canvas_list *list, uint32_t first_branch)
{
    const uint32_t count = list->branch_count - first_branch;
    const uint32_t first_batch = list->branches[first_branch].first_batch;
    const seam_canvas_branch *sorted =
        seam_radix_sort(&list->branches[first_branch], list->spare_branches, count, sizeof *sorted);
    seam_canvas_batch *next = list->spare_batches;
    for (const seam_canvas_branch *branch = sorted; branch < sorted + count; branch++) {
        for (uint32_t i = 0; i < branch->batch_count; i++) {
            *next++ = list->batches[branch->first_batch + i];
        }
    }
    memcpy(&list->batches[first_batch], list->spare_batches,
           (list->batch_count - first_batch) * sizeof *next);
    list->is_shuffled = true;
}

static void gather_quads(seam_canvas_list *list)
{
    seam_canvas_quad *gathered = list->spare_quads;
    uint32_t count = 0;
    for (seam_canvas_batch *batch = list->batches; batch < list->batches + list->batch_count;
         batch++) {
        for (uint32_t i = 0; i < batch->quad_count; i++) {
            gathered[count + i] = list->quads[batch->first_quad + i];
        }
        batch->first_quad = count;
        count += batch->quad_count;
    }
    list->spare_quads = list->quads;
    list->quads = gathered;
}

static bool are_alike(const seam_canvas_batch *a, const seam_canvas_batch *b)
{
    return a->texture == b->texture && a->nearest == b->nearest && a->additive == b->additive &&
           a->clip.x == b->clip.x && a->clip.y == b->clip.y && a->clip.width == b->clip.width &&
           a->clip.height == b->clip.height && a->shading == b->shading;
}

static void merge_batches(seam_canvas_list *list)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->batch_count; i++) {
        if (count != 0 && are_alike(&list->batches[count - 1], &list->batches[i])) {
            list->batches[count - 1].quad_count += list->batches[i].quad_count;
        } else {
            list->batches[count++] = list->batches[i];
        }
    }
    list->batch_count = count;
}

// ---- The tree ----

/// The children of one node, as they are listed.
typedef struct family {
    uint32_t first_branch;
    uint64_t last_order;
    bool is_sorted;
} family;

/// Makes a branch of the batches from `first_batch` on, if there are any.
static inline void add_branch(seam_canvas_list *list, family *siblings, uint32_t first_batch,
                              uint64_t order)
{
    if (list->batch_count != first_batch) {
        list->branches[list->branch_count++] =
            (seam_canvas_branch){order, first_batch, list->batch_count - first_batch};
        siblings->is_sorted &= order >= siblings->last_order;
        siblings->last_order = order;
    }
}

static seam_atlas_result list_children(seam_canvas *canvas, const seam_canvas_record *parent,
                                       const seam_canvas_placement *above, uint32_t own_batch);

static inline seam_atlas_result list_node(seam_canvas *canvas, seam_canvas_record *record,
                                          const seam_canvas_placement *above)
{
    seam_canvas_placement placement;
    if (!seam_canvas_inherit(record, above, &placement) || placement.tint.a == 0) {
        return SEAM_ATLAS_OK;
    }
    const uint32_t own_batch = canvas->list.batch_count;
    const seam_atlas_result result =
        record->content.kind != SEAM_CONTENT_NONE &&
                (is_in_view(record, &placement) ||
                 (record->binding != 0 && seam_canvas_is_displaced(canvas, record)))
            ? list_content(canvas, record, &placement)
            : SEAM_ATLAS_OK;
    return result == SEAM_ATLAS_OK && record->first_child != SEAM_NO_NODE
               ? list_children(canvas, record, &placement, own_batch)
               : result;
}

/// `own_batch` is where the parent's content was listed, which as an inset is sorted with them.
static seam_atlas_result list_children(seam_canvas *canvas, const seam_canvas_record *parent,
                                       const seam_canvas_placement *above, uint32_t own_batch)
{
    seam_canvas_list *list = &canvas->list;
    family siblings = {list->branch_count, .is_sorted = true};
    if (parent->has_inset) {
        add_branch(list, &siblings, own_batch, seam_canvas_order_of_inset());
    }
    for (uint32_t index = parent->first_child; index != SEAM_NO_NODE;) {
        seam_canvas_record *record = seam_canvas_record_at(canvas, index);
        const uint32_t first_batch = list->batch_count;
        const seam_atlas_result result = list_node(canvas, record, above);
        if (result != SEAM_ATLAS_OK) {
            return result;
        }
        add_branch(list, &siblings, first_batch, seam_canvas_order_of(record));
        index = record->next;
    }
    if (!siblings.is_sorted) {
        sort_branches(list, siblings.first_branch);
    }
    list->branch_count = siblings.first_branch;
    return SEAM_ATLAS_OK;
}

static seam_atlas_result try_listing(seam_canvas *canvas, uint32_t layer)
{
    seam_canvas_list *list = &canvas->list;
    list->shading_count = list->extra_batches = 0;
    if (!reserve_batches(canvas)) {
        return SEAM_ATLAS_NO_MEMORY;
    }
    list->quad_count = list->batch_count = list->branch_count = 0;
    list->is_shuffled = false;
    const seam_canvas_placement whole = seam_canvas_whole_layer(canvas);
    const seam_canvas_record *root = seam_canvas_record_at(canvas, canvas->layers[layer].root);
    seam_canvas_placement placement;
    const seam_atlas_result result =
        seam_canvas_inherit(root, &whole, &placement) && placement.tint.a != 0
            ? list_children(canvas, root, &placement, 0)
            : SEAM_ATLAS_OK;
    if (result == SEAM_ATLAS_OK) {
        if (list->is_shuffled) {
            gather_quads(list);
        }
        list->node_count = list->batch_count - list->extra_batches;
        merge_batches(list);
    }
    return result;
}

bool seam_canvas_list_layer(seam_canvas *canvas, uint32_t layer, seam_error *error)
{
    // A full atlas holds mostly what is no longer shown, so it is emptied for a second try.
    // After that, frames are drawn from their own textures, and then large glyphs are drawn
    // smaller.
    seam_atlas_result result = try_listing(canvas, layer);
    for (uint32_t retry = 0; retry < 2 + MOST_GLYPH_HALVINGS && result == SEAM_ATLAS_FULL;
         retry++) {
        seam_canvas_clear_atlas(canvas);
        canvas->spares_atlas |= retry == 1;
        canvas->glyph_halvings = retry > 1 ? retry - 1 : 0;
        result = try_listing(canvas, layer);
    }
    if (result == SEAM_ATLAS_FULL) {
        return seam_error_set(error, SEAM_ERROR_LIMIT,
                              "its letters and shapes do not fit the limit of %d x %d texels",
                              SEAM_ATLAS_MAX_SIDE, SEAM_ATLAS_MAX_SIDE);
    }
    return result == SEAM_ATLAS_OK || seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
}

void seam_canvas_list_release(const seam_canvas_list *list, const seam_allocator *allocator)
{
    seam_free(allocator, list->quads);
    seam_free(allocator, list->spare_quads);
    seam_free(allocator, list->batches);
    seam_free(allocator, list->spare_batches);
    seam_free(allocator, list->branches);
    seam_free(allocator, list->spare_branches);
}

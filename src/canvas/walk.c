// Walks a layer's tree, to draw it or to find what lies under a point.
#include "canvas/canvas.h"

#include <math.h>

/// Zooming makes images at this many sizes for each doubling, and not anew in every frame.
static const float densities_per_octave = 4;

/// A matrix that strays further than this from the layer is not drawn.
static const float farthest_pixel = 1e12F;

static seam_pixel_rect narrow(seam_pixel_rect clip, seam_canvas_box box)
{
    const float right_limit = (float)(clip.x + clip.width);
    const float bottom_limit = (float)(clip.y + clip.height);
    const float left = seam_clamp(roundf(box.x), (float)clip.x, right_limit);
    const float top = seam_clamp(roundf(box.y), (float)clip.y, bottom_limit);
    const float right = seam_clamp(roundf(box.x + box.width), left, right_limit);
    const float bottom = seam_clamp(roundf(box.y + box.height), top, bottom_limit);
    return (seam_pixel_rect){(uint32_t)left, (uint32_t)top, (uint32_t)(right - left),
                             (uint32_t)(bottom - top)};
}

/// Adds an item's own pose, tint and clip to what it inherits. False when nothing of it can show.
static bool inherit(const seam_canvas *canvas, uint32_t index, seam_canvas_placement *placement)
{
    const seam_canvas_item *item = &canvas->items[index];
    seam_rgba *tint = &placement->tint;
    placement->item = index;
    placement->to_pixels = seam_canvas_matrix_multiply(&placement->to_pixels, &item->local);
    *tint = (seam_rgba){tint->r * item->tint.r, tint->g * item->tint.g, tint->b * item->tint.b,
                        tint->a * item->tint.a};
    if ((item->flags & SEAM_ITEM_CLIPS) != 0) {
        placement->clip =
            narrow(placement->clip, seam_canvas_cover(&placement->to_pixels, item->clip));
    }
    return (item->flags & SEAM_ITEM_HIDDEN) == 0 && placement->clip.width != 0 &&
           placement->clip.height != 0;
}

static seam_canvas_placement whole_layer(const seam_canvas *canvas)
{
    return (seam_canvas_placement){
        .to_pixels = {{1, 0}, {0, 1}},
        .tint = {1, 1, 1, 1},
        .clip = {0, 0, canvas->size.pixel_width, canvas->size.pixel_height},
    };
}

// ---- Drawing ----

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
    if (record->content.kind == SEAM_CONTENT_SPRITE || record->content.kind == SEAM_CONTENT_TILES) {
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
                                      seam_canvas_placement placement)
{
    seam_canvas_matrix *matrix = &placement.to_pixels;
    if (record->content.kind == SEAM_CONTENT_TEXT) {
        keep_readable(record, matrix);
    }
    const seam_atlas_result result =
        seam_canvas_make_quads(canvas, record, choose_density(canvas, record, matrix));
    const seam_canvas_item *item = &canvas->items[placement.item];
    if (result != SEAM_ATLAS_OK || item->quad_count == 0) {
        return result;
    }
    if ((item->flags & SEAM_ITEM_SNAPS) != 0 && matrix->x_axis.y == 0 && matrix->y_axis.x == 0) {
        matrix->origin = (seam_vec2){roundf(matrix->origin.x), roundf(matrix->origin.y)};
    }
    canvas->placements[canvas->placement_count++] = placement;
    return SEAM_ATLAS_OK;
}

static seam_atlas_result list_tree(seam_canvas *canvas, uint32_t index,
                                   seam_canvas_placement placement)
{
    if (!inherit(canvas, index, &placement) || placement.tint.a == 0) {
        return SEAM_ATLAS_OK;
    }
    seam_canvas_record *record = seam_canvas_record_at(canvas, index);
    seam_atlas_result result = SEAM_ATLAS_OK;
    if (record->content.kind != SEAM_CONTENT_NONE && is_in_view(record, &placement)) {
        result = list_content(canvas, record, placement);
    }
    if (record->has_unsorted_children) {
        seam_canvas_sort_children(canvas, record);
    }
    for (uint32_t child = record->first_child; child != SEAM_NO_NODE && result == SEAM_ATLAS_OK;
         child = seam_canvas_record_at(canvas, child)->next) {
        result = list_tree(canvas, child, placement);
    }
    return result;
}

bool seam_canvas_list_placements(seam_canvas *canvas, uint32_t layer, seam_error *error)
{
    if (!seam_reserve(&canvas->context.allocator, &canvas->placements, &canvas->placement_capacity,
                      canvas->records.slot_count, sizeof *canvas->placements)) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
    }
    // A full atlas holds mostly what is no longer shown, so it is emptied for a second try.
    // After that, frames are drawn from their own textures.
    seam_atlas_result result = SEAM_ATLAS_FULL;
    for (uint32_t attempt = 0; attempt < 3 && result == SEAM_ATLAS_FULL; attempt++) {
        if (attempt > 0) {
            seam_atlas_clear(&canvas->atlas);
            canvas->atlas_epoch++;
            canvas->spares_atlas |= attempt == 2;
        }
        canvas->placement_count = 0;
        result = list_tree(canvas, canvas->layers[layer].root, whole_layer(canvas));
    }
    if (result == SEAM_ATLAS_FULL) {
        return seam_error_set(error, SEAM_ERROR_LIMIT,
                              "its letters and shapes do not fit the limit of %d x %d texels",
                              SEAM_ATLAS_MAX_SIDE, SEAM_ATLAS_MAX_SIDE);
    }
    return result == SEAM_ATLAS_OK || seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
}

// ---- Picking ----

static bool contains(seam_pixel_rect clip, seam_vec2 pixel)
{
    return pixel.x >= (float)clip.x && pixel.x < (float)(clip.x + clip.width) &&
           pixel.y >= (float)clip.y && pixel.y < (float)(clip.y + clip.height);
}

static uint64_t pick_tree(seam_canvas *canvas, uint32_t index, seam_canvas_placement placement,
                          seam_vec2 pixel)
{
    if (!inherit(canvas, index, &placement) || !contains(placement.clip, pixel)) {
        return 0;
    }
    seam_canvas_record *record = seam_canvas_record_at(canvas, index);
    if (record->has_unsorted_children) {
        seam_canvas_sort_children(canvas, record);
    }
    for (uint32_t child = record->last_child; child != SEAM_NO_NODE;
         child = seam_canvas_record_at(canvas, child)->previous) {
        const uint64_t found = pick_tree(canvas, child, placement, pixel);
        if (found != 0) {
            return found;
        }
    }
    seam_vec2 local;
    const bool is_hit = record->is_interactive &&
                        seam_canvas_unapply(&placement.to_pixels, pixel, &local) &&
                        seam_content_covers(record, local);
    return is_hit ? record->id : 0;
}

seam_canvas_node seam_canvas_pick_in(seam_canvas *canvas, uint32_t layer, seam_vec2 point)
{
    const float ratio = canvas->size.pixel_ratio;
    return (seam_canvas_node){pick_tree(canvas, canvas->layers[layer].root, whole_layer(canvas),
                                        (seam_vec2){point.x * ratio, point.y * ratio})};
}

seam_canvas_node seam_canvas_pick(seam_canvas *canvas, seam_vec2 point)
{
    seam_canvas_node foremost = {0};
    int32_t foremost_order = INT32_MIN;
    for (uint32_t i = 0; i < canvas->service.layer_count; i++) {
        const int32_t order = canvas->layer_descs[i].order;
        const seam_canvas_node found = seam_canvas_pick_in(canvas, i, point);
        if (found.id != 0 && order >= foremost_order) {
            foremost = found;
            foremost_order = order;
        }
    }
    return foremost;
}

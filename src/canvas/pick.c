// Finds what lies under a point.
#include "canvas/placement.h"

static bool contains(seam_pixel_rect clip, seam_vec2 pixel)
{
    return pixel.x >= (float)clip.x && pixel.x < (float)(clip.x + clip.width) &&
           pixel.y >= (float)clip.y && pixel.y < (float)(clip.y + clip.height);
}

static uint64_t pick_tree(const seam_canvas *canvas, const seam_canvas_record *record,
                          const seam_canvas_placement *above, seam_vec2 pixel)
{
    seam_canvas_placement placement;
    if (!seam_canvas_inherit(record, above, &placement) || !contains(placement.clip, pixel)) {
        return 0;
    }
    seam_vec2 local;
    const bool is_hit = record->is_interactive &&
                        seam_canvas_unapply(&placement.to_pixels, pixel, &local) &&
                        seam_content_covers(record, local);
    uint64_t foremost = is_hit ? record->id : 0;
    uint64_t foremost_order = is_hit && record->has_inset ? seam_canvas_order_of_inset() : 0;
    for (uint32_t index = record->first_child; index != SEAM_NO_NODE;) {
        const seam_canvas_record *child = seam_canvas_record_at(canvas, index);
        const uint64_t order = seam_canvas_order_of(child);
        const uint64_t found =
            order >= foremost_order ? pick_tree(canvas, child, &placement, pixel) : 0;
        if (found != 0) {
            foremost = found;
            foremost_order = order;
        }
        index = child->next;
    }
    return foremost;
}

seam_canvas_node seam_canvas_pick_in(seam_canvas *canvas, uint32_t layer, seam_vec2 point)
{
    const float ratio = canvas->size.pixel_ratio;
    const seam_canvas_record *root = seam_canvas_record_at(canvas, canvas->layers[layer].root);
    const seam_canvas_placement whole = seam_canvas_whole_layer(canvas);
    return (seam_canvas_node){
        pick_tree(canvas, root, &whole, (seam_vec2){point.x * ratio, point.y * ratio})};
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

// Key caps with their labels.
#include <seam/canvas/widgets.h>

static const float margin = 14;
static const float height = 28;
static const float padding = 7;
static const float gap = 6;

static seam_canvas_text lettering(const char *words, seam_rgba color)
{
    seam_canvas_text text = seam_canvas_text_defaults(words);
    text.size = 13;
    text.color = color;
    text.anchor.y = 0.5F;
    return text;
}

static bool place(seam_canvas *canvas, seam_canvas_node node, float x, float y)
{
    return node.id != 0 && seam_canvas_set_position(canvas, node, (seam_vec2){x, y});
}

/// Adds one hint at `pen`, or on a new row above, and moves the pen past it.
static bool add_hint(seam_canvas *canvas, seam_canvas_node panel, seam_control_hint hint,
                     seam_vec2 *pen)
{
    const seam_canvas_text key = lettering(hint.key, (seam_rgba){0.1F, 0.11F, 0.15F, 1});
    const seam_canvas_text label = lettering(hint.label, (seam_rgba){1, 1, 1, 1});
    const float inset = 4;
    const seam_canvas_rectangle cap = {
        {seam_canvas_measure_text(canvas, &key).x + 2 * padding, height - 2 * inset},
        {{0.95F, 0.96F, 0.98F, 1}},
        4};
    const float label_start = inset + cap.size.x + padding;
    const seam_canvas_rectangle plate = {
        {label_start + seam_canvas_measure_text(canvas, &label).x + padding + 2, height},
        {{0.05F, 0.06F, 0.09F, 0.62F}},
        7};
    if (pen->x > margin && pen->x + plate.size.x > seam_canvas_size(canvas).width - margin) {
        *pen = (seam_vec2){margin, pen->y - height - gap};
    }
    const seam_canvas_node node = seam_canvas_add_rectangle(canvas, panel, &plate);
    const bool added =
        place(canvas, node, pen->x, pen->y) &&
        place(canvas, seam_canvas_add_rectangle(canvas, node, &cap), inset, inset) &&
        place(canvas, seam_canvas_add_text(canvas, node, &key), inset + padding, height / 2) &&
        place(canvas, seam_canvas_add_text(canvas, node, &label), label_start, height / 2);
    pen->x += (float)(int32_t)seam_clamp(plate.size.x + gap, 0, 1e6F);
    return added;
}

seam_canvas_node seam_canvas_add_hints(seam_canvas *canvas, seam_canvas_node parent,
                                       const seam_control_hint *hints, uint32_t count)
{
    const seam_canvas_node panel = seam_canvas_add_container(canvas, parent);
    bool added = panel.id != 0 && seam_canvas_set_pin(canvas, panel, (seam_vec2){0, 1});
    seam_vec2 pen = {margin, -margin - height};
    for (uint32_t i = 0; added && i < count; i++) {
        added = add_hint(canvas, panel, hints[i], &pen);
    }
    if (!added) {
        seam_canvas_remove(canvas, panel);
        return (seam_canvas_node){0};
    }
    return panel;
}

#include "arcade/hud/plaque.h"

static const float MARGIN = 16;

seam_node seam_plaques_create(void *user, const seam_sync_view *view)
{
    (void)view;
    return seam_node_from_pointer(seam_drawing_allocate(user, sizeof(seam_plaques)));
}

void seam_plaques_detach(void *world, seam_node node)
{
    const seam_plaques *plaques = seam_node_pointer(node);
    seam_canvas_remove(seam_world_canvas(world), plaques->first.plate);
    seam_canvas_remove(seam_world_canvas(world), plaques->second.plate);
    seam_drawing_free(world, plaques);
}

void seam_plaque_place(seam_canvas *canvas, seam_plaque *plaque, seam_vec2 size, seam_vec2 pin)
{
    if (plaque->plate.id == 0) {
        plaque->plate = seam_canvas_add_container(canvas, seam_canvas_root(canvas, "hud"));
    }
    const seam_canvas_rectangle plate = {
        size, {{0.05F, 0.06F, 0.1F, 0.72F}, {1, 1, 1, 0.16F}, 1}, 10};
    seam_canvas_set_rectangle(canvas, plaque->plate, &plate);
    seam_canvas_set_pin(canvas, plaque->plate, pin);
    seam_canvas_set_position(canvas, plaque->plate,
                             (seam_vec2){MARGIN - pin.x * (size.x + 2 * MARGIN),
                                         MARGIN - pin.y * (size.y + 2 * MARGIN)});
    seam_canvas_set_visible(canvas, plaque->plate, size.x > 0);
}

void seam_plaque_write(seam_canvas *canvas, seam_plaque *plaque, uint32_t index,
                       const seam_canvas_text *text, seam_vec2 position)
{
    if (plaque->texts[index].id == 0) {
        plaque->texts[index] = seam_canvas_add_container(canvas, plaque->plate);
    }
    seam_canvas_set_text(canvas, plaque->texts[index], text);
    seam_canvas_set_position(canvas, plaque->texts[index], position);
    seam_canvas_set_visible(canvas, plaque->texts[index], true);
}

void seam_plaque_end(seam_canvas *canvas, const seam_plaque *plaque, uint32_t count)
{
    for (uint32_t i = count; i < SEAM_PLAQUE_TEXTS && plaque->texts[i].id != 0; i++) {
        seam_canvas_set_visible(canvas, plaque->texts[i], false);
    }
}

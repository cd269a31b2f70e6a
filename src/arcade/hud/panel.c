#include "arcade/hud/panel.h"

static const float MARGIN = 16;

seam_node seam_hud_panels_create(void *world, const seam_sync_view *view)
{
    (void)view;
    return seam_node_from_pointer(
        seam_allocate(seam_world_allocator(world), 1, sizeof(seam_hud_panels)));
}

void seam_hud_panels_detach(void *world, seam_node node)
{
    const seam_hud_panels *panels = seam_node_pointer(node);
    seam_canvas_remove(seam_world_canvas(world), panels->first.plate);
    seam_canvas_remove(seam_world_canvas(world), panels->second.plate);
    seam_free(seam_world_allocator(world), panels);
}

void seam_hud_panel_place(seam_canvas *canvas, seam_hud_panel *panel, seam_vec2 size, seam_vec2 pin)
{
    if (panel->plate.id == 0) {
        panel->plate = seam_canvas_add_container(canvas, seam_canvas_root(canvas, "hud"));
    }
    const seam_canvas_rectangle plate = {
        size, {{0.05F, 0.06F, 0.1F, 0.72F}, {1, 1, 1, 0.16F}, 1}, 10};
    seam_canvas_set_rectangle(canvas, panel->plate, &plate);
    seam_canvas_set_pin(canvas, panel->plate, pin);
    seam_canvas_set_position(canvas, panel->plate,
                             (seam_vec2){MARGIN - pin.x * (size.x + 2 * MARGIN),
                                         MARGIN - pin.y * (size.y + 2 * MARGIN)});
    seam_canvas_set_visible(canvas, panel->plate, size.x > 0);
}

void seam_hud_panel_write(seam_canvas *canvas, seam_hud_panel *panel, uint32_t index,
                          const seam_canvas_text *text, seam_vec2 position)
{
    if (panel->texts[index].id == 0) {
        panel->texts[index] = seam_canvas_add_container(canvas, panel->plate);
    }
    seam_canvas_set_text(canvas, panel->texts[index], text);
    seam_canvas_set_position(canvas, panel->texts[index], position);
    seam_canvas_set_visible(canvas, panel->texts[index], true);
}

void seam_hud_panel_end(seam_canvas *canvas, const seam_hud_panel *panel, uint32_t count)
{
    for (uint32_t i = count; i < SEAM_HUD_PANEL_TEXTS && panel->texts[i].id != 0; i++) {
        seam_canvas_set_visible(canvas, panel->texts[i], false);
    }
}

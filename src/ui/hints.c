// Key caps with their labels.
#include <seam/ui.h>

static void add_hint(seam_ui *ui, seam_control_hint hint)
{
    const float size = 13;
    const seam_ui_theme *theme = seam_ui_get_theme(ui);
    const seam_rgba plate = {theme->panel.r, theme->panel.g, theme->panel.b, 0.8F * theme->panel.a};
    const seam_rgba ink = {theme->panel.r, theme->panel.g, theme->panel.b, 1};
    seam_ui_begin(ui, &(seam_widget){.is_row = true,
                                     .padding = 4,
                                     .gap = 7,
                                     .has_plate = true,
                                     .color = plate,
                                     .corner_radius = 7});
    seam_ui_begin(ui, &(seam_widget){.is_row = true,
                                     .padding = 2.5F,
                                     .gap = 4,
                                     .has_plate = true,
                                     .color = theme->text,
                                     .corner_radius = 4});
    // Empty panels, with the gaps beside them, pad the sides.
    seam_ui_add(ui, &(seam_widget){0});
    seam_ui_add(ui, &(seam_widget){SEAM_WIDGET_LABEL, .text = hint.key, .text_size = size,
                                   .text_color = ink});
    seam_ui_add(ui, &(seam_widget){0});
    seam_ui_end(ui);
    seam_ui_add(ui, &(seam_widget){SEAM_WIDGET_LABEL, .text = hint.label, .text_size = size});
    seam_ui_add(ui, &(seam_widget){0});
    seam_ui_end(ui);
}

void seam_ui_add_hints(seam_ui *ui, const seam_control_hint *hints, uint32_t count)
{
    if (count == 0 || seam_ui_get_device(ui) == SEAM_DEVICE_TOUCH) {
        return;
    }
    seam_ui_begin(
        ui, &(seam_widget){
                .place.anchor = SEAM_ANCHOR_BOTTOM_LEFT, .is_row = true, .wraps = true, .gap = 6});
    for (uint32_t i = 0; i < count; i++) {
        add_hint(ui, hints[i]);
    }
    seam_ui_end(ui);
}

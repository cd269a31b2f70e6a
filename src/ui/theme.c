// How widgets look when they do not say.
#include "ui/ui.h"

seam_ui_theme seam_ui_theme_defaults(void)
{
    return (seam_ui_theme)SEAM_UI_THEME_DEFAULTS;
}

void seam_ui_set_theme(seam_ui *ui, const seam_ui_theme *theme)
{
    seam_ui_theme *own = &ui->theme;
    *own = *theme;
    float *lengths[] = {&own->font_size, &own->control_height, &own->padding,
                        &own->gap,       &own->margin,         &own->corner_radius};
    for (uint32_t i = 0; i < SEAM_COUNT(lengths); i++) {
        *lengths[i] = seam_clamp(*lengths[i], 0, 1000);
    }
}

const seam_ui_theme *seam_ui_get_theme(const seam_ui *ui)
{
    return &ui->theme;
}

#include "editor/rows.h"

#include "base/internal.h"

#include <math.h>

static const float row_height = 18;
static const float row_pitch = 20;

seam_ui_theme seam_inspector_theme(void)
{
    seam_ui_theme theme = seam_ui_theme_defaults();
    theme.font_size = 12;
    theme.control_height = row_height;
    theme.padding = 6;
    theme.gap = 4;
    theme.margin = 0;
    theme.corner_radius = 3;
    theme.panel = (seam_rgba){0.07F, 0.08F, 0.11F, 0.94F};
    theme.control = (seam_rgba){0.16F, 0.18F, 0.24F, 1};
    theme.accent = (seam_rgba){0.2F, 0.4F, 0.8F, 1};
    theme.border = (seam_rgba){0};
    return theme;
}

// ---- Lists ----

static void stand_in_for(const seam_rows_view *view, uint32_t rows)
{
    if (rows > 0) {
        const float height = (float)rows * row_pitch - (row_pitch - row_height);
        seam_ui_add(view->ui, &(seam_widget){.place.height = height});
    }
}

void seam_rows_begin(seam_rows_view *view, seam_ui *ui, float window_height, seam_ui_place place)
{
    view->ui = ui;
    view->id = seam_hash_number((uintptr_t)view);
    const seam_ui_response list = seam_ui_begin(
        ui, &(seam_widget){.id = view->id, .place = place, .gap = row_pitch - row_height});
    const float most_in_sight = ceilf(window_height / row_pitch) + 1;
    // The list may have become shorter since it was scrolled.
    const float last_start = fmaxf((float)view->count - most_in_sight, 0);
    view->first = (uint32_t)seam_clamp(list.scroll / row_pitch, 0, last_start);
    view->end = view->first + (uint32_t)seam_clamp(most_in_sight, 0, 10000);
    view->count = 0;
    stand_in_for(view, view->first);
}

bool seam_rows_next(seam_rows_view *view, seam_ui_response *row)
{
    const uint32_t index = view->count++;
    if (index < view->first || index >= view->end) {
        return false;
    }
    *row = seam_ui_begin(view->ui, &(seam_widget){.id = view->id + 1 + index,
                                                  .place.height = row_height,
                                                  .is_row = true,
                                                  .gap = 4});
    return true;
}

void seam_rows_end(seam_rows_view *view)
{
    stand_in_for(view, view->count > view->end ? view->count - view->end : 0);
    seam_ui_end(view->ui);
}

// ---- Widgets ----

void seam_add_words(seam_ui *ui, const char *text, seam_rgba color, float width)
{
    seam_ui_add(ui, &(seam_widget){SEAM_WIDGET_LABEL, .place = {.width = width, .grow = width == 0},
                                   .text = text, .text_color = color, .cuts_text = true});
}

void seam_add_indent(seam_ui *ui, float width)
{
    if (width > 0) {
        seam_ui_add(ui, &(seam_widget){.place.width = width});
    }
}

bool seam_add_switch(seam_ui *ui, const char *text, bool is_lit, float width)
{
    const seam_rgba color = is_lit ? seam_ui_get_theme(ui)->accent : (seam_rgba){0};
    // Those with no width share their row evenly, whatever they say.
    const seam_ui_place place = {.width = width > 0 ? width : 1, .grow = width == 0};
    return seam_ui_add(ui, &(seam_widget){SEAM_WIDGET_BUTTON, .place = place, .text = text,
                                          .cuts_text = true, .color = color, .no_focus = true})
        .was_pressed;
}

bool seam_add_choice(seam_ui *ui, const char *text, bool is_chosen, seam_rgba text_color)
{
    const seam_rgba clear = {1, 1, 1, 0};
    const seam_widget button = {SEAM_WIDGET_BUTTON,
                                .place.grow = 1,
                                .text = text,
                                .text_color = text_color,
                                .cuts_text = true,
                                .color = is_chosen ? seam_ui_get_theme(ui)->accent : clear,
                                .align = SEAM_ALIGN_START,
                                .no_focus = true};
    return seam_ui_add(ui, &button).was_pressed;
}

void seam_begin_bar(seam_ui *ui)
{
    seam_ui_begin(ui, &(seam_widget){.place.height = 22, .is_row = true, .gap = 4});
}

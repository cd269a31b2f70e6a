// The focus, and how far panels are scrolled. A modal panel starts with neither, and one that was
// left for another has both again when it comes back.
#include "ui/ui.h"

#include <string.h>

static uint64_t modal_id(const seam_ui *ui)
{
    return ui->modal != 0 ? ui->nodes[ui->modal].widget.id : 0;
}

/// One past the top, for a modal panel that no event has met yet.
static uint32_t screen_of_pass(const seam_ui *ui)
{
    uint32_t screen = 0;
    while (screen <= ui->top_screen && ui->screens[screen].modal != modal_id(ui)) {
        screen++;
    }
    return screen;
}

void seam_ui_follow_modal(seam_ui *ui)
{
    const uint32_t found = screen_of_pass(ui);
    if (found == ui->top_screen) {
        return;
    }
    const uint32_t screen = found < SEAM_UI_MOST_SCREENS ? found : SEAM_UI_MOST_SCREENS - 1;
    if (found > ui->top_screen) {
        ui->screens[screen] = (seam_ui_screen){modal_id(ui)};
    }
    ui->top_screen = screen;
    ui->repeating = SEAM_UI_NOTHING;
    ui->edited_field = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < ui->scroll_count; i++) {
        if (ui->scrolls[i].screen <= screen) {
            ui->scrolls[kept++] = ui->scrolls[i];
        }
    }
    ui->scroll_count = kept;
}

// ---- The focus ----

bool seam_ui_is_control(const seam_ui_node *node)
{
    return node->widget.kind >= SEAM_WIDGET_BUTTON && !node->widget.is_disabled;
}

bool seam_ui_can_focus(const seam_ui_node *node)
{
    return seam_ui_is_control(node) && node->widget.kind != SEAM_WIDGET_STICK &&
           !node->widget.no_focus;
}

const seam_ui_node *seam_ui_focused(const seam_ui *ui)
{
    const uint32_t screen = screen_of_pass(ui);
    const seam_ui_node *given =
        screen <= ui->top_screen ? seam_ui_node_of(ui, ui->screens[screen].focus) : NULL;
    if (given != NULL && seam_ui_can_focus(given)) {
        return given;
    }
    for (uint32_t i = SEAM_UI_ZONES; i < ui->count; i++) {
        if (seam_ui_can_focus(&ui->nodes[i])) {
            return &ui->nodes[i];
        }
    }
    return NULL;
}

void seam_ui_focus(seam_ui *ui, const seam_ui_node *node)
{
    seam_ui_screen *screen = &ui->screens[ui->top_screen];
    if (seam_ui_can_focus(node) && screen->focus != node->widget.id) {
        screen->focus = node->widget.id;
        ui->edited_field = 0;
        ui->caret = 0;
    }
}

// ---- Scrolling ----

static uint32_t find_scroll(const seam_ui *ui, uint64_t panel)
{
    uint32_t index = 0;
    while (index < ui->scroll_count && ui->scrolls[index].panel != panel) {
        index++;
    }
    return index;
}

float seam_ui_scroll_of(const seam_ui *ui, uint64_t panel)
{
    const uint32_t index = find_scroll(ui, panel);
    return index < ui->scroll_count ? ui->scrolls[index].offset : 0;
}

void seam_ui_scroll_by(seam_ui *ui, const seam_ui_node *panel, float distance)
{
    uint32_t index = find_scroll(ui, panel->widget.id);
    if (index == SEAM_UI_MOST_SCROLLS) {
        memmove(ui->scrolls, ui->scrolls + 1, --index * sizeof *ui->scrolls);
    }
    ui->scroll_count += index == ui->scroll_count;
    ui->scrolls[index] =
        (seam_ui_scroll){panel->widget.id, ui->top_screen,
                         seam_clamp(panel->scroll + distance, 0, seam_ui_overflow(panel))};
    ui->is_fresh = false;
}

const seam_ui_node *seam_ui_scroller(const seam_ui *ui, const seam_ui_node *node)
{
    while (node != ui->nodes && seam_ui_overflow(node) == 0) {
        node = &ui->nodes[node->parent];
    }
    return node != ui->nodes ? node : NULL;
}

#include "editor/ui.h"

#include "base/internal.h"

#include <math.h>

static const float text_size = 12;

seam_rgba seam_ui_color(seam_ui_ink ink)
{
    static const seam_rgba colors[] = {
        [SEAM_UI_PANEL] = {0.07F, 0.08F, 0.11F, 0.94F},
        [SEAM_UI_CONTROL] = {0.16F, 0.18F, 0.24F, 1},
        [SEAM_UI_HOVERED] = {0.23F, 0.26F, 0.34F, 1},
        [SEAM_UI_ACCENT] = {0.2F, 0.4F, 0.8F, 1},
        [SEAM_UI_TEXT] = {0.92F, 0.94F, 0.98F, 1},
        [SEAM_UI_FAINT] = {0.58F, 0.62F, 0.7F, 1},
        [SEAM_UI_EDITED] = {1, 0.8F, 0.3F, 1},
    };
    return colors[ink];
}

// ---- Nodes ----

/// Null when memory has run out.
static seam_canvas_node next_node(seam_ui *ui, seam_ui_nodes *pool, float z)
{
    if (pool->used == pool->made) {
        if (!seam_reserve(&ui->allocator, &pool->nodes, &pool->capacity, pool->made + 1,
                          sizeof *pool->nodes)) {
            return (seam_canvas_node){0};
        }
        const seam_canvas_node made = seam_canvas_add_container(ui->canvas, ui->root);
        if (made.id == 0) {
            return made;
        }
        seam_canvas_set_z(ui->canvas, made, z);
        pool->nodes[pool->made++] = made;
    }
    seam_canvas_set_visible(ui->canvas, pool->nodes[pool->used], true);
    return pool->nodes[pool->used++];
}

static void hide_unused(seam_ui *ui, seam_ui_nodes *pool)
{
    for (uint32_t i = pool->used; i < pool->made; i++) {
        seam_canvas_set_visible(ui->canvas, pool->nodes[i], false);
    }
    pool->used = 0;
}

void seam_ui_end_frame(seam_ui *ui)
{
    hide_unused(ui, &ui->plates);
    hide_unused(ui, &ui->texts);
    ui->was_pressed = ui->was_dragged = false;
    ui->has_grip &= ui->is_held;
    ui->wheel = 0;
}

void seam_ui_release(seam_ui *ui)
{
    seam_canvas_remove(ui->canvas, ui->root);
    seam_free(&ui->allocator, ui->plates.nodes);
    seam_free(&ui->allocator, ui->texts.nodes);
}

// ---- Layout ----

bool seam_ui_holds(seam_ui_box box, seam_vec2 point)
{
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
           point.y < box.y + box.height;
}

bool seam_ui_is_clicked(const seam_ui *ui, seam_ui_box box)
{
    return ui->was_pressed && seam_ui_holds(box, ui->press);
}

seam_ui_box seam_ui_take_left(seam_ui_box *rest, float width)
{
    const float gap = 4;
    const seam_ui_box part = {rest->x, rest->y, fmaxf(width - gap, 0), rest->height};
    rest->x += width;
    rest->width = fmaxf(rest->width - width, 0);
    return part;
}

seam_ui_box seam_ui_take_top(seam_ui_box *rest, float height)
{
    const seam_ui_box part = {rest->x, rest->y, rest->width, height};
    rest->y += height;
    rest->height = fmaxf(rest->height - height, 0);
    return part;
}

// ---- Drawing ----

void seam_ui_plate(seam_ui *ui, seam_ui_box box, seam_rgba color)
{
    const seam_canvas_node node = next_node(ui, &ui->plates, 0);
    // A line above and below keeps the plates of two rows apart.
    const seam_canvas_rectangle plate = {
        {fmaxf(box.width, 0), fmaxf(box.height - 2, 0)}, {color}, 3};
    if (node.id != 0) {
        seam_canvas_set_rectangle(ui->canvas, node, &plate);
        seam_canvas_set_position(ui->canvas, node, (seam_vec2){box.x, box.y + 1});
    }
}

seam_ui_box seam_ui_panel(seam_ui *ui, seam_ui_box box)
{
    seam_ui_plate(ui, box, seam_ui_color(SEAM_UI_PANEL));
    return (seam_ui_box){box.x + SEAM_UI_PADDING, box.y + SEAM_UI_PADDING,
                         fmaxf(box.width - 2 * SEAM_UI_PADDING, 0),
                         fmaxf(box.height - 2 * SEAM_UI_PADDING, 0)};
}

void seam_ui_text(seam_ui *ui, seam_ui_box box, const char *text, seam_ui_ink ink, float align)
{
    const seam_canvas_node node = next_node(ui, &ui->texts, 1);
    if (node.id == 0) {
        return;
    }
    const seam_canvas_text words = {text, text_size, seam_ui_color(ink), {align, 0.5F}};
    const seam_vec2 origin = {box.width * align, box.height / 2};
    const seam_canvas_box clip = {-origin.x, -origin.y, box.width, box.height};
    seam_canvas_set_text(ui->canvas, node, &words);
    seam_canvas_set_position(ui->canvas, node, (seam_vec2){box.x + origin.x, box.y + origin.y});
    seam_canvas_set_clip(ui->canvas, node, &clip);
}

// ---- Controls ----

static seam_rgba resting_color(const seam_ui *ui, seam_ui_box box)
{
    return seam_ui_color(seam_ui_holds(box, ui->pointer) ? SEAM_UI_HOVERED : SEAM_UI_CONTROL);
}

bool seam_ui_button(seam_ui *ui, seam_ui_box box, const char *label, bool is_lit)
{
    seam_ui_plate(ui, box, is_lit ? seam_ui_color(SEAM_UI_ACCENT) : resting_color(ui, box));
    seam_ui_text(ui, box, label, SEAM_UI_TEXT, 0.5F);
    return seam_ui_is_clicked(ui, box);
}

/// Dividing by a whole number gives the double nearest to a short decimal; multiplying does not.
static double round_to_step(double value, double step)
{
    const double steps = round(value / step);
    return (step < 1 ? steps / round(1 / step) : steps * step) + 0.0;
}

static double share_of(seam_ui_range range, double value)
{
    return range.high > range.low ? fmin(fmax((value - range.low) / (range.high - range.low), 0), 1)
                                  : 0;
}

bool seam_ui_slider(seam_ui *ui, seam_ui_box box, seam_ui_range range, double *value)
{
    if (seam_ui_is_clicked(ui, box)) {
        ui->has_grip = true;
        ui->gripped_range = range;
    }
    const bool is_gripped = ui->has_grip && seam_ui_holds(box, ui->press);
    const bool is_moved = is_gripped && (ui->was_pressed || ui->was_dragged);
    range = is_gripped ? ui->gripped_range : range;
    if (is_moved) {
        const double share = (ui->pointer.x - box.x) / box.width;
        const double reached =
            round_to_step(range.low + share * (range.high - range.low), range.step);
        *value = fmin(fmax(reached, range.low), range.high);
    }
    seam_ui_box filled = box;
    filled.width *= (float)share_of(range, *value);
    seam_ui_plate(ui, box, resting_color(ui, box));
    seam_ui_plate(ui, filled, seam_ui_color(SEAM_UI_ACCENT));
    const seam_number_text number = seam_format_double(round_to_step(*value, 0.001));
    seam_ui_text(ui, box, isfinite(*value) ? number.text : "not finite", SEAM_UI_TEXT, 0.5F);
    return is_moved;
}

// ---- Lists ----

static float rows_in_sight(const seam_ui_list *list)
{
    return floorf(list->box.height / SEAM_UI_ROW);
}

void seam_ui_list_begin(seam_ui_list *list, seam_ui_box box)
{
    list->box = box;
    list->rows = 0;
}

bool seam_ui_list_row(seam_ui_list *list, seam_ui_box *row)
{
    const float place = (float)list->rows++ - floorf(list->first_row);
    *row =
        (seam_ui_box){list->box.x, list->box.y + place * SEAM_UI_ROW, list->box.width, SEAM_UI_ROW};
    return place >= 0 && place < rows_in_sight(list);
}

void seam_ui_list_end(seam_ui *ui, seam_ui_list *list)
{
    const float rows_a_notch = 3;
    const seam_ui_box box = list->box;
    const float hidden = fmaxf((float)list->rows - rows_in_sight(list), 0);
    const float turn = seam_ui_holds(box, ui->pointer) ? ui->wheel : 0;
    list->first_row = seam_clamp(list->first_row - turn * rows_a_notch, 0, hidden);
    if (hidden > 0) {
        const float length =
            fmaxf(box.height * rows_in_sight(list) / (float)list->rows, SEAM_UI_ROW);
        const float top = box.y + (box.height - length) * list->first_row / hidden;
        seam_ui_plate(ui, (seam_ui_box){box.x + box.width + 2, top, 3, length},
                      seam_ui_color(SEAM_UI_FAINT));
    }
}

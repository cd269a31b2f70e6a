// Where the panels are, and which input is theirs.
#include "editor/panels.h"

#include <math.h>
#include <stdio.h>

static const float left_width = 250;
static const float right_width = 340;
static const float heading_height = 24;

seam_inspector *seam_inspector_create(seam_world *world, seam_loader *loader)
{
    const seam_allocator allocator = seam_world_context(world)->allocator;
    seam_canvas *canvas = seam_world_canvas(world);
    seam_inspector *inspector = seam_allocate(&allocator, 1, sizeof *inspector);
    if (inspector == NULL) {
        return NULL;
    }
    inspector->world = world;
    inspector->loader = loader;
    inspector->status = "";
    inspector->ui = (seam_ui){canvas, allocator,
                              seam_canvas_add_container(canvas, seam_canvas_root(canvas, "tools"))};
    if (inspector->ui.root.id == 0) {
        seam_free(&allocator, inspector);
        return NULL;
    }
    return inspector;
}

void seam_inspector_destroy(seam_inspector *inspector)
{
    if (inspector == NULL) {
        return;
    }
    const seam_allocator allocator = inspector->ui.allocator;
    seam_event_log_listen(inspector, false);
    seam_edits_release(inspector);
    seam_ui_release(&inspector->ui);
    seam_free(&allocator, inspector->tree.entities);
    seam_free(&allocator, inspector);
}

void seam_inspector_show(seam_inspector *inspector, bool shown)
{
    inspector->is_shown = shown;
    inspector->ui.is_held = false;
    seam_event_log_listen(inspector, shown);
    seam_ui_end_frame(&inspector->ui);
    seam_canvas_set_visible(inspector->ui.canvas, inspector->ui.root, shown);
}

bool seam_inspector_is_shown(const seam_inspector *inspector)
{
    return inspector != NULL && inspector->is_shown;
}

// ---- Layout ----

static seam_ui_box left_panel(const seam_inspector *inspector)
{
    const seam_layer_size size = seam_canvas_size(inspector->ui.canvas);
    return (seam_ui_box){0, 0, left_width, size.height};
}

/// It has no width while nothing is selected.
static seam_ui_box right_panel(const seam_inspector *inspector)
{
    const seam_layer_size size = seam_canvas_size(inspector->ui.canvas);
    const float width =
        seam_entity_is_alive(inspector->world, inspector->selected) ? right_width : 0;
    const float height =
        (float)(inspector->fields.rows + 1) * SEAM_UI_ROW + heading_height + 2 * SEAM_UI_PADDING;
    return (seam_ui_box){fmaxf(size.width - right_width, left_width), 0, width,
                         fminf(height, size.height)};
}

// ---- Input ----

static bool is_over_panel(const seam_inspector *inspector)
{
    const seam_vec2 pointer = inspector->ui.pointer;
    return seam_ui_holds(left_panel(inspector), pointer) ||
           seam_ui_holds(right_panel(inspector), pointer);
}

static bool take_press(seam_inspector *inspector, seam_vec2 position)
{
    seam_ui *ui = &inspector->ui;
    ui->press = ui->pointer = position;
    ui->has_grip = false;
    ui->is_held = ui->was_pressed = is_over_panel(inspector);
    inspector->is_pressed_in_scene = !ui->is_held;
    return ui->is_held;
}

/// A press in the scene is the game's too, so that dragging still turns its camera.
static bool take_release(seam_inspector *inspector)
{
    const float farthest_click = 4;
    seam_ui *ui = &inspector->ui;
    const float travel = hypotf(ui->pointer.x - ui->press.x, ui->pointer.y - ui->press.y);
    const bool was_held = ui->is_held;
    inspector->wants_pick = inspector->is_pressed_in_scene && travel < farthest_click;
    inspector->is_pressed_in_scene = ui->is_held = false;
    return was_held;
}

bool seam_inspector_take_event(seam_inspector *inspector, const seam_input_event *event)
{
    if (!seam_inspector_is_shown(inspector)) {
        return false;
    }
    seam_ui *ui = &inspector->ui;
    switch (event->kind) {
    case SEAM_INPUT_POINTER_MOVE:
        ui->pointer = event->position;
        ui->was_dragged |= ui->is_held;
        return ui->is_held;
    case SEAM_INPUT_BUTTON_DOWN:
        return event->button == SEAM_BUTTON_LEFT && take_press(inspector, event->position);
    case SEAM_INPUT_BUTTON_UP:
        return event->button == SEAM_BUTTON_LEFT && take_release(inspector);
    case SEAM_INPUT_WHEEL:
        ui->wheel += event->wheel;
        return is_over_panel(inspector);
    case SEAM_INPUT_FOCUS_LOST:
        ui->is_held = false;
        return false;
    default:
        return false;
    }
}

// ---- Drawing ----

static void step_once(seam_world *world)
{
    seam_world_set_paused(world, false);
    seam_world_step(world);
    seam_world_set_paused(world, true);
}

static void draw_toolbar(seam_inspector *inspector, seam_ui_box row)
{
    seam_ui *ui = &inspector->ui;
    const bool is_paused = seam_world_clock(inspector->world)->paused;
    if (seam_ui_button(ui, seam_ui_take_left(&row, 70), "Pause", is_paused)) {
        seam_world_set_paused(inspector->world, !is_paused);
    }
    if (seam_ui_button(ui, seam_ui_take_left(&row, 70), "Step", false)) {
        step_once(inspector->world);
    }
    char label[32] = "Save";
    if (inspector->edits.count > 0) {
        (void)snprintf(label, sizeof label, "Save %u", inspector->edits.count);
    }
    if (seam_ui_button(ui, row, label, inspector->edits.count > 0)) {
        seam_edits_save(inspector);
    }
}

static void draw_left_panel(seam_inspector *inspector)
{
    seam_ui *ui = &inspector->ui;
    seam_ui_box rest = seam_ui_panel(ui, left_panel(inspector));
    draw_toolbar(inspector, seam_ui_take_top(&rest, heading_height));
    seam_ui_text(ui, seam_ui_take_top(&rest, SEAM_UI_ROW), inspector->status, SEAM_UI_EDITED, 0);
    seam_tree_draw(inspector, seam_ui_take_top(&rest, floorf(rest.height * 0.55F)));
    seam_ui_box tabs = seam_ui_take_top(&rest, heading_height);
    if (seam_ui_button(ui, seam_ui_take_left(&tabs, floorf(tabs.width / 2)), "Time",
                       !inspector->shows_events)) {
        inspector->shows_events = false;
    }
    inspector->shows_events |= seam_ui_button(ui, tabs, "Events", inspector->shows_events);
    if (inspector->shows_events) {
        seam_event_log_draw(inspector, rest);
    } else {
        seam_timings_draw(inspector, rest);
    }
}

static void draw_right_panel(seam_inspector *inspector)
{
    seam_ui *ui = &inspector->ui;
    seam_ui_box rest = seam_ui_panel(ui, right_panel(inspector));
    seam_ui_text(ui, seam_ui_take_top(&rest, heading_height),
                 seam_tree_label(inspector->world, inspector->selected).text, SEAM_UI_TEXT, 0);
    const char *help = seam_components_draw(
        inspector, seam_ui_take_top(&rest, fmaxf(rest.height - SEAM_UI_ROW, 0)));
    seam_ui_text(ui, rest, help != NULL ? help : "", SEAM_UI_FAINT, 0);
}

void seam_inspector_update(seam_inspector *inspector)
{
    if (!seam_inspector_is_shown(inspector)) {
        return;
    }
    if (inspector->wants_pick) {
        inspector->selected = seam_selection_pick(inspector, inspector->ui.press);
        inspector->wants_pick = false;
    }
    seam_timings_end_frame(&inspector->timings);
    draw_left_panel(inspector);
    if (seam_entity_is_alive(inspector->world, inspector->selected)) {
        draw_right_panel(inspector);
        seam_selection_outline(inspector);
    }
    seam_ui_end_frame(&inspector->ui);
}

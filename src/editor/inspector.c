// Where the panels are, and which input is theirs.
#include "editor/panels.h"

#include <math.h>
#include <stdio.h>

static const float left_width = 250;
static const float right_width = 340;

static void describe(void *user, seam_ui *ui);

seam_inspector *seam_inspector_create(seam_world *world, seam_loader *loader)
{
    const seam_context *context = seam_world_context(world);
    seam_inspector *inspector = seam_allocate(&context->allocator, 1, sizeof *inspector);
    if (inspector == NULL) {
        return NULL;
    }
    inspector->world = world;
    inspector->loader = loader;
    inspector->allocator = context->allocator;
    inspector->canvas = seam_world_canvas(world);
    inspector->status = "";
    seam_error error;
    inspector->ui = seam_ui_create(&(seam_ui_desc){*context, "tools", .is_unscaled = true}, &error);
    if (inspector->ui == NULL || !seam_ui_add_source(inspector->ui, describe, inspector)) {
        seam_inspector_destroy(inspector);
        return NULL;
    }
    const seam_ui_theme theme = seam_inspector_theme();
    seam_ui_set_theme(inspector->ui, &theme);
    return inspector;
}

void seam_inspector_destroy(seam_inspector *inspector)
{
    if (inspector == NULL) {
        return;
    }
    const seam_allocator allocator = inspector->allocator;
    seam_event_log_listen(inspector, false);
    seam_edits_release(inspector);
    seam_ui_destroy(inspector->ui);
    seam_free(&allocator, inspector->tree.entities);
    seam_free(&allocator, inspector);
}

void seam_inspector_show(seam_inspector *inspector, bool shown)
{
    if (!shown && inspector->is_shown) {
        seam_ui_take_event(inspector->ui, &(seam_input_event){SEAM_INPUT_FOCUS_LOST}, true);
    }
    inspector->is_shown = shown;
    seam_event_log_listen(inspector, shown);
    seam_ui_set_canvas(inspector->ui, shown ? inspector->canvas : NULL);
}

bool seam_inspector_is_shown(const seam_inspector *inspector)
{
    return inspector != NULL && inspector->is_shown;
}

// ---- Input ----

/// A press in the scene is the game's too, so that dragging still turns its camera.
static void follow_click(seam_inspector *inspector, const seam_input_event *event, bool was_taken)
{
    const float farthest_click = 4;
    const bool is_left = event->button == SEAM_BUTTON_LEFT;
    if (event->kind == SEAM_INPUT_TOUCH_DOWN ||
        (event->kind == SEAM_INPUT_BUTTON_DOWN && is_left)) {
        inspector->is_pressed_in_scene = !was_taken;
        inspector->press = event->position;
    }
    if (event->kind == SEAM_INPUT_TOUCH_UP || (event->kind == SEAM_INPUT_BUTTON_UP && is_left)) {
        const float travel =
            hypotf(event->position.x - inspector->press.x, event->position.y - inspector->press.y);
        inspector->wants_pick = inspector->is_pressed_in_scene && travel < farthest_click;
        inspector->is_pressed_in_scene = false;
    }
}

bool seam_inspector_offer_event(seam_inspector *inspector, const seam_input_event *event)
{
    // The pointer may not have moved since the inspector was shown.
    if (event->kind == SEAM_INPUT_BUTTON_DOWN) {
        const seam_input_event move = {SEAM_INPUT_POINTER_MOVE, .position = event->position};
        seam_ui_take_event(inspector->ui, &move, true);
    }
    return seam_ui_take_event(inspector->ui, event, true);
}

bool seam_inspector_take_event(seam_inspector *inspector, const seam_input_event *event)
{
    if (!seam_inspector_is_shown(inspector)) {
        return false;
    }
    const bool was_taken = seam_inspector_offer_event(inspector, event);
    follow_click(inspector, event, was_taken);
    return was_taken;
}

bool seam_inspector_wants_text(const seam_inspector *inspector)
{
    return seam_inspector_is_shown(inspector) && seam_ui_wants_text(inspector->ui);
}

// ---- The panels ----

static void add_line(seam_ui *ui, const char *text, seam_rgba color)
{
    seam_begin_bar(ui);
    seam_add_words(ui, text, color, 0);
    seam_ui_end(ui);
}

static void begin_panel(seam_ui *ui, seam_ui_place place)
{
    seam_ui_begin(
        ui, &(seam_widget){
                .place = place, .has_plate = true, .takes_pointer = true, .padding = 8, .gap = 2});
}

static void add_toolbar(seam_inspector *inspector)
{
    seam_ui *ui = inspector->ui;
    const bool is_paused = seam_world_clock(inspector->world)->paused;
    char label[32] = "Save";
    if (inspector->edits.count > 0) {
        (void)snprintf(label, sizeof label, "Save %u", inspector->edits.count);
    }
    seam_begin_bar(ui);
    if (seam_add_switch(ui, "Pause", is_paused, 66)) {
        seam_world_set_paused(inspector->world, !is_paused);
    }
    inspector->wants_step |= seam_add_switch(ui, "Step", false, 66);
    if (seam_add_switch(ui, label, inspector->edits.count > 0, 0)) {
        seam_edits_save(inspector);
    }
    seam_ui_end(ui);
}

static void add_tabs(seam_inspector *inspector)
{
    seam_ui *ui = inspector->ui;
    seam_begin_bar(ui);
    inspector->shows_events &= !seam_add_switch(ui, "Time", !inspector->shows_events, 0);
    inspector->shows_events |= seam_add_switch(ui, "Events", inspector->shows_events, 0);
    seam_ui_end(ui);
    if (inspector->shows_events) {
        seam_event_log_draw(inspector);
    } else {
        seam_timings_draw(inspector);
    }
}

static void add_left_panel(seam_inspector *inspector)
{
    seam_ui *ui = inspector->ui;
    begin_panel(ui, (seam_ui_place){SEAM_ANCHOR_TOP_LEFT, left_width, inspector->window.y});
    if (seam_is_editing(inspector)) {
        seam_editor_add_toolbar(inspector->editor);
        seam_tree_draw(inspector);
        seam_editor_add_palette(inspector->editor);
    } else {
        add_toolbar(inspector);
        add_line(ui, inspector->status, SEAM_EDITED_COLOR);
        seam_tree_draw(inspector);
        add_tabs(inspector);
    }
    seam_ui_end(ui);
}

static void add_right_panel(seam_inspector *inspector)
{
    seam_ui *ui = inspector->ui;
    const float room = inspector->window.x - left_width - 2 * seam_ui_get_theme(ui)->gap;
    begin_panel(ui, (seam_ui_place){SEAM_ANCHOR_TOP_RIGHT, seam_clamp(room, 1, right_width)});
    const char *help = NULL;
    if (seam_is_editing(inspector)) {
        help = seam_editor_add_entity(inspector->editor);
    } else {
        add_line(ui, seam_tree_label(inspector->world, inspector->selected).text, (seam_rgba){0});
        help = seam_components_draw(inspector);
    }
    add_line(ui, help, seam_ui_get_theme(ui)->faint_text);
    seam_ui_end(ui);
}

static void describe(void *user, seam_ui *ui)
{
    (void)ui;
    seam_inspector *inspector = user;
    if (seam_is_editing(inspector) && seam_editor_add_overlay(inspector->editor)) {
        return;
    }
    add_left_panel(inspector);
    if (seam_entity_is_alive(inspector->world, inspector->selected)) {
        add_right_panel(inspector);
    }
}

// ---- Each frame ----

static void step_once(seam_world *world)
{
    seam_world_set_paused(world, false);
    seam_world_step(world);
    seam_world_set_paused(world, true);
}

void seam_inspector_update(seam_inspector *inspector, float seconds)
{
    if (!seam_inspector_is_shown(inspector)) {
        return;
    }
    if (inspector->wants_step) {
        step_once(inspector->world);
    }
    if (inspector->wants_pick) {
        inspector->selected = seam_selection_pick(inspector, inspector->press);
    }
    inspector->wants_step = inspector->wants_pick = false;
    const seam_layer_size size = seam_canvas_size(inspector->canvas);
    inspector->window = (seam_vec2){size.width, size.height};
    seam_timings_end_frame(&inspector->timings);
    seam_ui_advance(inspector->ui, inspector->window, seconds);
    seam_ui_draw(inspector->ui);
    if (seam_entity_is_alive(inspector->world, inspector->selected)) {
        seam_selection_outline(inspector);
    }
}

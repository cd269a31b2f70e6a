// The mouse and fingers: pressing, dragging and scrolling.
#include "ui/ui.h"

#include <math.h>

/// How far a press may wander before it is a drag.
static const float slop = 8;

static bool takes_pointer(const seam_ui *ui, const seam_ui_node *node)
{
    return node->widget.kind >= SEAM_WIDGET_BUTTON || node->widget.takes_pointer ||
           (ui->modal != 0 && seam_ui_overflow(node) > 0);
}

const seam_ui_node *seam_ui_hit(const seam_ui *ui, seam_vec2 point)
{
    for (uint32_t i = ui->count; i-- > SEAM_UI_ZONES;) {
        const seam_ui_node *node = &ui->nodes[i];
        if (takes_pointer(ui, node) && seam_box_holds(node->box, point) &&
            seam_box_holds(node->clip, point)) {
            return node;
        }
    }
    return NULL;
}

static seam_vec2 in_units(const seam_ui *ui, seam_vec2 point)
{
    const float most = 1e9F;
    return (seam_vec2){seam_clamp(point.x / ui->scale, -most, most),
                       seam_clamp(point.y / ui->scale, -most, most)};
}

bool seam_ui_mouse_point(const seam_ui *ui, seam_vec2 *point)
{
    *point = in_units(ui, ui->mouse);
    return ui->has_mouse && ui->device == SEAM_DEVICE_KEYBOARD && !ui->is_mouse_locked;
}

bool seam_ui_hold(const seam_ui *ui, uint64_t id, seam_vec2 *push)
{
    const seam_ui_grip *grip = ui->grips;
    while (grip < &ui->grips[SEAM_UI_MOUSE] && !(grip->is_down && grip->control == id)) {
        grip++;
    }
    const bool is_held = id != 0 && grip->is_down && grip->control == id;
    if (push != NULL) {
        *push = is_held ? grip->push : (seam_vec2){0};
    }
    return is_held;
}

// ---- Grips ----

static seam_vec2 push_of(const seam_ui_node *stick, seam_vec2 point)
{
    const seam_canvas_box box = stick->box;
    const float reach = fmaxf(box.width / 3, 1);
    const seam_vec2 push = {(point.x - box.x - box.width / 2) / reach,
                            (box.y + box.height / 2 - point.y) / reach};
    const float length = fmaxf(sqrtf(push.x * push.x + push.y * push.y), 1);
    return (seam_vec2){push.x / length, push.y / length};
}

/// Moves a slider or a stick to where the grip is.
static void follow(seam_ui *ui, seam_ui_grip *grip)
{
    const seam_ui_node *node = seam_ui_node_of(ui, grip->control);
    if (node != NULL && node->widget.kind == SEAM_WIDGET_STICK) {
        grip->push = push_of(node, grip->position);
    }
    if (node == NULL || node->widget.kind != SEAM_WIDGET_SLIDER) {
        return;
    }
    const seam_canvas_box track = seam_ui_control_box(ui, node);
    // A press on the label only gives it the focus.
    if (grip->start.x >= track.x - slop && track.width > 0) {
        const double share = (grip->position.x - track.x) / track.width;
        seam_ui_slide_to(ui, node, grip->minimum + share * (grip->maximum - grip->minimum));
    }
}

static bool press(seam_ui *ui, seam_ui_grip *grip, seam_vec2 point)
{
    const seam_ui_node *node = seam_ui_hit(ui, point);
    *grip = (seam_ui_grip){node != NULL, .start = point, .position = point};
    if (node == NULL || node->widget.id != ui->edited_field) {
        ui->edited_field = 0;
    }
    if (node == NULL) {
        return false;
    }
    const seam_ui_node *scroller = seam_ui_scroller(ui, node);
    grip->scroller = scroller != NULL ? scroller->widget.id : 0;
    if (seam_ui_is_control(node)) {
        grip->control = node->widget.id;
        grip->minimum = node->widget.minimum;
        grip->maximum = node->widget.maximum;
        grip->step = node->widget.step;
        // A finger on a control in a list may be about to scroll it.
        grip->is_dragging = scroller == NULL || grip == &ui->grips[SEAM_UI_MOUSE];
        seam_ui_focus(ui, node);
    }
    if (grip->is_dragging) {
        follow(ui, grip);
    }
    return true;
}

static bool drag(seam_ui *ui, seam_ui_grip *grip, seam_vec2 point)
{
    const float across = fabsf(point.x - grip->start.x);
    const float down = fabsf(point.y - grip->start.y);
    const float rise = grip->position.y - point.y;
    grip->position = point;
    if (!grip->is_down) {
        return false;
    }
    if (!grip->is_dragging && fmaxf(across, down) > slop) {
        grip->is_dragging = true;
        grip->is_scrolling = down > across;
        grip->control = grip->is_scrolling ? 0 : grip->control;
    }
    const seam_ui_node *scroller = seam_ui_node_of(ui, grip->scroller);
    if (grip->is_scrolling && scroller != NULL) {
        seam_ui_scroll_by(ui, scroller, rise);
    } else if (grip->is_dragging) {
        follow(ui, grip);
    }
    return true;
}

static bool release(seam_ui *ui, seam_ui_grip *grip)
{
    if (!grip->is_down) {
        return false;
    }
    if (!grip->is_dragging) {
        follow(ui, grip);
    }
    grip->is_down = false;
    const seam_ui_node *node = seam_ui_hit(ui, grip->position);
    if (node != NULL && node->widget.id == grip->control && seam_ui_is_control(node)) {
        seam_ui_activate(ui, node);
    }
    return true;
}

// ---- The mouse ----

static bool move_mouse(seam_ui *ui, seam_vec2 position)
{
    ui->mouse = position;
    ui->has_mouse = true;
    if (drag(ui, &ui->grips[SEAM_UI_MOUSE], in_units(ui, position))) {
        return true;
    }
    const seam_ui_node *node = ui->modal != 0 ? seam_ui_hit(ui, in_units(ui, position)) : NULL;
    if (node != NULL && seam_ui_typed_field(ui) == NULL && node->widget.kind != SEAM_WIDGET_FIELD) {
        seam_ui_focus(ui, node);
    }
    return false;
}

static bool turn_wheel(seam_ui *ui, float notches)
{
    const seam_ui_node *node = seam_ui_hit(ui, in_units(ui, ui->mouse));
    const seam_ui_node *under = node == NULL && ui->modal != 0 ? &ui->nodes[ui->modal] : node;
    const seam_ui_node *scroller = under != NULL ? seam_ui_scroller(ui, under) : NULL;
    if (scroller != NULL) {
        seam_ui_scroll_by(ui, scroller, -notches * 5 * ui->theme.font_size);
    }
    return node != NULL;
}

static bool take_mouse(seam_ui *ui, const seam_input_event *event)
{
    seam_ui_grip *grip = &ui->grips[SEAM_UI_MOUSE];
    const seam_vec2 point = in_units(ui, ui->mouse);
    const bool is_left = event->button == SEAM_BUTTON_LEFT;
    switch (event->kind) {
    case SEAM_INPUT_POINTER_MOVE:
        return move_mouse(ui, event->position);
    case SEAM_INPUT_BUTTON_DOWN:
        return is_left ? press(ui, grip, point) : seam_ui_hit(ui, point) != NULL;
    case SEAM_INPUT_BUTTON_UP:
        return is_left && release(ui, grip);
    case SEAM_INPUT_WHEEL:
        return turn_wheel(ui, event->wheel);
    default:
        return false;
    }
}

bool seam_ui_take_pointer(seam_ui *ui, const seam_input_event *event)
{
    seam_ui_grip *finger = &ui->grips[event->finger % SEAM_MAX_FINGERS];
    const bool was_down = finger->is_down;
    switch (event->kind) {
    case SEAM_INPUT_TOUCH_DOWN:
        return press(ui, finger, in_units(ui, event->position));
    case SEAM_INPUT_TOUCH_MOVE:
        return drag(ui, finger, in_units(ui, event->position));
    case SEAM_INPUT_TOUCH_UP:
        finger->position = in_units(ui, event->position);
        return release(ui, finger);
    case SEAM_INPUT_TOUCH_CANCEL:
        finger->is_down = false;
        return was_down;
    case SEAM_INPUT_FOCUS_LOST:
        for (uint32_t i = 0; i < SEAM_COUNT(ui->grips); i++) {
            ui->grips[i].is_down = false;
        }
        return false;
    case SEAM_INPUT_POINTER_LOCKED:
    case SEAM_INPUT_POINTER_UNLOCKED:
        ui->is_mouse_locked = event->kind == SEAM_INPUT_POINTER_LOCKED;
        return false;
    default:
        return !ui->is_mouse_locked && take_mouse(ui, event);
    }
}

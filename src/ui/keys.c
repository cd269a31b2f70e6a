// Keys and gamepads: moving the focus, and working what has it. They are fixed, so that no binding
// can shut a player out of the menu that would undo it.
#include "ui/ui.h"

#include <math.h>

static const float first_repeat_seconds = 0.4F;
static const float repeat_seconds = 0.08F;

// ---- Moving the focus ----

/// How far one span lies after another. It is negative where they overlap.
static float space_between(float start, float length, float later_start)
{
    return later_start - (start + length);
}

static seam_canvas_box facing(seam_canvas_box box, seam_ui_intent way)
{
    const bool is_sideways = way == SEAM_UI_LEFT || way == SEAM_UI_RIGHT;
    box = is_sideways ? box : (seam_canvas_box){box.y, box.x, box.height, box.width};
    box.x = way == SEAM_UI_LEFT || way == SEAM_UI_UP ? -box.x - box.width : box.x;
    return box;
}

/// Lower is a better place to go to. One that is behind comes last, the farthest first, so that the
/// focus goes round.
static float remoteness(seam_canvas_box from, seam_canvas_box to, seam_ui_intent way)
{
    from = facing(from, way);
    to = facing(to, way);
    const float ahead = space_between(from.x, from.width, to.x);
    const float behind = space_between(to.x, to.width, from.x);
    const float aside = fmaxf(
        fmaxf(space_between(from.y, from.height, to.y), space_between(to.y, to.height, from.y)) + 1,
        0);
    const bool is_sideways = way == SEAM_UI_LEFT || way == SEAM_UI_RIGHT;
    if (ahead > -1) {
        return ahead + 4 * aside + fabsf(to.y - from.y) / 100;
    }
    return behind > -1 && !is_sideways ? 1e6F - behind + aside : INFINITY;
}

static const seam_ui_node *nearest(const seam_ui *ui, const seam_ui_node *from, seam_ui_intent way)
{
    const seam_ui_node *best = NULL;
    float least = INFINITY;
    for (const seam_ui_node *node = ui->nodes; node < ui->nodes + ui->count; node++) {
        if (node == from || !seam_ui_can_focus(node)) {
            continue;
        }
        // What a list has scrolled out of sight lies over its neighbours.
        const bool is_in_reach =
            seam_ui_scroller(ui, node) == seam_ui_scroller(ui, from) ||
            seam_box_holds(node->clip,
                           (seam_vec2){node->box.x, node->box.y + node->box.height / 2});
        const bool leaves_list = seam_ui_scroller(ui, node) != seam_ui_scroller(ui, from);
        const float remote = remoteness(from->box, node->box, way) + (leaves_list ? 1e4F : 0) +
                             (is_in_reach ? 0 : 1e4F);
        if (remote < least) {
            least = remote;
            best = node;
        }
    }
    return best;
}

static const seam_ui_node *next_in_order(const seam_ui *ui, const seam_ui_node *from, bool is_back)
{
    const uint32_t stride = is_back ? ui->count - 1 : 1;
    uint32_t index = (uint32_t)(from - ui->nodes);
    do {
        index = (index + stride) % ui->count;
    } while (!seam_ui_can_focus(&ui->nodes[index]));
    return &ui->nodes[index];
}

/// Shows some of what lies beyond it too, such as a heading above the first control.
static void scroll_to(seam_ui *ui, const seam_ui_node *node)
{
    float top = node->box.y;
    for (const seam_ui_node *panel = seam_ui_scroller(ui, node); panel != NULL;
         panel = seam_ui_scroller(ui, &ui->nodes[panel->parent])) {
        const float room = fmaxf(panel->box.height - node->box.height, 0);
        const float beyond = fminf(2 * ui->theme.control_height, room / 2);
        const float place = top - panel->box.y;
        const float distance = place - seam_clamp(place, beyond, room - beyond);
        seam_ui_scroll_by(ui, panel, distance);
        top -= seam_ui_scroll_of(ui, panel->widget.id) - panel->scroll;
    }
}

/// With nowhere to go, a modal panel scrolls, so that a long text can be read.
static bool move_focus(seam_ui *ui, const seam_ui_node *from, seam_ui_intent way)
{
    const seam_ui_node *to = NULL;
    if (from != NULL) {
        to = way <= SEAM_UI_DOWN ? nearest(ui, from, way)
                                 : next_in_order(ui, from, way == SEAM_UI_PREVIOUS);
    }
    if (to != NULL && to != from) {
        seam_ui_focus(ui, to);
        scroll_to(ui, to);
        return true;
    }
    for (uint32_t i = ui->modal; i != 0 && i < ui->count; i++) {
        if ((way == SEAM_UI_UP || way == SEAM_UI_DOWN) && seam_ui_overflow(&ui->nodes[i]) > 0) {
            seam_ui_scroll_by(ui, &ui->nodes[i],
                              (way == SEAM_UI_UP ? -2 : 2) * ui->theme.font_size);
            return true;
        }
    }
    return false;
}

// ---- Intents ----

static bool go_back(seam_ui *ui)
{
    if (ui->edited_field != 0 && seam_ui_typed_field(ui) != NULL) {
        ui->edited_field = 0;
        return true;
    }
    if (ui->modal != 0) {
        seam_ui_tell(ui, &ui->nodes[ui->modal], (seam_ui_response){.was_dismissed = true});
        return true;
    }
    return false;
}

static bool carry_out(seam_ui *ui, seam_ui_intent intent)
{
    const seam_ui_node *field = seam_ui_typed_field(ui);
    const seam_ui_node *focused = seam_ui_focused(ui);
    if (field != NULL && seam_ui_edit(ui, field, intent)) {
        return true;
    }
    if (intent == SEAM_UI_BACK) {
        return go_back(ui);
    }
    if (focused != NULL && intent == SEAM_UI_ACCEPT) {
        seam_ui_focus(ui, focused);
        seam_ui_activate(ui, focused);
        return true;
    }
    if (focused != NULL && focused->widget.kind == SEAM_WIDGET_SLIDER && intent <= SEAM_UI_RIGHT) {
        const seam_widget *slider = &focused->widget;
        const double step =
            slider->step > 0 ? slider->step : (slider->maximum - slider->minimum) / 20;
        seam_ui_slide_to(ui, focused, slider->value + (intent == SEAM_UI_LEFT ? -step : step));
        return true;
    }
    return intent <= SEAM_UI_PREVIOUS && move_focus(ui, focused, intent);
}

static bool begin(seam_ui *ui, seam_ui_intent intent, bool is_spoken_for)
{
    const bool is_typing = seam_ui_typed_field(ui) != NULL;
    if (intent == SEAM_UI_NOTHING || (is_spoken_for && ui->modal == 0 && !is_typing)) {
        return is_typing;
    }
    const bool was_used = carry_out(ui, intent);
    ui->repeating = was_used && intent <= SEAM_UI_ERASE_ON ? intent : SEAM_UI_NOTHING;
    ui->seconds_to_repeat = first_repeat_seconds;
    return was_used || is_typing;
}

static void end(seam_ui *ui, seam_ui_intent intent)
{
    const bool are_both_tab = intent == SEAM_UI_NEXT || intent == SEAM_UI_PREVIOUS;
    ui->repeating = ui->repeating == intent || are_both_tab ? SEAM_UI_NOTHING : ui->repeating;
}

void seam_ui_repeat_keys(seam_ui *ui, float seconds)
{
    if (ui->repeating == SEAM_UI_NOTHING) {
        return;
    }
    ui->seconds_to_repeat -= seconds;
    if (ui->seconds_to_repeat <= 0 && seam_ui_refresh(ui) && ui->repeating != SEAM_UI_NOTHING) {
        ui->seconds_to_repeat = repeat_seconds;
        carry_out(ui, ui->repeating);
    }
}

// ---- Events ----

static seam_ui_intent intent_of_key(const seam_ui *ui, seam_key key)
{
    static const struct {
        uint8_t key, intent;
        bool is_typed;
    } meanings[] = {
        {SEAM_KEY_ID_ArrowLeft, SEAM_UI_LEFT},
        {SEAM_KEY_ID_ArrowRight, SEAM_UI_RIGHT},
        {SEAM_KEY_ID_ArrowUp, SEAM_UI_UP},
        {SEAM_KEY_ID_ArrowDown, SEAM_UI_DOWN},
        {SEAM_KEY_ID_Tab, SEAM_UI_NEXT},
        {SEAM_KEY_ID_Backspace, SEAM_UI_ERASE_BACK},
        {SEAM_KEY_ID_Delete, SEAM_UI_ERASE_ON},
        {SEAM_KEY_ID_Home, SEAM_UI_HOME},
        {SEAM_KEY_ID_End, SEAM_UI_END},
        {SEAM_KEY_ID_Enter, SEAM_UI_ACCEPT},
        {SEAM_KEY_ID_NumpadEnter, SEAM_UI_ACCEPT},
        {SEAM_KEY_ID_Escape, SEAM_UI_BACK},
        {SEAM_KEY_ID_Space, SEAM_UI_ACCEPT, true},
        {SEAM_KEY_ID_KeyA, SEAM_UI_LEFT, true},
        {SEAM_KEY_ID_KeyD, SEAM_UI_RIGHT, true},
        {SEAM_KEY_ID_KeyW, SEAM_UI_UP, true},
        {SEAM_KEY_ID_KeyS, SEAM_UI_DOWN, true},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(meanings); i++) {
        if (meanings[i].key == key.id && !(meanings[i].is_typed && seam_ui_wants_text(ui))) {
            const bool is_back = meanings[i].intent == SEAM_UI_NEXT && ui->shift_is_down;
            return is_back ? SEAM_UI_PREVIOUS : meanings[i].intent;
        }
    }
    return SEAM_UI_NOTHING;
}

static seam_ui_intent intent_of_button(seam_pad_button button)
{
    static const uint8_t meanings[SEAM_PAD_BUTTONS] = {
        [SEAM_PAD_LEFT] = SEAM_UI_LEFT,    [SEAM_PAD_RIGHT] = SEAM_UI_RIGHT,
        [SEAM_PAD_UP] = SEAM_UI_UP,        [SEAM_PAD_DOWN] = SEAM_UI_DOWN,
        [SEAM_PAD_SOUTH] = SEAM_UI_ACCEPT, [SEAM_PAD_EAST] = SEAM_UI_BACK,
    };
    return (uint32_t)button < SEAM_PAD_BUTTONS ? meanings[button] : SEAM_UI_NOTHING;
}

static seam_ui_intent way_of_stick(const seam_input_event *event)
{
    return SEAM_UI_LEFT + 2 * event->pad_axis + (event->axis_value > 0);
}

bool seam_ui_is_navigation(const seam_ui *ui, const seam_input_event *event)
{
    const seam_ui_intent intent = event->kind == SEAM_INPUT_KEY_DOWN ? intent_of_key(ui, event->key)
                                  : event->kind == SEAM_INPUT_PAD_DOWN
                                      ? intent_of_button(event->pad_button)
                                      : SEAM_UI_NOTHING;
    return (intent >= SEAM_UI_LEFT && intent <= SEAM_UI_DOWN) || intent == SEAM_UI_ACCEPT ||
           (event->kind == SEAM_INPUT_PAD_AXIS && (uint32_t)event->pad_axis <= SEAM_PAD_LEFT_Y);
}

void seam_ui_ignore_event(seam_ui *ui, const seam_input_event *event)
{
    if (event->kind == SEAM_INPUT_PAD_AXIS && (uint32_t)event->pad_axis <= SEAM_PAD_LEFT_Y) {
        ui->leaning[event->pad_axis] = way_of_stick(event);
    }
}

/// It lets go nearer the centre than it takes hold, so that a trembling thumb makes one move.
static bool lean(seam_ui *ui, const seam_input_event *event, bool is_spoken_for)
{
    if ((uint32_t)event->pad_axis > SEAM_PAD_LEFT_Y) {
        return false;
    }
    seam_ui_intent *leaning = &ui->leaning[event->pad_axis];
    const seam_ui_intent way = way_of_stick(event);
    const float push = fabsf(event->axis_value);
    if (*leaning != SEAM_UI_NOTHING && (*leaning != way || push < 0.35F)) {
        end(ui, *leaning);
        *leaning = SEAM_UI_NOTHING;
    }
    if (*leaning == SEAM_UI_NOTHING && push > 0.6F) {
        *leaning = way;
        return begin(ui, way, is_spoken_for);
    }
    return false;
}

bool seam_ui_take_key(seam_ui *ui, const seam_input_event *event, bool is_spoken_for)
{
    const bool is_shift =
        event->key.id == SEAM_KEY_ID_ShiftLeft || event->key.id == SEAM_KEY_ID_ShiftRight;
    switch (event->kind) {
    case SEAM_INPUT_KEY_DOWN:
        ui->shift_is_down |= is_shift;
        return begin(ui, intent_of_key(ui, event->key), is_spoken_for);
    case SEAM_INPUT_KEY_UP:
        ui->shift_is_down &= !is_shift;
        // A letter that moved the focus into a field means nothing there, and must still end.
        end(ui, seam_ui_wants_text(ui) ? ui->repeating : intent_of_key(ui, event->key));
        return false;
    case SEAM_INPUT_PAD_DOWN:
        return begin(ui, intent_of_button(event->pad_button), is_spoken_for);
    case SEAM_INPUT_PAD_UP:
        end(ui, intent_of_button(event->pad_button));
        return false;
    case SEAM_INPUT_PAD_AXIS:
        return lean(ui, event, is_spoken_for);
    case SEAM_INPUT_FOCUS_LOST:
    case SEAM_INPUT_PAD_DISCONNECTED:
        ui->repeating = ui->leaning[0] = ui->leaning[1] = SEAM_UI_NOTHING;
        ui->shift_is_down = false;
        return false;
    case SEAM_INPUT_TEXT:
        if (seam_ui_wants_text(ui)) {
            seam_ui_type(ui, seam_ui_typed_field(ui), event->character);
            return true;
        }
        return false;
    default:
        return false;
    }
}

// Bindings: a row for each action, in which the player gives it another control.
#include "components/ui/widgets.h"
#include "input/internal.h"
#include "ui/internal.h"

#include <stdio.h>

#define COMPONENT seam_ui_bindings

/// A pad has no button left to cancel with.
static const float seconds_to_choose = 5;

static const seam_field fields[] = {
    {SEAM_ROW(actions, "actions", LIST), .element = &seam_text_element,
     .help = "The actions that it lists. With none, those that the game uses."},
    {SEAM_ROW(labels, "labels", MAP), .element = &seam_text_element,
     .help = "What it calls an action. One that is left out goes by its name."},
    {SEAM_ROW(prompt, "prompt", STRING), .help = "What a row says while it waits for a control."},
    {SEAM_ROW(reset_text, "resetText", STRING),
     .help = "The words of the button that brings back the usual controls. Empty leaves it out."},
    SEAM_BASICS_FIELDS(basics),
};

static const seam_ui_bindings defaults = {
    .basics.visible = true, .prompt = "Press one…", .reset_text = "Reset controls"};

const seam_type seam_ui_bindings_type = {
    SEAM_TYPE(seam_ui_bindings, "Bindings", fields),
    .defaults = &defaults,
    .help = "Lists actions with their keys, or for a player with a pad their buttons, and lets the "
            "player choose others.",
};

/// The next action that it lists, from a zero cursor until NULL. The name lasts as the input does.
static const char *next_action(const seam_screen *screen, const seam_ui_bindings *widget,
                               uint32_t *cursor)
{
    const seam_input *input = seam_world_input(screen->world);
    const char *const *given = widget->actions.items;
    const char *action = NULL;
    while (action == NULL && *cursor < widget->actions.count) {
        action = seam_input_own_name(input, given[(*cursor)++]);
    }
    while (widget->actions.count == 0 &&
           (action = seam_input_action_name(input, (*cursor)++)) != NULL &&
           !seam_screen_uses_action(screen, action)) {
    }
    return action;
}

// ---- Rebinding ----

typedef struct control_list {
    const char *names[SEAM_MAX_BINDINGS];
    uint32_t count;
} control_list;

/// An action's controls that are of a pad, or those that are not.
static control_list controls_of(const seam_input *input, const char *action, bool of_pad)
{
    control_list list = {0};
    const char *control = NULL;
    for (uint32_t i = 0; (control = seam_input_binding(input, action, i)) != NULL; i++) {
        if (seam_control_is_of_pad(control) == of_pad) {
            list.names[list.count++] = control;
        }
    }
    return list;
}

/// Puts `own` in place of the action's controls of that device.
static void replace_controls(seam_input *input, const char *action, control_list own, bool of_pad)
{
    const control_list kept = controls_of(input, action, !of_pad);
    for (uint32_t i = 0; i < kept.count && own.count < SEAM_MAX_BINDINGS; i++) {
        own.names[own.count++] = kept.names[i];
    }
    seam_input_rebind(input, action, own.names, own.count);
}

/// An action that would be left with nothing on the device gets `spare` in exchange.
static void take_away(seam_input *input, const char *action, const char *control,
                      control_list spare)
{
    const bool of_pad = seam_control_is_of_pad(control);
    const control_list old = controls_of(input, action, of_pad);
    control_list rest = {0};
    for (uint32_t i = 0; i < old.count; i++) {
        if (!seam_same_text(old.names[i], control)) {
            rest.names[rest.count++] = old.names[i];
        }
    }
    replace_controls(input, action, rest.count != 0 ? rest : spare, of_pad);
}

static void bind(const seam_screen *screen, const seam_ui_bindings *widget, const char *control)
{
    seam_input *input = seam_world_input(screen->world);
    const char *action = screen->rebound_action;
    const bool of_pad = seam_control_is_of_pad(control);
    const control_list old = controls_of(input, action, of_pad);
    // Two actions that share it already, as moving and aiming do, go on sharing it.
    const bool is_new = !seam_input_is_bound(input, action, control);
    uint32_t cursor = 0;
    for (const char *other; is_new && (other = next_action(screen, widget, &cursor)) != NULL;) {
        if (seam_input_is_bound(input, other, control)) {
            take_away(input, other, control, old);
        }
    }
    replace_controls(input, action, (control_list){{control}, 1}, of_pad);
}

static bool is_listed(const seam_screen *screen, const seam_ui_bindings *widget, const char *action)
{
    uint32_t cursor = 0;
    const char *listed = NULL;
    while ((listed = next_action(screen, widget, &cursor)) != NULL &&
           !seam_same_text(listed, action)) {
    }
    return listed != NULL;
}

/// The player could neither see nor undo what became of an action that has no row.
static bool is_reserved(const seam_screen *screen, const seam_ui_bindings *widget,
                        const char *control)
{
    const seam_input *input = seam_world_input(screen->world);
    const char *other = NULL;
    for (uint32_t i = 0; (other = seam_input_action_name(input, i)) != NULL; i++) {
        if (seam_input_is_bound(input, other, control) && seam_screen_uses_action(screen, other) &&
            !is_listed(screen, widget, other)) {
            return !seam_input_is_bound(input, screen->rebound_action, control);
        }
    }
    return false;
}

bool seam_bindings_take_event(seam_screen *screen, const seam_input_event *event,
                              const char *control)
{
    const bool cancels = event->kind == SEAM_INPUT_TOUCH_DOWN || seam_same_text(control, "Escape");
    if (screen->rebound_action == NULL || (control == NULL && !cancels)) {
        return false;
    }
    const seam_ui_bindings *widget = SEAM_GET(screen->world, screen->rebinder, seam_ui_bindings);
    // A stick that was pushed to be chosen must not go on to move the focus.
    seam_ui_ignore_event(screen->ui, event);
    if (widget != NULL && !cancels) {
        if (is_reserved(screen, widget, control)) {
            return true;
        }
        bind(screen, widget, control);
    }
    screen->rebound_action = NULL;
    return true;
}

void seam_bindings_advance(seam_screen *screen, float seconds)
{
    screen->seconds_to_rebind -= screen->rebound_action != NULL ? seconds : 0;
    if (screen->seconds_to_rebind <= 0) {
        screen->rebound_action = NULL;
    }
}

// ---- The rows ----

static seam_words spell_controls(const seam_screen *screen, const char *action)
{
    const control_list list = controls_of(seam_world_input(screen->world), action,
                                          seam_ui_get_device(screen->ui) == SEAM_DEVICE_PAD);
    seam_words words = {"–"};
    size_t length = 0;
    for (uint32_t i = 0; i < list.count && length < sizeof words.text; i++) {
        length += (size_t)snprintf(words.text + length, sizeof words.text - length, "%s%s",
                                   i > 0 ? ", " : "", seam_name_in_words(list.names[i]).text);
    }
    return words;
}

static void add_row(const seam_widget_call *call, const char *action)
{
    seam_screen *screen = call->screen;
    const seam_ui_bindings *widget = call->value;
    const seam_ui_theme *theme = seam_ui_get_theme(screen->ui);
    const seam_words name = seam_name_in_words(action);
    const char *label = name.text;
    for (uint32_t i = 0; i < widget->labels.count; i++) {
        if (seam_same_text(widget->labels.keys[i], action)) {
            label = ((const char *const *)widget->labels.values)[i];
        }
    }
    const bool waits = screen->rebound_action == action && screen->rebinder.id == call->entity.id;
    const seam_words controls = spell_controls(screen, action);
    seam_ui_begin(screen->ui, &(seam_widget){.is_row = true, .gap = theme->gap});
    seam_ui_add(screen->ui, &(seam_widget){SEAM_WIDGET_LABEL, .place.grow = 1, .text = label});
    if (seam_ui_add(screen->ui,
                    &(seam_widget){SEAM_WIDGET_BUTTON, .place.width = 9 * theme->font_size,
                                   .text = waits ? widget->prompt : controls.text,
                                   .color = waits ? theme->accent : (seam_rgba){0}})
            .was_pressed) {
        screen->rebound_action = action;
        screen->rebinder = call->entity;
        screen->seconds_to_rebind = seconds_to_choose;
    }
    seam_ui_end(screen->ui);
}

static seam_ui_response describe(const seam_widget_call *call)
{
    const seam_screen *screen = call->screen;
    const seam_ui_bindings *widget = call->value;
    seam_ui_response reset = {0};
    seam_ui_begin(screen->ui, &(seam_widget){.id = call->id,
                                             .place = widget->basics.place,
                                             .gap = seam_ui_get_theme(screen->ui)->gap});
    uint32_t cursor = 0;
    for (const char *action; (action = next_action(screen, widget, &cursor)) != NULL;) {
        add_row(call, action);
    }
    if (!seam_same_text(widget->reset_text, NULL)) {
        reset =
            seam_ui_add(screen->ui, &(seam_widget){SEAM_WIDGET_BUTTON, .text = widget->reset_text});
    }
    seam_ui_end(screen->ui);
    return reset;
}

static void reset(const seam_widget_call *call, const seam_ui_response *response)
{
    (void)response;
    uint32_t cursor = 0;
    for (const char *action; (action = next_action(call->screen, call->value, &cursor)) != NULL;) {
        seam_input_reset_bindings(seam_world_input(call->screen->world), action);
    }
}

static void check_value(seam_check *check, const void *value)
{
    const seam_ui_bindings *widget = value;
    for (uint32_t i = 0; i < widget->actions.count; i++) {
        seam_check_action(check, "actions", ((const char *const *)widget->actions.items)[i]);
    }
    for (uint32_t i = 0; i < widget->labels.count; i++) {
        seam_check_action(check, "labels", widget->labels.keys[i]);
    }
}

const seam_widget_class seam_bindings_class = {&seam_ui_bindings_type, describe, reset};

const seam_registration seam_ui_bindings_registration = {
    &seam_ui_bindings_type,
    .check = check_value,
    .area = "ui",
    .example = SEAM_JSON({"Bindings": {"actions": ["moveLeft", "moveRight", "jump"],
                          "labels": {"jump": "Hop"}}}),
};

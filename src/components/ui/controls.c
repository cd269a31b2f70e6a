// Button, Toggle, Slider and TextField: the widgets that the player works.
#include "components/logic/logic.h"
#include "components/ui/widgets.h"

#include <math.h>
#include <stdio.h>

// clang-format off
#define CONTROL_FIELDS(color_help)                                                                 \
    SEAM_CAPTION_FIELDS(control.caption, "textColor"),                                             \
    {SEAM_ROW(control.color, "color", RGBA), .help = color_help "; clear black is the theme's."},  \
    {SEAM_ROW(control.enabled, "enabled", BOOL),                                                   \
     .help = "Whether it can be worked. Otherwise it is faint."},                                  \
    {SEAM_ROW(control.focusable, "focusable", BOOL),                                               \
     .help = "Whether keys and pads can reach it, as the pointer and fingers always can."},        \
    SEAM_BASICS_FIELDS(control.basics)

#define LINK_FIELDS                                                                                \
    {SEAM_ROW(link.setting, "setting", STRING),                                                    \
     .help = "The setting that keeps its value: volume.master, volume.music, volume.effects, "     \
             "fullscreen, or any name of the game's own."},                                        \
    {SEAM_ROW(link.field, "field", STRING),                                                        \
     .help = "A field, such as ArcCamera.fov, that it shows and sets."}

#define CONTROL_DEFAULTS .control = {.basics.visible = true, .enabled = true, .focusable = true}
#define CHANGED_EVENT(used)                                                                        \
    {"ui.changed", &seam_ui_change_payload_type, "The player changed the entity's " used "."}
// clang-format on

static const seam_field change_fields[] = {
    {SEAM_FIELD(seam_ui_change_payload, value, "value", SEAM_KIND_DOUBLE)},
    {SEAM_FIELD(seam_ui_change_payload, text, "text", SEAM_KIND_STRING)},
};
const seam_type seam_ui_change_payload_type = {
    SEAM_TYPE(seam_ui_change_payload, "WidgetChange", change_fields)};

static seam_widget control_widget(const seam_widget_call *call, seam_widget_kind kind)
{
    const seam_control_basics *control = call->value;
    seam_widget widget = seam_captioned_widget(call, kind, &control->caption);
    widget.color = control->color;
    widget.is_disabled = !control->enabled;
    widget.no_focus = !control->focusable;
    return widget;
}

/// A listener may destroy the control, so all that is needed of it is read first.
static void announce_press(const seam_widget_call *call, const char *own_event, const char *json)
{
    const seam_entity target =
        seam_caption_target(call, &((const seam_control_basics *)call->value)->caption);
    const seam_cast cast = {call->entity, target.id != 0 ? target : call->entity};
    seam_bus *bus = seam_world_bus(call->screen->world);
    const seam_event event =
        !seam_same_text(own_event, NULL) ? seam_bus_require(bus, own_event) : (seam_event){0};
    const seam_type *type = json != NULL ? seam_bus_event_type(bus, event) : NULL;
    seam_text_cache cache = {call->screen->world};
    seam_text_cache_tidy(&cache);
    const void *payload = type != NULL ? seam_cached_payload(&cache, &cast, type, json) : NULL;
    const bool is_for_all =
        target.id == 0 && event.id != 0 && seam_is_broadcast(call->screen->world, own_event);
    seam_system_emit(call->screen->system, "ui.pressed", call->entity);
    if (event.id != 0 && (payload != NULL || type == NULL)) {
        seam_bus_emit(bus, event, is_for_all ? (seam_entity){0} : cast.subject, payload);
    }
    seam_text_cache_release(&cache);
}

static void announce_change(const seam_widget_call *call, const seam_ui_response *response)
{
    SEAM_SYSTEM_EMIT(call->screen->system, "ui.changed", call->entity, seam_ui_change_payload,
                     &(seam_ui_change_payload){response->value, response->content});
}

// ---- Button ----

#define COMPONENT seam_ui_button

static const seam_field button_fields[] = {
    {SEAM_ROW(emit, "emit", STRING), .defines_event = true,
     .help = "The event that a press emits, about target or else the button. One that no component "
             "declares is then about nobody."},
    {SEAM_ROW(payload, "payload", JSON), .value_of = "emit", .help = "The payload of that event."},
    {SEAM_ROW(open, "open", ENTITY), .help = "The entity whose Menu a press opens."},
    {SEAM_ROW(close, "close", BOOL), .help = "Whether a press closes the Menu that it is in."},
    {SEAM_ROW(image, "image", STRUCT), .type = &seam_skin_type,
     .help = "The image of its plate, in place of the theme's."},
    CONTROL_FIELDS("The colour of its plate, or the tint of its image"),
};

static const seam_ui_button button_defaults = {CONTROL_DEFAULTS, .image.zoom = 1};

const seam_type seam_ui_button_type = {
    SEAM_TYPE(seam_ui_button, "Button", button_fields),
    .defaults = &button_defaults,
    .help = "Emits an event, or opens or closes a menu, when it is pressed.",
};

static seam_ui_response describe_button(const seam_widget_call *call)
{
    seam_widget widget = control_widget(call, SEAM_WIDGET_BUTTON);
    widget.image =
        seam_skin_image(call->screen->world, &((const seam_ui_button *)call->value)->image);
    return seam_ui_add(call->screen->ui, &widget);
}

static void press(const seam_widget_call *call, const seam_ui_response *response)
{
    (void)response;
    const seam_ui_button *button = call->value;
    const seam_entity closed = button->close ? seam_menus_top(call->screen) : (seam_entity){0};
    const seam_entity opened = button->open;
    announce_press(call, button->emit, button->payload);
    // In this order the world does not run for a moment between two menus.
    if (seam_entity_is_alive(call->screen->world, opened)) {
        seam_menu_set_open(call->screen, opened, true);
    }
    if (seam_entity_is_alive(call->screen->world, closed)) {
        seam_menu_set_open(call->screen, closed, false);
    }
}

static void check_button(seam_check *check, const void *value)
{
    const seam_ui_button *button = value;
    const seam_bus *bus = seam_world_bus(seam_check_world(check));
    seam_check_caption(check, &button->control.caption);
    if (button->payload != NULL &&
        (button->emit == NULL ||
         seam_bus_event_type(bus, seam_bus_find(bus, button->emit)) == NULL)) {
        seam_check_warn(check, "payload",
                        "it has no effect without an \"emit\" that has a payload");
    }
    if (button->open.id != 0) {
        seam_check_field_holder(check, "open", button->open,
                                &(seam_field_path){&seam_ui_menu_type});
    }
    if (button->close) {
        seam_check_need_in_scene(check, &seam_ui_menu_type);
    }
}

const seam_widget_class seam_button_class = {&seam_ui_button_type, describe_button, press};

const seam_registration seam_ui_button_registration = {
    &seam_ui_button_type,
    SEAM_EMITS({"ui.pressed", NULL, "The entity's Button was pressed."}),
    .check = check_button,
    .area = "ui",
    .example = SEAM_JSON({"Round": {}, "Button": {"text": "Give up", "emit": "round.lose"}}),
};

// ---- Toggle ----

#undef COMPONENT
#define COMPONENT seam_ui_toggle

static const seam_field toggle_fields[] = {
    {SEAM_ROW(on, "on", BOOL), .help = "Whether it is on, unless its setting or its field says."},
    LINK_FIELDS,
    CONTROL_FIELDS("Its colour while it is on"),
};

static const seam_ui_toggle toggle_defaults = {CONTROL_DEFAULTS};

const seam_type seam_ui_toggle_type = {
    SEAM_TYPE(seam_ui_toggle, "Toggle", toggle_fields),
    .defaults = &toggle_defaults,
    .help = "A switch, with words beside it.",
};

static seam_ui_response describe_toggle(const seam_widget_call *call)
{
    const seam_ui_toggle *toggle = call->value;
    seam_widget widget = control_widget(call, SEAM_WIDGET_TOGGLE);
    widget.value = seam_link_number(call, &toggle->link, toggle->on);
    return seam_ui_add(call->screen->ui, &widget);
}

static void flip(const seam_widget_call *call, const seam_ui_response *response)
{
    seam_link_set_number(call, &seam_ui_toggle_type, response->value);
    announce_change(call, response);
}

static void check_toggle(seam_check *check, const void *value)
{
    const seam_ui_toggle *toggle = value;
    seam_check_link(check, &toggle->control, &toggle->link, SEAM_FIELD_AS_NUMBER);
}

const seam_widget_class seam_toggle_class = {&seam_ui_toggle_type, describe_toggle, flip};

const seam_registration seam_ui_toggle_registration = {
    &seam_ui_toggle_type,
    {&seam_links_system},
    SEAM_EMITS(CHANGED_EVENT("Toggle. Its value is 1 for on")),
    .check = check_toggle,
    .area = "ui",
    .example = SEAM_JSON({"Toggle": {"text": "Fullscreen", "setting": "fullscreen"}}),
};

// ---- Slider ----

#undef COMPONENT
#define COMPONENT seam_ui_slider

static const seam_field slider_fields[] = {
    {SEAM_ROW(value, "value", DOUBLE), .help = "Its value, unless its setting or its field says."},
    {SEAM_ROW(min, "min", DOUBLE), .help = "The value at its left end."},
    {SEAM_ROW(max, "max", DOUBLE), .help = "The value at its right end."},
    {SEAM_ROW(step, "step", DOUBLE), .minimum = 0, .maximum = SEAM_HUGE,
     .help = "What its value moves by. With 0 it is smooth, and a key moves it a twentieth."},
    LINK_FIELDS,
    CONTROL_FIELDS("The colour of its fill"),
};

static const seam_ui_slider slider_defaults = {CONTROL_DEFAULTS, .max = 1};

static void complete_slider(void *value, seam_field_set given)
{
    seam_ui_slider *slider = value;
    if (!seam_type_was_given(&seam_ui_slider_type, given, "value")) {
        slider->value = fmax(fmin(slider->value, slider->max), slider->min);
    }
}

const seam_type seam_ui_slider_type = {
    SEAM_TYPE(seam_ui_slider, "Slider", slider_fields),
    .defaults = &slider_defaults,
    .help = "Chooses a number, with words beside it. From 0 to 1 it reads in percent.",
    .complete = complete_slider,
};

static seam_ui_response describe_slider(const seam_widget_call *call)
{
    const seam_ui_slider *slider = call->value;
    seam_widget widget = control_widget(call, SEAM_WIDGET_SLIDER);
    widget.value = seam_link_number(call, &slider->link, slider->value);
    widget.minimum = slider->min;
    widget.maximum = slider->max;
    widget.step = slider->step;
    const bool is_share = slider->min == 0 && slider->max == 1;
    const double hundredths = round(100 * widget.value);
    char figure[40];
    (void)snprintf(figure, sizeof figure, "%.31s%s",
                   isfinite(hundredths)
                       ? seam_format_double(hundredths / (is_share ? 1 : 100) + 0.0).text
                       : "-",
                   is_share ? "%" : "");
    widget.content = figure;
    return seam_ui_add(call->screen->ui, &widget);
}

static void slide(const seam_widget_call *call, const seam_ui_response *response)
{
    seam_link_set_number(call, &seam_ui_slider_type, response->value);
    announce_change(call, response);
}

static void check_slider(seam_check *check, const void *value)
{
    const seam_ui_slider *slider = value;
    seam_check_link(check, &slider->control, &slider->link, SEAM_FIELD_AS_NUMBER);
    if (slider->max <= slider->min) {
        seam_check_warn(check, "max", "it must be above \"min\"");
    }
}

const seam_widget_class seam_slider_class = {&seam_ui_slider_type, describe_slider, slide};

const seam_registration seam_ui_slider_registration = {
    &seam_ui_slider_type,
    {&seam_links_system},
    SEAM_EMITS(CHANGED_EVENT("Slider")),
    .check = check_slider,
    .area = "ui",
    .example = SEAM_JSON({"Slider": {"text": "Music", "setting": "volume.music"}}),
};

// ---- TextField ----

#undef COMPONENT
#define COMPONENT seam_ui_text_field

static const seam_field text_field_fields[] = {
    {SEAM_ROW(value, "value", STRING),
     .help = "What it holds, unless its setting or its field says."},
    {SEAM_ROW(placeholder, "placeholder", STRING), .help = "What it says while it is empty."},
    {SEAM_ROW(max_length, "maxLength", INT), .minimum = 1, .maximum = 65536,
     .help = "The most characters that can be typed into it."},
    {SEAM_ROW(emit, "emit", STRING), .defines_event = true,
     .help = "The event that Enter emits, about target or else the field."},
    LINK_FIELDS,
    CONTROL_FIELDS("The colour behind what it holds"),
};

static const seam_ui_text_field text_field_defaults = {CONTROL_DEFAULTS, .max_length = 64};

const seam_type seam_ui_text_field_type = {
    SEAM_TYPE(seam_ui_text_field, "TextField", text_field_fields),
    .defaults = &text_field_defaults,
    .help = "One line that the player types, with words beside it.",
};

static seam_ui_response describe_text_field(const seam_widget_call *call)
{
    const seam_ui_text_field *field = call->value;
    seam_widget widget = control_widget(call, SEAM_WIDGET_FIELD);
    seam_field_text room;
    widget.content = seam_link_text(call, &field->link, field->value, &room);
    widget.placeholder = field->placeholder;
    widget.max_length = field->max_length > 0 ? (uint32_t)field->max_length : 1;
    return seam_ui_add(call->screen->ui, &widget);
}

static void take_text(const seam_widget_call *call, const seam_ui_response *response)
{
    if (response->was_pressed) {
        announce_press(call, ((const seam_ui_text_field *)call->value)->emit, NULL);
    } else {
        seam_link_set_text(call, response->content);
        announce_change(call, response);
    }
}

static void check_text_field(seam_check *check, const void *value)
{
    const seam_ui_text_field *field = value;
    seam_check_link(check, &field->control, &field->link, SEAM_FIELD_AS_TEXT);
}

const seam_widget_class seam_text_field_class = {&seam_ui_text_field_type, describe_text_field,
                                                 take_text};

const seam_registration seam_ui_text_field_registration = {
    &seam_ui_text_field_type,
    {&seam_links_system},
    SEAM_EMITS(CHANGED_EVENT("TextField"),
               {"ui.pressed", NULL, "Enter was pressed in the entity's TextField."}),
    .check = check_text_field,
    .area = "ui",
    .example = SEAM_JSON({"TextField": {"text": "Name", "setting": "playerName", "maxLength": 12}}),
};

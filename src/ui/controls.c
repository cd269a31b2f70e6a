// What each kind of control does when it is worked, by whatever device.
#include "ui/ui.h"

#include <math.h>
#include <string.h>

enum {
    USUAL_MAX_LENGTH = 1024
};

void seam_ui_activate(seam_ui *ui, const seam_ui_node *node)
{
    if (node->widget.kind == SEAM_WIDGET_BUTTON) {
        seam_ui_tell(ui, node, (seam_ui_response){.was_pressed = true});
    } else if (node->widget.kind == SEAM_WIDGET_TOGGLE) {
        seam_ui_tell(ui, node,
                     (seam_ui_response){.was_changed = true, .value = node->widget.value == 0});
    } else if (node->widget.kind == SEAM_WIDGET_FIELD) {
        seam_ui_start_typing(ui, node->widget.id);
    }
}

// ---- Sliders ----

/// Dividing by a whole number gives the double nearest to a short decimal; multiplying does not.
static double tidy(double value)
{
    return fabs(value) < 1e6 ? round(value * 1e9) / 1e9 + 0.0 : value;
}

void seam_ui_slide_to(seam_ui *ui, const seam_ui_node *slider, double value)
{
    const seam_widget *widget = &slider->widget;
    if (widget->step > 0) {
        value = widget->minimum + round((value - widget->minimum) / widget->step) * widget->step;
    }
    value = fmin(fmax(tidy(value), widget->minimum), widget->maximum);
    if (value != widget->value) {
        seam_ui_tell(ui, slider, (seam_ui_response){.was_changed = true, .value = value});
    }
}

// ---- Fields ----

void seam_ui_start_typing(seam_ui *ui, uint64_t id)
{
    ui->edited_field = id;
    ui->caret = 0;
}

bool seam_ui_is_typing(const seam_ui *ui, uint64_t id)
{
    return ui->edited_field == id || ui->answered == id;
}

const seam_ui_node *seam_ui_typed_field(const seam_ui *ui)
{
    const seam_ui_node *field = seam_ui_node_of(ui, ui->edited_field);
    // Outside a menu the keys are the game's, and a phone's keyboard should not come up unasked.
    if (field == NULL && ui->modal != 0 && ui->device == SEAM_DEVICE_KEYBOARD) {
        field = seam_ui_focused(ui);
    }
    return field != NULL && field->widget.kind == SEAM_WIDGET_FIELD && !field->widget.is_disabled
               ? field
               : NULL;
}

bool seam_ui_wants_text(const seam_ui *ui)
{
    return seam_ui_typed_field(ui) != NULL;
}

static uint32_t start_of_character(const char *text, uint32_t place)
{
    while (place > 0 && seam_utf8_is_continuation(text[place])) {
        place--;
    }
    return place;
}

static uint32_t end_of_character(const char *text, uint32_t place)
{
    place += text[place] != '\0';
    while (seam_utf8_is_continuation(text[place])) {
        place++;
    }
    return place;
}

uint32_t seam_ui_caret(const seam_ui *ui, const seam_ui_node *field)
{
    const uint32_t length = (uint32_t)strlen(field->widget.content);
    return start_of_character(field->widget.content, length > ui->caret ? length - ui->caret : 0);
}

/// Puts a character, or with 0 nothing, in place of some bytes.
static void replace(seam_ui *ui, const seam_ui_node *field, uint32_t from, uint32_t to,
                    uint32_t character)
{
    const char *content = field->widget.content;
    ui->edited.failed = false;
    seam_text_truncate(&ui->edited, 0);
    seam_text_append_bytes(&ui->edited, content, from);
    if (character != 0) {
        seam_utf8_append(&ui->edited, character);
    }
    seam_text_append(&ui->edited, content + to);
    if (ui->edited.failed) {
        seam_log(&ui->desc.context.logger, SEAM_SEVERITY_ERROR, "out of memory for typed text");
    } else if (character != 0 || from != to) {
        ui->caret = (uint32_t)strlen(content + to);
        seam_ui_tell(ui, field,
                     (seam_ui_response){.was_changed = true,
                                        .content = ui->edited.size != 0 ? ui->edited.data : ""});
    }
}

void seam_ui_type(seam_ui *ui, const seam_ui_node *field, uint32_t character)
{
    const uint32_t most =
        field->widget.max_length != 0 ? field->widget.max_length : USUAL_MAX_LENGTH;
    uint32_t length = 0;
    for (const char *byte = field->widget.content; *byte != '\0'; byte++) {
        length += !seam_utf8_is_continuation(*byte);
    }
    if (length < most && !seam_is_control(character)) {
        replace(ui, field, seam_ui_caret(ui, field), seam_ui_caret(ui, field), character);
    }
}

bool seam_ui_edit(seam_ui *ui, const seam_ui_node *field, seam_ui_intent intent)
{
    const char *content = field->widget.content;
    const uint32_t length = (uint32_t)strlen(content);
    const uint32_t caret = seam_ui_caret(ui, field);
    const uint32_t before = start_of_character(content, caret - (caret > 0));
    const uint32_t after = end_of_character(content, caret);
    switch (intent) {
    case SEAM_UI_LEFT:
    case SEAM_UI_RIGHT:
        ui->caret = length - (intent == SEAM_UI_LEFT ? before : after);
        return true;
    case SEAM_UI_HOME:
    case SEAM_UI_END:
        ui->caret = intent == SEAM_UI_HOME ? length : 0;
        return true;
    case SEAM_UI_ERASE_BACK:
        replace(ui, field, before, caret, 0);
        return true;
    case SEAM_UI_ERASE_ON:
        replace(ui, field, caret, after, 0);
        return true;
    case SEAM_UI_ACCEPT:
        ui->edited_field = 0;
        seam_ui_tell(ui, field, (seam_ui_response){.was_pressed = true});
        return true;
    default:
        return false;
    }
}

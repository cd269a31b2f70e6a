// The sizes that widgets ask for, and the parts that they are made of.
#include "ui/ui.h"

#include <math.h>
#include <string.h>

static const float stick_side = 136;

static float em_of(const seam_ui *ui, const seam_ui_node *node)
{
    return node->widget.text_size > 0 ? node->widget.text_size : ui->theme.font_size;
}

// ---- Text ----

seam_canvas_text seam_ui_lettering(const seam_ui *ui, const seam_ui_node *node, const char *text)
{
    seam_canvas_text lettering = seam_canvas_text_defaults(text);
    lettering.size = em_of(ui, node);
    lettering.font = node->widget.font.id != 0 ? node->widget.font : ui->theme.font;
    return lettering;
}

seam_vec2 seam_ui_measure(const seam_ui *ui, const seam_canvas_text *text)
{
    if (text->text[0] == '\0') {
        return (seam_vec2){0};
    }
    return ui->canvas != NULL
               ? seam_canvas_measure_text(ui->canvas, text)
               : (seam_vec2){0.6F * text->size * (float)strlen(text->text), 1.2F * text->size};
}

// ---- Parts ----

/// In ems; nothing for a widget that has no control beside its text.
static seam_vec2 control_size(seam_widget_kind kind)
{
    switch (kind) {
    case SEAM_WIDGET_TOGGLE:
        return (seam_vec2){2.6F, 1.4F};
    case SEAM_WIDGET_BAR:
        return (seam_vec2){9, 1.2F};
    case SEAM_WIDGET_SLIDER:
        return (seam_vec2){9, 1.5F};
    case SEAM_WIDGET_FIELD:
        return (seam_vec2){9, 2};
    default:
        return (seam_vec2){0};
    }
}

seam_canvas_box seam_ui_control_box(const seam_ui *ui, const seam_ui_node *node)
{
    const seam_canvas_box box = node->box;
    const seam_vec2 ems = control_size(node->widget.kind);
    const bool is_alone = node->text_width == 0;
    const float usual = fminf(ems.x * em_of(ui, node), (is_alone ? 1 : 0.6F) * box.width);
    const float width = is_alone && node->widget.kind != SEAM_WIDGET_TOGGLE ? box.width : usual;
    const bool fills = node->widget.kind == SEAM_WIDGET_BAR && node->widget.place.height > 0;
    const float height =
        fminf(fills ? node->widget.place.height : ems.y * em_of(ui, node), box.height);
    return (seam_canvas_box){is_alone ? box.x : box.x + box.width - width,
                             box.y + (box.height - height) / 2, width, height};
}

/// A button that was given its width keeps less of it clear.
static float inset_of(const seam_ui *ui, const seam_ui_node *node)
{
    const float usual = node->widget.place.width > 0 ? ui->theme.padding / 4 : ui->theme.padding;
    return node->widget.kind == SEAM_WIDGET_BUTTON ? usual : 0;
}

seam_canvas_box seam_ui_text_box(const seam_ui *ui, const seam_ui_node *node)
{
    seam_canvas_box box = node->box;
    const float control = seam_ui_control_box(ui, node).width;
    const bool has_control = control_size(node->widget.kind).x > 0;
    box.x += inset_of(ui, node);
    box.width -= has_control ? control + ui->theme.gap : 2 * inset_of(ui, node);
    box.width = fmaxf(box.width, 0);
    return box;
}

seam_canvas_text seam_ui_wrapped_text(const seam_ui *ui, const seam_ui_node *node)
{
    seam_canvas_text text = seam_ui_lettering(ui, node, node->widget.text);
    const float room = seam_ui_text_box(ui, node).width;
    // Text that got the width that it asked for must not wrap for a rounding error.
    if (!node->widget.cuts_text && node->text_width > room + 0.1F) {
        text.max_width = fmaxf(room, 1);
    }
    return text;
}

// ---- Natural sizes ----

static seam_vec2 image_size(const seam_ui *ui, const seam_ui_image *image)
{
    uint32_t width = 0;
    uint32_t height = 0;
    if (ui->canvas != NULL && image->texture.id != 0) {
        seam_canvas_texture_get_size(ui->canvas, image->texture, &width, &height);
    }
    const float zoom = image->zoom > 0 ? fminf(image->zoom, 1000) : 1;
    return (seam_vec2){(float)width * zoom, (float)height * zoom};
}

float seam_ui_natural_width(const seam_ui *ui, seam_ui_node *node)
{
    const seam_widget *widget = &node->widget;
    if (widget->kind == SEAM_WIDGET_STICK) {
        return stick_side;
    }
    if (widget->kind == SEAM_WIDGET_IMAGE) {
        const seam_vec2 size = image_size(ui, &widget->image);
        return widget->place.height > 0 && size.y > 0 ? widget->place.height * size.x / size.y
                                                      : size.x;
    }
    const seam_canvas_text text = seam_ui_lettering(ui, node, widget->text);
    node->text_width = seam_ui_measure(ui, &text).x;
    const float control = control_size(widget->kind).x * text.size;
    const float gap = control > 0 && node->text_width > 0 ? ui->theme.gap : 0;
    const float width = node->text_width + gap + control + 2 * inset_of(ui, node);
    return widget->kind == SEAM_WIDGET_BUTTON ? fmaxf(width, ui->theme.control_height) : width;
}

float seam_ui_natural_height(const seam_ui *ui, const seam_ui_node *node)
{
    const seam_widget *widget = &node->widget;
    if (widget->kind == SEAM_WIDGET_STICK) {
        return node->box.width;
    }
    if (widget->kind == SEAM_WIDGET_IMAGE) {
        const seam_vec2 size = image_size(ui, &widget->image);
        const float width = fminf(node->box.width, node->natural.x);
        const float kept = size.x > 0 ? width * size.y / size.x : 0;
        return widget->place.height > 0 ? widget->place.height : kept;
    }
    const seam_canvas_text text = seam_ui_wrapped_text(ui, node);
    const float inset = widget->kind == SEAM_WIDGET_BUTTON ? text.size / 4 : 0;
    const float usual = widget->kind >= SEAM_WIDGET_BUTTON
                            ? ui->theme.control_height
                            : control_size(widget->kind).y * text.size;
    return fmaxf(seam_ui_measure(ui, &text).y + inset,
                 widget->place.height > 0 ? widget->place.height : usual);
}

// How each kind of widget looks.
#include "canvas/internal.h"
#include "ui/brush.h"

#include <math.h>
#include <string.h>

static const seam_rgba white = {1, 1, 1, 1};

/// One widget, as it is drawn.
typedef struct painter {
    seam_brush brush;
    const seam_ui *ui;
    const seam_ui_theme *theme;
    const seam_ui_node *node;
    const seam_widget *widget;
    float radius;
    bool is_hovered, is_held, is_focused;
} painter;

static bool is_given(seam_rgba color)
{
    return color.r != 0 || color.g != 0 || color.b != 0 || color.a != 0;
}

static seam_rgba chosen(seam_rgba own, seam_rgba usual)
{
    return is_given(own) ? own : usual;
}

/// Lighter under the mouse, and darker while it is held.
static seam_rgba touched(const painter *now, seam_rgba color)
{
    const float goal = now->is_held ? 0 : 1;
    const float amount = now->is_held ? 0.25F : now->is_hovered ? 0.1F : 0;
    return (seam_rgba){color.r + (goal - color.r) * amount, color.g + (goal - color.g) * amount,
                       color.b + (goal - color.b) * amount, color.a + (1 - color.a) * amount};
}

static seam_canvas_box grown(seam_canvas_box box, float by)
{
    return (seam_canvas_box){box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by};
}

static void fill(const painter *now, seam_canvas_box box, seam_rgba color, float radius)
{
    seam_brush_rectangle(&now->brush, box, (seam_canvas_paint){color}, radius);
}

// ---- Parts ----

/// Its edge shows it against a background of its own colour.
static void paint_track(const painter *now, seam_canvas_box box, seam_rgba color, float radius)
{
    const seam_rgba edge = now->theme->border;
    seam_brush_rectangle(&now->brush, box,
                         (seam_canvas_paint){touched(now, color), edge, edge.a > 0 ? 1 : 0},
                         radius);
}

static void paint_plate(const painter *now, const seam_ui_image *usual, seam_rgba color,
                        seam_rgba border)
{
    const seam_widget *widget = now->widget;
    const bool is_colored = is_given(widget->color);
    const seam_ui_image *image =
        widget->image.texture.id != 0 || is_colored ? &widget->image : usual;
    if (image->texture.id != 0) {
        seam_brush_image(&now->brush, now->node->box, image,
                         touched(now, chosen(widget->color, white)));
    } else {
        const seam_canvas_paint paint = {touched(now, chosen(widget->color, color)), border,
                                         is_colored || border.a == 0 ? 0 : 1};
        seam_brush_rectangle(&now->brush, now->node->box, paint, now->radius);
    }
}

static void paint_text(const painter *now, seam_ui_align usual)
{
    const seam_ui_align align =
        now->widget->align != SEAM_ALIGN_STRETCH ? now->widget->align : usual;
    const seam_canvas_box box = seam_ui_text_box(now->ui, now->node);
    seam_canvas_text text = seam_ui_wrapped_text(now->ui, now->node);
    const bool is_cut = now->widget->cuts_text && now->node->text_width > box.width;
    // Words that are read from the right start there.
    const bool is_at_right = (align == SEAM_ALIGN_END && !is_cut) !=
                             seam_canvas_reads_from_right(now->ui->canvas, &text);
    text.align = align == SEAM_ALIGN_CENTER && !is_cut ? SEAM_CANVAS_ALIGN_CENTER
                 : is_at_right                         ? SEAM_CANVAS_ALIGN_RIGHT
                                                       : SEAM_CANVAS_ALIGN_LEFT;
    text.anchor = (seam_vec2){(float)text.align / 2, 0.5F};
    text.color = chosen(now->widget->text_color, now->theme->text);
    const seam_brush brush = is_cut ? seam_brush_between(&now->brush, box) : now->brush;
    seam_brush_text(&brush, (seam_vec2){box.x + box.width * text.anchor.x, box.y + box.height / 2},
                    &text);
}

static void paint_focus(const painter *now, seam_canvas_box box, float radius)
{
    if (now->is_focused) {
        seam_brush_rectangle(&now->brush, box, (seam_canvas_paint){{0}, now->theme->focus, 2},
                             radius);
    }
}

static void paint_scroll_bar(const painter *now)
{
    const seam_ui_node *node = now->node;
    const float inset = now->widget->has_plate ? fminf(now->radius, node->box.height / 4) : 0;
    const float travel = node->box.height - 2 * inset;
    const float length = fminf(fmaxf(travel * node->box.height / node->content_height, 20), travel);
    const float top = inset + (travel - length) * node->scroll / seam_ui_overflow(node);
    const float right = node->box.x + node->box.width + (now->widget->padding >= 6 ? -2 : 6);
    fill(now, (seam_canvas_box){right - 3, node->box.y + top, 3, length}, now->theme->faint_text,
         2);
}

// ---- Kinds ----

static void paint_panel(const painter *now)
{
    if (now->widget->has_plate) {
        paint_plate(now, &now->theme->panel_image, now->theme->panel, now->theme->border);
    }
    if (seam_ui_overflow(now->node) > 0) {
        paint_scroll_bar(now);
    }
}

/// Unless it is a nine-slice or was given both its sides, it keeps its shape.
static void paint_image(const painter *now)
{
    const seam_widget *widget = now->widget;
    seam_canvas_box box = now->node->box;
    uint32_t width = 0;
    uint32_t height = 0;
    if (widget->image.texture.id == 0 ||
        !seam_canvas_texture_get_size(now->ui->canvas, widget->image.texture, &width, &height)) {
        return;
    }
    if (widget->image.slice <= 0 && (widget->place.width == 0 || widget->place.height == 0)) {
        const float zoom = fminf(box.width / (float)width, box.height / (float)height);
        const seam_vec2 size = {(float)width * zoom, (float)height * zoom};
        box = (seam_canvas_box){box.x + (box.width - size.x) / 2, box.y + (box.height - size.y) / 2,
                                size.x, size.y};
    }
    seam_brush_image(&now->brush, box, &widget->image, chosen(widget->color, white));
}

static void paint_button(const painter *now)
{
    paint_plate(now, &now->theme->button_image, now->theme->control, now->theme->border);
    paint_text(now, SEAM_ALIGN_CENTER);
    paint_focus(now, now->node->box, now->radius);
}

static void paint_toggle(const painter *now)
{
    const bool is_on = now->widget->value != 0;
    const seam_canvas_box track = seam_ui_control_box(now->ui, now->node);
    const float side = fminf(track.height, track.width);
    const seam_canvas_box knob = {is_on ? track.x + track.width - side : track.x, track.y, side,
                                  side};
    const seam_rgba lit = chosen(now->widget->color, now->theme->accent);
    paint_track(now, track, is_on ? lit : now->theme->control, side);
    fill(now, grown(knob, -side / 8), is_on ? now->theme->text : now->theme->faint_text, side);
    paint_text(now, SEAM_ALIGN_START);
    paint_focus(now, grown(track, 3), side);
}

/// The fill is the whole track, cut short, so that its corners fit at any value.
static void paint_bar(const painter *now)
{
    const seam_widget *widget = now->widget;
    const seam_canvas_box track = seam_ui_control_box(now->ui, now->node);
    const double range = widget->maximum - widget->minimum;
    const float radius = fminf(now->radius, track.height / 3);
    seam_canvas_box reached = track;
    reached.width *=
        range > 0 ? (float)fmin(fmax((widget->value - widget->minimum) / range, 0), 1) : 0;
    const seam_brush so_far = seam_brush_between(&now->brush, reached);
    const seam_brush inside = seam_brush_between(&now->brush, track);
    paint_track(now, track, now->theme->control, radius);
    seam_brush_rectangle(&so_far, track,
                         (seam_canvas_paint){chosen(widget->color, now->theme->accent)}, radius);
    seam_canvas_text figure = seam_ui_lettering(now->ui, now->node, widget->content);
    figure.size = fminf(figure.size, fmaxf(0.8F * figure.size, 12));
    figure.anchor = (seam_vec2){0.5F, 0.5F};
    figure.color = now->theme->text;
    seam_brush_text(&inside, (seam_vec2){track.x + track.width / 2, track.y + track.height / 2},
                    &figure);
    paint_text(now, SEAM_ALIGN_START);
    paint_focus(now, grown(track, 3), radius + 3);
}

static float width_before_caret(const painter *now)
{
    // The pass's own copy, which can be cut short for a moment.
    char *content = now->ui->strings.data + now->node->strings[1];
    const uint32_t caret = seam_ui_caret(now->ui, now->node);
    if (caret == 0) {
        return 0;
    }
    const char kept = content[caret];
    content[caret] = '\0';
    const seam_canvas_text before = seam_ui_lettering(now->ui, now->node, content);
    const float width = seam_ui_measure(now->ui, &before).x;
    content[caret] = kept;
    return width;
}

static void paint_field(const painter *now)
{
    const seam_widget *widget = now->widget;
    const seam_canvas_box box = seam_ui_control_box(now->ui, now->node);
    const bool is_empty = widget->content[0] == '\0';
    const bool is_typed = seam_ui_typed_field(now->ui) == now->node;
    seam_canvas_text text =
        seam_ui_lettering(now->ui, now->node, is_empty ? widget->placeholder : widget->content);
    const float radius = fminf(now->radius, box.height / 4);
    const seam_canvas_box room = {box.x + text.size / 2, box.y, box.width - text.size, box.height};
    const float caret = is_typed ? width_before_caret(now) : 0;
    const float hidden = fmaxf(caret + 2 - room.width, 0);
    const bool from_right = seam_canvas_reads_from_right(now->ui->canvas, &text);
    const float start = from_right ? room.x + room.width + hidden : room.x - hidden;
    const seam_brush inside = seam_brush_between(&now->brush, room);
    text.anchor = (seam_vec2){from_right ? 1 : 0, 0.5F};
    text.color = is_empty ? now->theme->faint_text : now->theme->text;
    paint_track(now, box, chosen(widget->color, now->theme->control), radius);
    seam_brush_text(&inside, (seam_vec2){start, box.y + box.height / 2}, &text);
    if (is_typed) {
        const float x = from_right ? start - caret - 2 : start + caret;
        fill(now, (seam_canvas_box){x, box.y + box.height / 5, 2, 0.6F * box.height},
             now->theme->focus, 0);
    }
    paint_text(now, SEAM_ALIGN_START);
    paint_focus(now, grown(box, 3), radius + 3);
}

static void paint_stick(const painter *now)
{
    const seam_canvas_box box = now->node->box;
    seam_vec2 push;
    seam_ui_hold(now->ui, now->widget->id, &push);
    seam_canvas_box knob = grown(box, -0.28F * box.width);
    knob.x += push.x * box.width / 4;
    knob.y -= push.y * box.width / 4;
    seam_rgba base = chosen(now->widget->color, now->theme->panel);
    base.a /= 2;
    seam_brush_rectangle(&now->brush, box, (seam_canvas_paint){base, now->theme->border, 2},
                         box.width);
    fill(now, knob, now->is_held ? now->theme->text : now->theme->faint_text, box.width);
}

static void paint_widget(const painter *now)
{
    switch (now->widget->kind) {
    case SEAM_WIDGET_PANEL:
        paint_panel(now);
        break;
    case SEAM_WIDGET_IMAGE:
        paint_image(now);
        break;
    case SEAM_WIDGET_BUTTON:
        paint_button(now);
        break;
    case SEAM_WIDGET_TOGGLE:
        paint_toggle(now);
        break;
    case SEAM_WIDGET_BAR:
    case SEAM_WIDGET_SLIDER:
        paint_bar(now);
        break;
    case SEAM_WIDGET_FIELD:
        paint_field(now);
        break;
    case SEAM_WIDGET_STICK:
        paint_stick(now);
        break;
    default:
        paint_text(now, SEAM_ALIGN_START);
    }
}

// ---- A frame ----

static bool is_in_sight(const seam_ui_node *node)
{
    return node->box.y <= node->clip.y + node->clip.height &&
           node->box.y + node->box.height >= node->clip.y;
}

static void paint_all(seam_ui *ui)
{
    seam_vec2 mouse;
    const seam_ui_node *hovered = seam_ui_mouse_point(ui, &mouse) ? seam_ui_hit(ui, mouse) : NULL;
    const seam_ui_node *focused = ui->device != SEAM_DEVICE_TOUCH ? seam_ui_focused(ui) : NULL;
    if (ui->modal != 0) {
        const seam_canvas_box window = {0, 0, ui->size.x, ui->size.y};
        seam_brush_rectangle(&(seam_brush){ui, window, 1}, grown(window, 2),
                             (seam_canvas_paint){ui->theme.backdrop}, 0);
    }
    for (const seam_ui_node *node = ui->nodes + 1; node < ui->nodes + ui->count; node++) {
        const seam_widget *widget = &node->widget;
        const bool is_control = seam_ui_is_control(node);
        if (is_in_sight(node)) {
            paint_widget(&(painter){
                {ui, node->clip, widget->is_disabled ? 0.45F : 1},
                ui,
                &ui->theme,
                node,
                widget,
                widget->corner_radius > 0 ? widget->corner_radius : ui->theme.corner_radius,
                is_control && node == hovered,
                is_control && seam_ui_hold(ui, widget->id, NULL),
                node == focused,
            });
        }
    }
}

void seam_ui_draw(seam_ui *ui)
{
    if (ui->canvas == NULL) {
        return;
    }
    const seam_layer_size size = seam_canvas_size(ui->canvas);
    if (seam_ui_pass(ui, (seam_vec2){size.width, size.height}) && seam_brush_begin_frame(ui)) {
        paint_all(ui);
        seam_brush_end_frame(ui);
    }
}

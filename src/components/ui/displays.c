// Label, Image and ProgressBar: the widgets that only show something.
#include "components/ui/widgets.h"

#include <stdio.h>
#include <string.h>

// ---- Label ----

#define COMPONENT seam_ui_label

static const seam_field label_fields[] = {
    SEAM_CAPTION_FIELDS(caption, "color"),
    {SEAM_ROW(align, "align", ENUM), .choices = seam_align_names,
     .help = "Where its lines are from left to right."},
    SEAM_BASICS_FIELDS(basics),
};

static const seam_ui_label label_defaults = {.basics.visible = true, .align = SEAM_ALIGN_START};

const seam_type seam_ui_label_type = {
    SEAM_TYPE(seam_ui_label, "Label", label_fields),
    .defaults = &label_defaults,
    .help = "Words that are wrapped to the room that there is.",
};

static seam_ui_response describe_label(const seam_widget_call *call)
{
    const seam_ui_label *label = call->value;
    seam_widget widget = seam_captioned_widget(call, SEAM_WIDGET_LABEL, &label->caption);
    widget.align = label->align;
    return seam_ui_add(call->screen->ui, &widget);
}

static void check_label(seam_check *check, const void *value)
{
    const seam_caption *caption = &((const seam_ui_label *)value)->caption;
    seam_check_need_text(check, "text", caption->format != NULL ? caption->format : caption->text);
    seam_check_caption(check, caption);
}

const seam_widget_class seam_label_class = {&seam_ui_label_type, describe_label};

const seam_registration seam_ui_label_registration = {
    &seam_ui_label_type,
    .check = check_label,
    .area = "ui",
    .example =
        SEAM_JSON({"Health": {}, "Label": {"format": "Health: {Health.hp}", "anchor": "top"}}),
};

// ---- Image ----

#undef COMPONENT
#define COMPONENT seam_ui_picture

static const seam_field picture_fields[] = {
    SEAM_SKIN_FIELDS(image.),
    {SEAM_ROW(color, "color", RGBA), .help = "Tints the image."},
    SEAM_BASICS_FIELDS(basics),
};

static const seam_ui_picture picture_defaults = {
    .basics.visible = true, .image.zoom = 1, .color = {1, 1, 1, 1}};

const seam_type seam_ui_picture_type = {
    SEAM_TYPE(seam_ui_picture, "Image", picture_fields),
    .defaults = &picture_defaults,
    .help = "An image among widgets. It keeps its shape, unless it has a slice or both a width and "
            "a height.",
};

static seam_ui_response describe_picture(const seam_widget_call *call)
{
    const seam_ui_picture *picture = call->value;
    seam_widget widget = {SEAM_WIDGET_IMAGE, call->id, picture->basics.place,
                          .color = picture->color,
                          .image = seam_skin_image(call->screen->world, &picture->image)};
    // Clear black would stand for no tint.
    widget.color.r = widget.color.a > 0 ? widget.color.r : 1;
    return seam_ui_add(call->screen->ui, &widget);
}

static void check_picture(seam_check *check, const void *value)
{
    seam_check_need_text(check, "source", ((const seam_ui_picture *)value)->image.source);
}

const seam_widget_class seam_picture_class = {&seam_ui_picture_type, describe_picture};

const seam_registration seam_ui_picture_registration = {
    &seam_ui_picture_type,
    .check = check_picture,
    .area = "ui",
    .example = SEAM_JSON({"Image": {"source": "logo.png", "width": 240, "anchor": "top"}}),
};

// ---- ProgressBar ----

#undef COMPONENT
#define COMPONENT seam_ui_progress_bar

static const seam_field bar_fields[] = {
    {SEAM_ROW(value, "value", DOUBLE), .help = "How full it is, from 0 to max."},
    {SEAM_ROW(max, "max", DOUBLE), SEAM_IF_SET(max),
     .help = "The value at which it is full. Unset, that is the maximum beside its field, as "
             "Health.maxHp is for Health.hp, or else 1."},
    {SEAM_ROW(field, "field", STRING),
     .help = "A field, such as Health.hp, that it shows in place of value."},
    {SEAM_ROW(max_field, "maxField", STRING), .help = "A field that it takes in place of max."},
    {SEAM_ROW(color, "color", RGBA), .help = "The colour of its fill; clear black is the theme's."},
    SEAM_CAPTION_FIELDS(caption, "textColor"),
    SEAM_BASICS_FIELDS(basics),
};

static const seam_ui_progress_bar bar_defaults = {.basics.visible = true, .max = 1};

const seam_type seam_ui_progress_bar_type = {
    SEAM_TYPE(seam_ui_progress_bar, "ProgressBar", bar_fields),
    .defaults = &bar_defaults,
    .help = "A bar that fills from the left, with words beside it.",
};

static double shown_number(const seam_widget_call *call, const char *name, double own)
{
    const seam_ui_progress_bar *bar = call->value;
    seam_live_field field;
    if (seam_live_field_find(call->screen->world, call->entity,
                             seam_caption_target(call, &bar->caption), name, &field)) {
        seam_live_field_number(call->screen->world, &field, &own);
    }
    return own;
}

static double maximum_of(const seam_widget_call *call)
{
    const seam_ui_progress_bar *bar = call->value;
    const char *dot = bar->field != NULL ? strrchr(bar->field, '.') : NULL;
    if (bar->has_max || !seam_same_text(bar->max_field, NULL) || dot == NULL || dot[1] < 'a' ||
        dot[1] > 'z') {
        return shown_number(call, bar->max_field, bar->max);
    }
    char name[160];
    (void)snprintf(name, sizeof name, "%.*s.max%c%s", (int)(dot - bar->field), bar->field,
                   dot[1] - 'a' + 'A', dot + 2);
    return shown_number(call, name, bar->max);
}

static seam_ui_response describe_bar(const seam_widget_call *call)
{
    const seam_ui_progress_bar *bar = call->value;
    seam_widget widget = seam_captioned_widget(call, SEAM_WIDGET_BAR, &bar->caption);
    widget.value = shown_number(call, bar->field, bar->value);
    widget.maximum = maximum_of(call);
    widget.color = bar->color;
    return seam_ui_add(call->screen->ui, &widget);
}

static void check_bar(seam_check *check, const void *value)
{
    const seam_ui_progress_bar *bar = value;
    const seam_entity target = bar->caption.target;
    seam_check_caption(check, &bar->caption);
    seam_check_live_field(check, "field", bar->field, target, SEAM_FIELD_AS_NUMBER);
    seam_check_live_field(check, "maxField", bar->max_field, target, SEAM_FIELD_AS_NUMBER);
}

const seam_widget_class seam_progress_bar_class = {&seam_ui_progress_bar_type, describe_bar};

const seam_registration seam_ui_progress_bar_registration = {
    &seam_ui_progress_bar_type,
    .check = check_bar,
    .area = "ui",
    .example =
        SEAM_JSON({"Health": {}, "ProgressBar": {"field": "Health.hp", "anchor": "top-left"}}),
};

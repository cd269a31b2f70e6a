// Panel: a row or a column of widgets.
#include "components/ui/widgets.h"

#define COMPONENT seam_ui_panel

const char *const seam_anchor_names[] = {"auto",   "top-left",     "top",   "top-right",
                                         "left",   "center",       "right", "bottom-left",
                                         "bottom", "bottom-right", "fill",  NULL};
const char *const seam_align_names[] = {"stretch", "start", "center", "end", NULL};
static const char *const directions[] = {"column", "row", NULL};

static const seam_field fields[] = {
    {SEAM_ROW(direction, "direction", ENUM), .choices = directions,
     .help = "Whether its children follow each other down or to the right."},
    {SEAM_ROW(wrap, "wrap", BOOL),
     .help = "Whether a row that is full starts another line, rather than squeezes its children."},
    {SEAM_AMOUNT(padding, "padding"), SEAM_IF_SET(padding),
     .help = "The room around its children; unset, it is the theme's on a plate, and else none."},
    {SEAM_AMOUNT(gap, "gap"), SEAM_IF_SET(gap),
     .help = "The room between its children; unset, it is the theme's."},
    {SEAM_ROW(align, "align", ENUM), .choices = seam_align_names,
     .help = "Where its children are across its direction."},
    {SEAM_ROW(justify, "justify", ENUM), .choices = seam_align_names,
     .help = "Where its children are along its direction, when none of them grows."},
    {SEAM_ROW(plate, "plate", BOOL), SEAM_IF_SET(plate),
     .help =
         "Whether it has a background, which also keeps clicks from the game; unset, it has one "
         "if it is in no other panel, or has a color or an image."},
    {SEAM_ROW(color, "color", RGBA),
     .help = "The colour of its plate, or the tint of its image; clear black is the theme's."},
    {SEAM_ROW(image, "image", STRUCT), .type = &seam_skin_type,
     .help = "The image of its plate, in place of the theme's."},
    SEAM_BASICS_FIELDS(basics),
};

static const seam_ui_panel defaults = {.basics.visible = true, .wrap = true, .image.zoom = 1};

const seam_type seam_ui_panel_type = {
    SEAM_TYPE(seam_ui_panel, "Panel", fields),
    .defaults = &defaults,
    .help =
        "Lays out the widgets of its descendants in a column or a row, and scrolls when they do "
        "not fit.",
};

seam_widget seam_panel_widget(const seam_screen *screen, const seam_ui_panel *panel,
                              bool is_outermost)
{
    const seam_ui_theme *theme = seam_ui_get_theme(screen->ui);
    const bool is_dressed = panel->color.a > 0 || !seam_same_text(panel->image.source, NULL);
    const bool has_plate = panel->has_plate ? panel->plate : is_outermost || is_dressed;
    const float usual_padding = has_plate ? theme->padding : 0;
    return (seam_widget){
        .place = panel->basics.place,
        .color = panel->color,
        .image = seam_skin_image(screen->world, &panel->image),
        .has_plate = has_plate,
        // One that was given its height is a list, which a finger or the wheel can scroll.
        .takes_pointer = has_plate || panel->basics.place.height > 0,
        .is_row = panel->direction == SEAM_PANEL_ROW,
        .wraps = panel->wrap,
        .padding = panel->has_padding ? panel->padding : usual_padding,
        .gap = panel->has_gap ? panel->gap : theme->gap,
        .align = panel->align,
        .justify = panel->justify,
    };
}

/// The walk of the tree opens and closes it.
const seam_widget_class seam_panel_class = {&seam_ui_panel_type};

const seam_registration seam_ui_panel_registration = {
    &seam_ui_panel_type,
    .area = "ui",
    .example = SEAM_JSON({"Panel": {"anchor": "top-right", "direction": "row"},
                          "Label": {"text": "Level 1"}}),
};

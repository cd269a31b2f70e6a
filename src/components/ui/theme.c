// Theme: how all of a world's widgets look.
#include "components/sprite/sprite_files.h"
#include "components/ui/widgets.h"
#include "ui/internal.h"

#define COMPONENT seam_skin

static const seam_field skin_fields[] = {SEAM_SKIN_FIELDS()};
static const seam_skin skin_defaults = {.zoom = 1};
const seam_type seam_skin_type = {SEAM_TYPE(seam_skin, "Skin", skin_fields),
                                  .defaults = &skin_defaults};

seam_ui_image seam_skin_image(const seam_world *world, const seam_skin *skin)
{
    if (seam_same_text(skin->source, NULL) || seam_world_canvas(world) == NULL) {
        return (seam_ui_image){0};
    }
    return (seam_ui_image){seam_sprite_texture(world, skin->source, skin->pixelated), skin->slice,
                           skin->zoom};
}

#undef COMPONENT
#define COMPONENT seam_ui_style
#define LENGTH(member, name) SEAM_ROW(look.member, name, FLOAT), .minimum = 0, .maximum = 1000
#define COLOR(member, name) SEAM_ROW(look.member, name, RGBA)

static const seam_field fields[] = {
    {SEAM_ROW(font, "font", ASSET), .asset = SEAM_ASSET_FONT,
     .help = "The font of all widgets; unset, it is the scene's."},
    {LENGTH(font_size, "fontSize"), .help = "The size of their letters."},
    {SEAM_ROW(look.scale, "scale", FLOAT), .minimum = 0.1, .maximum = 10,
     .help = "Makes all of the UI larger or smaller."},
    {LENGTH(control_height, "controlHeight"),
     .help = "The least height of a button, a toggle, a slider or a text field."},
    {LENGTH(padding, "padding"), .help = "The room inside the edge of a plate."},
    {LENGTH(gap, "gap"), .help = "The room between two widgets."},
    {LENGTH(margin, "margin"), .help = "The room inside the edge of the window."},
    {LENGTH(corner_radius, "cornerRadius"), .help = "How round the corners are."},
    {COLOR(text, "textColor"), .help = "The colour of words."},
    {COLOR(faint_text, "faintColor"), .help = "The colour of placeholders and of lesser words."},
    {COLOR(panel, "panelColor"), .help = "The colour of a panel's plate."},
    {COLOR(border, "borderColor"), .help = "The colour of the line around that."},
    {COLOR(control, "controlColor"), .help = "The colour of buttons, tracks and text fields."},
    {COLOR(accent, "accentColor"), .help = "The colour of what is on or filled."},
    {COLOR(focus, "focusColor"), .help = "The colour of the ring around what has the focus."},
    {COLOR(backdrop, "backdropColor"), .help = "The colour that covers the game behind a Menu."},
    {SEAM_ROW(panel_image, "panelImage", STRUCT), .type = &seam_skin_type,
     .help = "The image of each panel's plate."},
    {SEAM_ROW(button_image, "buttonImage", STRUCT), .type = &seam_skin_type,
     .help = "The image of each button's plate."},
};

static const seam_ui_style defaults = {SEAM_UI_THEME_DEFAULTS, .panel_image.zoom = 1,
                                       .button_image.zoom = 1};

const seam_type seam_ui_style_type = {
    SEAM_TYPE(seam_ui_style, "Theme", fields),
    .defaults = &defaults,
    .help = "The look of all widgets, and of the Scoreboard, the Round and the hints.",
};

void seam_screen_apply_theme(const seam_screen *screen)
{
    const seam_ui_style *style =
        SEAM_GET(screen->world, seam_query_oldest(screen->themes), seam_ui_style);
    style = style != NULL ? style : &defaults;
    seam_ui_theme theme = style->look;
    theme.font = seam_world_font(screen->world, style->font);
    theme.panel_image = seam_skin_image(screen->world, &style->panel_image);
    theme.button_image = seam_skin_image(screen->world, &style->button_image);
    seam_ui_set_theme(screen->ui, &theme);
}

const seam_registration seam_ui_style_registration = {
    &seam_ui_style_type,
    .is_unique = true,
    .area = "ui",
    .example = SEAM_JSON({"Theme": {"accentColor": "#e0559a", "cornerRadius": 0}}),
};

// What the components of the UI share.
#ifndef SEAM_COMPONENTS_UI_WIDGETS_H
#define SEAM_COMPONENTS_UI_WIDGETS_H

#include "base/internal.h"
#include "components/shared.h"

#include <seam/components/field_path.h>

enum {
    SEAM_WIDGET_CLASSES = 9
};

/// The UI of a world, and what its components keep between passes.
typedef struct seam_screen {
    seam_world *world;
    seam_system *system;
    seam_ui *ui;
    seam_query *queries[SEAM_WIDGET_CLASSES]; ///< Of each class.
    seam_query *menus, *themes;
    struct seam_screen_root *roots;
    uint32_t root_capacity;
    char *text; ///< The last caption that was formatted.
    uint32_t text_capacity;

    bool holds_pause;
    seam_index_map met_menus; ///< The hashes of the names of those that open once.

    /// The action that the next control is bound to, or NULL, and the widget that asked.
    const char *rebound_action;
    seam_entity rebinder;
    float seconds_to_rebind;
    float driven[SEAM_MAX_ACTIONS]; ///< By the controls on the screen.
    bool was_touched;
} seam_screen;

seam_screen *seam_screen_of(const seam_world *world);

/// One widget component of one entity, in a pass.
typedef struct seam_widget_call {
    seam_screen *screen;
    seam_entity entity;
    const void *value;
    uint64_t id;
} seam_widget_call;

/// How a component whose struct starts with seam_widget_basics is shown.
typedef struct seam_widget_class {
    const seam_type *type;
    seam_ui_response (*describe)(const seam_widget_call *call);
    /// Optional. It runs after the pass, so it may change the world.
    void (*react)(const seam_widget_call *call, const seam_ui_response *response);
} seam_widget_class;

extern const seam_widget_class seam_panel_class, seam_label_class, seam_picture_class,
    seam_progress_bar_class, seam_button_class, seam_toggle_class, seam_slider_class,
    seam_text_field_class, seam_bindings_class;
extern const seam_widget_class *const seam_widget_classes[SEAM_WIDGET_CLASSES];

// tree.c
/// The source of all the entities' widgets.
void seam_screen_describe(void *screen, seam_ui *ui);

// panel.c
/// `is_outermost` decides whether it has a plate, unless it says.
seam_widget seam_panel_widget(const seam_screen *screen, const seam_ui_panel *panel,
                              bool is_outermost);

// menu.c
/// The menu that is shown, or null.
seam_entity seam_menus_top(const seam_screen *screen);
/// Follows each menu's `open`, with its events and its pause.
void seam_menus_settle(seam_screen *screen);
void seam_menu_set_open(seam_screen *screen, seam_entity menu, bool is_open);
/// Returns whether the control opened or closed one.
bool seam_menus_take_control(seam_screen *screen, const char *control);
bool seam_menus_have_action(const seam_screen *screen, const char *action);

// theme.c
void seam_screen_apply_theme(const seam_screen *screen);
seam_ui_image seam_skin_image(const seam_world *world, const seam_skin *skin);

// live_fields.c
/// A field that a widget names, on the entity that has it.
typedef struct seam_live_field {
    seam_entity holder;
    seam_field_path path;
    const char *key; ///< Of a map, with which the name ends; or NULL.
} seam_live_field;

/// False for a name that is empty or wrong. The field borrows the name.
bool seam_live_field_find(seam_world *world, seam_entity entity, seam_entity target,
                          const char *name, seam_live_field *field);
bool seam_live_field_number(const seam_world *world, const seam_live_field *field, double *number);
const char *seam_live_field_text(const seam_world *world, const seam_live_field *field,
                                 seam_field_text *room);
void seam_check_live_field(seam_check *check, const char *field, const char *name,
                           seam_entity target, seam_field_use use);
void seam_check_caption(seam_check *check, const seam_caption *caption);
/// Null if it names none. While no entity has its tag it is the widget's own, so that the widget
/// does not show a stranger's fields.
seam_entity seam_caption_target(const seam_widget_call *call, const seam_caption *caption);
/// A widget with the place and the words of a component. Its text lasts until the next such call.
seam_widget seam_captioned_widget(const seam_widget_call *call, seam_widget_kind kind,
                                  const seam_caption *caption);

// links.c
extern const seam_system_desc seam_links_system;
/// Each gives the linked value, or `own` while there is none.
double seam_link_number(const seam_widget_call *call, const seam_value_link *link, double own);
const char *seam_link_text(const seam_widget_call *call, const seam_value_link *link,
                           const char *own, seam_field_text *room);
/// Each gives a value that the player chose to the control's own field, to its setting and to the
/// field that it names.
void seam_link_set_number(const seam_widget_call *call, const seam_type *type, double number);
void seam_link_set_text(const seam_widget_call *call, const char *text);
void seam_check_link(seam_check *check, const seam_control_basics *control,
                     const seam_value_link *link, seam_field_use use);

// actions.c
/// Whether a component, a menu, the scene or the game's code has a use for an action.
bool seam_screen_uses_action(const seam_screen *screen, const char *action);
/// Whether a control is bound to such an action, other than those of menus.
bool seam_screen_plays_with(const seam_screen *screen, const char *control);
void seam_check_action(seam_check *check, const char *field, const char *action);

// bindings.c
/// Returns whether the event was for a Bindings that waits for a control.
bool seam_bindings_take_event(seam_screen *screen, const seam_input_event *event,
                              const char *control);
void seam_bindings_advance(seam_screen *screen, float seconds);

// touch_controls.c
void seam_touch_controls_describe(void *screen, seam_ui *ui);
/// Gives the actions what the fingers are doing.
void seam_touch_controls_drive(seam_screen *screen);

// ---- Field tables, for a file that has defined COMPONENT ----

extern const char *const seam_anchor_names[];
extern const char *const seam_align_names[];
extern const seam_type seam_skin_type;

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are members.
#define SEAM_BASICS_FIELDS(basics)                                                                 \
    {SEAM_ROW(basics.place.anchor, "anchor", ENUM), .choices = seam_anchor_names,                  \
     .help = "The part of the window, or of its panel, that it keeps to. With auto it follows "    \
             "its siblings, or is in the middle of the window."},                                  \
    {SEAM_ROW(basics.place.offset, "offset", VEC2),                                                \
     .help = "How far right and down it is moved from there."},                                    \
    {SEAM_AMOUNT(basics.place.width, "width"), .help = "Its width; 0 fits what it holds."},        \
    {SEAM_AMOUNT(basics.place.height, "height"), .help = "Its height; 0 fits what it holds."},     \
    {SEAM_AMOUNT(basics.place.grow, "grow"),                                                       \
     .help = "Its share of the room that is left over in its row or column."},                     \
    {SEAM_ROW(basics.visible, "visible", BOOL), .help = "Whether it is shown, and takes up room."}

#define SEAM_CAPTION_FIELDS(caption, color_name)                                                   \
    {SEAM_ROW(caption.text, "text", STRING), .help = "Its words."},                                \
    {SEAM_ROW(caption.format, "format", STRING),                                                   \
     .help = "Words in place of text, in which each {Component.field} is that field's value."},    \
    {SEAM_ROW(caption.target, "target", ENTITY),                                                   \
     .help = "The entity whose fields it names; unset, it is the nearest or the oldest that has "  \
             "the component."},                                                                    \
    {SEAM_ROW(caption.target_tag, "targetTag", STRING),                                            \
     .help = "Without a target, that is the oldest active entity with this tag."},                 \
    {SEAM_ROW(caption.size, "size", FLOAT), .minimum = 0, .maximum = 1000,                         \
     .help = "The size of its letters; 0 is the theme's."},                                        \
    {SEAM_ROW(caption.color, color_name, RGBA),                                                    \
     .help = "The colour of its letters; clear black is the theme's."},                            \
    {SEAM_ROW(caption.font, "font", ASSET), .asset = SEAM_ASSET_FONT,                              \
     .help = "The font of its letters; unset, it is the theme's."}

/// `skin` is a member and its dot, or nothing.
#define SEAM_SKIN_FIELDS(skin)                                                                     \
    {SEAM_ROW(skin source, "source", ASSET), .asset = SEAM_ASSET_IMAGE, .help = "The image file."},\
    {SEAM_AMOUNT(skin slice, "slice"),                                                             \
     .help = "For a nine-slice, the texels at each edge that do not stretch across it."},          \
    {SEAM_ROW(skin zoom, "zoom", FLOAT), .minimum = 0.01, .maximum = 1000,                         \
     .help = "The size of a texel that is not stretched."},                                        \
    {SEAM_ROW(skin pixelated, "pixelated", BOOL), .help = "Whether texels show as squares."}
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

#endif

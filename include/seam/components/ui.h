// Widgets as entities. docs/ui.md shows how to make a menu of them.
//
// The descendants of an entity with a Panel or a Menu are laid out in it, in their order. Any other
// widget stands at an anchor of the window. No Transform is used. Start each struct from its
// table's `defaults`.
#ifndef SEAM_COMPONENTS_UI_H
#define SEAM_COMPONENTS_UI_H

#include <seam/ecs.h>
#include <seam/ui.h>

SEAM_BEGIN_DECLARATIONS

/// The UI that shows them, to which a system may add a source of its own. NULL before the
/// components are installed.
SEAM_API seam_ui *seam_world_ui(const seam_world *world);

/// Adds a source to that UI, whose `user` is the system, as its `initialize` would; and takes it
/// away, as its `shutdown` must. In a world that has no UI they succeed and do nothing.
SEAM_API bool seam_system_add_ui(seam_system *system, seam_ui_source describe);
SEAM_API void seam_system_remove_ui(const seam_system *system, seam_ui_source describe);

/// Where an entity's first widget was last laid out, in the window's units. False if it was not.
SEAM_API bool seam_entity_widget_box(const seam_world *world, seam_entity entity,
                                     seam_canvas_box *box);

/// The first member of each widget.
typedef struct seam_widget_basics {
    seam_ui_place place;
    bool visible;
} seam_widget_basics;

/// The words of a widget.
typedef struct seam_caption {
    const char *text;
    const char *format;     ///< In place of `text`: see seam_entity_format.
    seam_entity target;     ///< Whose fields the widget shows or sets.
    const char *target_tag; ///< Without a target, that is the oldest entity with this tag.
    float size;             ///< 0 is the theme's.
    seam_rgba color;        ///< All zero is the theme's.
    const char *font;
} seam_caption;

/// An image file, perhaps as a nine-slice.
typedef struct seam_skin {
    const char *source;
    float slice, zoom;
    bool pixelated;
} seam_skin;

/// Writes `format` with each `{Component.field}` replaced by that field's value, as snprintf does,
/// and returns the length of all of it. `{Round.seconds:1}` has one decimal, and `{{` is a brace.
/// The field is that of `target`; or with null that of the entity, of its nearest ancestor that has
/// the component, or of the oldest entity that has.
SEAM_API size_t seam_entity_format(seam_world *world, seam_entity entity, seam_entity target,
                                   const char *format, char *text, size_t size);

// ---- Containers ----

typedef enum seam_panel_direction {
    SEAM_PANEL_COLUMN,
    SEAM_PANEL_ROW,
} seam_panel_direction;

/// "Panel". What does not fit from top to bottom scrolls.
typedef struct seam_ui_panel {
    seam_widget_basics basics;
    seam_panel_direction direction;
    bool wrap;
    bool has_padding, has_gap, has_plate, plate;
    float padding, gap;
    seam_ui_align align, justify;
    seam_rgba color;
    seam_skin image;
} seam_ui_panel;

/// "Menu": a panel that has the window, and all input, while it is open.
typedef struct seam_ui_menu {
    const char *title;
    bool open, closable, pause, once;
    const char *action;  ///< Opens and closes it.
    const char *open_on; ///< An event.
    int32_t order;       ///< Of the open ones, the highest is shown. 0 while it is closed.
} seam_ui_menu;

// ---- What is shown ----

/// "Label".
typedef struct seam_ui_label {
    seam_widget_basics basics;
    seam_caption caption;
    seam_ui_align align;
} seam_ui_label;

/// "Image".
typedef struct seam_ui_picture {
    seam_widget_basics basics;
    seam_skin image;
    seam_rgba color;
} seam_ui_picture;

/// "ProgressBar".
typedef struct seam_ui_progress_bar {
    seam_widget_basics basics;
    seam_caption caption;
    double value, max;
    const char *field, *max_field; ///< In place of those two.
    seam_rgba color;
    bool has_max;
} seam_ui_progress_bar;

// ---- Controls ----

/// What each control starts with.
typedef struct seam_control_basics {
    seam_widget_basics basics;
    seam_caption caption;
    bool enabled, focusable;
    seam_rgba color;
} seam_control_basics;

/// Where a control's value is kept besides. Either may be NULL.
typedef struct seam_value_link {
    const char *setting; ///< "volume.master", ".music" or ".effects", "fullscreen", or any other.
    const char *field;   ///< Of the caption's `target`.
} seam_value_link;

/// "Button".
typedef struct seam_ui_button {
    seam_control_basics control;
    const char *emit;    ///< About the caption's `target`, or else the button.
    const char *payload; ///< Of that event, as JSON.
    seam_entity open;    ///< A Menu.
    bool close;          ///< The Menu that it is in.
    seam_skin image;
} seam_ui_button;

/// "Toggle".
typedef struct seam_ui_toggle {
    seam_control_basics control;
    seam_value_link link;
    bool on;
} seam_ui_toggle;

/// "Slider".
typedef struct seam_ui_slider {
    seam_control_basics control;
    seam_value_link link;
    double value, min, max, step;
} seam_ui_slider;

/// "TextField".
typedef struct seam_ui_text_field {
    seam_control_basics control;
    seam_value_link link;
    const char *value, *placeholder;
    int32_t max_length;
    const char *emit; ///< At Enter.
} seam_ui_text_field;

/// "Bindings": a row for each action, in which the player gives it another control.
typedef struct seam_ui_bindings {
    seam_widget_basics basics;
    seam_list actions; ///< Of names. With none, those that the game uses.
    seam_map labels;   ///< From names to words.
    const char *prompt, *reset_text;
} seam_ui_bindings;

/// "Theme". The oldest one counts.
typedef struct seam_ui_style {
    seam_ui_theme look; ///< Its font and its images are not used.
    const char *font;
    seam_skin panel_image, button_image;
} seam_ui_style;

/// Of ui.changed: a toggle's or a slider's `value`, or a text field's `text`.
typedef struct seam_ui_change_payload {
    double value;
    const char *text;
} seam_ui_change_payload;

SEAM_API extern const seam_type seam_ui_panel_type;
SEAM_API extern const seam_type seam_ui_menu_type;
SEAM_API extern const seam_type seam_ui_label_type;
SEAM_API extern const seam_type seam_ui_picture_type;
SEAM_API extern const seam_type seam_ui_progress_bar_type;
SEAM_API extern const seam_type seam_ui_button_type;
SEAM_API extern const seam_type seam_ui_toggle_type;
SEAM_API extern const seam_type seam_ui_slider_type;
SEAM_API extern const seam_type seam_ui_text_field_type;
SEAM_API extern const seam_type seam_ui_bindings_type;
SEAM_API extern const seam_type seam_ui_style_type;
SEAM_API extern const seam_type seam_ui_change_payload_type;

SEAM_END_DECLARATIONS

#endif

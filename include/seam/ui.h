// Widgets that are laid out in rows and columns, follow the window, and take the pointer, fingers,
// keys and gamepads. docs/ui.md describes them.
//
// Nothing here is kept from one pass to the next but the focus and how far each panel is scrolled.
// A *source* describes its widgets anew whenever the UI needs them, and learns there what the
// player did:
//
//     static void describe(void *user, seam_ui *ui)
//     {
//         if (seam_ui_add(ui, &(seam_widget){SEAM_WIDGET_BUTTON, .text = "Play"}).was_pressed) {
//             start_playing(user);
//         }
//     }
//
// The components of <seam/components/ui.h> are such a source, and seam_world_ui gives their UI.
#ifndef SEAM_UI_H
#define SEAM_UI_H

#include <seam/canvas.h>
#include <seam/input.h>

SEAM_BEGIN_DECLARATIONS

typedef struct seam_ui seam_ui;

// ---- Widgets ----
//
// Lengths are in the UI's units. One is a unit of the window up to 1280 x 720, more in a larger
// window, and less in one that is under 360 wide or high.

typedef enum seam_widget_kind {
    SEAM_WIDGET_PANEL,
    SEAM_WIDGET_LABEL,
    SEAM_WIDGET_IMAGE,
    SEAM_WIDGET_BAR,
    SEAM_WIDGET_BUTTON,
    SEAM_WIDGET_TOGGLE,
    SEAM_WIDGET_SLIDER,
    SEAM_WIDGET_FIELD,
    SEAM_WIDGET_STICK, ///< For a thumb: see seam_ui_hold.
} seam_widget_kind;

/// A part of the window, or of the parent. Widgets at one part of the window stand in a column,
/// which moves aside for those at the other parts.
typedef enum seam_ui_anchor {
    SEAM_ANCHOR_AUTO, ///< The next place in its parent, or with none the centre of the window.
    SEAM_ANCHOR_TOP_LEFT,
    SEAM_ANCHOR_TOP,
    SEAM_ANCHOR_TOP_RIGHT,
    SEAM_ANCHOR_LEFT,
    SEAM_ANCHOR_CENTER,
    SEAM_ANCHOR_RIGHT,
    SEAM_ANCHOR_BOTTOM_LEFT,
    SEAM_ANCHOR_BOTTOM,
    SEAM_ANCHOR_BOTTOM_RIGHT,
    SEAM_ANCHOR_FILL,
} seam_ui_anchor;

typedef struct seam_ui_place {
    seam_ui_anchor anchor;
    float width, height; ///< 0 fits the content. Each gives way where there is no room.
    float grow;          ///< Its share of what is left over along its parent's row or column.
    seam_vec2 offset;    ///< Moves it right and down, and nothing else with it but its children.
} seam_ui_place;

typedef enum seam_ui_align {
    SEAM_ALIGN_STRETCH, ///< Where nothing can be stretched, it counts as the start.
    SEAM_ALIGN_START,
    SEAM_ALIGN_CENTER,
    SEAM_ALIGN_END,
} seam_ui_align;

typedef struct seam_ui_image {
    seam_canvas_texture texture; ///< Null is none.
    float slice; ///< The texels at each edge that do not stretch across it, for a nine-slice.
    float zoom;  ///< Units to a texel. 0 means 1.
} seam_ui_image;

/// The zero value is a column that shows nothing of its own. A colour that is all zero is the
/// theme's. Text is copied, and may be NULL.
typedef struct seam_widget {
    seam_widget_kind kind;
    /// Tells it from the others between passes. 0 goes by its place in its parent, which does for
    /// as long as no sibling before it comes or goes.
    uint64_t id;
    seam_ui_place place;

    const char *text; ///< Beside a toggle, a slider, a bar or a field, it is their label.
    float text_size;  ///< 0 is the theme's.
    seam_rgba text_color;
    seam_canvas_font font; ///< Null is the theme's.
    bool cuts_text;        ///< A line that is too long is cut off, and not wrapped.

    seam_rgba color;       ///< Of a plate, or the fill of a bar. It tints an image.
    seam_ui_image image;   ///< What an image shows, or a plate in place of the theme's.
    float corner_radius;   ///< 0 is the theme's.
    bool has_plate;        ///< Of a panel. A button always has one.
    bool takes_pointer;    ///< Of a panel: a press on it does not reach the game.
    bool is_row, wraps;    ///< Of a panel. A row that wraps starts another line when it is full.
    float padding, gap;    ///< Of a panel: around its children, and between them.
    seam_ui_align align;   ///< Of a panel's children across its direction, or of a widget's text.
    seam_ui_align justify; ///< Of a panel's children along its direction.
    /// Of a panel with no parent. The last such one hides all the others and takes all input.
    bool is_modal;

    double value;            ///< Of a bar or a slider. For a toggle, 0 is off.
    double minimum, maximum; ///< Of a bar or a slider.
    double step;             ///< Of a slider. With 0 it is smooth, and a key moves it a twentieth.
    const char *content;     ///< What a field holds, or what a bar or a slider says.
    const char *placeholder; ///< What an empty field says.
    uint32_t max_length;     ///< Of a field, in characters. 0 means 1,024.
    bool is_disabled;
    bool no_focus; ///< Only the pointer and fingers work it.
} seam_widget;

/// What the player did to a widget. Each act is told once, to the pass that follows it at once.
typedef struct seam_ui_response {
    bool was_pressed;   ///< A button; or a field, by Enter.
    bool was_changed;   ///< A toggle or a slider, to `value`; or a field, to `content`.
    bool was_dismissed; ///< A modal panel, by Escape or a pad's east button.
    double value;
    const char *content; ///< Valid until the next event.

    // These are as it was last laid out, which may have been for a picture: use them for looks.
    bool is_hovered;
    seam_canvas_box box;
    float scroll;
} seam_ui_response;

/// For a source's `describe`. A panel that is begun holds all that is added until its end. A widget
/// for which there is no memory is left out, with an error.
SEAM_API seam_ui_response seam_ui_add(seam_ui *ui, const seam_widget *widget);
SEAM_API seam_ui_response seam_ui_begin(seam_ui *ui, const seam_widget *panel);
SEAM_API void seam_ui_end(seam_ui *ui);

/// Adds key caps with their labels at the bottom left, unless the player is on a touch screen.
SEAM_API void seam_ui_add_hints(seam_ui *ui, const seam_control_hint *hints, uint32_t count);

// ---- The theme ----

/// Start from seam_ui_theme_defaults().
typedef struct seam_ui_theme {
    seam_canvas_font font;
    float font_size;
    float control_height; ///< The least of a button, a toggle, a slider or a field.
    float padding, gap;   ///< For panels that want the usual ones.
    float margin;         ///< Between the window's edge and what is anchored there.
    float corner_radius;
    float scale; ///< Multiplies the size of a unit.
    seam_rgba text, faint_text, panel, border, control, accent, focus, backdrop;
    seam_ui_image panel_image, button_image;
} seam_ui_theme;

SEAM_API seam_ui_theme seam_ui_theme_defaults(void);
SEAM_API void seam_ui_set_theme(seam_ui *ui, const seam_ui_theme *theme);
/// Valid while the UI lives.
SEAM_API const seam_ui_theme *seam_ui_get_theme(const seam_ui *ui);

// ---- Sources ----

/// It may run several times in a frame. A source must describe the same widgets for the same state
/// of the game, or a recording will not replay.
typedef void (*seam_ui_source)(void *user, seam_ui *ui);

/// Sources describe in the order in which they were added. Adding fails only for want of memory.
SEAM_API bool seam_ui_add_source(seam_ui *ui, seam_ui_source describe, void *user);
SEAM_API void seam_ui_remove_source(seam_ui *ui, seam_ui_source describe, const void *user);

// ---- What the player is doing ----

typedef enum seam_ui_device {
    SEAM_DEVICE_KEYBOARD, ///< Or the mouse.
    SEAM_DEVICE_PAD,
    SEAM_DEVICE_TOUCH,
} seam_ui_device;

/// What the player last used.
SEAM_API seam_ui_device seam_ui_get_device(const seam_ui *ui);

/// Whether a finger or the pointer went down on the widget with this id, and is still down. For a
/// stick, `push` (which may be NULL) gets how far right and up it is, at most 1 from its centre.
SEAM_API bool seam_ui_hold(const seam_ui *ui, uint64_t id, seam_vec2 *push);

/// As of the last pass: whether a modal panel is shown, and whether a field wants typed text.
SEAM_API bool seam_ui_is_modal(const seam_ui *ui);
SEAM_API bool seam_ui_wants_text(const seam_ui *ui);

/// Where the widget with this id was last laid out, in the window's units. False if it was not.
SEAM_API bool seam_ui_find(const seam_ui *ui, uint64_t id, seam_canvas_box *box);

// ---- A UI of your own. A world's own is made, fed and drawn for you. ----

typedef struct seam_ui_desc {
    seam_context context;
    const char *layer; ///< Borrowed: the canvas's screen layer to draw on. NULL is its first.
    bool is_unscaled;  ///< A unit is the window's, at any size.
} seam_ui_desc;

/// NULL for want of memory. Destroy it before its canvas.
SEAM_API seam_ui *seam_ui_create(const seam_ui_desc *desc, seam_error *error);
SEAM_API void seam_ui_destroy(seam_ui *ui);

/// The canvas that it measures text with and draws on. Without one it guesses the size of text, and
/// works unseen.
SEAM_API void seam_ui_set_canvas(seam_ui *ui, seam_canvas *canvas);

/// Call it before each batch of events, with the size of their window. Keys that are held repeat as
/// `seconds` pass.
SEAM_API void seam_ui_advance(seam_ui *ui, seam_vec2 window, float seconds);

/// Returns whether the event was the UI's, and so is not the game's. A key or a pad's event that
/// `is_spoken_for` is left to the game, unless a panel is modal or a field is being typed in.
SEAM_API bool seam_ui_take_event(seam_ui *ui, const seam_input_event *event, bool is_spoken_for);

/// Lays the widgets out for the canvas, and puts them on it. It changes nothing that an event would
/// meet, and allocates only for more widgets or text than ever before.
SEAM_API void seam_ui_draw(seam_ui *ui);

SEAM_END_DECLARATIONS

#endif

// A UI's state, shared by the files of this folder.
#ifndef SEAM_UI_UI_H
#define SEAM_UI_UI_H

#include "base/internal.h"
#include "ui/internal.h"

enum {
    /// The first nodes are the columns at the window's anchors, each at its anchor's number. That
    /// of SEAM_ANCHOR_AUTO stays empty, so 0 can mean no node.
    SEAM_UI_ZONES = SEAM_ANCHOR_FILL + 1,
    SEAM_UI_MOUSE = SEAM_MAX_FINGERS,
    SEAM_UI_MOST_SCREENS = 16,
    SEAM_UI_MOST_SCROLLS = 32,
};

/// A widget in one pass. Its children come after it.
typedef struct seam_ui_node {
    seam_widget widget;
    uint32_t strings[3]; ///< Where its text, content and placeholder are among the pass's.
    uint32_t parent, first_child, last_child, next, child_count;

    float text_width;  ///< Unwrapped.
    seam_vec2 natural; ///< The size that it asks for. The height is for the width that it got.
    float content_height;
    float scroll;
    seam_canvas_box box;
    seam_canvas_box clip; ///< What the panels that scroll around it let show.
} seam_ui_node;

/// A finger, or the mouse, from going down on the UI until it comes up.
typedef struct seam_ui_grip {
    bool is_down;
    uint64_t control, scroller; ///< Either may be 0.
    seam_vec2 start, position;
    bool is_dragging, is_scrolling;
    seam_vec2 push;
    double minimum, maximum, step; ///< Of a slider, whose range may follow its value.
} seam_ui_grip;

/// The widgets under no modal panel, or under one that is open or was left for another.
typedef struct seam_ui_screen {
    uint64_t modal, focus;
} seam_ui_screen;

typedef struct seam_ui_scroll {
    uint64_t panel;
    uint32_t screen;
    float offset;
} seam_ui_scroll;

typedef enum seam_ui_intent {
    SEAM_UI_NOTHING,
    SEAM_UI_LEFT,
    SEAM_UI_RIGHT,
    SEAM_UI_UP,
    SEAM_UI_DOWN,
    SEAM_UI_NEXT,
    SEAM_UI_PREVIOUS,
    SEAM_UI_ERASE_BACK,
    SEAM_UI_ERASE_ON, ///< The last of those that repeat.
    SEAM_UI_HOME,
    SEAM_UI_END,
    SEAM_UI_ACCEPT,
    SEAM_UI_BACK,
} seam_ui_intent;

typedef struct seam_ui_describer {
    seam_ui_source describe;
    void *user;
} seam_ui_describer;

struct seam_ui {
    seam_ui_desc desc;
    seam_ui_theme theme;
    seam_ui_describer *sources;
    uint32_t source_count, source_capacity;

    // The last pass.
    seam_ui_node *nodes;
    uint32_t count, capacity;
    uint32_t last_count; ///< Nodes below it still have their boxes until they are written over.
    seam_text_buffer strings;
    uint32_t open;    ///< The panel that is being filled, or 0.
    uint32_t skipped; ///< How many panels are open that were left out.
    uint32_t modal;
    bool is_describing;
    bool is_fresh; ///< Events may use the pass.
    float scale;
    seam_vec2 size;

    // What events change.
    seam_vec2 window;
    seam_ui_device device;
    seam_ui_screen screens[SEAM_UI_MOST_SCREENS];
    uint32_t top_screen;
    seam_ui_scroll scrolls[SEAM_UI_MOST_SCROLLS];
    uint32_t scroll_count;
    seam_ui_grip grips[SEAM_UI_MOUSE + 1];
    seam_vec2 mouse; ///< In the window's units.
    bool has_mouse, is_mouse_locked, shift_is_down;
    seam_ui_intent leaning[2]; ///< Of the left stick, along each axis.
    seam_ui_intent repeating;
    float seconds_to_repeat;
    uint64_t edited_field;
    uint32_t caret; ///< In bytes, from the end of the content.
    seam_text_buffer edited;
    uint64_t answered;
    seam_ui_response answer;

    // What is on the canvas.
    seam_canvas *canvas;
    seam_canvas_node root;
    seam_canvas_node *painted;
    uint32_t painted_count, painted_capacity, painted_used;
};

#define SEAM_FOR_EACH_UI_CHILD(child, ui, node)                                                    \
    for (seam_ui_node * (child) = &(ui)->nodes[(node)->first_child]; (child) != (ui)->nodes;       \
         (child) = &(ui)->nodes[(child)->next])

static inline bool seam_box_holds(seam_canvas_box box, seam_vec2 point)
{
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
           point.y < box.y + box.height;
}

/// How far a panel can be scrolled.
static inline float seam_ui_overflow(const seam_ui_node *node)
{
    const float excess = node->content_height - node->box.height;
    return excess > 0.5F ? excess : 0;
}

// ui.c
/// Describes the widgets and lays them out, for a window. False for want of memory.
bool seam_ui_pass(seam_ui *ui, seam_vec2 window);
/// NULL when the last pass had no such widget.
const seam_ui_node *seam_ui_node_of(const seam_ui *ui, uint64_t id);
/// Makes the last pass the one that events meet.
bool seam_ui_refresh(seam_ui *ui);
/// Tells a widget's source what the player did. No node of before is valid afterwards.
void seam_ui_tell(seam_ui *ui, const seam_ui_node *node, seam_ui_response response);

// screens.c
void seam_ui_follow_modal(seam_ui *ui);
bool seam_ui_is_control(const seam_ui_node *node);
bool seam_ui_can_focus(const seam_ui_node *node);
/// The one that was given the focus, or else the first that can have it, or NULL.
const seam_ui_node *seam_ui_focused(const seam_ui *ui);
void seam_ui_focus(seam_ui *ui, const seam_ui_node *node);
float seam_ui_scroll_of(const seam_ui *ui, uint64_t panel);
/// The boxes follow in the next pass.
void seam_ui_scroll_by(seam_ui *ui, const seam_ui_node *panel, float distance);
/// The nearest panel that can be scrolled, from this node up; or NULL.
const seam_ui_node *seam_ui_scroller(const seam_ui *ui, const seam_ui_node *node);

// metrics.c
seam_canvas_text seam_ui_lettering(const seam_ui *ui, const seam_ui_node *node, const char *text);
seam_vec2 seam_ui_measure(const seam_ui *ui, const seam_canvas_text *text);
/// Of a widget that is no panel. The first also finds the width of its text.
float seam_ui_natural_width(const seam_ui *ui, seam_ui_node *node);
float seam_ui_natural_height(const seam_ui *ui, const seam_ui_node *node);
/// The parts of a widget that has its box: where its text goes, as it is wrapped there, and where
/// its switch, track or content goes.
seam_canvas_box seam_ui_text_box(const seam_ui *ui, const seam_ui_node *node);
seam_canvas_text seam_ui_wrapped_text(const seam_ui *ui, const seam_ui_node *node);
seam_canvas_box seam_ui_control_box(const seam_ui *ui, const seam_ui_node *node);

// layout.c
void seam_ui_lay_out(seam_ui *ui);

// controls.c
/// Does what a click does.
void seam_ui_activate(seam_ui *ui, const seam_ui_node *node);
void seam_ui_slide_to(seam_ui *ui, const seam_ui_node *slider, double value);
/// The field that typed text goes to, or NULL.
const seam_ui_node *seam_ui_typed_field(const seam_ui *ui);
/// In bytes from the start of its content.
uint32_t seam_ui_caret(const seam_ui *ui, const seam_ui_node *field);
void seam_ui_type(seam_ui *ui, const seam_ui_node *field, uint32_t character);
/// Returns whether the intent means anything in a field.
bool seam_ui_edit(seam_ui *ui, const seam_ui_node *field, seam_ui_intent intent);

// pointer.c
/// The foremost widget that takes the pointer at a point, or NULL.
const seam_ui_node *seam_ui_hit(const seam_ui *ui, seam_vec2 point);
/// The one under the mouse, while that is in use.
bool seam_ui_mouse_point(const seam_ui *ui, seam_vec2 *point);
bool seam_ui_take_pointer(seam_ui *ui, const seam_input_event *event);

// keys.c
bool seam_ui_take_key(seam_ui *ui, const seam_input_event *event, bool is_spoken_for);
void seam_ui_repeat_keys(seam_ui *ui, float seconds);

#endif

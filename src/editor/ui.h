// Controls that are drawn anew in each frame, over nodes of the canvas that are kept.
#ifndef SEAM_EDITOR_UI_H
#define SEAM_EDITOR_UI_H

#include <seam/canvas.h>
#include <seam/input.h>

#define SEAM_UI_ROW 20.0F
#define SEAM_UI_PADDING 8.0F

typedef struct seam_ui_box {
    float x, y, width, height;
} seam_ui_box;

typedef struct seam_ui_nodes {
    seam_canvas_node *nodes;
    uint32_t capacity, made, used;
} seam_ui_nodes;

typedef struct seam_ui_range {
    double low, high;
    double step; ///< A power of ten.
} seam_ui_range;

typedef struct seam_ui {
    seam_canvas *canvas;
    seam_allocator allocator;
    seam_canvas_node root;
    seam_ui_nodes plates, texts;

    seam_vec2 pointer, press;
    bool is_held;
    bool was_pressed, was_dragged; ///< Since the last frame.
    float wheel;
    bool has_grip;
    seam_ui_range gripped_range; ///< Of the slider being dragged, which would otherwise grow.
} seam_ui;

/// Rows that scroll. Keep it between frames.
typedef struct seam_ui_list {
    float first_row;
    seam_ui_box box;
    uint32_t rows;
} seam_ui_list;

typedef enum seam_ui_ink {
    SEAM_UI_PANEL,
    SEAM_UI_CONTROL,
    SEAM_UI_HOVERED,
    SEAM_UI_ACCENT,
    SEAM_UI_TEXT,
    SEAM_UI_FAINT,
    SEAM_UI_EDITED,
} seam_ui_ink;

seam_rgba seam_ui_color(seam_ui_ink ink);

/// Hides what the frame did not draw, and forgets its clicks.
void seam_ui_end_frame(seam_ui *ui);
void seam_ui_release(seam_ui *ui);

bool seam_ui_holds(seam_ui_box box, seam_vec2 point);
bool seam_ui_is_clicked(const seam_ui *ui, seam_ui_box box);

/// Takes a part from the left, or from the top, of `rest`.
seam_ui_box seam_ui_take_left(seam_ui_box *rest, float width);
seam_ui_box seam_ui_take_top(seam_ui_box *rest, float height);

/// Draws a panel, and returns the room inside it.
seam_ui_box seam_ui_panel(seam_ui *ui, seam_ui_box box);
void seam_ui_plate(seam_ui *ui, seam_ui_box box, seam_rgba color);

/// What does not fit is cut off. `align` runs from 0 for the left to 1 for the right.
void seam_ui_text(seam_ui *ui, seam_ui_box box, const char *text, seam_ui_ink ink, float align);

/// Each returns whether the user acted on it.
bool seam_ui_button(seam_ui *ui, seam_ui_box box, const char *label, bool is_lit);
bool seam_ui_slider(seam_ui *ui, seam_ui_box box, seam_ui_range range, double *value);

void seam_ui_list_begin(seam_ui_list *list, seam_ui_box box);
/// Counts a row. Returns false for one that is scrolled out of sight.
bool seam_ui_list_row(seam_ui_list *list, seam_ui_box *row);
void seam_ui_list_end(seam_ui *ui, seam_ui_list *list);

#endif

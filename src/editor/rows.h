// The inspector's lists and small widgets. A list may have a row for each entity of the world, so
// only those that can be in sight are described.
#ifndef SEAM_EDITOR_ROWS_H
#define SEAM_EDITOR_ROWS_H

#include <seam/ui.h>

/// Of what was edited, or is selected in the scene.
#define SEAM_EDITED_COLOR ((seam_rgba){1, 0.8F, 0.3F, 1})

/// Keep it between passes.
typedef struct seam_rows_view {
    seam_ui *ui;
    uint64_t id;
    uint32_t count; ///< So far, and between passes of the last.
    uint32_t first, end;
} seam_rows_view;

seam_ui_theme seam_inspector_theme(void);

/// With no `height`, the list is as high as its rows. Either way it grows and shrinks by `grow`.
void seam_rows_begin(seam_rows_view *view, seam_ui *ui, float window_height, seam_ui_place place);
/// Counts a row. If it may be in sight, begins its panel and returns true.
bool seam_rows_next(seam_rows_view *view, seam_ui_response *row);
void seam_rows_end(seam_rows_view *view);

/// One line, cut off where it does not fit. With no `width` it takes what is left of its row.
void seam_add_words(seam_ui *ui, const char *text, seam_rgba color, float width);
void seam_add_indent(seam_ui *ui, float width);
/// Returns whether it was pressed.
bool seam_add_switch(seam_ui *ui, const char *text, bool is_lit, float width);

/// The same for a row of a list, which has no plate unless it is chosen.
bool seam_add_choice(seam_ui *ui, const char *text, bool is_chosen, seam_rgba text_color);
/// Begins a row for buttons.
void seam_begin_bar(seam_ui *ui);

#endif

// What the components take from the UI, besides <seam/ui.h>.
#ifndef SEAM_UI_INTERNAL_H
#define SEAM_UI_INTERNAL_H

#include <seam/ui.h>

/// As a constant, for the defaults of a field table. A control is as high as a thumb needs.
#define SEAM_UI_THEME_DEFAULTS                                                                     \
    {                                                                                              \
        .font_size = 18, .control_height = 44, .padding = 16, .gap = 8, .margin = 16,              \
        .corner_radius = 10, .scale = 1, .text = {1, 1, 1, 1}, .faint_text = {1, 1, 1, 0.6F},      \
        .panel = {0.05F, 0.06F, 0.1F, 0.8F}, .border = {1, 1, 1, 0.16F},                           \
        .control = {0.24F, 0.28F, 0.4F, 1}, .accent = {0.2F, 0.44F, 0.9F, 1},                      \
        .focus = {1, 0.85F, 0.35F, 1}, .backdrop = {0.02F, 0.02F, 0.05F, 0.45F},                   \
    }

// ---- For an owner that looks at each event first ----

void seam_ui_set_window(seam_ui *ui, seam_vec2 window);

/// Notes an event's device, and brings the widgets up to date. False for want of memory.
bool seam_ui_meet(seam_ui *ui, const seam_input_event *event);

/// Says that the sources would now describe something else.
void seam_ui_forget_pass(seam_ui *ui);

/// Whether an event is of a control that moves the focus or presses.
bool seam_ui_is_navigation(const seam_ui *ui, const seam_input_event *event);

/// Follows the stick in an event that was another's, so that its next event is not a new push.
void seam_ui_ignore_event(seam_ui *ui, const seam_input_event *event);

// ---- For a source that shows a field only while it is typed in ----

/// As a press on the field with this id does. It need not be described until the next pass.
void seam_ui_start_typing(seam_ui *ui, uint64_t id);
/// True also in the pass that tells of its Enter.
bool seam_ui_is_typing(const seam_ui *ui, uint64_t id);

#endif

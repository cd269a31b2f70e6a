// A player's input to an arena, a step at a time.
#ifndef TESTS_UI_HANDS_H
#define TESTS_UI_HANDS_H

#include "arcade/arena.h"

#define CHILD(name, parent, components)                                                            \
    "'" name "': {'parent': '" parent "', 'components': {" components "}},"

/// Pushes an event, and runs a frame.
void hands_send(test_arena *arena, seam_input_event event);

/// Each key is pressed and let go. Their codes are separated by spaces.
void hands_keys(test_arena *arena, const char *codes);
void hands_pad(test_arena *arena, seam_pad_button button);
void hands_type(test_arena *arena, uint32_t character);
void hands_click(test_arena *arena, seam_vec2 point);
void hands_touch(test_arena *arena, seam_input_kind kind, uint32_t finger, seam_vec2 point);
void hands_tap(test_arena *arena, seam_vec2 point);

/// The box of an entity's widget, which must be shown, and a point at shares of its sides.
seam_canvas_box hands_box(const test_arena *arena, const char *name);
seam_vec2 hands_point(const test_arena *arena, const char *name, float across, float down);
bool hands_sees(const test_arena *arena, const char *name);

/// Whether any widget has these words.
bool hands_reads(const test_arena *arena, const char *words);
/// The middle of the one that has, which must be shown.
seam_vec2 hands_find(const test_arena *arena, const char *words);

#endif

// A small game on the CPU renderer, with images that are written as rows of letters.
//
// R, G, B, Y, C, M and W are colours, and a dot is clear in an image and black on the screen. A
// space ends a row.
#ifndef TESTS_SPRITES_SCREEN_H
#define TESTS_SPRITES_SCREEN_H

#include "arcade/arena.h"

/// It watches its files. One is open at a time.
test_arena *screen_open(uint32_t width, uint32_t height);

/// The log must be empty.
void screen_close(test_arena *arena);

void screen_write_image(const char *name, const char *rows);

/// Writes a scratch file, with each ' as ", and returns its path.
const char *screen_write(const char *name, const char *text);

/// Plays a scene on black, given what follows its "entities": {. It may warn.
void screen_load(test_arena *arena, const char *format, ...) SEAM_PRINTF(2);

/// What `seam check` says of the scene that was last loaded. The log is left empty.
const char *screen_check(test_arena *arena);

/// Takes the text out of the log.
const char *screen_take_log(test_arena *arena);

/// Saves the game and loads it again.
void screen_reload(test_arena *arena);

/// Draws, with no step, and gives the rows. Any other colour is a question mark.
const char *screen_rows(const test_arena *arena);
#define assert_screen(arena, rows) assert_string_equal(screen_rows(arena), rows)

#endif

// A user's home: a folder for games, with its data folder in `data/`. Paths here start from it.
#ifndef TESTS_SAVES_HOME_H
#define TESTS_SAVES_HOME_H

#include "arcade/arena.h"

/// Gives each test an empty home, and closes its game.
int home_set_up(void **state);
int home_tear_down(void **state);
#define HOME_TEST(name) cmocka_unit_test_setup_teardown(name, home_set_up, home_tear_down)

/// The game that is playing.
extern test_arena home;

/// Valid for the next 7 calls.
const char *home_path(const char *path);

/// These make the folders on the way. Text is written with ' for ".
void home_write(const char *path, const char *text);
void home_copy(const char *source, const char *path);
void home_move(const char *from, const char *to);

/// A model, an image and a sound in `art/` of this folder.
void home_add_art(const char *folder);

/// Valid until the next call.
const char *home_read(const char *path);
bool home_has(const char *path);

/// Ends the game that is playing, whose log must be empty, and starts another.
void home_play(const char *scene);
void home_play_with(const char *scene, seam_game_desc desc);

void home_save(const char *slot);
void home_load(const char *slot);

/// The names of the game's slots, newest first and each followed by a space.
const char *home_slots(void);

/// The game's folder of saves, and the file of one of its slots; valid until the next call.
const char *home_folder(void);
const char *home_slot_file(const char *slot);

#endif

// A player's settings, which last from one run of a game to the next. docs/settings.md has the
// rules.
//
// A game keeps the volumes of the buses, the bindings and fullscreen by itself. These functions are
// for values of its own. All are safe in a listener, and in any system that is not parallel.
#ifndef SEAM_SETTINGS_H
#define SEAM_SETTINGS_H

#include <seam/game.h>

SEAM_BEGIN_DECLARATIONS

/// The newest version of the file's format.
#define SEAM_SETTINGS_VERSION 1

/// Each gives `fallback` when the value is missing or of another kind. As a number, true is 1 and
/// false is 0. Text lasts until that value is next set, or a scene starts.
SEAM_API double seam_settings_get_number(seam_game *game, const char *name, double fallback);
SEAM_API const char *seam_settings_get_text(seam_game *game, const char *name,
                                            const char *fallback);

/// Any value as JSON, or NULL when it is missing.
SEAM_API const char *seam_settings_get_json(seam_game *game, const char *name);

/// Each copies the value; NULL removes it. For a number that is not finite or JSON that is wrong,
/// they log the cause, keep it for seam_game_error, and change nothing.
SEAM_API bool seam_settings_set_number(seam_game *game, const char *name, double number);
SEAM_API bool seam_settings_set_text(seam_game *game, const char *name, const char *text);
SEAM_API bool seam_settings_set_json(seam_game *game, const char *name, const char *json);

/// Writes what has changed now, and not as a frame ends. Returns false after a warning.
SEAM_API bool seam_settings_save(seam_game *game);

SEAM_END_DECLARATIONS

#endif

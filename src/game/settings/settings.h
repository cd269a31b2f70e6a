// A game's settings, as it plays. docs/settings.md has the rules.
#ifndef SEAM_GAME_SETTINGS_SETTINGS_H
#define SEAM_GAME_SETTINGS_SETTINGS_H

#include "components/internal.h"
#include "game/settings/table.h"

#include <seam/settings.h>

#define SEAM_SETTINGS_BUSES (SEAM_AUDIO_BUS_MASTER + 1)

typedef struct seam_game_settings {
    seam_settings_table table;
    seam_settings_owner owner;
    bool has_looked;       ///< For them, whether or not there were any.
    uint64_t source_hash;  ///< Of the path that was last read; 0 for none.
    char *values_as_read;  ///< What a recording needs of that file, or NULL.
    bool has_warned_early; ///< Of a value that was asked for too soon.
    bool has_failed_to_save;
    double seconds_to_wait; ///< Until the file may be written again.

    /// From the first frame on, a change of these is the player's.
    bool is_following;
    float volumes[SEAM_SETTINGS_BUSES];
    bool fullscreen;
    bool awaits_gesture; ///< A page may go fullscreen only after one.
} seam_game_settings;

// ---- widgets.c ----

/// Lets the world's widgets show and change them.
bool seam_settings_start(seam_game *game);

// ---- settings.c ----

/// Reads them, unless they have been read from the game's folder as it now is.
void seam_settings_load(seam_game *game);

void seam_settings_begin_frame(seam_game *game);
void seam_settings_end_frame(seam_game *game, double seconds);

/// Saves and frees them.
void seam_settings_close(seam_game *game);

// ---- ports.c: the settings that the game keeps by itself ----

/// Gives a value to the port that it is for. Fails, and fills `error`, if it is not what that
/// takes. A name that is unknown may be a later version's, and passes.
bool seam_settings_apply(seam_game *game, seam_settings_section section, const char *name,
                         seam_json value, seam_error *error);

/// Takes what the ports have now for the game's defaults, over which the player's volumes go.
void seam_settings_start_following(seam_game *game);

/// Puts what the player has changed into the table.
bool seam_settings_follow(seam_game *game, seam_error *error);

void seam_settings_hear_gesture(seam_game *game);

#endif

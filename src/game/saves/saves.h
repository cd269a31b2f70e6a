// Where a game's saves are. docs/saving.md has the rules.
#ifndef SEAM_GAME_SAVES_H
#define SEAM_GAME_SAVES_H

#include "components/internal.h"
#include "game/saves/identity.h"

#include <seam/game.h>

typedef struct seam_game_saves {
    seam_saves service;
    seam_saves_owner owner;
    uint32_t ready_component_count; ///< The loader's registrations before the game's own.

    seam_identity identity;
    seam_scene_traits first_scene;
    seam_slug slug;
    char home[SEAM_MAX_PATH];   ///< The user's folder for all games; empty if it is not known.
    char folder[SEAM_MAX_PATH]; ///< The game's in that, unless the descriptor names one.
    char anchor[SEAM_MAX_PATH]; ///< The identity's location, as the loader would name it.
    /// The folders of version 1.0 for its title as it is, and as it was when it was first marked.
    char old_names[2][SEAM_MAX_SLOT_NAME + 1];

    bool has_scene;     ///< The identity will not change again.
    bool plays_a_slot;  ///< The first scene is a slot, and its folder's marker is the identity.
    bool is_marked;     ///< The marker is up to date.
    bool has_old_saves; ///< Those that can be known for its own by now have been copied.
} seam_game_saves;

// saves.c

/// Provides the services. The ready components have been registered.
bool seam_saves_start(seam_game *game);

/// Before a scene is read. If it is the first and is a slot, takes on the game that saved it.
bool seam_saves_expect_scene(seam_game *game, const char *location);

/// As each scene starts, or with NULL when the game starts without one.
void seam_saves_meet_scene(seam_game *game, const seam_scene *scene);

/// Writes the marker of the game's folder, once.
bool seam_saves_mark(seam_game *game, seam_error *error);

// old_saves.c

/// Copies in the game's saves from version 1.0 that have no counterpart. A failure is a warning.
void seam_old_saves_copy(seam_game *game);

/// Deletes that version's slot of this name, if it is the game's.
bool seam_old_saves_delete(seam_game *game, const char *key, const char *name, seam_error *error);

#endif

#ifndef SWEEPER_H
#define SWEEPER_H

#include <seam/seam.h>

/// Makes "Sweeper" known to scenes. It is the `setup` of the game.
bool sweeper_setup(seam_game *game, void *user);

#endif

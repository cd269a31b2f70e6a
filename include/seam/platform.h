// The usual adapters of the platform that a game is built for. Link Seam::platform.
#ifndef SEAM_PLATFORM_H
#define SEAM_PLATFORM_H

#include <seam/game.h>

SEAM_BEGIN_DECLARATIONS

/// A descriptor with every adapter that this build of Seam has. On a desktop it draws with gl on a
/// real GPU and else with soft; in a page, with Three.js. `--renderer` can name the others.
SEAM_API seam_game_desc seam_platform_game(void);

/// The same with the mock renderer and no window or sound, for tests and tools.
SEAM_API seam_game_desc seam_platform_mock_game(void);

SEAM_END_DECLARATIONS

#endif

// Storm: a bullet hell with 5,000 bullets in the air.
#include "storm.h"

#include <seam/adapters/soft.h>
#include <seam/adapters/web.h>
#include <seam/platform.h>

int main(int argc, char **argv)
{
    seam_game_desc game = seam_platform_game();
    // The one line that names an engine, for a page and for a desktop.
#ifdef __wasm__
    game.renderer = seam_three_adapter();
#else
    game.renderer = seam_soft_adapter();
#endif
    game.setup = storm_setup;
    game.scene = SCENE;
    return seam_game_main(&game, argc, argv);
}

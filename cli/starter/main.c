#include "sweeper.h"

#include <seam/platform.h>

int main(int argc, char **argv)
{
    // A window or a page, with its engines. `--renderer NAME` or `game.renderer` picks another.
    seam_game_desc game = seam_platform_game();
    game.setup = sweeper_setup;
    game.scene = SCENE;
    game.module = SEAM_MODULE; // With --watch, each build of the components shows at once.
    return seam_game_main(&game, argc, argv);
}

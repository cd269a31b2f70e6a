// Storm: a bullet hell with 5,000 bullets in the air.
#include "../engines.h"
#include "storm.h"

int main(int argc, char **argv)
{
    seam_game_desc game = example_engines();
    game.renderer = seam_soft_adapter(); // The one line that names an engine.
    game.setup = storm_setup;
    game.scene = SCENE;
    return seam_game_main(&game, argc, argv);
}

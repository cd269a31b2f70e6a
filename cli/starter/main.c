#include "sweeper.h"

#include <seam/adapters/sdl.h>
#include <seam/adapters/soft.h>

int main(int argc, char **argv)
{
    const seam_game_desc game = {
        .renderer = seam_soft_adapter(), // Or seam_gl_adapter(), linking Seam::gl.
        .host = seam_sdl_host(),
        .setup = sweeper_setup,
        .scene = SCENE,
    };
    return seam_game_main(&game, argc, argv);
}

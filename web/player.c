// `seam run` as a WebAssembly program, which `seam export` copies into each site.
#include <seam/platform.h>

int main(int argc, char **argv)
{
    const seam_game_desc game = seam_platform_game();
    return seam_game_main(&game, argc, argv);
}

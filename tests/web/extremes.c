// Gives a page's engines extreme numbers: `extremes three|babylon STRIDE`.
#include "../endurance/extremes.h"

#include <seam/adapters/web.h>
#include <seam/platform.h>

#include <stdlib.h>
#include <string.h>

static void count_errors(void *errors, const seam_diagnostic *diagnostic)
{
    *(uint32_t *)errors += diagnostic->severity == SEAM_SEVERITY_ERROR;
}

int main(int argc, char **argv)
{
    static const char level[] = "written.json";
    uint32_t errors = 0;
    seam_game_desc desc = seam_platform_game();
    desc.renderer = strcmp(argv[1], "three") == 0 ? seam_three_adapter() : seam_babylon_adapter();
    desc.scene = level;
    desc.samples = 1;
    desc.context.logger = (seam_logger){count_errors, &errors};
    seam_game *game = seam_game_create(&desc, NULL);
    if (argc != 3 || game == NULL || !seam_game_frame(game, 1.0 / 60)) {
        return 1;
    }
    const uint32_t stride = strtoul(argv[2], NULL, 10);
    extremes_in_calls(game, stride);
    extremes_in_fields(game, level, stride);

    errors = 0;
    return !seam_game_load(game, level) || !seam_game_frame(game, 1.0 / 60) || errors != 0;
}

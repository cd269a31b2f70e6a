#include "level.h"

#include <seam/adapters/bullet.h>

#include <string.h>

seam_game_desc level_game(const seam_render_adapter *renderer, test_probe *probe)
{
    memset(probe, 0, sizeof *probe);
    return (seam_game_desc){renderer,
                            .physics = seam_bullet_adapter(),
                            .width = 32,
                            .height = 18,
                            .threads = 1,
                            .waits_for_assets = true,
                            .context = test_context(probe)};
}

bool level_play(seam_game *game, uint32_t frames)
{
    bool played = true;
    for (uint32_t i = 0; i < frames; i++) {
        played &= seam_game_frame(game, 1.0 / 60);
    }
    return played;
}

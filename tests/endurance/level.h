// A level with every component, a model, a picture and a sound.
#ifndef TESTS_ENDURANCE_LEVEL_H
#define TESTS_ENDURANCE_LEVEL_H

#include "support/support.h"

#include <seam/seam.h>

#define LEVEL SOURCE_FOLDER "/tests/compatibility/1.0/written.json"

/// It has a tiny picture and no scene yet.
seam_game_desc level_game(const seam_render_adapter *renderer, test_probe *probe);

/// Returns whether every frame succeeded.
bool level_play(seam_game *game, uint32_t frames);

#endif

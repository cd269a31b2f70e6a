// Any atlas is either refused with a reason, or its frames can be drawn and its clips played.
#include "game.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    play_input((input){data, size}, SEAM_ASSET_ATLAS, (seam_map_decoders){0},
               SEAM_JSON({"entities": {"A": {"components": {"Sprite": {"atlas": "0"}, "SpriteAnimation": {"speed": 5}}},
                                       "B": {"components": {"Sprite": {"atlas": "0", "frame": 1}}}}}));
    return 0;
}

// Any map of Tiled or project of LDtk is either refused with a reason, or can be drawn, have its
// objects made and its solid tiles traced, and be saved.
#include "game.h"

#include <seam/adapters/expat.h>
#include <seam/adapters/zstd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    seam_map_decoders decoders = {0};
#ifdef SEAM_HAS_EXPAT
    decoders.xml = seam_expat_converter();
#endif
#ifdef SEAM_HAS_ZSTD
    decoders.zstd = seam_zstd_converter();
#endif
    play_input((input){data, size}, SEAM_ASSET_MAP, decoders,
               SEAM_JSON({"prefabs": {"P": {"components": {"Sprite": {}, "Health": {}, "MapObject": {"scalesToSize": true}}}},
                          "entities": {"A": {"components": {"TileMap": {"src": "0", "oneWay": ["P"]}}}}}));
    return 0;
}

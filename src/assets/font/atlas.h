// One growing picture that holds many small ones, glyphs above all, each found by a key.
#ifndef SEAM_ASSETS_FONT_ATLAS_H
#define SEAM_ASSETS_FONT_ATLAS_H

#include "base/internal.h"

#define SEAM_ATLAS_FIRST_SIDE 512
#define SEAM_ATLAS_MAX_SIDE 4096

/// In texels from the top left. Growing the atlas moves none.
typedef struct seam_atlas_rect {
    uint32_t x, y, width, height;
} seam_atlas_rect;

typedef struct seam_atlas_tile {
    seam_atlas_rect area;
    int32_t left, top; ///< For a glyph, where its corner lies from the pen on the baseline.
} seam_atlas_tile;

typedef enum seam_atlas_result {
    SEAM_ATLAS_OK,
    SEAM_ATLAS_FULL, ///< At its limit. Clear it or raise the limit, and ask again.
    SEAM_ATLAS_NO_MEMORY,
} seam_atlas_result;

typedef struct seam_atlas_shelf {
    uint32_t y, height, used_width;
} seam_atlas_shelf;

/// Start it at zero but for the allocator.
typedef struct seam_atlas {
    seam_allocator allocator;
    uint32_t side_limit; ///< 0 means SEAM_ATLAS_MAX_SIDE.
    /// Square rows of R, G, B, A, transparent white where unused. NULL until the first tile.
    uint8_t *pixels;
    uint32_t side;
    /// What has changed since its owner zeroed these two: all of it, or a part.
    bool resized;
    seam_atlas_rect dirty;

    seam_index_map index;
    seam_atlas_tile *tiles;
    uint32_t tile_count, tile_capacity;
    seam_atlas_shelf *shelves;
    uint32_t shelf_count, shelf_capacity;
} seam_atlas;

void seam_atlas_release(seam_atlas *atlas);

/// Forgets every tile, and keeps the memory.
void seam_atlas_clear(seam_atlas *atlas);

/// Keys whose `narrow` is 0 belong to glyphs.
bool seam_atlas_find(const seam_atlas *atlas, seam_index_key key, seam_atlas_tile *tile);

/// Finds room for the width and height of `tile`, fills in its x and y, and keeps it under a new
/// key. The room is marked dirty, for the caller to paint.
seam_atlas_result seam_atlas_add(seam_atlas *atlas, seam_index_key key, seam_atlas_tile *tile);

static inline uint8_t *seam_atlas_texel(const seam_atlas *atlas, uint32_t x, uint32_t y)
{
    return atlas->pixels + ((size_t)y * atlas->side + x) * 4;
}

#endif

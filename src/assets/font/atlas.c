// Tiles stand side by side on shelves, which suits glyphs: most are about as tall as one another.
#include "assets/internal.h"
#include "base/internal.h"

#include <string.h>

enum {
    FIRST_SIDE = 512,
    SHELF_STEP = 4,
    /// Enough for a few sizes of an alphabet, so that a new letter seldom allocates.
    FIRST_TILE_COUNT = 1024,
};

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static void mark_dirty(seam_atlas *atlas, seam_atlas_rect area)
{
    const seam_atlas_rect old = atlas->dirty.width > 0 ? atlas->dirty : area;
    const uint32_t left = old.x < area.x ? old.x : area.x;
    const uint32_t top = old.y < area.y ? old.y : area.y;
    const uint32_t right = larger(old.x + old.width, area.x + area.width);
    const uint32_t bottom = larger(old.y + old.height, area.y + area.height);
    atlas->dirty = (seam_atlas_rect){left, top, right - left, bottom - top};
}

/// White, so that filtering towards an unused texel does not darken an edge.
static void erase(uint8_t *pixels, size_t count)
{
    static const uint8_t CLEAR[4] = {255, 255, 255, 0};
    for (size_t i = 0; i < count; i++) {
        memcpy(pixels + i * 4, CLEAR, sizeof CLEAR);
    }
}

static bool reserve_first_tiles(seam_atlas *atlas)
{
    return seam_reserve(&atlas->allocator, &atlas->tiles, &atlas->tile_capacity, FIRST_TILE_COUNT,
                        sizeof *atlas->tiles) &&
           seam_index_map_reserve(&atlas->index, FIRST_TILE_COUNT, &atlas->allocator);
}

static seam_atlas_result grow(seam_atlas *atlas)
{
    const uint32_t side = atlas->side > 0 ? atlas->side * 2 : FIRST_SIDE;
    if (side > (atlas->side_limit > 0 ? atlas->side_limit : SEAM_ATLAS_MAX_SIDE)) {
        return SEAM_ATLAS_FULL;
    }
    if ((atlas->side == 0 && !reserve_first_tiles(atlas)) ||
        !seam_reserve(&atlas->allocator, &atlas->shelves, &atlas->shelf_capacity, side / SHELF_STEP,
                      sizeof *atlas->shelves)) {
        return SEAM_ATLAS_NO_MEMORY;
    }
    uint8_t *pixels = seam_reallocate(&atlas->allocator, NULL, (size_t)side * side, 4);
    if (pixels == NULL) {
        return SEAM_ATLAS_NO_MEMORY;
    }
    erase(pixels, (size_t)side * side);
    for (uint32_t y = 0; y < atlas->side; y++) {
        memcpy(pixels + (size_t)y * side * 4, seam_atlas_texel(atlas, 0, y),
               (size_t)atlas->side * 4);
    }
    seam_free(&atlas->allocator, atlas->pixels);
    atlas->pixels = pixels;
    atlas->side = side;
    atlas->resized = true;
    return SEAM_ATLAS_OK;
}

/// A shelf with room that wastes under half of the tile's height, a new one, or NULL.
static seam_atlas_shelf *find_shelf(seam_atlas *atlas, uint32_t width, uint32_t height)
{
    const uint32_t rounded = larger((height + SHELF_STEP - 1) / SHELF_STEP, 1) * SHELF_STEP;
    uint32_t bottom = 0;
    for (uint32_t i = 0; i < atlas->shelf_count; i++) {
        seam_atlas_shelf *shelf = &atlas->shelves[i];
        if (shelf->height >= rounded && shelf->height <= rounded + rounded / 2 &&
            width <= atlas->side - shelf->used_width) {
            return shelf;
        }
        bottom = shelf->y + shelf->height;
    }
    if (width > atlas->side || rounded > atlas->side - bottom) {
        return NULL;
    }
    atlas->shelves[atlas->shelf_count] = (seam_atlas_shelf){.y = bottom, .height = rounded};
    return &atlas->shelves[atlas->shelf_count++];
}

seam_atlas_result seam_atlas_add(seam_atlas *atlas, seam_index_key key, seam_atlas_tile *tile)
{
    seam_atlas_shelf *shelf = NULL;
    while ((shelf = find_shelf(atlas, tile->area.width, tile->area.height)) == NULL) {
        const seam_atlas_result grown = grow(atlas);
        if (grown != SEAM_ATLAS_OK) {
            return grown;
        }
    }
    if (!seam_reserve(&atlas->allocator, &atlas->tiles, &atlas->tile_capacity,
                      atlas->tile_count + 1, sizeof *atlas->tiles) ||
        !seam_index_map_put(&atlas->index, key, atlas->tile_count + 1, &atlas->allocator)) {
        return SEAM_ATLAS_NO_MEMORY;
    }
    tile->area.x = shelf->used_width;
    tile->area.y = shelf->y;
    shelf->used_width += tile->area.width;
    atlas->tiles[atlas->tile_count++] = *tile;
    if (tile->area.width > 0) {
        mark_dirty(atlas, tile->area);
    }
    return SEAM_ATLAS_OK;
}

bool seam_atlas_find(const seam_atlas *atlas, seam_index_key key, seam_atlas_tile *tile)
{
    const uint32_t number = seam_index_map_get(&atlas->index, key);
    if (number > 0) {
        *tile = atlas->tiles[number - 1];
    }
    return number > 0;
}

void seam_atlas_clear(seam_atlas *atlas)
{
    erase(atlas->pixels, (size_t)atlas->side * atlas->side);
    seam_index_map_clear(&atlas->index);
    atlas->tile_count = 0;
    atlas->shelf_count = 0;
    atlas->dirty = (seam_atlas_rect){0, 0, atlas->side, atlas->side};
}

void seam_atlas_release(seam_atlas *atlas)
{
    seam_index_map_release(&atlas->index, &atlas->allocator);
    seam_free(&atlas->allocator, atlas->pixels);
    seam_free(&atlas->allocator, atlas->tiles);
    seam_free(&atlas->allocator, atlas->shelves);
    *atlas = (seam_atlas){.allocator = atlas->allocator};
}

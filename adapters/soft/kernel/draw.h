// Draws one tile, of the shadow map or of the picture, from start to finish.
#ifndef SOFT_KERNEL_DRAW_H
#define SOFT_KERNEL_DRAW_H

#include "soft/kernel/group.h"

static inline piece_list pieces_in_tile(const soft_pass *pass, uint32_t index)
{
    const soft_bins *bins = &pass->bins;
    return (piece_list){&bins->entries[bins->starts[index]],
                        &bins->entries[bins->starts[index + 1]]};
}

/// Blocks are drawn whole, so they may have spilled over the edge of the map.
static inline void clear_outside_map(const soft_tile *tile)
{
    const soft_area area = tile->area;
    if (area.left == 0 && area.top == 0 && area.right == TILE_SIZE - 1 &&
        area.bottom == TILE_SIZE - 1) {
        return;
    }
    for (int32_t y = 0; y < TILE_SIZE; y++) {
        for (int32_t x = 0; x < TILE_SIZE; x++) {
            if (x < area.left || x > area.right || y < area.top || y > area.bottom) {
                tile->depths[y * TILE_SIZE + x] = 1;
            }
        }
    }
}

static inline void draw_shadow_tile(const soft_scene *scene, uint32_t index)
{
    const piece_list pieces = pieces_in_tile(scene->light, index);
    float nearest = 1;
    if (pieces.first < pieces.end) {
        soft_tile tile = locate_tile(scene, scene->light, index);
        tile.mode = WRITE_DEPTH;
        tile.depths = &scene->shadow_map.depths[(size_t)index * TILE_AREA];
        fill_tile(tile.depths, splat(1));
        draw_pieces(&tile, pieces);
        clear_outside_map(&tile);
    }
    for (const uint32_t *entry = pieces.first; entry < pieces.end; entry++) {
        const float piece_nearest = scene->light->pieces[*entry].nearest;
        nearest = piece_nearest < nearest ? piece_nearest : nearest;
    }
    scene->shadow_map.nearest[index] = nearest;
}

static inline void draw_picture_tile(const soft_scene *scene, uint32_t index)
{
    piece_list opaque = pieces_in_tile(scene->camera, index);
    piece_list blended = {opaque.end, opaque.end};
    while (opaque.first < opaque.end && opaque.end[-1] >= scene->first_blended_piece) {
        blended.first = --opaque.end;
    }

    _Alignas(64) float depths[TILE_AREA];
    _Alignas(64) int32_t faces[TILE_AREA];
    soft_tile tile = locate_tile(scene, scene->camera, index);
    tile.depths = depths;
    tile.faces = faces;
    tile_shader shader;
    shader.queue.count = 0;
    forget_faces(&shader.cache);
    tile.shader = &shader;
    if (opaque.first < blended.end) {
        fill_tile(depths, splat(1));
    }
    if (opaque.first < opaque.end) {
        tile.mode = WRITE_FACE;
        fill_tile(faces, (floats)splat_int(NO_FACE));
        draw_pieces(&tile, opaque);
        shade_faces(&tile);
    } else {
        clear_picture_tile(&tile);
    }
    tile.mode = BLEND;
    draw_pieces(&tile, blended);
    shade_queue(&tile);
}

#endif

// Stage 9: colouring the blocks of a tile and writing them to the target. A pixel a lane.
#ifndef SOFT_KERNEL_SHADE_H
#define SOFT_KERNEL_SHADE_H

#include "soft/kernel/light.h"

/// Where a channel, 0 for red to 3 for alpha, lies in a pixel's 32 bits.
INLINE int channel_shift(int channel)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 8 * channel : 24 - 8 * channel;
}

INLINE uints pack_channel(floats value, int channel)
{
    return (uints)round_to_ints(clamp(value, 0, 1) * 255) << channel_shift(channel);
}

INLINE floats unpack_channel(floats pixels, int channel)
{
    return to_floats((ints)((uints)pixels >> channel_shift(channel) & 255)) * (1.0F / 255);
}

/// The bits of pixels, in the type that blocks are moved in.
INLINE floats pack_pixels(floats3 color, floats alpha)
{
    return (floats)(pack_channel(color.x, 0) | pack_channel(color.y, 1) | pack_channel(color.z, 2) |
                    pack_channel(alpha, 3));
}

INLINE uint32_t *target_pixel(const soft_tile *tile, int32_t x, int32_t y)
{
    const soft_target *target = &tile->scene->target;
    return &target->pixels[(size_t)(tile->y + y) * target->stride + (size_t)(tile->x + x)];
}

/// The colour and alpha of the block at (x, y). Every lane of `faces` must name a face.
INLINE floats4 shade_block(const soft_tile *tile, surface_cache *cache, int32_t x, int32_t y,
                           ints faces)
{
    const floats columns = to_floats(lane_columns() + x);
    const floats rows = to_floats(lane_rows() + y);
    const block_faces *block = find_faces(tile, cache, faces, columns, rows);
    const surface_point point = surface_at(block, columns, rows);
    const floats3 color = light_surface(tile->scene, &point, &block->material);
    return (floats4){color.x, color.y, color.z, block->material.color.w};
}

INLINE floats background(const soft_tile *tile)
{
    const seam_rgba color = tile->scene->frame->clear_color;
    return pack_pixels(splat3(color.r, color.g, color.b), splat(color.a));
}

static inline void clear_picture_tile(const soft_tile *tile)
{
    const floats pixels = background(tile);
    const size_t stride = tile->scene->target.stride;
    for (int32_t y = 0; y <= tile->area.bottom; y += BLOCK_HEIGHT) {
        uint32_t *row = target_pixel(tile, 0, y);
        for (int32_t x = 0; x <= tile->area.right; x += BLOCK_WIDTH) {
            store_block(&row[x], stride, pixels);
        }
    }
}

/// Colours each pixel once, from the face that was left there.
OUTLINE void shade_tile(const soft_tile *tile)
{
    const floats clear_pixels = background(tile);
    const size_t stride = tile->scene->target.stride;
    surface_cache cache;
    forget_faces(&cache);
    for (int32_t y = 0; y <= tile->area.bottom; y += BLOCK_HEIGHT) {
        for (int32_t x = 0; x <= tile->area.right; x += BLOCK_WIDTH) {
            ints faces = (ints)load_block(&tile->faces[y * TILE_SIZE + x], TILE_SIZE);
            const ints covered = faces != NO_FACE;
            floats pixels = clear_pixels;
            if (any(covered)) {
                if (!all(covered)) {
                    const int32_t stand_in = faces[__builtin_ctz(mask_bits(covered))];
                    faces = choose_int(covered, faces, splat_int(stand_in));
                }
                const floats3 color = first3(shade_block(tile, &cache, x, y, faces));
                pixels = choose(covered, pack_pixels(color, splat(1)), clear_pixels);
            }
            store_block(target_pixel(tile, x, y), stride, pixels);
        }
    }
}

INLINE floats blend_channel(floats pixels, int channel, floats value, floats alpha)
{
    const floats below = unpack_channel(pixels, channel);
    return multiply_add(clamp(value, 0, 1) - below, alpha, below);
}

/// Lays a face over the `covered` pixels of the block at (x, y).
OUTLINE void blend_block(const soft_tile *tile, surface_cache *cache, int32_t x, int32_t y,
                         int32_t face, ints covered)
{
    const floats4 color = shade_block(tile, cache, x, y, splat_int(face));
    const floats alpha = clamp(color.w, 0, 1);
    uint32_t *first = target_pixel(tile, x, y);
    const size_t stride = tile->scene->target.stride;
    const floats below = load_block(first, stride);
    const floats3 mixed = {blend_channel(below, 0, color.x, alpha),
                           blend_channel(below, 1, color.y, alpha),
                           blend_channel(below, 2, color.z, alpha)};
    const floats pixels = pack_pixels(mixed, blend_channel(below, 3, splat(1), alpha));
    store_block(first, stride, choose(covered, pixels, below));
}

#endif

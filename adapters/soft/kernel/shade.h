// Queues blocks, runs the stages of shading on them and writes them to the target.
#ifndef SOFT_KERNEL_SHADE_H
#define SOFT_KERNEL_SHADE_H

#include "soft/kernel/light.h"
#include "soft/kernel/material.h"
#include "soft/kernel/shadow.h"
#include "soft/kernel/surface.h"

/// What a tile needs for shading.
typedef struct tile_shader {
    fragment_queue queue;
    surface_cache cache;
} tile_shader;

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

INLINE floats blend_channel(floats pixels, int channel, floats value, floats alpha)
{
    const floats below = unpack_channel(pixels, channel);
    return multiply_add(clamp(value, 0, 1) - below, alpha, below);
}

INLINE floats blend_pixels(floats below, floats3 color, floats alpha)
{
    const floats3 mixed = {blend_channel(below, 0, color.x, alpha),
                           blend_channel(below, 1, color.y, alpha),
                           blend_channel(below, 2, color.z, alpha)};
    return pack_pixels(mixed, blend_channel(below, 3, splat(1), alpha));
}

OUTLINE void write_fragments(const soft_tile *tile, const fragment_queue *queue)
{
    const floats clear_pixels = background(tile);
    const size_t stride = tile->scene->target.stride;
    uint32_t *const origin = target_pixel(tile, 0, 0);
    const bool blending = tile->mode == BLEND;
    for (uint32_t i = 0; i < queue->count; i++) {
        const fragment *item = &queue->items[i];
        uint32_t *first = &origin[(size_t)item->y * stride + (size_t)item->x];
        const floats3 color = lit_color(item);
        const floats below = blending ? load_block(first, stride) : clear_pixels;
        const floats pixels = blending
                                  ? blend_pixels(below, color, clamp(item->material->color.w, 0, 1))
                                  : pack_pixels(color, splat(1));
        store_block(first, stride, choose(item->covered, pixels, below));
    }
}

/// Empties the queue into the target, in order.
OUTLINE void shade_queue(const soft_tile *tile)
{
    fragment_queue *queue = &tile->shader->queue;
    if (queue->count == 0) {
        return;
    }
    find_materials(tile, queue);
    find_surfaces(tile, &tile->shader->cache, queue);
    const bool has_shadows = tile->scene->light != NULL && find_shadows(tile->scene, queue);
    gather_light(tile->scene->frame, queue, has_shadows);
    write_fragments(tile, queue);
    queue->count = 0;
}

/// Every lane of `faces` must name a face, covered or not.
INLINE void queue_block(const soft_tile *tile, int32_t x, int32_t y, ints faces, ints covered)
{
    fragment_queue *queue = &tile->shader->queue;
    fragment *item = &queue->items[queue->count++];
    item->x = x;
    item->y = y;
    item->covered = covered;
    item->faces = faces;
    __builtin_prefetch(target_pixel(tile, x, y), 1);
    __builtin_prefetch(target_pixel(tile, x, y + 1), 1);
    if (queue->count == QUEUED_FRAGMENTS) {
        shade_queue(tile);
    }
}

/// Colours each pixel once, from the face that was left there.
static inline void shade_faces(const soft_tile *tile)
{
    const floats clear_pixels = background(tile);
    for (int32_t y = 0; y <= tile->area.bottom; y += BLOCK_HEIGHT) {
        for (int32_t x = 0; x <= tile->area.right; x += BLOCK_WIDTH) {
            const ints faces = (ints)load_block(&tile->faces[y * TILE_SIZE + x], TILE_SIZE);
            const ints covered = faces != NO_FACE;
            if (all(covered)) {
                queue_block(tile, x, y, faces, covered);
            } else if (any(covered)) {
                const ints stand_in = splat_int(faces[__builtin_ctz(mask_bits(covered))]);
                queue_block(tile, x, y, choose_int(covered, faces, stand_in), covered);
            } else {
                store_block(target_pixel(tile, x, y), tile->scene->target.stride, clear_pixels);
            }
        }
    }
    shade_queue(tile);
}

#endif

// Queues blocks, runs the stages of shading on them and writes them to the tile.
#ifndef SOFT_KERNEL_SHADE_H
#define SOFT_KERNEL_SHADE_H

#include "soft/kernel/finish.h"
#include "soft/kernel/fragment_stage.h"
#include "soft/kernel/light.h"
#include "soft/kernel/maps.h"
#include "soft/kernel/material.h"
#include "soft/kernel/pbr.h"
#include "soft/kernel/shadow.h"
#include "soft/kernel/surface.h"

/// What a tile needs for shading.
typedef struct tile_shader {
    fragment_queue queue;
    surface_cache cache;
} tile_shader;

INLINE floats3 unlit_color(const surface_material *material)
{
    return add3(first3(material->color), material->emissive);
}

INLINE void write_block(const soft_tile *tile, uint32_t *plane, const fragment *item, floats3 color)
{
    uint32_t *first = &plane[item->y * TILE_SIZE + item->x];
    const floats below = load_block(first, TILE_SIZE);
    const floats pixels =
        tile->mode == BLEND
            ? blend_pixels(below, saturate3(color), clamp(item->material->color.w, 0, 1),
                           tile->shader->queue.draw->style.additive)
            : pack_pixels(color, splat(1));
    store_block(first, TILE_SIZE, choose(item->covered, pixels, below));
}

SILHOUETTE void write_fragments(const soft_tile *tile, const fragment_queue *queue)
{
    for (uint32_t i = 0; i < queue->count; i++) {
        write_block(tile, tile->colors, &queue->items[i], queue->items[i].color);
    }
    const soft_style *style = &queue->draw->style;
    for (uint32_t i = 0; tile->glows != NULL && i < queue->count; i++) {
        const surface_material *material = queue->items[i].material;
        const floats3 shine = style->lit ? material->emissive : unlit_color(material);
        write_block(tile, tile->glows, &queue->items[i], style->glows ? shine : splat3(0, 0, 0));
    }
}

INLINE void find_colors(const soft_tile *tile, fragment_queue *queue)
{
    const soft_scene *scene = tile->scene;
    const soft_style *style = &queue->draw->style;
    // Shadows are looked up along the surface's own normal, before any map bends it.
    const bool has_shadows = style->lit && scene->light != NULL && find_shadows(scene, queue);
    if (style->number != PLAIN_STYLE) {
        apply_maps(scene, queue);
    }
    if (style->customized) {
        run_fragment_stage(tile, queue, &style->shader->fragment,
                           style->tested && tile->mode == BLEND);
    }
    if (style->material->shading == SEAM_SHADING_BLINN_PHONG) {
        shade_blinn_phong(scene, queue, has_shadows);
    } else if (style->lit) {
        shade_pbr(scene, queue, has_shadows);
    } else {
        for (uint32_t i = 0; i < queue->count; i++) {
            queue->items[i].color = unlit_color(queue->items[i].material);
        }
    }
}

/// Empties the queue into the tile, in order.
SILHOUETTE void shade_queue(const soft_tile *tile)
{
    fragment_queue *queue = &tile->shader->queue;
    if (queue->count == 0) {
        return;
    }
    find_materials(tile, queue);
    find_surfaces(tile, &tile->shader->cache, queue);
    find_colors(tile, queue);
    finish_colors(tile->scene->frame, queue);
    write_fragments(tile, queue);
    queue->count = 0;
}

/// Every lane of `faces`, covered or not, must name a face with the style of `draw`.
INLINE void queue_block(const soft_tile *tile, const soft_draw *draw, int32_t x, int32_t y,
                        ints faces, ints covered)
{
    fragment_queue *queue = &tile->shader->queue;
    if (queue->count != 0 && queue->draw->style.number != draw->style.number) {
        shade_queue(tile);
    }
    queue->draw = draw;
    fragment *item = &queue->items[queue->count++];
    item->x = x;
    item->y = y;
    item->covered = covered;
    item->faces = faces;
    if (queue->count == QUEUED_FRAGMENTS) {
        shade_queue(tile);
    }
}

INLINE ints have_style_of(const soft_draw *draw, ints faces)
{
    const ints pieces = faces >> FACE_PIECE_SHIFT;
    return (pieces >= (int32_t)draw->first_alike) & (pieces < (int32_t)draw->end_alike);
}

/// Queues the wanted pixels of a block, once for each style among their faces.
INLINE void queue_faces(const soft_tile *tile, int32_t x, int32_t y, ints faces, ints wanted)
{
    const soft_draw *draw = tile->shader->queue.draw;
    if (draw != NULL && all(wanted & have_style_of(draw, faces))) {
        queue_block(tile, draw, x, y, faces, wanted);
        return;
    }
    while (any(wanted)) {
        const int32_t face = faces[__builtin_ctz(mask_bits(wanted))];
        draw = draw_of_face(tile->pass, face);
        const ints alike = wanted & have_style_of(draw, faces);
        queue_block(tile, draw, x, y, choose_int(alike, faces, splat_int(face)), alike);
        wanted &= ~alike;
    }
}

/// The pixels of a block at which a face is not cut away.
SILHOUETTE ints survives_cutoff(const soft_tile *tile, const soft_draw *draw, int32_t x, int32_t y,
                                int32_t face)
{
    fragment item;
    item.x = x;
    item.y = y;
    item.faces = splat_int(face);
    find_surface(tile, draw, &tile->shader->cache, &item);
    const soft_piece *piece = &tile->pass->pieces[face_piece(face)];
    const floats4 color = {.w = splat(tile->scene->frame->colors[piece->instance].a)};
    return paint_base(tile->scene, &draw->style, &item, color).w >=
           draw->style.material->alpha_cutoff;
}

// ---- Shaders that drop pixels ----
//
// Running one for a single block would be slow, so the depth of such a block is written only once a
// queue of them has been tested. Nothing else is queued while depths are drawn.

INLINE void write_tested(const soft_tile *tile, const fragment *item)
{
    const int32_t at = item->y * TILE_SIZE + item->x;
    const floats old_depth = load_block(&tile->depths[at], TILE_SIZE);
    ints passed = item->covered & (item->depth < old_depth);
    if (tile->mode == WRITE_FACE) {
        // A later face may have been drawn meanwhile, and of equal depths the first stays.
        const ints old_faces = (ints)load_block(&tile->faces[at], TILE_SIZE);
        passed |= item->covered & (item->depth == old_depth) & (item->faces < old_faces);
        store_block(&tile->faces[at], TILE_SIZE,
                    (floats)choose_int(passed, item->faces, old_faces));
    }
    store_block(&tile->depths[at], TILE_SIZE, choose(passed, item->depth, old_depth));
}

SILHOUETTE void test_queue(const soft_tile *tile)
{
    fragment_queue *queue = &tile->shader->queue;
    const soft_style *style = &queue->draw->style;
    const uint64_t from_maps = (uint64_t)0x3FF << SEAM_SHADER_ALBEDO | 7U << SEAM_SHADER_NORMAL;
    find_surfaces(tile, &tile->shader->cache, queue);
    if (style->material->alpha_cutoff > 0 || (style->shader->test.reads & from_maps) != 0) {
        find_materials(tile, queue);
        apply_maps(tile->scene, queue);
    }
    run_fragment_stage(tile, queue, &style->shader->test, true);
    for (uint32_t i = 0; i < queue->count; i++) {
        write_tested(tile, &queue->items[i]);
    }
    queue->count = 0;
}

SILHOUETTE void queue_test(const soft_tile *tile, const soft_draw *draw, int32_t x, int32_t y,
                           int32_t face, ints covered, floats depth)
{
    fragment_queue *queue = &tile->shader->queue;
    if (queue->count == QUEUED_FRAGMENTS || (queue->count != 0 && queue->draw != draw)) {
        test_queue(tile);
    }
    queue->draw = draw;
    fragment *item = &queue->items[queue->count++];
    item->x = x;
    item->y = y;
    item->covered = covered;
    item->faces = splat_int(face);
    item->depth = depth;
}

#endif

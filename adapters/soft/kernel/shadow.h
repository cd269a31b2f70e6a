// Finds how much of the shadowed light reaches a point. A pixel a lane.
#ifndef SOFT_KERNEL_SHADOW_H
#define SOFT_KERNEL_SHADOW_H

#include "soft/kernel/fragment.h"

#include <math.h>

enum {
    SHADOW_TILE_STEP = TILE_SIZE - SHADOW_OVERLAP,
    MOST_TILES_TO_CHECK = 32,
};

/// Where the three texels of a lookup lie along one axis of the map.
typedef struct shadow_span {
    ints tile;
    ints first_texel; ///< In that tile.
    floats fraction;  ///< The three weigh `1 - fraction`, 1 and `fraction`.
    ints in_map;
} shadow_span;

INLINE shadow_span find_span(floats screen, int32_t map_size)
{
    // The first texel lies one before the point's own, and tiles start SHADOW_OVERLAP early.
    const float to_first = (float)map_size * 0.5F - 1 + SHADOW_OVERLAP;
    const floats place = multiply_add(screen, splat(1.0F / SUBPIXELS), splat(to_first));
    const floats limited = clamp(place, 0, (float)(map_size + SHADOW_OVERLAP) - 0x1p-8F);
    const ints texel = to_ints(limited);
    const ints tile = (texel * (int32_t)reciprocal_of(SHADOW_TILE_STEP)) >> RECIPROCAL_BITS;
    return (shadow_span){tile, texel - tile * SHADOW_TILE_STEP, limited - to_floats(texel),
                         limited == place};
}

/// Twice the share of one row of texels that lets the light through.
INLINE floats filter_row(const void *const texels[LANES], size_t row, floats depth, floats fraction)
{
    const floats3 stored = gather3(texels, row * TILE_SIZE * sizeof(float));
    return keep(stored.x >= depth, 1 - fraction) + keep(stored.y >= depth, splat(1)) +
           keep(stored.z >= depth, fraction);
}

/// Four bilinear comparisons half a texel apart come to these weights on 3 x 3 texels.
INLINE floats filter_texels(const float *depths, ints first_texel, floats depth, floats fraction_x,
                            floats fraction_y)
{
    const void *texels[LANES];
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) {
        texels[lane] = &depths[first_texel[lane]];
    }
    const floats above = filter_row(texels, 0, depth, fraction_x);
    const floats middle = filter_row(texels, 1, depth, fraction_x);
    const floats below = filter_row(texels, 2, depth, fraction_x);
    return multiply_add(below - above, fraction_y, above + middle) * 0.25F;
}

/// Never above 1, so that a texel where nothing was drawn casts no shadow.
INLINE floats compared_depth(const seam_frame_shadow *shadow, floats depth)
{
    return minimum(minimum(depth, splat(1)) - shadow->depth_bias, splat(1));
}

/// Where the points of a block lie in the map.
typedef struct shadow_lookup {
    ints wanted;
    ints tiles;
    ints first_texel;
    floats depth;
    floats fraction_x, fraction_y;
} shadow_lookup;

INLINE shadow_lookup locate_in_map(const soft_scene *scene, const fragment *item)
{
    const seam_frame_shadow *shadow = &scene->frame->shadow;
    const soft_grid *grid = &scene->light->grid;
    const floats3 lifted = scale_add3(item->normal, splat(shadow->normal_offset), item->position);
    const floats4 seen = transform_point(&scene->light->to_screen, lifted);
    const shadow_span across = find_span(seen.x, grid->width);
    const shadow_span down = find_span(seen.y, grid->height);
    const ints tiles = down.tile * (int32_t)grid->columns + across.tile;
    const floats3 to_light = splat_vec3(scene->frame->lights[shadow->light].to_light);
    const ints faces_light = dot3(item->normal, to_light) > 0;
    return (shadow_lookup){
        .wanted = item->material->receives_shadow & faces_light & across.in_map & down.in_map,
        .tiles = tiles,
        .first_texel = tiles * TILE_AREA + down.first_texel * TILE_SIZE + across.first_texel,
        .depth = compared_depth(shadow, seen.z),
        .fraction_x = across.fraction,
        .fraction_y = down.fraction,
    };
}

/// The lanes whose tile holds something that may be nearer to the light.
INLINE ints may_be_shadowed(const soft_shadow_map *map, const shadow_lookup *lookup)
{
    floats nearest = splat(map->nearest[lookup->tiles[0]]);
    if (!all(lookup->tiles == lookup->tiles[0])) {
        UNROLLED
        for (int lane = 1; lane < LANES; lane++) {
            nearest[lane] = map->nearest[lookup->tiles[lane]];
        }
    }
    return lookup->wanted & (lookup->depth > nearest);
}

/// How far one row of a matrix can take a point that is within `half` of the origin on each axis.
INLINE floats row_reach(const seam_mat4 *matrix, int row, floats3 half)
{
    const float *m = &matrix->m[row];
    return dot3(splat3(fabsf(m[0]), fabsf(m[4]), fabsf(m[8])), half);
}

/// The corners of a box around all queued points, as the light sees them: the lowest x and y in
/// lane 0, and the highest x, y and depth in lane 1.
INLINE floats3 bound_queue(const soft_scene *scene, const fragment_queue *queue)
{
    floats3 low = queue->items[0].position;
    floats3 high = low;
    for (uint32_t i = 1; i < queue->count; i++) {
        low = minimum3(queue->items[i].position, low);
        high = maximum3(queue->items[i].position, high);
    }
    low = (floats3){least_lane(low.x), least_lane(low.y), least_lane(low.z)};
    high = (floats3){-least_lane(-high.x), -least_lane(-high.y), -least_lane(-high.z)};
    const floats lift = absolute(splat(scene->frame->shadow.normal_offset));
    const floats3 middle = scale3(add3(low, high), splat(0.5F));
    const floats3 half = add3(subtract3(high, middle), (floats3){lift, lift, lift});

    const seam_mat4 *to_screen = &scene->light->to_screen;
    const floats3 reach = {row_reach(to_screen, 0, half), row_reach(to_screen, 1, half),
                           row_reach(to_screen, 2, half)};
    const floats side = choose(lane_numbers() == 0, splat(-1), splat(1));
    return scale_add3(reach, side, first3(transform_point(to_screen, middle)));
}

/// Most of a typical image lies under tiles of the map that hold nothing nearer to the light.
INLINE bool is_plainly_lit(const soft_scene *scene, const fragment_queue *queue)
{
    const soft_grid *grid = &scene->light->grid;
    const floats3 corners = bound_queue(scene, queue);
    const ints columns = find_span(corners.x, grid->width).tile;
    const ints rows = find_span(corners.y, grid->height).tile;
    if ((columns[1] - columns[0] + 1) * (rows[1] - rows[0] + 1) > MOST_TILES_TO_CHECK) {
        return false;
    }
    const float deepest = compared_depth(&scene->frame->shadow, corners.z)[1];
    for (int32_t row = rows[0]; row <= rows[1]; row++) {
        for (int32_t column = columns[0]; column <= columns[1]; column++) {
            if (scene->shadow_map.nearest[row * (int32_t)grid->columns + column] < deepest) {
                return false;
            }
        }
    }
    return true;
}

/// Returns false, and fills in nothing, when the light reaches every point.
SILHOUETTE bool find_shadows(const soft_scene *scene, fragment_queue *queue)
{
    if (is_plainly_lit(scene, queue)) {
        return false;
    }
    shadow_lookup lookups[QUEUED_FRAGMENTS];
    for (uint32_t i = 0; i < queue->count; i++) {
        lookups[i] = locate_in_map(scene, &queue->items[i]);
    }
    const float kept_light = scene->frame->shadow.kept_light;
    for (uint32_t i = 0; i < queue->count; i++) {
        const shadow_lookup *lookup = &lookups[i];
        const ints wanted = may_be_shadowed(&scene->shadow_map, lookup);
        floats factor = splat(1);
        if (any(wanted)) {
            // The other lanes read the first texels of the map, to no effect.
            const floats lit = filter_texels(scene->shadow_map.depths, lookup->first_texel & wanted,
                                             lookup->depth, lookup->fraction_x, lookup->fraction_y);
            factor =
                choose(wanted, multiply_add(lit, splat(1 - kept_light), splat(kept_light)), factor);
        }
        queue->items[i].shadow = factor;
    }
    return true;
}

#endif

// Stage 7: how much of the shadowed light reaches a point. A pixel a lane.
#ifndef SOFT_KERNEL_SHADOW_H
#define SOFT_KERNEL_SHADOW_H

#include "soft/kernel/surface.h"

enum {
    SHADOW_TILE_STEP = TILE_SIZE - SHADOW_OVERLAP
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
    const ints texel = round_to_ints(limited - 0.5F);
    const floats whole = to_floats(texel);
    const ints tile = round_to_ints((whole + 0.5F) * (1.0F / SHADOW_TILE_STEP) - 0.5F);
    return (shadow_span){tile, texel - tile * SHADOW_TILE_STEP, limited - whole, limited == place};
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

/// The shadow factor where `wanted` is set, and 1 elsewhere.
INLINE floats shadow_factor(const soft_scene *scene, const surface_point *point, ints wanted)
{
    const seam_frame_shadow *shadow = &scene->frame->shadow;
    const soft_grid *grid = &scene->light->grid;
    const floats3 lifted = scale_add3(point->normal, splat(shadow->normal_offset), point->position);
    const floats4 seen = transform_point(&scene->light->to_screen, lifted);
    const floats depth = minimum(minimum(seen.z, splat(1)) - shadow->depth_bias, splat(1));
    const shadow_span across = find_span(seen.x, grid->width);
    const shadow_span down = find_span(seen.y, grid->height);
    wanted &= across.in_map & down.in_map;
    if (!any(wanted)) {
        return splat(1);
    }

    const ints tiles = down.tile * (int32_t)grid->columns + across.tile;
    floats nearest = splat(1);
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) {
        nearest[lane] = scene->shadow_map.nearest[tiles[lane]];
    }
    wanted &= depth > nearest;
    if (!any(wanted)) {
        return splat(1);
    }

    const ints first_texel = tiles * TILE_AREA + down.first_texel * TILE_SIZE + across.first_texel;
    const floats lit = filter_texels(scene->shadow_map.depths, first_texel & wanted, depth,
                                     across.fraction, down.fraction);
    const floats factor =
        multiply_add(lit, splat(1 - shadow->kept_light), splat(shadow->kept_light));
    return choose(wanted, factor, splat(1));
}

#endif

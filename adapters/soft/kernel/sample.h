// Reads textures. A pixel a lane.
#ifndef SOFT_KERNEL_SAMPLE_H
#define SOFT_KERNEL_SAMPLE_H

#include "soft/kernel/curves.h"
#include "soft/kernel/fragment.h"
#include "soft/kernel/pixels.h"

/// Beyond this a float has no fraction left to tell texels apart.
static const float FARTHEST_COORDINATE = 0x1p21F;

/// A place in a texture, or a step across it.
typedef struct floats2 {
    floats u, v;
} floats2;

/// Brings a coordinate into 0..1.
INLINE floats wrap_coordinate(floats coordinate, seam_wrap wrap)
{
    if (wrap == SEAM_WRAP_CLAMP) {
        return clamp(coordinate, 0, 1);
    }
    const floats finite = clamp(coordinate, -FARTHEST_COORDINATE, FARTHEST_COORDINATE);
    return wrap == SEAM_WRAP_REPEAT ? finite - round_down(finite)
                                    : 1 - absolute(finite - 2 * round_down(finite * 0.5F) - 1);
}

/// The two texels along one axis that a coordinate lies between.
typedef struct texel_pair {
    ints first, second;
    floats fraction;
} texel_pair;

INLINE texel_pair find_texel_pair(floats wrapped, int32_t size, seam_wrap wrap)
{
    // One texel further on, where it is positive and a cast rounds down.
    const floats shifted = multiply_add(wrapped, splat((float)size), splat(0.5F));
    const ints second = to_ints(shifted);
    const ints last = splat_int(size - 1);
    const bool repeats = wrap == SEAM_WRAP_REPEAT;
    return (texel_pair){
        .first = choose_int(second == 0, repeats ? last : splat_int(0), second - 1),
        .second = choose_int(second > last, repeats ? splat_int(0) : last, second),
        .fraction = shifted - to_floats(second),
    };
}

/// Adds texels, times a weight, to a sum. Colours count in levels of 255, squared if `rooted`.
INLINE floats4 add_texels(const soft_level *level, bool rooted, ints indices, floats weight,
                          floats4 sum)
{
    const uints texels = gather(level->texels, indices);
    floats4 value = {channel_level((floats)texels, 0), channel_level((floats)texels, 1),
                     channel_level((floats)texels, 2), channel_level((floats)texels, 3)};
    if (rooted) {
        value = multiply4(value, (floats4){value.x, value.y, value.z, splat(1)});
    }
    return scale_add4(value, weight, sum);
}

INLINE floats4 add_bilinear(const soft_level *level, bool rooted, const seam_map_data *map,
                            floats2 at, floats weight, floats4 sum)
{
    const texel_pair columns = find_texel_pair(at.u, level->width, map->wrap_u);
    const texel_pair rows = find_texel_pair(at.v, level->height, map->wrap_v);
    const ints top = rows.first * level->width;
    const ints bottom = rows.second * level->width;
    const floats below = rows.fraction * weight;
    const floats above = weight - below;
    const floats left = 1 - columns.fraction;
    sum = add_texels(level, rooted, top + columns.first, above * left, sum);
    sum = add_texels(level, rooted, top + columns.second, above * columns.fraction, sum);
    sum = add_texels(level, rooted, bottom + columns.first, below * left, sum);
    return add_texels(level, rooted, bottom + columns.second, below * columns.fraction, sum);
}

INLINE floats4 read_nearest(const soft_texture *texture, floats2 at)
{
    const soft_level *level = &texture->levels[0];
    const ints column =
        minimum_int(to_ints(at.u * (float)level->width), splat_int(level->width - 1));
    const ints row =
        minimum_int(to_ints(at.v * (float)level->height), splat_int(level->height - 1));
    return add_texels(level, texture->rooted, row * level->width + column, splat(1), (floats4){0});
}

/// The map's matrix, applied to its set of uvs.
INLINE floats2 turn_uvs(const seam_map_data *map, floats4 uvs)
{
    const floats u = map->uv_set == 0 ? uvs.x : uvs.z;
    const floats v = map->uv_set == 0 ? uvs.y : uvs.w;
    return (floats2){multiply_add(u, splat(map->u_axis.x), v * map->v_axis.x),
                     multiply_add(u, splat(map->u_axis.y), v * map->v_axis.y)};
}

INLINE floats squared_texels(const soft_level *level, floats2 step)
{
    const floats across = step.u * (float)level->width;
    const floats down = step.v * (float)level->height;
    return multiply_add(across, across, down * down);
}

INLINE bool has_levels(const soft_texture *texture, const seam_map_data *map)
{
    return map->filter == SEAM_FILTER_SMOOTH && texture->level_count > 1;
}

/// `footprint` is a squared length in texels.
INLINE floats level_for(const soft_texture *texture, floats footprint)
{
    return clamp(0.5F * log2_of(clamp(footprint, 1, 0x1p40F)), 0, (float)texture->level_count - 1);
}

INLINE floats choose_level(const soft_texture *texture, const seam_map_data *map,
                           const fragment *item)
{
    return level_for(texture,
                     maximum(squared_texels(texture->levels, turn_uvs(map, item->uvs_step_x)),
                             squared_texels(texture->levels, turn_uvs(map, item->uvs_step_y))));
}

/// A block reads two levels at most: the finest that any of its pixels wants, and the next.
INLINE floats4 read_filtered(const soft_texture *texture, const seam_map_data *map, floats2 at,
                             floats wanted)
{
    const uint32_t finest = has_levels(texture, map) ? (uint32_t)least_lane(wanted)[0] : 0;
    const floats coarseness = minimum(wanted - (float)finest, splat(1));
    const floats4 sum = add_bilinear(&texture->levels[finest], texture->rooted, map, at,
                                     1 - coarseness, (floats4){0});
    if (!any(coarseness > 0)) {
        return sum;
    }
    return add_bilinear(&texture->levels[finest + 1], texture->rooted, map, at, coarseness, sum);
}

/// From 0 to 1, and in linear light if the texture is sRGB.
INLINE floats4 sample_texture(const soft_texture *texture, const seam_map_data *map, floats2 place,
                              floats level)
{
    const floats2 at = {wrap_coordinate(place.u, map->wrap_u),
                        wrap_coordinate(place.v, map->wrap_v)};
    const floats4 levels = map->filter == SEAM_FILTER_NEAREST
                               ? read_nearest(texture, at)
                               : read_filtered(texture, map, at, level);
    const floats share = splat(texture->rooted ? 1.0F / (255 * 255) : 1.0F / 255);
    return multiply4(levels, (floats4){share, share, share, splat(1.0F / 255)});
}

SILHOUETTE floats4 read_map(const soft_scene *scene, const seam_map_data *map, const fragment *item)
{
    const soft_texture *texture = &scene->textures[map->texture];
    const floats2 turned = turn_uvs(map, item->uvs);
    return sample_texture(texture, map,
                          (floats2){turned.u + map->offset.x, turned.v + map->offset.y},
                          has_levels(texture, map) ? choose_level(texture, map, item) : splat(0));
}

#endif

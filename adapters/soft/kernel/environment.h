// Reads the tiles of seam_frame_environment. A pixel a lane.
#ifndef SOFT_KERNEL_ENVIRONMENT_H
#define SOFT_KERNEL_ENVIRONMENT_H

#include "soft/kernel/sample.h"

/// The four texels around a direction, in the first tile.
typedef struct tile_place {
    ints first;
    floats across, down;
} tile_place;

INLINE floats fold_over(floats value, floats fold)
{
    return choose(value < 0, value - fold, value + fold);
}

INLINE tile_place find_tile_place(const seam_frame_environment *environment, int32_t side,
                                  floats3 way)
{
    const floats x = environment->turn.x * way.x - environment->turn.y * way.z;
    const floats z = environment->turn.y * way.x + environment->turn.x * way.z;
    const floats scale = 1 / (absolute(x) + absolute(way.y) + absolute(z));
    const floats fold = maximum(-way.y, splat(0));
    const float half = (float)(side - 1) / 2;
    const float last = (float)side - 1.001F;
    const floats u = clamp(fold_over(x, fold) * scale * half + half, 0, last);
    const floats v = clamp(fold_over(z, fold) * scale * half + half, 0, last);
    const ints column = to_ints(u);
    const ints row = to_ints(v);
    return (tile_place){row * side + column, u - to_floats(column), v - to_floats(row)};
}

/// The square root of the light, before its intensity.
INLINE floats3 read_tile(const soft_level *tiles, const tile_place *at, ints tile)
{
    const int32_t side = tiles->width;
    const ints first = at->first + tile * (side * side);
    const floats up = 1 - at->down;
    const floats left = 1 - at->across;
    floats4 sum = add_texels(tiles, false, first, up * left, (floats4){0});
    sum = add_texels(tiles, false, first + 1, up * at->across, sum);
    sum = add_texels(tiles, false, first + side, at->down * left, sum);
    sum = add_texels(tiles, false, first + side + 1, at->down * at->across, sum);
    return scale3(first3(sum), 1 / sum.w);
}

INLINE floats3 read_light(const soft_scene *scene, seam_resource texture, floats3 way, int32_t tile)
{
    const seam_frame_environment *environment = &scene->frame->environment;
    const soft_level *tiles = scene->textures[texture].levels;
    const tile_place at = find_tile_place(environment, tiles->width, way);
    const floats3 root = read_tile(tiles, &at, splat_int(tile));
    return scale3(multiply3(root, root), splat(environment->intensity));
}

SILHOUETTE void gather_environment(const soft_scene *scene, fragment_queue *queue, bool is_linear)
{
    for (uint32_t i = 0; i < queue->count; i++) {
        fragment *item = &queue->items[i];
        floats3 light = read_light(scene, scene->frame->environment.light, item->normal,
                                   SEAM_ENVIRONMENT_LEVELS - 1);
        if (!is_linear) {
            light = (floats3){square_root(light.x), square_root(light.y), square_root(light.z)};
        }
        item->diffuse = add3(item->diffuse, light);
    }
}

SILHOUETTE floats3 mirror_environment(const soft_scene *scene, const fragment *item)
{
    const seam_frame_environment *environment = &scene->frame->environment;
    const soft_level *tiles = scene->textures[environment->light].levels;
    const floats3 way =
        subtract3(scale3(item->normal, 2 * dot3(item->normal, item->to_eye)), item->to_eye);
    const tile_place at = find_tile_place(environment, tiles->width, way);
    const floats level = clamp(item->roughness, 0, 0.9999F) * (SEAM_ENVIRONMENT_LEVELS - 1);
    const ints sharper = to_ints(level);
    const floats3 first = read_tile(tiles, &at, sharper);
    const floats3 second = read_tile(tiles, &at, sharper + 1);
    return scale3(
        mix3(multiply3(first, first), multiply3(second, second), level - to_floats(sharper)),
        splat(environment->intensity));
}

#endif

// What shows where no face does: the clear colour, the sky or a backdrop. A pixel a lane.
#ifndef SOFT_KERNEL_BACKGROUND_H
#define SOFT_KERNEL_BACKGROUND_H

#include "soft/kernel/environment.h"
#include "soft/kernel/finish.h"
#include "soft/kernel/pixels.h"
#include "soft/kernel/tile.h"

INLINE uint32_t clear_pixel(const seam_frame *frame)
{
    const seam_rgba color = frame->clear_color;
    return ((uints)pack_pixels(splat3(color.r, color.g, color.b), splat(color.a)))[0];
}

INLINE floats3 ray_direction(const soft_tile *tile, int32_t x, int32_t y)
{
    const soft_rays *rays = &tile->scene->rays;
    const floats columns = to_floats(lane_columns() + (tile->x + x));
    const floats rows = to_floats(lane_rows() + (tile->y + y));
    return normalize3(
        scale_add3(splat_vec3(rays->step_x), columns,
                   scale_add3(splat_vec3(rays->step_y), rows, splat_vec3(rays->first))));
}

INLINE floats fourth_power(floats value)
{
    return (value * value) * (value * value);
}

SILHOUETTE floats sky_pixels(const soft_tile *tile, int32_t x, int32_t y)
{
    const seam_frame_sky *sky = &tile->scene->frame->sky;
    const floats3 ray = ray_direction(tile, x, y);
    const ints is_up = ray.y > 0;
    const floats3 pole = choose3(is_up, splat_rgb(sky->zenith), splat_rgb(sky->ground));
    const floats rise = smooth_step(0, 1, ray.y * choose(is_up, splat(1 / 0.6F), splat(-1 / 0.4F)));
    floats3 color = mix3(splat_rgb(sky->horizon), pole, rise);

    const floats aim = maximum(dot3(ray, splat_vec3(sky->to_sun)), splat(0));
    if (any(aim > 0)) {
        const float edge = (1 - sky->sun_cosine) / 4;
        const floats disc = smooth_step(sky->sun_cosine - edge, sky->sun_cosine + edge, aim);
        const floats haze = fourth_power(aim * (1 - absolute(ray.y)));
        const floats sun = 1.6F * disc + 0.55F * power_of(aim, sky->halo_exponent) + 0.15F * haze;
        color = scale_add3(splat_rgb(sky->sun), sun, color);
    }
    return pack_pixels(color, splat(1));
}

SILHOUETTE floats backdrop_pixels(const soft_tile *tile, int32_t x, int32_t y)
{
    static const seam_tone_mapping unmapped = {SEAM_TONE_NONE, 1, 1};
    const seam_frame *frame = tile->scene->frame;
    const seam_tone_mapping *mapping =
        frame->tone_mapping.curve != SEAM_TONE_OFF ? &frame->tone_mapping : &unmapped;
    const floats3 light =
        read_light(tile->scene, frame->environment.backdrop, ray_direction(tile, x, y), 0);
    return pack_pixels((floats3){map_tone(mapping, true, light.x), map_tone(mapping, true, light.y),
                                 map_tone(mapping, true, light.z)},
                       splat(1));
}

INLINE bool has_sky(const seam_frame *frame)
{
    return frame->sky.used || frame->environment.has_backdrop;
}

INLINE void paint_background(const soft_tile *tile, int32_t x, int32_t y, ints wanted,
                             floats clear_pixels)
{
    const int32_t at = y * TILE_SIZE + x;
    const seam_frame *frame = tile->scene->frame;
    const floats pixels = frame->environment.has_backdrop ? backdrop_pixels(tile, x, y)
                          : frame->sky.used               ? sky_pixels(tile, x, y)
                                                          : clear_pixels;
    store_block(&tile->colors[at], TILE_SIZE,
                choose(wanted, pixels, load_block(&tile->colors[at], TILE_SIZE)));
    if (tile->glows != NULL) {
        store_block(&tile->glows[at], TILE_SIZE,
                    keep(~wanted, load_block(&tile->glows[at], TILE_SIZE)));
    }
}

#endif

// Lights a surface by SEAM_SHADING_METALLIC_ROUGHNESS, whose letters these are. A pixel a lane.
#ifndef SOFT_KERNEL_PBR_H
#define SOFT_KERNEL_PBR_H

#include "soft/kernel/environment.h"
#include "soft/kernel/incoming.h"

/// What does not depend on the light.
typedef struct reflectance {
    floats3 matt, f0;
    floats a, e;
} reflectance;

INLINE floats fifth_power(floats value)
{
    const floats square = value * value;
    return square * square * value;
}

INLINE reflectance find_reflectance(const fragment *item)
{
    const floats3 base = first3(item->material->color);
    return (reflectance){
        .matt = scale3(base, 1 - item->metallic),
        .f0 = mix3(splat3(0.04F, 0.04F, 0.04F), base, item->metallic),
        .a = item->roughness * item->roughness,
        .e = maximum(dot3(item->normal, item->to_eye), splat(0.0001F)),
    };
}

INLINE floats3 reflect_directly(const fragment *item, const reflectance *surface, incoming ray)
{
    const floats3 h = normalize3(add3(ray.direction, item->to_eye));
    const floats c = maximum(dot3(item->normal, ray.direction), splat(0));
    const floats alignment = clamp(dot3(item->normal, h), 0, 1);
    const floats grazing = fifth_power(1 - clamp(dot3(item->to_eye, h), 0, 1));
    const floats3 f = mix3(surface->f0, splat3(1, 1, 1), grazing);

    const floats a_squared = surface->a * surface->a;
    const floats spread = multiply_add(alignment * alignment, a_squared - 1, splat(1));
    const floats masking = mix(2 * c * surface->e, c + surface->e, surface->a);
    const floats d_times_g = 0.5F * a_squared / (spread * spread * masking);
    const floats3 glossy = {d_times_g, d_times_g, d_times_g};
    return scale3(multiply_add3(subtract3(glossy, surface->matt), f, surface->matt),
                  c * ray.strength);
}

INLINE floats3 mirror_surroundings(const seam_frame_surroundings *around, const fragment *item)
{
    const floats y = 2 * dot3(item->normal, item->to_eye) * item->normal.y - item->to_eye.y;
    const floats sharpness = mix(splat(4), splat(1), item->roughness);
    const floats3 pole = choose3(y > 0, splat_rgb(around->zenith), splat_rgb(around->ground));
    return mix3(splat_rgb(around->horizon), pole, minimum(absolute(y) * sharpness, splat(1)));
}

INLINE floats3 mirror(const soft_scene *scene, const fragment *item, const reflectance *surface)
{
    const floats3 seen = scene->frame->environment.used
                             ? mirror_environment(scene, item)
                             : mirror_surroundings(&scene->frame->surroundings, item);
    const floats smoothness = 1 - item->roughness;
    const floats3 rim = maximum3((floats3){smoothness, smoothness, smoothness}, surface->f0);
    return multiply3(seen, mix3(surface->f0, rim, fifth_power(1 - surface->e)));
}

SILHOUETTE void shade_pbr(const soft_scene *scene, fragment_queue *queue, bool has_shadows)
{
    const seam_frame *frame = scene->frame;
    gather_sky(frame, queue);
    if (frame->environment.used) {
        gather_environment(scene, queue, true);
    }
    reflectance surfaces[QUEUED_FRAGMENTS];
    for (uint32_t i = 0; i < queue->count; i++) {
        fragment *item = &queue->items[i];
        surfaces[i] = find_reflectance(item);
        const floats3 ambient =
            multiply_add3(surfaces[i].matt, item->diffuse, mirror(scene, item, &surfaces[i]));
        item->color = scale_add3(ambient, item->occlusion, item->material->emissive);
    }
    for (uint32_t number = 0; number < frame->light_count; number++) {
        const seam_frame_light *light = &frame->lights[number];
        incoming rays[QUEUED_FRAGMENTS];
        if (light->kind == SEAM_LIGHT_HEMISPHERIC ||
            !find_incoming(queue, light, has_shadows && number == frame->shadow.light, rays)) {
            continue;
        }
        for (uint32_t i = 0; i < queue->count; i++) {
            fragment *item = &queue->items[i];
            item->color = multiply_add3(reflect_directly(item, &surfaces[i], rays[i]),
                                        splat_rgb(light->diffuse), item->color);
        }
    }
}

#endif

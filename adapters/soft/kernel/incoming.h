// The light that reaches a point, whatever its surface then does with it. A pixel a lane.
#ifndef SOFT_KERNEL_INCOMING_H
#define SOFT_KERNEL_INCOMING_H

#include "soft/kernel/curves.h"
#include "soft/kernel/fragment.h"

typedef struct incoming {
    floats3 direction; ///< To the light.
    floats strength;
} incoming;

INLINE incoming from_local_light(const seam_frame_light *light, floats3 position)
{
    const floats3 offset = subtract3(splat_vec3(light->position), position);
    const floats distance = square_root(dot3(offset, offset) + 1e-30F);
    incoming ray = {scale3(offset, 1.0F / distance),
                    maximum(multiply_add(distance, splat(-1 / light->range), splat(1)), splat(0))};
    if (light->kind == SEAM_LIGHT_SPOT && any(ray.strength > 0)) {
        const floats aim = dot3(ray.direction, splat_vec3(light->to_light));
        const float edge = 0.1F * (1 - light->cone_cosine);
        ray.strength *=
            power_of(aim, light->exponent) * clamp((aim - light->cone_cosine) * (1 / edge), 0, 1);
    }
    return ray;
}

/// Fills a ray for each block of the queue. Returns false when the light reaches none.
INLINE bool find_incoming(const fragment_queue *queue, const seam_frame_light *light, bool shadowed,
                          incoming *rays)
{
    if (light->kind == SEAM_LIGHT_DIRECTIONAL || light->kind == SEAM_LIGHT_HEMISPHERIC) {
        for (uint32_t i = 0; i < queue->count; i++) {
            rays[i].direction = splat_vec3(light->to_light);
            rays[i].strength = shadowed ? queue->items[i].shadow : splat(1);
        }
        return true;
    }
    ints reaches = splat_int(0);
    for (uint32_t i = 0; i < queue->count; i++) {
        rays[i] = from_local_light(light, queue->items[i].position);
        reaches |= rays[i].strength > 0;
    }
    return any(reaches);
}

/// Starts `diffuse` as the sum of the hemispheric lights, and `highlight` as black.
INLINE void gather_sky(const seam_frame *frame, fragment_queue *queue)
{
    for (uint32_t i = 0; i < queue->count; i++) {
        queue->items[i].diffuse = queue->items[i].highlight = splat3(0, 0, 0);
    }
    for (uint32_t number = 0; number < frame->light_count; number++) {
        const seam_frame_light light = frame->lights[number];
        for (uint32_t i = 0; light.kind == SEAM_LIGHT_HEMISPHERIC && i < queue->count; i++) {
            fragment *item = &queue->items[i];
            const floats facing = dot3(item->normal, splat_vec3(light.to_light));
            const floats skyward = multiply_add(facing, splat(0.5F), splat(0.5F));
            item->diffuse = add3(item->diffuse,
                                 mix3(splat_rgb(light.ground), splat_rgb(light.diffuse), skyward));
        }
    }
}

#endif

// Lights a surface by SEAM_SHADING_BLINN_PHONG. A pixel a lane.
#ifndef SOFT_KERNEL_LIGHT_H
#define SOFT_KERNEL_LIGHT_H

#include "soft/kernel/environment.h"
#include "soft/kernel/incoming.h"

/// A highlight below e to the power minus this, a fortieth of a level of 255, is left out.
static const float FAINTEST_HIGHLIGHT = 9.2F;

INLINE bool is_black(seam_rgb color)
{
    return color.r == 0 && color.g == 0 && color.b == 0;
}

INLINE void add_diffuse(fragment_queue *queue, const seam_frame_light *light, const incoming *rays)
{
    const floats3 diffuse = splat_rgb(light->diffuse);
    for (uint32_t i = 0; i < queue->count; i++) {
        fragment *item = &queue->items[i];
        const floats facing = dot3(item->normal, rays[i].direction);
        const floats reach = maximum(facing, splat(0)) * rays[i].strength;
        item->diffuse = scale_add3(diffuse, reach, item->diffuse);
    }
}

/// A block in which a light may show a highlight.
typedef struct glint {
    fragment *item;
    floats reach;
    floats strength; ///< The square of n.h, then the logarithm of its power.
} glint;

/// Returns how many there are.
INLINE uint32_t find_glints(fragment_queue *queue, const incoming *rays, glint *glints)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < queue->count; i++) {
        fragment *item = &queue->items[i];
        const floats3 halfway = add3(rays[i].direction, item->to_eye);
        const floats alignment = dot3(item->normal, halfway);
        const floats squared = alignment * alignment / dot3(halfway, halfway);
        const floats reach = clamp(dot3(item->normal, rays[i].direction) * 8, 0, 1);
        // x ^ p is at most e ^ (p * (x * x - 1) / 2), which rules out most without a logarithm.
        const floats fall = item->material->specular_power * (1 - squared);
        const ints shows =
            (alignment > 0) & (reach > 0) & (fall < 2 * FAINTEST_HIGHLIGHT) & item->material->shiny;
        glints[count] = (glint){item, keep(shows, reach * rays[i].strength), squared};
        count += any(shows);
    }
    return count;
}

INLINE void add_highlights(fragment_queue *queue, const seam_frame_light *light,
                           const incoming *rays)
{
    glint glints[QUEUED_FRAGMENTS];
    const uint32_t count = find_glints(queue, rays, glints);
    for (uint32_t i = 0; i < count; i++) {
        const floats half_power = glints[i].item->material->specular_power * 0.5F;
        glints[i].strength = clamp(half_power * log2_of(glints[i].strength), -60, 0);
    }
    for (uint32_t i = 0; i < count; i++) {
        fragment *item = glints[i].item;
        const floats amount = exp2_of(glints[i].strength) * glints[i].reach;
        item->highlight = scale_add3(splat_rgb(light->specular), amount, item->highlight);
    }
}

SILHOUETTE void shade_blinn_phong(const soft_scene *scene, fragment_queue *queue, bool has_shadows)
{
    const seam_frame *frame = scene->frame;
    gather_sky(frame, queue);
    if (frame->environment.used) {
        gather_environment(scene, queue, false);
    }
    for (uint32_t i = 0; i < frame->light_count; i++) {
        const seam_frame_light *light = &frame->lights[i];
        const bool is_direct = light->kind != SEAM_LIGHT_HEMISPHERIC;
        const bool shines = !is_black(light->specular);
        incoming rays[QUEUED_FRAGMENTS];
        if ((!is_direct && !shines) ||
            !find_incoming(queue, light, has_shadows && i == frame->shadow.light, rays)) {
            continue;
        }
        if (is_direct) {
            add_diffuse(queue, light, rays);
        }
        if (shines) {
            add_highlights(queue, light, rays);
        }
    }
    for (uint32_t i = 0; i < queue->count; i++) {
        fragment *item = &queue->items[i];
        const surface_material *material = item->material;
        const floats3 body =
            multiply_add3(item->diffuse, first3(material->color), material->emissive);
        item->color =
            multiply_add3(item->highlight, material->specular, minimum3(body, splat3(1, 1, 1)));
    }
}

#endif

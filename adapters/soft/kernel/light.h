// Finds the colour of a point of a surface, by SEAM_SHADING_BLINN_PHONG. A pixel a lane.
#ifndef SOFT_KERNEL_LIGHT_H
#define SOFT_KERNEL_LIGHT_H

#include "soft/kernel/fragment.h"

/// A highlight below e to the power minus this, a fortieth of a level of 255, is left out.
static const float FAINTEST_HIGHLIGHT = 9.2F;

/// For positive values. The error shrinks towards 1, where a high power needs it to.
INLINE floats log2_of(floats value)
{
    // Splits off the power of two that leaves a mantissa between the roots of 1/2 and 2.
    const ints exponent = (ints)((uints)value - (uints)splat(0.70710678F)) >> 23;
    const floats mantissa = (floats)((uints)value - ((uints)exponent << 23));
    // The series of the inverse hyperbolic tangent, times 2 / ln 2.
    const floats ratio = (mantissa - 1) / (mantissa + 1);
    const floats square = ratio * ratio;
    floats series = multiply_add(square, splat(0.57707802F), splat(0.96179669F));
    series = multiply_add(square, series, splat(2.88539008F));
    return multiply_add(ratio, series, to_floats(exponent));
}

/// For exponents from -126 to 0, by Taylor's series around the nearest whole one.
INLINE floats exp2_of(floats exponent)
{
    const ints whole = round_to_ints(exponent);
    const floats rest = exponent - to_floats(whole);
    floats series = multiply_add(rest, splat(0.00961813F), splat(0.05550411F));
    series = multiply_add(rest, series, splat(0.24022651F));
    series = multiply_add(rest, series, splat(0.69314718F));
    series = multiply_add(rest, series, splat(1));
    return (floats)((uints)series + ((uints)whole << 23));
}

INLINE floats3 splat_rgb(seam_rgb color)
{
    return splat3(color.r, color.g, color.b);
}

INLINE bool is_black(seam_rgb color)
{
    return color.r == 0 && color.g == 0 && color.b == 0;
}

INLINE floats shadow_on(const fragment *item, bool shadowed)
{
    return shadowed ? item->shadow : splat(1);
}

INLINE void add_diffuse(fragment_queue *queue, seam_frame_light light, bool shadowed)
{
    const floats3 to_light = splat_vec3(light.to_light);
    const floats3 diffuse = splat_rgb(light.diffuse);
    const floats3 ground = splat_rgb(light.ground);
    for (uint32_t i = 0; i < queue->count; i++) {
        fragment *item = &queue->items[i];
        const floats facing = dot3(item->normal, to_light);
        if (light.kind == SEAM_LIGHT_HEMISPHERIC) {
            const floats skyward = multiply_add(facing, splat(0.5F), splat(0.5F));
            item->diffuse =
                scale_add3(subtract3(diffuse, ground), skyward, add3(item->diffuse, ground));
        } else {
            const floats reach = maximum(facing, splat(0)) * shadow_on(item, shadowed);
            item->diffuse = scale_add3(diffuse, reach, item->diffuse);
        }
    }
}

/// A block in which a light may show a highlight.
typedef struct glint {
    fragment *item;
    floats reach;
    floats strength; ///< The square of n.h, then the logarithm of its power.
} glint;

/// Returns how many there are.
INLINE uint32_t find_glints(fragment_queue *queue, floats3 to_light, bool shadowed, glint *glints)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < queue->count; i++) {
        fragment *item = &queue->items[i];
        const floats3 halfway = add3(to_light, item->to_eye);
        const floats alignment = dot3(item->normal, halfway);
        const floats squared = alignment * alignment / dot3(halfway, halfway);
        const floats reach = clamp(dot3(item->normal, to_light) * 8, 0, 1);
        // x ^ p is at most e ^ (p * (x * x - 1) / 2), which rules out most without a logarithm.
        const floats fall = item->material->specular_power * (1 - squared);
        const ints shows =
            (alignment > 0) & (reach > 0) & (fall < 2 * FAINTEST_HIGHLIGHT) & item->material->shiny;
        glints[count] = (glint){item, keep(shows, reach * shadow_on(item, shadowed)), squared};
        count += any(shows);
    }
    return count;
}

INLINE void add_highlights(fragment_queue *queue, seam_frame_light light, bool shadowed)
{
    glint glints[QUEUED_FRAGMENTS];
    const uint32_t count = find_glints(queue, splat_vec3(light.to_light), shadowed, glints);
    for (uint32_t i = 0; i < count; i++) {
        const floats half_power = glints[i].item->material->specular_power * 0.5F;
        glints[i].strength = clamp(half_power * log2_of(glints[i].strength), -60, 0);
    }
    for (uint32_t i = 0; i < count; i++) {
        fragment *item = glints[i].item;
        const floats amount = exp2_of(glints[i].strength) * glints[i].reach;
        item->highlight = scale_add3(splat_rgb(light.specular), amount, item->highlight);
    }
}

OUTLINE void gather_light(const seam_frame *frame, fragment_queue *queue, bool has_shadows)
{
    for (uint32_t i = 0; i < queue->count; i++) {
        queue->items[i].diffuse = queue->items[i].highlight = splat3(0, 0, 0);
    }
    for (uint32_t i = 0; i < frame->light_count; i++) {
        const bool shadowed = has_shadows && i == frame->shadow.light;
        add_diffuse(queue, frame->lights[i], shadowed);
        if (!is_black(frame->lights[i].specular)) {
            add_highlights(queue, frame->lights[i], shadowed);
        }
    }
}

/// Not yet clamped.
INLINE floats3 lit_color(const fragment *item)
{
    const surface_material *material = item->material;
    const floats3 body = multiply_add3(item->diffuse, first3(material->color), material->emissive);
    return multiply_add3(item->highlight, material->specular, minimum3(body, splat3(1, 1, 1)));
}

#endif

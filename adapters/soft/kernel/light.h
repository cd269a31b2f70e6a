// Stage 8: the colour of a point of a surface, by SEAM_SHADING_BLINN_PHONG. A pixel a lane.
#ifndef SOFT_KERNEL_LIGHT_H
#define SOFT_KERNEL_LIGHT_H

#include "soft/kernel/shadow.h"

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

/// max(n.h, 0) ^ power, where `wanted` is set.
INLINE floats highlight_strength(floats3 normal, floats3 halfway, floats power, ints wanted)
{
    const floats alignment = dot3(normal, halfway) / square_root(dot3(halfway, halfway));
    // x ^ p is at most e ^ (p * (x - 1)), which rules out most pixels without a logarithm.
    wanted &= (alignment > 0) & (power * (1 - alignment) < FAINTEST_HIGHLIGHT);
    if (!any(wanted)) {
        return splat(0);
    }
    return keep(wanted, exp2_of(clamp(power * log2_of(alignment), -60, 0)));
}

INLINE floats3 diffuse_light(const seam_frame_light *light, floats facing, floats shadow)
{
    const floats3 diffuse = splat_rgb(light->diffuse);
    if (light->kind == SEAM_LIGHT_HEMISPHERIC) {
        const floats3 ground = splat_rgb(light->ground);
        const floats skyward = multiply_add(facing, splat(0.5F), splat(0.5F));
        return scale_add3(subtract3(diffuse, ground), skyward, ground);
    }
    return scale3(diffuse, maximum(facing, splat(0)) * shadow);
}

/// Not yet clamped.
INLINE floats3 light_surface(const soft_scene *scene, const surface_point *point,
                             const surface_material *material)
{
    const seam_frame *frame = scene->frame;
    const floats3 *specular = &material->specular;
    const ints shiny = (specular->x != 0) | (specular->y != 0) | (specular->z != 0);
    const floats3 to_eye = normalize3(subtract3(splat_vec3(frame->camera.eye), point->position));
    floats3 diffuse = splat3(0, 0, 0);
    floats3 highlight = diffuse;

    for (uint32_t i = 0; i < frame->light_count; i++) {
        const seam_frame_light *light = &frame->lights[i];
        const floats3 to_light = splat_vec3(light->to_light);
        const floats facing = dot3(point->normal, to_light);
        const ints faces_light = facing > 0;
        floats shadow = splat(1);
        if (scene->light != NULL && i == frame->shadow.light) {
            shadow = shadow_factor(scene, point, faces_light & material->receives_shadow);
        }
        diffuse = add3(diffuse, diffuse_light(light, facing, shadow));
        if (!is_black(light->specular) && any(shiny & faces_light)) {
            const floats strength = highlight_strength(point->normal, add3(to_light, to_eye),
                                                       material->specular_power, faces_light);
            const floats reach = clamp(facing * 8, 0, 1) * shadow;
            highlight = scale_add3(splat_rgb(light->specular), strength * reach, highlight);
        }
    }

    const floats3 body = multiply_add3(diffuse, first3(material->color), material->emissive);
    const floats one = splat(1);
    const floats3 limited = {minimum(body.x, one), minimum(body.y, one), minimum(body.z, one)};
    return multiply_add3(highlight, *specular, limited);
}

#endif

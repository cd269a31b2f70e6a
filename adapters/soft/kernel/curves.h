// Powers, and the sRGB curve, to the precision that 8 bits a channel need.
#ifndef SOFT_KERNEL_CURVES_H
#define SOFT_KERNEL_CURVES_H

#include "soft/kernel/vector.h"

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

/// For exponents from -126 to 126, by Taylor's series around the nearest whole one.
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

/// For a base from 0 to 1 and an exponent of at least 0.
INLINE floats power_of(floats base, float exponent)
{
    return exp2_of(clamp(log2_of(clamp(base, 1e-30F, 1)) * exponent, -60, 0));
}

INLINE floats smooth_step(float low, float high, floats value)
{
    const floats share = clamp((value - low) * (1 / (high - low)), 0, 1);
    return share * share * (3 - 2 * share);
}

/// Light from 0 to 1. The curved part is a minimax cubic in its fourth root.
INLINE floats encode_srgb(floats light)
{
    const floats root = square_root(square_root(light));
    floats curve = multiply_add(root, splat(-0.13682633F), splat(0.95258834F));
    curve = multiply_add(root, curve, splat(0.25578176F));
    curve = multiply_add(root, curve, splat(-0.07175721F));
    return choose(light < 0.0031308F, light * 12.92F, curve);
}

/// A display value from 0 to 1. The curved part is a minimax quartic.
INLINE floats decode_srgb(floats shown)
{
    floats curve = multiply_add(shown, splat(-0.08881061F), splat(0.47337065F));
    curve = multiply_add(shown, curve, splat(0.59174050F));
    curve = multiply_add(shown, curve, splat(0.02228251F));
    curve = multiply_add(shown, curve, splat(0.00132357F));
    return choose(shown < 0.04045F, shown * (1 / 12.92F), curve);
}

#endif

// Checking and taming numbers that came from outside.
#ifndef SEAM_MATH_FLOATS_H
#define SEAM_MATH_FLOATS_H

#include <seam/math.h>

#include <string.h>

/// For `size` bytes of nothing but floats.
static inline bool seam_floats_are_finite(const void *floats, size_t size)
{
    const uint32_t exponent = 0x7f800000;
    bool are_finite = true;
    for (size_t offset = 0; offset < size; offset += sizeof exponent) {
        uint32_t bits = 0;
        memcpy(&bits, (const char *)floats + offset, sizeof bits);
        are_finite &= (bits & exponent) != exponent;
    }
    return are_finite;
}

/// Keeps each part within `most` of 0.
static inline seam_vec3 seam_vec3_clamp(seam_vec3 vector, float most)
{
    return (seam_vec3){seam_clamp(vector.x, -most, most), seam_clamp(vector.y, -most, most),
                       seam_clamp(vector.z, -most, most)};
}

#endif

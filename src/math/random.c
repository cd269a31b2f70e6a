#include <seam/math.h>

#include "base/internal.h"

uint64_t seam_random_next(seam_random *random)
{
    random->state += 0x9e3779b97f4a7c15U;
    return seam_hash_number(random->state);
}

uint32_t seam_random_below(seam_random *random, uint32_t bound)
{
    return (uint32_t)(((seam_random_next(random) >> 32) * bound) >> 32);
}

float seam_random_between(seam_random *random, float low, float high)
{
    const float fraction = (float)(seam_random_next(random) >> 40) * 0x1p-24F;
    return low + (high - low) * fraction;
}

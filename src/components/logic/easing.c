// How a motion speeds up and slows down.
#include <seam/components/logic.h>

/// A ball that is dropped, and rises to a quarter of its last height each time.
static float bounce(float share)
{
    // The fall takes 1, and the three bounces take 1, 1/2 and 1/4.
    float time = share * 2.75F;
    float landing = 1;
    float half_flight = 1;
    while (time > landing && half_flight > 0.125F) {
        half_flight /= 2;
        landing += 2 * half_flight;
    }
    time -= landing - half_flight;
    return 1 - half_flight * half_flight + time * time;
}

float seam_ease(seam_easing easing, float share)
{
    if (!(share > 0 && share < 1)) {
        return share >= 1 ? 1.0F : 0.0F;
    }
    const float left = 1 - share;
    switch (easing) {
    case SEAM_EASING_IN:
        return share * share;
    case SEAM_EASING_OUT:
        return 1 - left * left;
    case SEAM_EASING_IN_OUT:
        return share * share * (3 - 2 * share);
    case SEAM_EASING_BACK:
        // This goes a tenth past the end.
        return 1 - left * left * (2.7F * left - 1.7F);
    case SEAM_EASING_BOUNCE:
        return bounce(share);
    case SEAM_EASING_ELASTIC:
        return 1 - left * seam_exp(-5 * share) * seam_cos(6.5F * SEAM_PI * share);
    default:
        return share;
    }
}

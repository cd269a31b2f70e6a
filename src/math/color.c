#include <seam/math.h>

#include <math.h>

seam_rgba seam_rgba_clamp(seam_rgba color)
{
    return (seam_rgba){seam_clamp(color.r, 0, 1), seam_clamp(color.g, 0, 1),
                       seam_clamp(color.b, 0, 1), seam_clamp(color.a, 0, 1)};
}

float seam_srgb_decode(float shown)
{
    return shown <= 0.04045F ? shown / 12.92F : powf((shown + 0.055F) / 1.055F, 2.4F);
}

seam_rgba seam_rgba_premultiply(seam_rgba color)
{
    return (seam_rgba){color.r * color.a, color.g * color.a, color.b * color.a, color.a};
}

// The environments that need no file.
#include "render/environment/globe.h"

#include <math.h>

static float smooth_step(float low, float high, float value)
{
    const float share = seam_clamp((value - low) / (high - low), 0, 1);
    return share * share * (3 - 2 * share);
}

static seam_vec3 from_gradient(const void *source, seam_vec3 way)
{
    const seam_frame_surroundings *sky = source;
    const seam_rgb pole = way.y > 0 ? sky->zenith : sky->ground;
    const seam_vec3 shown =
        seam_vec3_lerp(seam_vec3_make(sky->horizon.r, sky->horizon.g, sky->horizon.b),
                       seam_vec3_make(pole.r, pole.g, pole.b),
                       smooth_step(0, way.y > 0 ? 0.6F : 0.4F, fabsf(way.y)));
    return seam_vec3_make(seam_srgb_decode(shown.x), seam_srgb_decode(shown.y),
                          seam_srgb_decode(shown.z));
}

seam_radiance seam_gradient_radiance(const seam_frame_surroundings *sky)
{
    return (seam_radiance){from_gradient, sky};
}

/// A rectangle of light that faces the middle of the studio, one unit from it.
typedef struct softbox {
    seam_vec3 place, across; ///< Each has length 1, and they are at right angles.
    float half_width, half_height;
    seam_vec3 light;
} softbox;

/// A warm key, a cool fill, a rim behind and a panel overhead.
static const softbox SOFTBOXES[] = {
    {{-0.48F, 0.6F, 0.64F}, {0.8F, 0, 0.6F}, 0.36F, 0.28F, {4.6F, 4.4F, 4.1F}},
    {{0.8F, 0, 0.6F}, {0.6F, 0, -0.8F}, 0.16F, 0.55F, {1.9F, 2.05F, 2.3F}},
    {{0.36F, 0.28F, -0.89F}, {0.927F, 0, 0.375F}, 0.6F, 0.14F, {3, 3, 3}},
    {{0, 1, 0}, {1, 0, 0}, 0.45F, 0.2F, {2, 2, 2}},
};

static seam_vec3 from_studio(const void *source, seam_vec3 way)
{
    (void)source;
    const float walls = 0.12F + 0.14F * smooth_step(-0.06F, 0.02F, way.y) + 0.06F * way.y;
    seam_vec3 light = {walls, walls, walls * 1.04F};
    for (uint32_t i = 0; i < SEAM_COUNT(SOFTBOXES); i++) {
        const softbox *box = &SOFTBOXES[i];
        const float depth = seam_vec3_dot(way, box->place);
        if (depth > 0.5F) {
            const float x = fabsf(seam_vec3_dot(way, box->across)) / depth;
            const float y =
                fabsf(seam_vec3_dot(way, seam_vec3_cross(box->place, box->across))) / depth;
            const float inside = smooth_step(-0.02F, 0.02F, box->half_width - x) *
                                 smooth_step(-0.02F, 0.02F, box->half_height - y);
            light = seam_vec3_add(light, seam_vec3_scale(box->light, inside));
        }
    }
    return light;
}

seam_radiance seam_studio_radiance(void)
{
    return (seam_radiance){from_studio};
}

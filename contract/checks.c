#include "trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void seam_expect_numbers(trial *test, const void *actual, const void *expected, size_t size,
                         const char *what)
{
    for (size_t offset = 0; offset < size; offset += sizeof(float)) {
        float got = 0;
        float wanted = 0;
        memcpy(&got, (const char *)actual + offset, sizeof got);
        memcpy(&wanted, (const char *)expected + offset, sizeof wanted);
        if (!(fabsf(got - wanted) <= 1e-5F)) {
            seam_verdict_fail(&test->judge, "number %zu of %s is %g, not %g",
                              offset / sizeof(float) + 1, what, got, wanted);
        }
    }
}

static int to_byte(float channel)
{
    return (int)(seam_clamp(channel, 0, 1) * 255 + 0.5F);
}

void seam_expect_pixel(trial *test, uint32_t x, uint32_t y, seam_rgb color, int tolerance)
{
    const uint8_t *got = test->image.pixels[y * test->image.width + x];
    const int wanted[] = {to_byte(color.r), to_byte(color.g), to_byte(color.b)};
    for (uint32_t channel = 0; channel < SEAM_COUNT(wanted); channel++) {
        if (abs(got[channel] - wanted[channel]) > tolerance) {
            seam_verdict_fail(&test->judge,
                              "pixel (%u, %u) is (%d, %d, %d), not within %d of (%d, %d, %d)", x, y,
                              got[0], got[1], got[2], tolerance, wanted[0], wanted[1], wanted[2]);
        }
    }
}

void seam_expect_color(trial *test, seam_vec3 point, seam_rgb color)
{
    uint32_t x = 0;
    uint32_t y = 0;
    if (seam_stage_project(test, point, &x, &y)) {
        seam_expect_pixel(test, x, y, color, ROUNDING);
    }
}

void seam_expect_alpha(trial *test, seam_vec3 point, float alpha)
{
    uint32_t x = 0;
    uint32_t y = 0;
    if (seam_stage_project(test, point, &x, &y)) {
        const int got = test->image.pixels[y * test->image.width + x][3];
        if (abs(got - to_byte(alpha)) > ROUNDING) {
            seam_verdict_fail(&test->judge, "pixel (%u, %u) has alpha %d, not %d", x, y, got,
                              to_byte(alpha));
        }
    }
}

void seam_expect_everywhere(trial *test, seam_rgb color)
{
    for (uint32_t y = 0; y < test->image.height; y++) {
        for (uint32_t x = 0; x < test->image.width; x++) {
            seam_expect_pixel(test, x, y, color, ROUNDING);
        }
    }
}

void seam_expect_remembered(trial *test, int tolerance)
{
    const trial_image *before = &test->remembered;
    if (!EXPECT(test, test->image.width == before->width && test->image.height == before->height)) {
        return;
    }
    for (uint32_t i = 0; i < before->width * before->height; i++) {
        const uint8_t *pixel = before->pixels[i];
        const seam_rgb color = {pixel[0] / 255.0F, pixel[1] / 255.0F, pixel[2] / 255.0F};
        seam_expect_pixel(test, i % before->width, i / before->width, color, tolerance);
    }
}

trial_ink seam_stage_ink(const trial *test)
{
    trial_ink ink = {0, {{INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, 0}}};
    for (uint32_t i = 0; i < test->image.width * test->image.height; i++) {
        const uint8_t *pixel = test->image.pixels[i];
        const seam_vec2 place = seam_stage_place(i % test->image.width, i / test->image.width);
        if (pixel[0] + pixel[1] + pixel[2] > 3 * ROUNDING) {
            ink.count++;
            ink.box.low = AT(fminf(ink.box.low.x, place.x), fminf(ink.box.low.y, place.y), 0);
            ink.box.high = AT(fmaxf(ink.box.high.x, place.x), fmaxf(ink.box.high.y, place.y), 0);
        }
    }
    return ink;
}

void seam_expect_ink(trial *test, float left, float right, float bottom, float top)
{
    seam_stage_draw(test);
    const seam_box3 box = seam_stage_ink(test).box;
    const float across = fmaxf(fabsf(box.low.x - left), fabsf(box.high.x - right));
    const float up = fmaxf(fabsf(box.low.y - bottom), fabsf(box.high.y - top));
    if (!(fmaxf(across, up) <= 1.5F / PIXELS_PER_UNIT)) {
        seam_verdict_fail(
            &test->judge,
            "what is drawn spans x %g to %g and y %g to %g, not %g to %g and %g to %g", box.low.x,
            box.high.x, box.low.y, box.high.y, left, right, bottom, top);
    }
}

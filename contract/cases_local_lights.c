// Point and spot lights, on a white wall that faces the camera.
#include "trial.h"

#include <math.h>

/// Takes the place of the stage's light.
static seam_light_desc start_light(trial *test, seam_light_kind kind, float distance, float range)
{
    seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 10, AT(0, 0, 0), WHITE);
    seam_light_desc light = seam_light_defaults(kind);
    light.position = AT(0, 0, distance);
    light.direction = AT(0, 0, -2);
    light.range = range;
    return light;
}

static void draw_with(trial *test, const seam_light_desc *light)
{
    seam_light_set(test->renderer, test->light, light);
    seam_stage_draw(test);
}

static void point(trial *test)
{
    seam_light_desc light = start_light(test, SEAM_LIGHT_POINT, 4, 10);
    draw_with(test, &light);
    seam_expect_color(test, AT(0, 0, 0), GREY(0.6F));
    // 5 away, at n.l = 0.8.
    seam_expect_color(test, AT(3, 0, 0), GREY(0.5F * 0.8F));

    light.position.x = -3;
    light.range = 5;
    light.diffuse = RED;
    light.intensity = 2;
    draw_with(test, &light);
    seam_expect_color(test, AT(-3, 0, 0), (seam_rgb){0.4F, 0, 0});
    seam_expect_color(test, AT(1, 0, 0), BLACK);
}

static void spot(trial *test)
{
    seam_light_desc light = start_light(test, SEAM_LIGHT_SPOT, 4, 1e6F);
    light.angle = 2 * atanf(2.0F / 4);
    light.exponent = 0;
    draw_with(test, &light);
    seam_expect_color(test, AT(1, 0, 0), GREY(4 / sqrtf(17)));
    seam_expect_color(test, AT(2.2F, 0, 0), BLACK);

    light.direction = AT(3, 0, -4);
    light.angle = 2;
    light.exponent = 2;
    draw_with(test, &light);
    seam_expect_color(test, AT(3, 0, 0), GREY(0.8F));
    seam_expect_color(test, AT(0, 0, 0), GREY(0.8F * 0.8F));
}

static void the_brightest_sixteen_shine(trial *test)
{
    seam_light_desc light = start_light(test, SEAM_LIGHT_POINT, 5, 10);
    seam_light_destroy(test->renderer, test->light);
    for (uint32_t i = 0; i < 2 * SEAM_MAX_LIGHTS; i++) {
        light.diffuse = i % 2 == 0 ? (seam_rgb){0.05F, 0, 0} : (seam_rgb){0, 0.1F, 0};
        seam_light_create(test->renderer, &light);
    }
    // Brighter still, but too far aside to reach the view.
    light.position.x = 100;
    light.diffuse = WHITE;
    seam_light_create(test->renderer, &light);
    seam_stage_draw(test);
    seam_expect_color(test, AT(0, 0, 0), (seam_rgb){0, SEAM_MAX_LIGHTS * 0.1F * 0.5F, 0});
}

const trial_case seam_local_light_cases[] = {
    {"local_light.point", point, NEEDS_PIXELS | NEEDS_LOCAL_LIGHTS},
    {"local_light.spot", spot, NEEDS_PIXELS | NEEDS_LOCAL_LIGHTS},
    {"local_light.many", the_brightest_sixteen_shine, NEEDS_PIXELS | NEEDS_LOCAL_LIGHTS},
    {NULL},
};

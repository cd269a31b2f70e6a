// Sky, fog, tone mapping and glow. Each must also go away again.
#include "trial.h"

#include <math.h>

static void expect_centre(trial *test, seam_rgb color)
{
    seam_stage_draw(test);
    seam_expect_color(test, AT(0, 0, 0), color);
}

static void skyboxes_read_back(trial *test)
{
    seam_sky sky = seam_sky_defaults();
    const seam_skybox skybox = seam_skybox_create(test->renderer, NULL);
    sky.halo_exponent = 7;
    seam_skybox_set(test->renderer, skybox, &sky);
    seam_sky read = {0};
    seam_skybox_get(test->renderer, skybox, &read);
    EXPECT_NUMBERS(test, read, sky);
    seam_skybox_destroy(test->renderer, skybox);
    EXPECT_REFUSAL(test, seam_skybox_set(test->renderer, skybox, &sky), SEAM_ERROR_STALE);
}

static void sky_gradient(trial *test)
{
    const seam_sky sky = {BLUE, GREEN, RED, BLACK, AT(0, 1, 0), 0.999F, 80};
    const seam_skybox skybox = seam_skybox_create(test->renderer, &sky);
    expect_centre(test, GREEN);
    seam_stage_look(test, 0.1F);
    expect_centre(test, RED);
    // Half way to where the zenith's colour is whole.
    seam_stage_look(test, FROM_FRONT + asinf(0.3F));
    expect_centre(test, (seam_rgb){0, 0.5F, 0.5F});

    const seam_mesh wall = seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 2, AT(0, 0, 0), WHITE);
    expect_centre(test, WHITE);
    seam_mesh_destroy(test->renderer, wall);
    seam_skybox_destroy(test->renderer, skybox);
    expect_centre(test, BLACK);
}

static void sky_sun(trial *test)
{
    seam_sky sky = {BLACK, BLACK, BLACK, GREY(0.2F), AT(0, 0, -5), 0.999F, 2};
    seam_skybox_create(test->renderer, NULL);
    const seam_skybox newest = seam_skybox_create(test->renderer, &sky);
    expect_centre(test, GREY(0.2F * (1.6F + 0.55F + 0.15F)));
    sky.sun_direction = AT(3, 0, -4);
    seam_skybox_set(test->renderer, newest, &sky);
    expect_centre(test, GREY(0.2F * (0.55F * 0.64F + 0.15F * 0.64F * 0.64F)));
}

static void fog(trial *test)
{
    seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 2, AT(0, 0, 0), RED);
    const float distance = test->orbit.distance;
    const struct {
        seam_fog_mode mode;
        float kept;
    } modes[] = {{SEAM_FOG_LINEAR, 0.75F}, {SEAM_FOG_EXP, 0.6065F}, {SEAM_FOG_EXP2, 0.7788F}};
    for (uint32_t i = 0; i < SEAM_COUNT(modes); i++) {
        const seam_fog mist = {modes[i].mode, BLUE, 0.5F / distance, distance - 10, distance + 30};
        seam_renderer_set_fog(test->renderer, &mist);
        expect_centre(test, (seam_rgb){modes[i].kept, 0, 1 - modes[i].kept});
        seam_expect_color(test, AT(3, 0, 0), BLACK);
    }
    seam_renderer_set_fog(test->renderer, NULL);
    expect_centre(test, RED);
}

static void tone_mapping(trial *test)
{
    seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 2, AT(0, 0, 0), GREY(seam_stage_encode(0.25F)));
    const struct {
        seam_tone_mapping mapping;
        float shown;
    } curves[] = {
        {{SEAM_TONE_NONE, 2, 1}, seam_stage_encode(0.5F)},
        {{SEAM_TONE_NONE, 2, 1.5F}, 0.5F + (seam_stage_encode(0.5F) - 0.5F) * 1.5F},
        {{SEAM_TONE_STANDARD, 4, 1}, seam_stage_encode(1 - exp2f(-1.590579F))},
        {{SEAM_TONE_ACES, 4, 1}, seam_stage_encode((2.51F + 0.03F) / (2.43F + 0.59F + 0.14F))},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(curves); i++) {
        seam_renderer_set_tone_mapping(test->renderer, &curves[i].mapping);
        expect_centre(test, GREY(curves[i].shown));
    }
    seam_renderer_set_tone_mapping(test->renderer, NULL);
    expect_centre(test, GREY(seam_stage_encode(0.25F)));
}

/// Beside a long straight edge, a blur leaves the Gaussian's tail. The deviation is 8 pixels.
static void expect_halo(trial *test, float strength)
{
    seam_stage_draw(test);
    for (uint32_t beside = 0; beside < 24; beside += 6) {
        const float tail = erfcf(((float)beside + 0.5F) / 8 / sqrtf(2)) / 2;
        seam_expect_pixel(test, STAGE_WIDTH / 2 + beside, STAGE_HEIGHT / 2,
                          (seam_rgb){0, strength * tail, 0}, ROUNDING);
    }
}

static void glow(trial *test)
{
    const seam_mesh parent = seam_mesh_create(test->renderer, NULL, NULL);
    const seam_mesh wall = seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 8, AT(-4, 0, 0), BLACK);
    seam_mesh_set_parent(test->renderer, wall, parent);
    seam_material shining = seam_stage_matte(RED);
    shining.emissive = GREEN;
    seam_mesh_set_material(test->renderer, wall, &shining);
    seam_renderer_set_glow(test->renderer, &(seam_glow){0.8F, 0.5F, true});
    expect_halo(test, 0.8F);

    seam_renderer_set_glow(test->renderer, &(seam_glow){0.5F, 0.5F, false});
    expect_halo(test, 0);
    seam_mesh_set_glows(test->renderer, parent, true);
    shining.specular_power = 3;
    seam_mesh_set_material(test->renderer, wall, &shining);
    expect_halo(test, 0.5F);
    seam_renderer_set_glow(test->renderer, NULL);
    expect_halo(test, 0);
}

const trial_case seam_atmosphere_cases[] = {
    {"state.skyboxes", skyboxes_read_back},
    {"atmosphere.sky", sky_gradient, NEEDS_PIXELS | NEEDS_SKY},
    {"atmosphere.sun", sky_sun, NEEDS_PIXELS | NEEDS_SKY},
    {"atmosphere.fog", fog, NEEDS_PIXELS | NEEDS_FOG},
    {"atmosphere.tone_mapping", tone_mapping, NEEDS_PIXELS | NEEDS_TONE_MAPPING},
    {"atmosphere.glow", glow, NEEDS_PIXELS | NEEDS_GLOW},
    {NULL},
};

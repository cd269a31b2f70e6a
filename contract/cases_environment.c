// Light from all sides. The stage's own light is taken away.
#include "trial.h"

#include <math.h>
#include <string.h>

#define HEADER "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 32 +X 64\n"

enum {
    COLUMNS = 64,
    ROWS = 32,
};

/// The half towards +X has a red of 4, the upper half a green of 2, and the half towards +Z a blue
/// of 1. At an intensity of 1/4 that is 1, 1/2 and 1/4.
static void surround(trial *test, seam_environment environment)
{
    uint8_t file[sizeof HEADER - 1 + (size_t)4 * COLUMNS * ROWS] = HEADER;
    uint8_t *pixel = file + sizeof HEADER - 1;
    for (uint32_t i = 0; i < COLUMNS * ROWS; i++, pixel += 4) {
        const uint32_t quarter = i % COLUMNS / (COLUMNS / 4);
        pixel[0] = quarter >= 2 ? 128 : 0;
        pixel[1] = i < COLUMNS * ROWS / 2 ? 64 : 0;
        pixel[2] = quarter == 0 || quarter == 3 ? 32 : 0;
        pixel[3] = 131;
    }
    seam_light_destroy(test->renderer, test->light);
    seam_renderer_set_panorama(test->renderer, file, sizeof file);
    seam_renderer_set_environment(test->renderer, &environment);
    EXPECT_REFUSAL(test, seam_renderer_set_panorama(test->renderer, file, sizeof file - 1),
                   SEAM_ERROR_FORMAT);
}

static seam_rgb shown(float red, float green, float blue)
{
    return (seam_rgb){red > 0 ? seam_stage_encode(red) : 0,
                      green > 0 ? seam_stage_encode(green) : 0,
                      blue > 0 ? seam_stage_encode(blue) : 0};
}

static void expect_centre(trial *test, seam_rgb color)
{
    seam_stage_draw(test);
    seam_expect_pixel(test, STAGE_WIDTH / 2, STAGE_HEIGHT / 2, color, 3);
}

static void backdrop(trial *test)
{
    surround(test, (seam_environment){0.25F, 0.8F});
    seam_skybox_create(test->renderer, &(seam_sky){BLUE, BLUE, BLUE, BLACK});
    // The ray is -Z, and upwards. The turn has brought what lay towards +X round to it.
    seam_stage_look(test, 2.2F);
    expect_centre(test, shown(1, 0.5F, 0));
    seam_renderer_set_environment(test->renderer, &(seam_environment){0.25F, SEAM_PI - 0.8F});
    seam_stage_look(test, 0.9F);
    expect_centre(test, shown(1, 0, 0.25F));
    seam_renderer_set_tone_mapping(test->renderer, &(seam_tone_mapping){SEAM_TONE_NONE, 0.5F, 1});
    expect_centre(test, shown(0.5F, 0, 0.125F));
    seam_renderer_set_environment(test->renderer, &(seam_environment){1, .hides_image = true});
    expect_centre(test, BLUE);
}

static seam_mesh add_sheet(trial *test, seam_shading shading, float metallic, float roughness)
{
    const seam_mesh sheet = seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 3, AT(0, 0, 0), WHITE);
    seam_material material = seam_stage_matte(WHITE);
    material.shading = shading;
    material.metallic = metallic;
    material.roughness = roughness;
    seam_mesh_set_material(test->renderer, sheet, &material);
    return sheet;
}

/// A surface at an angle t to the pole of a lit half gets (1 + cos t) / 2 of its light.
static void matt_light(trial *test)
{
    surround(test, (seam_environment){0.25F, .hides_image = true});
    seam_mesh sheet = add_sheet(test, SEAM_SHADING_BLINN_PHONG, 0, 1);
    seam_stage_turn(test, sheet, AT(0, SEAM_PI / 6, 0), AT(1, 1, 1));
    expect_centre(test, (seam_rgb){sqrtf(0.75F), sqrtf(0.25F), sqrtf(0.933F / 4)});
    seam_mesh_destroy(test->renderer, sheet);
    // It also mirrors 0.04 of the same light.
    add_sheet(test, SEAM_SHADING_METALLIC_ROUGHNESS, 0, 1);
    expect_centre(test, shown(0.52F, 0.26F, 0.26F));
    seam_renderer_set_environment(test->renderer, &(seam_environment){0.125F});
    expect_centre(test, shown(0.26F, 0.13F, 0.13F));
}

static void reflections(trial *test)
{
    surround(test, (seam_environment){0.25F, .hides_image = true});
    seam_mesh sheet = add_sheet(test, SEAM_SHADING_METALLIC_ROUGHNESS, 1, 0);
    seam_stage_turn(test, sheet, AT(-0.4F, 0.4F, 0), AT(1, 1, 1));
    expect_centre(test, shown(1, 0.5F, 0.25F));
    seam_stage_turn(test, sheet, AT(0.7F, -0.7F, 0), AT(1, 1, 1));
    seam_renderer_set_environment(test->renderer, &(seam_environment){0.25F, SEAM_PI, true});
    expect_centre(test, shown(1, 0, 0.25F));
    seam_mesh_destroy(test->renderer, sheet);
    // At its roughest it mirrors as a matt surface is lit, 60 degrees from the poles of x and 30 of
    // z.
    sheet = add_sheet(test, SEAM_SHADING_METALLIC_ROUGHNESS, 1, 1);
    seam_stage_turn(test, sheet, AT(0, SEAM_PI / 12, 0), AT(1, 1, 1));
    seam_renderer_set_environment(test->renderer, &(seam_environment){0.25F, 0, true});
    expect_centre(test, shown(0.75F, 0.25F, 0.933F / 4));
}

static void follows_the_sky(trial *test)
{
    seam_light_destroy(test->renderer, test->light);
    seam_renderer_set_environment(test->renderer, &(seam_environment){1});
    add_sheet(test, SEAM_SHADING_METALLIC_ROUGHNESS, 1, 0.5F);
    const seam_skybox skybox = seam_skybox_create(test->renderer, &(seam_sky){RED, RED, RED});
    expect_centre(test, RED);
    seam_skybox_set(test->renderer, skybox, &(seam_sky){GREY(0.6F), GREY(0.6F), GREY(0.6F)});
    expect_centre(test, GREY(0.6F));
}

#define NEEDS_ALL (NEEDS_PIXELS | NEEDS_ENVIRONMENT | NEEDS_METALLIC_ROUGHNESS)

const trial_case seam_environment_cases[] = {
    {"environment.backdrop", backdrop, NEEDS_ALL | NEEDS_SKY | NEEDS_TONE_MAPPING},
    {"environment.matt", matt_light, NEEDS_ALL},
    {"environment.reflections", reflections, NEEDS_ALL},
    {"environment.sky", follows_the_sky, NEEDS_ALL},
    {NULL},
};

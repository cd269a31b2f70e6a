// The formula of SEAM_SHADING_BLINN_PHONG, term by term.
#include "trial.h"

#include <math.h>

/// Normals that are blended across a curved mesh are only near the true ones.
enum {
    CURVED = 4
};

/// Rays that meet a wall facing the camera with n.l = 0.8, and one facing +X with 0.6.
#define FROM_THE_RIGHT AT(-3, 0, -4)

static seam_mesh add_wall(trial *test, seam_rgb color)
{
    return seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 4, AT(0, 0, 0), color);
}

static void expect_centre(trial *test, seam_rgb color)
{
    seam_stage_draw(test);
    seam_expect_color(test, AT(0, 0, 0), color);
}

static void directional(trial *test)
{
    add_wall(test, (seam_rgb){1, 0.5F, 1});
    seam_light_desc sun = seam_stage_directional_light(test, FROM_THE_RIGHT, 0.5F);
    expect_centre(test, (seam_rgb){0.4F, 0.2F, 0.4F});

    sun.diffuse = (seam_rgb){2, 1, 0};
    seam_light_set(test->renderer, test->light, &sun);
    expect_centre(test, (seam_rgb){0.8F, 0.2F, 0});

    seam_stage_directional_light(test, AT(0, 0, 1), 1);
    expect_centre(test, BLACK);
}

static void hemispheric(trial *test)
{
    add_wall(test, WHITE);
    seam_light_desc sky = seam_light_defaults(SEAM_LIGHT_HEMISPHERIC);
    sky.intensity = 0.8F;
    sky.diffuse = RED;
    sky.ground = BLUE;
    const struct {
        seam_vec3 towards_sky;
        float share_of_sky;
    } skies[] = {{{0, 0, 2}, 1}, {{0, 1, 0}, 0.5F}, {{0, 4, -3}, 0.2F}, {{0, 0, -1}, 0}};
    for (uint32_t i = 0; i < SEAM_COUNT(skies); i++) {
        const float share = skies[i].share_of_sky;
        sky.direction = skies[i].towards_sky;
        seam_light_set(test->renderer, test->light, &sky);
        expect_centre(test, (seam_rgb){0.8F * share, 0, 0.8F * (1 - share)});
    }
}

static void lights_add_up(trial *test)
{
    add_wall(test, WHITE);
    seam_light_desc sun = seam_stage_directional_light(test, AT(0, 0, -1), 0.05F);
    seam_light last = {0};
    for (uint32_t i = 1; i < SEAM_MAX_LIGHTS; i++) {
        last = seam_light_create(test->renderer, &sun);
    }
    seam_light_desc extra = sun;
    extra.diffuse = (seam_rgb){4, 0, 0};
    seam_light_create(test->renderer, &extra);
    expect_centre(test, GREY(0.8F));

    // The seventeenth takes the place of one that is turned off.
    sun.enabled = false;
    seam_light_set(test->renderer, last, &sun);
    expect_centre(test, (seam_rgb){0.95F, 0.75F, 0.75F});

    seam_light_destroy(test->renderer, test->light);
    expect_centre(test, (seam_rgb){0.9F, 0.7F, 0.7F});
}

static void emissive(trial *test)
{
    seam_material material = seam_stage_matte(GREY(0.5F));
    material.emissive = (seam_rgb){0.9F, 0.3F, 0};
    seam_mesh_set_material(test->renderer, add_wall(test, WHITE), &material);
    expect_centre(test, (seam_rgb){1, 0.8F, 0.5F});

    seam_stage_directional_light(test, AT(0, 0, 1), 1);
    expect_centre(test, material.emissive);
}

static seam_mesh add_shiny_wall(trial *test, float power)
{
    const seam_mesh wall = add_wall(test, BLACK);
    const seam_material shiny = {.specular = {1, 0.5F, 0}, .specular_power = power, .alpha = 1};
    seam_mesh_set_material(test->renderer, wall, &shiny);
    return wall;
}

static void highlights(trial *test)
{
    // With n = v and n.l = 0.8, the square of n.h is (1 + 0.8) / 2.
    const float strength = powf(0.9F, 8 / 2.0F);
    const seam_mesh wall = add_shiny_wall(test, 8);
    seam_stage_directional_light(test, FROM_THE_RIGHT, 1);
    expect_centre(test, (seam_rgb){strength, strength / 2, 0});

    seam_light_desc sky = seam_light_defaults(SEAM_LIGHT_HEMISPHERIC);
    sky.direction = AT(3, 0, 4);
    sky.intensity = 0.5F;
    sky.specular = WHITE;
    seam_light_set(test->renderer, test->light, &sky);
    expect_centre(test, (seam_rgb){strength / 2, strength / 4, 0});

    // At n.l = 1/16 the highlight has faded to a half.
    seam_mesh_destroy(test->renderer, wall);
    add_shiny_wall(test, 2);
    seam_stage_directional_light(test, AT(-sqrtf(255), 0, -1), 1);
    const float grazing = (1 + 1 / 16.0F) / 2 / 2;
    expect_centre(test, (seam_rgb){grazing, grazing / 2, 0});
}

/// On a floor that runs into the distance, the highlight is right only where positions are
/// interpolated with perspective.
static void highlight_in_perspective(trial *test)
{
    const float slope = 0.3F;
    test->orbit = (seam_orbit){{0, 0, 0}, SEAM_PI / 2, FROM_FRONT, 10, 2 * atanf(slope), 1, 100};
    seam_stage_aim(test);
    const seam_material shiny = {.specular = WHITE, .specular_power = 32, .alpha = 1};
    const seam_mesh floor = seam_stage_add(test, SEAM_PRIMITIVE_GROUND, 60, AT(0, -2, 0), BLACK);
    seam_mesh_set_material(test->renderer, floor, &shiny);
    const seam_vec3 to_light = {0, 0.28F, -0.96F};
    seam_stage_directional_light(test, seam_vec3_scale(to_light, -1), 1);
    seam_stage_draw(test);
    for (uint32_t y = 80; y < STAGE_HEIGHT; y++) {
        for (uint32_t x = 0; x < STAGE_WIDTH; x++) {
            const seam_vec2 place = seam_stage_place(x, y);
            const seam_vec3 to_eye = seam_vec3_normalize(AT(-place.x, -place.y, 10), to_light);
            const seam_vec3 half = seam_vec3_normalize(seam_vec3_add(to_eye, to_light), to_light);
            seam_expect_pixel(test, x, y, GREY(powf(half.y, 32)), CURVED);
        }
    }
}

/// Checks an ellipsoid with these half-axes, lit from the right, but for its rim.
static void expect_ellipsoid(trial *test, seam_vec3 half)
{
    const seam_mesh ball = seam_stage_add(test, SEAM_PRIMITIVE_SPHERE, 2, AT(0, 0, 0), WHITE);
    seam_stage_turn(test, ball, AT(0, 0, 0), half);
    seam_stage_directional_light(test, FROM_THE_RIGHT, 1);
    seam_stage_draw(test);
    for (uint32_t y = 0; y < STAGE_HEIGHT; y++) {
        for (uint32_t x = 0; x < STAGE_WIDTH; x++) {
            const seam_vec2 place = seam_stage_place(x, y);
            const seam_vec2 unit = {place.x / half.x, place.y / half.y};
            const float out = unit.x * unit.x + unit.y * unit.y;
            if (out < 0.7F) {
                const seam_vec3 gradient = {unit.x / half.x, unit.y / half.y,
                                            sqrtf(1 - out) / fabsf(half.z)};
                const seam_vec3 normal = seam_vec3_normalize(gradient, gradient);
                seam_expect_pixel(test, x, y, GREY(0.6F * normal.x + 0.8F * normal.z), CURVED);
            }
        }
    }
}

static void smooth_normals(trial *test)
{
    expect_ellipsoid(test, AT(2.5F, 2.5F, 2.5F));
}

static void uneven_scale(trial *test)
{
    expect_ellipsoid(test, AT(3.5F, 2, 1));
}

static void mirrored(trial *test)
{
    expect_ellipsoid(test, AT(-3.5F, 2, 1));
}

static void rotated_normals(trial *test)
{
    // An eighth of a turn shows two faces, where n.l is 1.4 and 0.2 times sqrt(1/2).
    const seam_mesh box = seam_stage_add(test, SEAM_PRIMITIVE_BOX, 2, AT(0, 0, 0), WHITE);
    seam_stage_turn(test, box, AT(0, SEAM_PI / 4, 0), AT(1, 1, 1));
    seam_stage_directional_light(test, FROM_THE_RIGHT, 1);
    seam_stage_draw(test);
    seam_expect_color(test, AT(0.7F, 0, 0), GREY(1.4F * sqrtf(0.5F)));
    seam_expect_color(test, AT(-0.7F, 0, 0), GREY(0.2F * sqrtf(0.5F)));
}

/// Whichever side of a two-sided mesh is seen, mirrored or not, it is lit as facing the eye.
static void two_sided(trial *test)
{
    const seam_mesh wall = add_wall(test, WHITE);
    seam_stage_directional_light(test, FROM_THE_RIGHT, 1);
    const seam_vec3 scales[] = {{1, 1, 1}, {-1, 1, 1}, {1, 1, -1}};
    for (uint32_t i = 0; i < 2 * SEAM_COUNT(scales); i++) {
        seam_stage_turn(test, wall, AT(0, SEAM_PI * (i % 2), 0), scales[i / 2]);
        expect_centre(test, GREY(0.8F));
    }
}

static void flattened(trial *test)
{
    const seam_mesh box = seam_stage_add(test, SEAM_PRIMITIVE_BOX, 2, AT(0, 0, 0), WHITE);
    seam_stage_turn(test, box, AT(0, 0, 0), AT(1, 1, 0));
    seam_stage_directional_light(test, FROM_THE_RIGHT, 1);
    expect_centre(test, GREY(0.8F));

    seam_stage_turn(test, box, AT(0, 0, 0), AT(0, 0, 0));
    expect_centre(test, BLACK);
}

/// With no light at all, a white ball is shaded: nowhere black, and nowhere white.
static void no_light(trial *test)
{
    seam_light_destroy(test->renderer, test->light);
    seam_stage_add(test, SEAM_PRIMITIVE_SPHERE, 5, AT(0, 0, 0), WHITE);
    seam_stage_draw(test);
    int darkest = 255;
    int brightest = 0;
    for (uint32_t i = 0; i < STAGE_WIDTH * STAGE_HEIGHT; i++) {
        const seam_vec2 place = seam_stage_place(i % STAGE_WIDTH, i / STAGE_WIDTH);
        const int green = test->image.pixels[i][1];
        if (hypotf(place.x, place.y) < 2.4F) {
            darkest = green < darkest ? green : darkest;
            brightest = green > brightest ? green : brightest;
        }
    }
    EXPECT(test, darkest > 25 && darkest < 100);
    EXPECT(test, brightest > 200 && brightest < 255);
}

const trial_case seam_shading_cases[] = {
    {"light.directional", directional, NEEDS_PIXELS},
    {"light.hemispheric", hemispheric, NEEDS_PIXELS},
    {"light.many", lights_add_up, NEEDS_PIXELS},
    {"light.none", no_light, NEEDS_PIXELS},
    {"shading.emissive", emissive, NEEDS_PIXELS},
    {"shading.highlight", highlights, NEEDS_PIXELS},
    {"shading.highlight_in_perspective", highlight_in_perspective, NEEDS_PIXELS},
    {"shading.smooth", smooth_normals, NEEDS_PIXELS},
    {"shading.rotated", rotated_normals, NEEDS_PIXELS},
    {"shading.uneven_scale", uneven_scale, NEEDS_PIXELS},
    {"shading.mirrored", mirrored, NEEDS_PIXELS},
    {"shading.two_sided", two_sided, NEEDS_PIXELS},
    {"shading.flattened", flattened, NEEDS_PIXELS},
    {NULL},
};

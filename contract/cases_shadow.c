// Shadows, seen from above on a white floor at y = 0.
#include "trial.h"

#include <math.h>

#define LIT GREY(0.8F)
#define SHADED GREY(0.2F)

/// Rays at 45 degrees: a shadow lies as far to the right as its caster is high.
#define SLANTING AT(1, -1, 0)

typedef struct yard {
    seam_mesh floor;
    seam_light_desc sun;
} yard;

/// A floor that shows LIT, or SHADED where a quarter of the light is kept.
static yard build_yard(trial *test, seam_vec3 rays)
{
    yard made = {
        .floor = seam_stage_add(test, SEAM_PRIMITIVE_GROUND, 12, AT(0, 0, 0), WHITE),
        .sun = seam_stage_directional_light(test, rays, 0.8F * seam_vec3_length(rays) / -rays.y),
    };
    made.sun.shadow_kept_light = 0.25F;
    made.sun.shadow_extent = 8;
    made.sun.shadow_map_size = 512;
    seam_light_set(test->renderer, test->light, &made.sun);
    seam_mesh_set_receives_shadows(test->renderer, made.floor, true);
    seam_stage_look(test, FROM_ABOVE);
    return made;
}

static seam_mesh add_caster(trial *test, seam_primitive primitive, float size, seam_vec3 position)
{
    const seam_mesh mesh = seam_stage_add(test, primitive, size, position, RED);
    seam_shadow_caster_create(test->renderer, mesh, (seam_light){0});
    return mesh;
}

/// A square of side 2 whose shadow, under SLANTING rays, is centred on (1, 0, -1).
static seam_mesh add_awning(trial *test)
{
    return add_caster(test, SEAM_PRIMITIVE_GROUND, 2, AT(-2, 3, -1));
}

static void expect_under_awning(trial *test, seam_rgb color)
{
    seam_stage_draw(test);
    seam_expect_color(test, AT(1, 0, -1), color);
}

static void place(trial *test)
{
    build_yard(test, SLANTING);
    add_awning(test);
    seam_stage_draw(test);
    // The filter and the offset along the normal move an edge by less than this.
    const float blur = 0.2F;
    for (uint32_t y = 0; y < STAGE_HEIGHT; y++) {
        for (uint32_t x = 3 * STAGE_WIDTH / 8 + 2; x < STAGE_WIDTH; x++) {
            const seam_vec2 at = seam_stage_place(x, y);
            const float outside = fmaxf(fabsf(at.x - 1), fabsf(at.y - 1)) - 1;
            if (fabsf(outside) > blur) {
                seam_expect_pixel(test, x, y, outside < 0 ? SHADED : LIT, ROUNDING);
            }
        }
    }
}

/// The shadow dims its own light, highlight included, and no other.
static void strength(trial *test)
{
    yard scene = build_yard(test, SLANTING);
    add_awning(test);
    scene.sun.shadow_kept_light = 0.5F;
    seam_light_set(test->renderer, test->light, &scene.sun);
    expect_under_awning(test, GREY(0.4F));

    const seam_material shiny = {.specular = GREY(0.5F), .specular_power = 2, .alpha = 1};
    seam_mesh_set_material(test->renderer, scene.floor, &shiny);
    const float half_angle_squared = (1 + sqrtf(0.5F)) / 2;
    expect_under_awning(test, GREY(0.5F * 0.5F * scene.sun.intensity * half_angle_squared));

    const seam_material matte = seam_stage_matte(WHITE);
    const seam_light_desc sky = seam_light_defaults(SEAM_LIGHT_HEMISPHERIC);
    seam_mesh_set_material(test->renderer, scene.floor, &matte);
    seam_light_set(test->renderer, test->light, &sky);
    seam_light_create(test->renderer, &scene.sun);
    expect_under_awning(test, GREY(0.3F + 0.4F));
}

static void switches(trial *test)
{
    seam_renderer *renderer = test->renderer;
    yard scene = build_yard(test, SLANTING);
    const seam_mesh awning = seam_stage_add(test, SEAM_PRIMITIVE_GROUND, 2, AT(-2, 3, -1), RED);
    expect_under_awning(test, LIT);
    const seam_shadow_caster caster = seam_shadow_caster_create(renderer, awning, test->light);
    expect_under_awning(test, SHADED);

    seam_mesh_set_receives_shadows(renderer, scene.floor, false);
    expect_under_awning(test, LIT);
    seam_mesh_set_receives_shadows(renderer, scene.floor, true);

    seam_mesh_set_visible(renderer, awning, false);
    expect_under_awning(test, LIT);
    seam_mesh_set_visible(renderer, awning, true);

    scene.sun.shadows = false;
    seam_light_set(renderer, test->light, &scene.sun);
    expect_under_awning(test, LIT);
    scene.sun.shadows = true;
    seam_light_set(renderer, test->light, &scene.sun);
    expect_under_awning(test, SHADED);

    seam_shadow_caster_destroy(renderer, caster);
    expect_under_awning(test, LIT);
}

static void follows_its_caster(trial *test)
{
    yard scene = build_yard(test, SLANTING);
    const seam_mesh awning = add_awning(test);
    expect_under_awning(test, SHADED);

    seam_mesh_set_position(test->renderer, awning, AT(-2, 3, 1.5F));
    expect_under_awning(test, LIT);
    seam_expect_color(test, AT(1, 0, 1.5F), SHADED);

    scene.sun.shadow_map_size = 200;
    seam_light_set(test->renderer, test->light, &scene.sun);
    expect_under_awning(test, LIT);
    seam_expect_color(test, AT(1, 0, 1.5F), SHADED);
}

/// A one-sided caster that faces away from the light casts nothing; a two-sided one does.
static void sides(trial *test)
{
    build_yard(test, SLANTING);
    const seam_mesh awning = add_awning(test);
    seam_stage_turn(test, awning, AT(0, 0, 0), AT(-1, 1, 1));
    expect_under_awning(test, SHADED);

    seam_stage_turn(test, awning, AT(SEAM_PI, 0, 0), AT(1, 1, 1));
    expect_under_awning(test, LIT);

    const seam_shape disc = seam_stage_shape(SEAM_PRIMITIVE_DISC, 2);
    seam_mesh_set_shape(test->renderer, awning, &disc);
    expect_under_awning(test, SHADED);
}

/// The caster is nearer than the camera's near plane, so only its shadow shows.
static void soft_edge(trial *test)
{
    yard scene = build_yard(test, AT(0, -1, 0));
    const float texel = 0.5F;
    scene.sun.shadow_map_size = (uint32_t)(2 * scene.sun.shadow_extent / texel);
    seam_light_set(test->renderer, test->light, &scene.sun);
    add_caster(test, SEAM_PRIMITIVE_GROUND, 6, AT(-3, 200, 3));
    seam_stage_draw(test);

    // Its corner is on a corner of the texels, where the filter makes a straight ramp of two.
    for (uint32_t y = 0; y < STAGE_HEIGHT; y++) {
        for (uint32_t x = 0; x < STAGE_WIDTH; x++) {
            const seam_vec2 at = seam_stage_place(x, y);
            const float covered = seam_clamp(0.5F - at.x / (2 * texel), 0, 1) *
                                  seam_clamp(0.5F - at.y / (2 * texel), 0, 1);
            seam_expect_pixel(test, x, y, GREY(0.8F - 0.6F * covered), ROUNDING + 1);
        }
    }
}

static void ends_with_its_map(trial *test)
{
    yard scene = build_yard(test, AT(0, -1, 0));
    scene.sun.shadow_extent = 2;
    seam_light_set(test->renderer, test->light, &scene.sun);
    add_caster(test, SEAM_PRIMITIVE_GROUND, 50, AT(0, 200, 0));
    test->orbit.target.x = 1;
    seam_stage_aim(test);
    seam_stage_draw(test);
    seam_expect_color(test, AT(2.8F, 0, 1.8F), SHADED);
    seam_expect_color(test, AT(3.2F, 0, 0), LIT);
    seam_expect_color(test, AT(-1.2F, 0, 0), LIT);
    seam_expect_color(test, AT(1, 0, -2.2F), LIT);
}

static void falls_only_behind_its_caster(trial *test)
{
    build_yard(test, AT(0, -1, 0));
    add_caster(test, SEAM_PRIMITIVE_GROUND, 50, AT(0, -1, 0));
    seam_stage_draw(test);
    seam_expect_everywhere(test, LIT);
}

/// A convex mesh cannot shade its own lit side, so casting must not change how it looks.
static void no_acne(trial *test)
{
    const seam_primitive primitives[] = {SEAM_PRIMITIVE_GROUND, SEAM_PRIMITIVE_BOX,
                                         SEAM_PRIMITIVE_SPHERE, SEAM_PRIMITIVE_CYLINDER};
    const seam_vec3 rays[] = {{-1, -3, -1}, {1, -1, 0.3F}, {2, -0.5F, -3}};
    seam_stage_look(test, 0.8F);
    for (uint32_t i = 0; i < SEAM_COUNT(primitives) * SEAM_COUNT(rays); i++) {
        seam_stage_directional_light(test, rays[i % SEAM_COUNT(rays)], 1);
        const seam_mesh mesh = add_caster(test, primitives[i / SEAM_COUNT(rays)], 4, AT(0, 0, 0));
        seam_stage_turn(test, mesh, AT(0.1F, 0.5F, 0), AT(1, 1, 1));
        seam_stage_draw(test);
        test->remembered = test->image;
        seam_mesh_set_receives_shadows(test->renderer, mesh, true);
        seam_stage_draw(test);
        seam_expect_remembered(test, ROUNDING + 1);
        seam_mesh_destroy(test->renderer, mesh);
    }
}

/// A thin wall standing on the floor leaves no light between itself and its shadow.
static void stays_attached(trial *test)
{
    const yard scene = build_yard(test, SLANTING);
    seam_shadow_caster_create(test->renderer, scene.floor, test->light);
    seam_stage_turn(test, add_caster(test, SEAM_PRIMITIVE_BOX, 2, AT(0, 1, 0)), AT(0, 0, 0),
                    AT(0.1F, 1, 1));
    seam_stage_draw(test);
    seam_expect_color(test, AT(0.125F, 0, 0), SHADED);
    seam_expect_color(test, AT(-0.175F, 0, 0), LIT);
}

enum {
    NEEDS_BOTH = NEEDS_PIXELS | NEEDS_SHADOWS
};

const trial_case seam_shadow_cases[] = {
    {"shadow.place", place, NEEDS_BOTH},
    {"shadow.strength", strength, NEEDS_BOTH},
    {"shadow.switches", switches, NEEDS_BOTH},
    {"shadow.moves", follows_its_caster, NEEDS_BOTH},
    {"shadow.sides", sides, NEEDS_BOTH},
    {"shadow.soft_edge", soft_edge, NEEDS_BOTH},
    {"shadow.extent", ends_with_its_map, NEEDS_BOTH},
    {"shadow.behind_only", falls_only_behind_its_caster, NEEDS_BOTH},
    {"shadow.no_acne", no_acne, NEEDS_BOTH},
    {"shadow.attached", stays_attached, NEEDS_BOTH},
    {NULL},
};

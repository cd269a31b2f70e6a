// Textures, and the shadings and ways of blending that a material can choose.
#include "trial.h"

/// Red and green over blue and a clear white.
static const uint8_t QUARTERS[] = {255, 0, 0,   255, 0,   255, 0,   255,
                                   0,   0, 255, 255, 255, 255, 255, 0};

static seam_material_map add_map(trial *test, uint32_t side, const uint8_t *texels)
{
    const seam_texture_desc desc = {.width = side, .height = side, .pixels = texels};
    return (seam_material_map){seam_texture_create(test->renderer, &desc),
                               .filter = SEAM_FILTER_NEAREST};
}

static seam_material quartered(trial *test)
{
    seam_material material = seam_stage_matte(WHITE);
    material.maps[SEAM_MAP_ALBEDO] = add_map(test, 2, QUARTERS);
    return material;
}

static seam_mesh add_wall(trial *test)
{
    return seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 4, AT(0, 0, 0), WHITE);
}

static void draw_with(trial *test, seam_mesh mesh, const seam_material *material)
{
    seam_mesh_set_material(test->renderer, mesh, material);
    seam_stage_draw(test);
}

// ---- Textures ----

static void textures_are_shared_and_last_while_used(trial *test)
{
    const seam_texture_desc desc = {"key", 2, 2, QUARTERS};
    seam_material material = seam_material_defaults();
    const seam_texture texture = seam_texture_create(test->renderer, &desc);
    EXPECT(test, seam_texture_create(test->renderer, &desc).id == texture.id);
    material.maps[SEAM_MAP_EMISSIVE] = (seam_material_map){texture, {2, 3}};
    const seam_mesh mesh = seam_mesh_create(test->renderer, NULL, &material);
    seam_texture_destroy(test->renderer, texture);
    seam_texture_destroy(test->renderer, texture);
    seam_material read = {0};
    seam_mesh_get_material(test->renderer, mesh, &read);
    EXPECT(test, read.maps[SEAM_MAP_EMISSIVE].tiling.y == 3);
    EXPECT(test, seam_texture_find(test->renderer, "key").id == texture.id);

    seam_mesh_set_material(test->renderer, mesh, NULL);
    EXPECT(test, seam_texture_find(test->renderer, "key").id == 0);
    EXPECT_REFUSAL(test, seam_mesh_set_material(test->renderer, mesh, &material), SEAM_ERROR_STALE);
}

static void textures_are_upright_on_every_shape(trial *test)
{
    const seam_material material = quartered(test);
    const seam_mesh mesh = add_wall(test);
    seam_mesh_set_material(test->renderer, mesh, &material);
    const struct {
        seam_primitive primitive;
        bool is_from_above, wraps_round;
    } shapes[] = {
        {SEAM_PRIMITIVE_PLANE},
        {SEAM_PRIMITIVE_BOX},
        {SEAM_PRIMITIVE_GROUND, true},
        {SEAM_PRIMITIVE_DISC, true},
        {SEAM_PRIMITIVE_BOX, true},
        {SEAM_PRIMITIVE_CYLINDER, true},
        {SEAM_PRIMITIVE_SPHERE, false, true},
        {SEAM_PRIMITIVE_CYLINDER, false, true},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(shapes); i++) {
        const seam_shape shape = seam_stage_shape(shapes[i].primitive, 4);
        const seam_vec3 up = shapes[i].is_from_above ? AT(0, 0, -1) : AT(0, 1, 0);
        seam_mesh_set_shape(test->renderer, mesh, &shape);
        // The middle of a texture that wraps round faces -X.
        const float turn = shapes[i].wraps_round ? SEAM_PI / 2 : 0;
        seam_stage_turn(test, mesh, AT(0, turn, 0), AT(1, 1, 1));
        seam_stage_look(test, shapes[i].is_from_above ? FROM_ABOVE : FROM_FRONT);
        seam_stage_draw(test);
        seam_expect_color(test, AT(-1, up.y, up.z), RED);
        seam_expect_color(test, AT(1, up.y, up.z), GREEN);
        seam_expect_color(test, AT(-1, -up.y, -up.z), BLUE);
    }
}

static void tiling_and_wrapping(trial *test)
{
    const seam_mesh wall = add_wall(test);
    seam_material material = quartered(test);
    seam_material_map *map = &material.maps[SEAM_MAP_ALBEDO];
    map->tiling = (seam_vec2){2, 1};
    const seam_rgb beyond[][2] = {{RED, GREEN}, {GREEN, GREEN}, {GREEN, RED}};
    for (seam_wrap wrap = SEAM_WRAP_REPEAT; wrap <= SEAM_WRAP_MIRROR; wrap++) {
        map->wrap_u = wrap;
        draw_with(test, wall, &material);
        seam_expect_color(test, AT(0.5F, 1, 0), beyond[wrap][0]);
        seam_expect_color(test, AT(1.5F, 1, 0), beyond[wrap][1]);
    }
    *map = (seam_material_map){map->texture, .offset = {0.5F, 0}, .filter = map->filter};
    draw_with(test, wall, &material);
    seam_expect_color(test, AT(-1, 1, 0), GREEN);
    // A quarter turn takes (u, v) to (v, -u).
    *map = (seam_material_map){map->texture, .rotation = SEAM_PI / 2, .filter = map->filter};
    draw_with(test, wall, &material);
    seam_expect_color(test, AT(-1, 1, 0), BLUE);
    seam_expect_color(test, AT(1, -1, 0), GREEN);
}

static void updates_reach_the_frame(trial *test)
{
    const seam_material material = quartered(test);
    const seam_texture texture = material.maps[SEAM_MAP_ALBEDO].texture;
    draw_with(test, add_wall(test), &material);
    for (uint32_t changes_often = 0; changes_often < 2; changes_often++) {
        seam_texture_update(test->renderer, texture, (seam_pixel_rect){1, 0, 1, 1}, &QUARTERS[8],
                            0);
        seam_stage_draw(test);
        seam_expect_color(test, AT(-1, 1, 0), RED);
        seam_expect_color(test, AT(1, 1, 0), BLUE);

        const seam_texture_desc strip = {NULL, 2, 1, QUARTERS, .changes_often = true};
        seam_texture_replace(test->renderer, texture, &strip);
        seam_stage_draw(test);
        seam_expect_color(test, AT(1, -1, 0), GREEN);
    }
}

static void mipmaps_average_in_the_light_of_the_shading(trial *test)
{
    static const uint8_t checkers[] = {0,   0,   0,   255, 255, 255, 255, 255,
                                       255, 255, 255, 255, 0,   0,   0,   255};
    const seam_mesh wall = add_wall(test);
    seam_material material = seam_stage_matte(WHITE);
    material.maps[SEAM_MAP_ALBEDO] =
        (seam_material_map){add_map(test, 2, checkers).texture, {171, 171}};
    material.shading = SEAM_SHADING_UNLIT;
    seam_stage_directional_light(test, AT(0, 0, 1), 0);
    draw_with(test, wall, &material);
    seam_expect_color(test, AT(0.3F, 0.7F, 0), GREY(0.5F));
    material.shading = SEAM_SHADING_UNLIT_LINEAR;
    draw_with(test, wall, &material);
    seam_expect_color(test, AT(0.3F, 0.7F, 0), GREY(seam_stage_encode(0.5F)));
}

// ---- Blending and sides ----

static void holes_blending_and_adding(trial *test)
{
    seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 6, AT(0, 0, -1), GREY(0.25F));
    const seam_mesh wall = add_wall(test);
    seam_material material = quartered(test);
    draw_with(test, wall, &material);
    seam_expect_color(test, AT(1, -1, 0), WHITE);
    material.alpha_cutoff = 0.5F;
    draw_with(test, wall, &material);
    seam_expect_color(test, AT(1, -1, 0), GREY(0.25F));

    material.alpha_cutoff = 0;
    material.blending = SEAM_BLEND_ALWAYS;
    draw_with(test, wall, &material);
    seam_expect_color(test, AT(1, -1, 0), GREY(0.25F));
    seam_expect_color(test, AT(-1, 1, 0), RED);
    material.blending = SEAM_BLEND_ADD;
    draw_with(test, wall, &material);
    seam_expect_color(test, AT(-1, 1, 0), (seam_rgb){1, 0.25F, 0.25F});
}

static void any_shape_can_have_two_sides(trial *test)
{
    const seam_mesh ground = seam_stage_add(test, SEAM_PRIMITIVE_GROUND, 4, AT(0, 0, 0), RED);
    seam_material material = seam_stage_matte(RED);
    material.two_sided = true;
    seam_stage_look(test, FROM_BELOW);
    draw_with(test, ground, &material);
    seam_expect_color(test, AT(0, 0, 0), RED);
}

// ---- Metallic-roughness ----

static seam_material pbr_material(seam_rgb color, float metallic)
{
    seam_material material = seam_stage_matte(color);
    material.shading = SEAM_SHADING_METALLIC_ROUGHNESS;
    material.metallic = metallic;
    return material;
}

static void expect_light(trial *test, float light)
{
    seam_expect_color(test, AT(0, 0, 0), GREY(seam_stage_encode(light)));
}

static void metals_mirror_the_hemisphere_or_the_sky(trial *test)
{
    const seam_mesh wall = add_wall(test);
    seam_material metal = pbr_material(GREY(0.5F), 1);
    draw_with(test, wall, &metal);
    expect_light(test, 0.5F);

    static const uint8_t half_occluded[] = {128, 0, 0, 255};
    metal.maps[SEAM_MAP_OCCLUSION] = add_map(test, 1, half_occluded);
    const seam_rgb dim = GREY(seam_stage_encode(0.4F));
    seam_skybox_create(test->renderer, &(seam_sky){dim, dim, dim, BLACK, .halo_exponent = 1});
    draw_with(test, wall, &metal);
    expect_light(test, 0.5F * 0.4F * 128 / 255);
}

/// Lit and seen head on, the highlight is f0 / (4 * roughness^4).
static void roughness_and_its_map(trial *test)
{
    const seam_mesh wall = add_wall(test);
    seam_stage_directional_light(test, AT(0, 0, -1), 1);
    seam_material material = pbr_material(GREY(0.5F), 0);
    material.roughness = 0.5F;
    draw_with(test, wall, &material);
    expect_light(test, 0.5F * 0.96F + 0.04F * 4);

    static const uint8_t smoother_and_no_metal[] = {0, 128, 0, 255};
    material = pbr_material(GREY(0.5F), 1);
    material.maps[SEAM_MAP_ROUGHNESS] = add_map(test, 1, smoother_and_no_metal);
    draw_with(test, wall, &material);
    expect_light(test, 0.5F * 0.96F + 0.04F * 4);
}

/// Under a light that is white from one side and black from the other.
static void normal_maps_have_red_right_and_green_up(trial *test)
{
    const seam_mesh wall = add_wall(test);
    // Each leans 0.6 one way, which sees 0.8 of the white side.
    static const uint8_t leaning[][4] = {{204, 128, 230, 255}, {128, 204, 230, 255}};
    const seam_vec3 towards[] = {{1, 0, 0}, {0, 1, 0}};
    seam_skybox_create(test->renderer, &(seam_sky){.halo_exponent = 1});
    for (uint32_t i = 0; i < SEAM_COUNT(towards); i++) {
        seam_light_desc side = seam_light_defaults(SEAM_LIGHT_HEMISPHERIC);
        side.direction = towards[i];
        side.intensity = 1;
        side.ground = BLACK;
        seam_light_set(test->renderer, test->light, &side);
        seam_material material = pbr_material(WHITE, 0);
        material.maps[SEAM_MAP_NORMAL] = add_map(test, 1, leaning[i]);
        draw_with(test, wall, &material);
        expect_light(test, 0.8F);
    }
}

enum {
    TEXTURED = NEEDS_PIXELS | NEEDS_TEXTURES,
    PBR = TEXTURED | NEEDS_METALLIC_ROUGHNESS,
};

const trial_case seam_material_cases[] = {
    {"state.textures", textures_are_shared_and_last_while_used},
    {"texture.upright", textures_are_upright_on_every_shape, TEXTURED},
    {"texture.wrap", tiling_and_wrapping, TEXTURED},
    {"texture.update", updates_reach_the_frame, TEXTURED},
    {"texture.mipmaps", mipmaps_average_in_the_light_of_the_shading, TEXTURED},
    {"texture.alpha", holes_blending_and_adding, TEXTURED | NEEDS_BLENDING},
    {"mesh.two_sided", any_shape_can_have_two_sides, NEEDS_PIXELS},
    {"pbr.mirror", metals_mirror_the_hemisphere_or_the_sky, PBR | NEEDS_SKY},
    {"pbr.roughness", roughness_and_its_map, PBR},
    {"pbr.normals", normal_maps_have_red_right_and_green_up, PBR | NEEDS_SKY},
    {NULL},
};
